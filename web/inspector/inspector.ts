// The frame debugger inside an embed: what lies over the picture, and the panel under it.

import type { Modules } from '#build/files';
import inputs from '../controls/inputs.css';
import panel from '../controls/panel.css';
import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import css from './inspector.css';
import { makeLegend } from './legend.ts';
import { makeSteps } from './steps.ts';
import { makeWipe } from './wipe.ts';

/** A part of the inspector. `update` is called whenever the embed's state has changed. */
export interface Piece {
  element: HTMLElement;
  update(): void;
}

/** Returns the function that brings it up to date. */
export function attach(embed: Embed): () => void {
  const { host, shell, panels } = embed;
  shell.addStyles(inputs, panel, css);
  const [legend, wipe, steps] = [makeLegend(embed), makeWipe(embed), makeSteps(embed)];
  shell.stage.append(legend.element, wipe.element);

  const editorPane = make('div', { class: 'pane', hidden: '' });
  let editor: Piece | undefined;
  const panes = { Steps: steps.element, Shader: editorPane };
  const tabs = Object.entries(panes).map(([name, pane]) => {
    const tab = make('button', { class: 'tab', 'aria-pressed': `${name === 'Steps'}` }, name);
    tab.onclick = () => {
      for (const other of Object.values(panes)) other.hidden = other !== pane;
      for (const other of tabs) other.ariaPressed = `${other === tab}`;
      panels.wantsEditor ||= pane === editorPane;
      embed.update(true);
    };
    return tab;
  });
  shell.inspector.replaceChildren(make('div', { class: 'head' }, ...tabs, ...steps.tools), ...Object.values(panes));

  return () => {
    if (!embed.view) return;
    for (const piece of host.hasAttribute('inspector') ? [legend, wipe, steps] : [legend, wipe]) piece.update();
    editor ??= embed.supplies.value<Modules['editor']>('editor')?.makeEditor(embed);
    if (editor && !editorPane.firstChild) editorPane.append(editor.element);
    editor?.update();
  };
}
