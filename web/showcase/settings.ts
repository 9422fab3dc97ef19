// The side panel: presets, and every parameter with its description and Unity name.

import { ownFirst } from '../controls/panel.ts';
import { follow, makeRow, type Row } from '../controls/row.ts';
import { make } from '../dom.ts';
import type { Param } from '../types.ts';
import { attempt, byId, embed } from './page.ts';

function presetButton(preset: string): HTMLElement {
  const button = make('button', { type: 'button', 'data-preset': preset }, preset);
  button.onclick = () => {
    embed.preset = preset;
  };
  return button;
}

function resettableRow(param: Param): Row {
  const row = makeRow(embed, param);
  const reset = make(
    'button',
    { type: 'button', class: 'reset', 'aria-label': `Reset ${param.name}`, title: 'Reset' },
    '↺',
  );
  reset.onclick = () => embed.reset(param.name);
  row.element.append(reset);
  return row;
}

/** The prose is a separate download, so the controls work before it arrives. */
async function explain(rows: Map<string, Row>): Promise<void> {
  const { effect } = embed;
  const { title, summary, params } = await embed.describe();
  if (effect !== embed.effect) return;
  byId('title').textContent = title;
  byId('summary').textContent = summary;
  embed.setAttribute('alt', summary);
  for (const { name, description, unityName } of params) {
    const unity = unityName ? [' ', make('code', { title: 'Its name in Unity' }, unityName)] : [];
    const element = rows.get(name)?.element;
    element?.append(make('p', { class: 'about', id: `about-${name}` }, description, ...unity));
    element?.querySelector('input, select')?.setAttribute('aria-describedby', `about-${name}`);
  }
}

function rebuild(params: Param[]): Map<string, Row> {
  const rows = new Map<string, Row>();
  const groups = new Map<string, HTMLElement>();
  for (const param of ownFirst(params)) {
    const row = resettableRow(param);
    const group = groups.get(param.group) ?? make('details', { open: '' }, make('summary', {}, param.group));
    group.append(row.element);
    groups.set(param.group, group);
    rows.set(param.name, row);
  }
  byId('controls').replaceChildren(...groups.values());
  byId('presets').replaceChildren(...embed.presets.map(presetButton));
  attempt(() => explain(rows));
  queueMicrotask(markPreset);
  return rows;
}

function markPreset(): void {
  for (const button of byId('presets').children) button.ariaPressed = `${button.textContent === embed.preset}`;
}

export function showSettings(): void {
  follow(embed, rebuild);
  embed.addEventListener('statechange', () => queueMicrotask(markPreset));
}
