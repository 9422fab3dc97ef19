// The frame debugger inside an embed: what lies over the picture, and the panel under it.

import type { Modules } from '#build/files';
import inputs from '../controls/inputs.css';
import panel from '../controls/panel.css';
import { make } from '../dom.ts';
import { DraftStore } from '../editor/drafts.ts';
import type { Editor } from '../editor/editor.ts';
import type { Embed } from '../element/embed.ts';
import { makeCutaway } from './cutaway.ts';
import { makeDivider } from './divider.ts';
import css from './inspector.css';
import { makeLegend } from './legend.ts';
import { makePixel } from './pixel.ts';
import { makeSteps } from './steps.ts';
import { makeTools } from './tools.ts';
import { makeWipe } from './wipe.ts';

export { probe } from './probe.ts';

/** A part of the inspector. `update` is called whenever the embed's state has changed. */
export interface Piece {
  element: HTMLElement;
  update(): void;
}

/** Returns the function that brings it up to date. */
export function attach(embed: Embed): () => void {
  const { host, shell, panels } = embed;
  shell.addStyles(inputs, panel, css);
  let editor: Editor | undefined;
  /** The entry points whose code the editor is to show, once it has come. */
  let wanted: string[] | undefined;
  const editorPane = make('div', { class: 'pane' });
  const steps = makeSteps(embed, (entries) => {
    wanted = entries;
    open(editorPane);
  });
  const [pixel, tools, cutaway] = [makePixel(embed), makeTools(embed), makeCutaway(embed)];
  const [legend, wipe, divider] = [makeLegend(embed), makeWipe(embed), makeDivider(embed, () => !editorPane.hidden)];
  shell.surface.after(cutaway.element, pixel.overlay);
  shell.stage.append(legend.element, wipe.element);

  const panes = Object.entries({ Steps: steps.element, Pixel: pixel.element, Shader: editorPane });
  const tabs = panes.map(([name, pane]) =>
    Object.assign(make('button', { class: 'tab' }, name), { onclick: () => open(pane) }),
  );
  function show(chosen: HTMLElement): void {
    for (const [index, [, pane]] of panes.entries()) {
      pane.hidden = pane !== chosen;
      tabs[index]?.setAttribute('aria-pressed', `${pane === chosen}`);
    }
    tools.element.classList.toggle('few', chosen === editorPane);
  }
  function open(chosen: HTMLElement): void {
    show(chosen);
    panels.wantsEditor ||= chosen === editorPane;
    if (chosen === pixel.element && embed.settings.inspection.cutaway) embed.inspect({ cutaway: undefined });
    embed.update(true);
  }
  show(steps.element);
  const head = make('div', { class: 'head' }, ...tabs, tools.element);
  shell.inspector.replaceChildren(divider.element, head, ...panes.map(([, pane]) => pane));

  return () => {
    if (!embed.view) return;
    if (panels.offer) show(editorPane);
    for (const piece of [legend, wipe, cutaway, pixel, divider, ...(host.inspector ? [tools, steps] : [])])
      piece.update();
    tabs.at(-1)?.classList.toggle('edited', !!new DraftStore(host, embed.settings.effect).draft);
    editor ??= embed.supplies.value<Modules['editor']>('editor')?.makeEditor(embed);
    if (editor && !editorPane.firstChild) editorPane.append(editor.element);
    editor?.update();
    if (wanted && editor?.showEntries(wanted)) wanted = undefined;
  };
}
