// The side panel: presets, and every parameter with its description and Unity name.

import { inOrder } from '../controls/panel.ts';
import { controlOf, follow, makeRow, type Row, steadily } from '../controls/row.ts';
import { gathered, make } from '../dom.ts';
import { messageOf } from '../errors.ts';
import { Supply } from '../files/supply.ts';
import type { Description, Param } from '../types.ts';
import { forgetImage, useImage } from './images.ts';
import { attempt, byId, embed } from './page.ts';

function presetButton(preset: string): HTMLElement {
  const button = make('button', { type: 'button', 'data-preset': preset }, preset);
  const choose = () => {
    // Which way the reader's model faces is no part of a look.
    const turn = embed.files.model && embed.get('turn');
    embed.preset = preset;
    if (turn) embed.set('turn', turn);
  };
  button.onclick = () => attempt(() => embed.withoutJump(choose));
  return button;
}

function resettableRow(param: Param): Row {
  const row = makeRow(embed, param, (file) => attempt(() => useImage(param.name, file)));
  const reset = make(
    'button',
    { type: 'button', class: 'reset', 'aria-label': `Reset ${param.name}`, title: 'Reset' },
    '↺',
  );
  reset.onclick = () => {
    forgetImage(param.name);
    steadily(embed, param.name, () => embed.reset(param.name));
  };
  row.element.append(reset);
  return row;
}

const shownByEmbed = new Set<string>();
let rows = new Map<string, Row>();
/** The prose is a separate download, so the controls work before it arrives, and it is tried again if it fails. */
const prose = new Supply<Description>(explain);

function explain(): void {
  if (!rows.size) return;
  prose.want(rows, () => embed.describe(), true);
  const { summary = '', params = [] } = prose.value ?? {};
  // The embed names its own failures.
  const isOwnFailure = !!prose.error && !shownByEmbed.has(messageOf(prose.error));
  byId('summary').textContent = isOwnFailure ? messageOf(prose.error) : summary;
  if (summary) embed.setAttribute('alt', summary);
  else embed.removeAttribute('alt');
  for (const { name, description, unityName } of params) {
    const unity = unityName ? [' ', make('code', { title: 'Its name in Unity' }, unityName)] : [];
    const element = rows.get(name)?.element;
    element?.append(make('p', { class: 'about', id: `about-${name}` }, description, ...unity));
    element?.querySelector('input, select')?.setAttribute('aria-describedby', `about-${name}`);
  }
}

function rebuild(params: Param[]): Map<string, Row> {
  rows = new Map();
  const groups = new Map<string, HTMLElement>();
  for (const param of inOrder(embed, params)) {
    const row = resettableRow(param);
    const title = controlOf(embed, param.name).isMain ? 'Start here' : param.group;
    const group = groups.get(title) ?? make('details', { open: '' }, make('summary', {}, title));
    group.append(row.element);
    groups.set(title, group);
    rows.set(param.name, row);
  }
  byId('controls').replaceChildren(...groups.values());
  byId('presets').replaceChildren(...embed.presets.map(presetButton));
  prose.clear();
  explain();
  markPreset();
  return rows;
}

function markPreset(): void {
  for (const button of byId('presets').children)
    button.ariaPressed = `${button.getAttribute('data-preset') === embed.preset}`;
}

export function showSettings(): void {
  follow(embed, rebuild);
  embed.addEventListener('statechange', gathered(markPreset));
  embed.addEventListener('error', ({ detail }) => shownByEmbed.add(detail.message));
  addEventListener('online', () => {
    prose.retry(true);
    if (prose.error) explain();
  });
}
