// The frame debugger inside an embed: what lies over the picture, and the panel under it.

import inputs from '../controls/inputs.css';
import panel from '../controls/panel.css';
import { adopt, make } from '../dom.ts';
import type { VitrineFx } from '../element.ts';
import type { Embed } from '../embed.ts';
import type { Shell } from '../shell.ts';
import css from './inspector.css';
import { makeLegend } from './legend.ts';
import { makeSteps } from './steps.ts';
import { makeWipe } from './wipe.ts';

/** A part of the inspector. `update` is called whenever the embed's state has changed. */
export interface Piece {
  element: HTMLElement;
  update(): void;
}

export async function attach(host: VitrineFx, embed: Embed, shell: Shell): Promise<void> {
  for (const sheet of [inputs, panel, css]) adopt(shell.root, sheet);
  const [legend, wipe, steps] = [makeLegend(embed), makeWipe(embed), makeSteps(embed)];
  shell.stage.append(legend.element, wipe.element);

  const editorPane = make('div', { class: 'pane', hidden: '' });
  let editor: Promise<Piece> | undefined;
  const openEditor = () => {
    editor ??= import('./editor.ts').then(({ makeEditor }) => makeEditor(host, shell.root));
    editor.then(
      ({ element }) => editorPane.replaceChildren(element),
      (error) => {
        editor = undefined;
        embed.report('inspector', error);
      },
    );
  };
  const panes = { Steps: steps.element, Shader: editorPane };
  const tabs = Object.entries(panes).map(([name, pane]) => {
    const tab = make('button', { class: 'tab', 'aria-pressed': `${name === 'Steps'}` }, name);
    tab.onclick = () => {
      for (const other of Object.values(panes)) other.hidden = other !== pane;
      for (const other of tabs) other.ariaPressed = `${other === tab}`;
      if (pane === editorPane) openEditor();
      update();
    };
    return tab;
  });
  shell.inspector.replaceChildren(make('div', { class: 'head' }, ...tabs, ...steps.tools), ...Object.values(panes));

  let queued = false;
  const update = () => {
    queued = false;
    if (!embed.view) return;
    for (const piece of host.hasAttribute('inspector') ? [legend, wipe, steps] : [legend, wipe]) piece.update();
    editor?.then((piece) => piece.update(), Boolean);
  };
  host.addEventListener('statechange', () => {
    if (!queued) queueMicrotask(update);
    queued = true;
  });
  update();
}
