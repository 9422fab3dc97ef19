// The strip of a frame's steps, and the tools that go with it.

import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import type { Inspection, StepState } from '../types.ts';
import type { Piece } from './inspector.ts';
import { type Edit, ownState, type Step, stateControls } from './step-state.ts';
import { drawThumbnails, THUMBNAIL } from './thumbnails.ts';

const VIEWS = ['color', 'depth', 'stencil', 'normal', 'wireframe'] as const;

/** One-click ways to break a trick: each changes every step that relies on it. */
const BREAKS: Record<string, (own: Partial<StepState>) => Edit> = {
  'No stencil tests': ({ stencilTest = 'always' }) =>
    stencilTest === 'always' ? undefined : { stencilTest: 'always' },
  'No cut': ({ blend }) => (blend === 'coverage' ? { blend: 'replace' } : undefined),
};

function button(label: string, act: () => void): HTMLButtonElement {
  return Object.assign(make('button', { class: 'button' }, label), { onclick: act });
}

export function makeSteps(embed: Embed): Piece & { tools: HTMLElement[] } {
  const strip = make('div', { class: 'strip', role: 'group', 'aria-label': 'Steps of the frame' });
  const note = make('p', { class: 'note' });
  const state = make('div', { class: 'state' });
  const element = make('div', { class: 'pane' }, strip, note, state);
  let steps: Step[] = [];
  let lastChosen = -1;

  const setEdits = (changes: [string, Edit][]) => {
    const edits = Object.entries({ ...embed.settings.inspection.edits, ...Object.fromEntries(changes) }).filter(
      ([, edit]) => edit !== undefined,
    );
    embed.inspect({ edits: edits.length ? (Object.fromEntries(edits) as Inspection['edits']) : undefined });
  };
  const view = make('select', { 'aria-label': 'View' }, ...VIEWS.map((name) => make('option', {}, name)));
  view.onchange = () => embed.inspect({ view: view.selectedIndex ? VIEWS[view.selectedIndex] : undefined });
  const compare = button('Compare', () => embed.inspect({ wipe: embed.settings.inspection.wipe ? undefined : 0.5 }));
  const restore = button('Restore', () => embed.inspect({ edits: undefined, step: undefined, view: undefined }));
  const breaks = Object.entries(BREAKS).map(([label, change]) => {
    const changes = () =>
      steps.map((step): [string, Edit] => [step[0], change(ownState(step))]).filter(([, edit]) => edit);
    return { changes, element: button(label, () => setEdits(changes())) };
  });

  function listSteps(): void {
    const card = ([name]: Step, index: number) => {
      const [width, height] = THUMBNAIL;
      const card = make('button', { 'data-step': name }, make('canvas', { width, height }), `${index + 1} ${name}`);
      card.onclick = () => embed.inspect({ step: index + 1 < steps.length ? index + 1 : undefined });
      return card;
    };
    strip.replaceChildren(...steps.map(card));
  }

  function showStep(step: Step): void {
    const [name, target = 'scene'] = step;
    const title = make('b', {}, name, target === 'scene' ? '' : ` → ${target}`);
    note.replaceChildren(title, ' ', embed.about?.steps[name] ?? '');
    // The controls are made anew, so the keyboard's place among them is carried over.
    const focused = state.querySelector(':focus')?.id;
    state.replaceChildren(
      ...stateControls(step, embed.settings.inspection.edits?.[name], (edit) => setEdits([[name, edit]])),
    );
    if (focused) state.querySelector<HTMLElement>(`#${focused}`)?.focus();
  }

  let pictured = '';
  let shownFiles: unknown[] = [];
  let redraw: ReturnType<typeof setTimeout> | undefined;
  /** Thumbnails wait until changes have stopped. */
  function refreshThumbnails(looks: string, files: unknown[]): void {
    if (
      looks === pictured &&
      files.length === shownFiles.length &&
      files.every((file, index) => file === shownFiles[index])
    )
      return;
    clearTimeout(redraw);
    redraw = setTimeout(() => {
      const canvases = [...strip.querySelectorAll('canvas')];
      if (drawThumbnails(embed, canvases)) [pictured, shownFiles] = [looks, files];
    }, 300);
  }

  function update(): void {
    const current = embed.require();
    const { step, view: buffer = 'color', wipe, edits = {} } = embed.settings.inspection;
    const listed = current.steps();
    if (`${listed}` !== `${steps}`) {
      steps = listed;
      listSteps();
    }
    const chosen = Math.min(step ?? steps.length, steps.length) - 1;
    for (const [index, card] of [...strip.children].entries()) {
      card.ariaPressed = `${index === chosen}`;
      card.className = { false: 'off', undefined: '' }[`${edits[steps[index]?.[0] ?? '']}`] ?? 'edited';
    }
    const card = strip.children[chosen] as HTMLElement | undefined;
    if (card && chosen !== lastChosen)
      strip.scrollLeft = card.offsetLeft - strip.offsetLeft - (strip.clientWidth - card.offsetWidth) / 2;
    lastChosen = chosen;
    showStep(steps[Math.max(chosen, 0)] as Step);
    view.value = buffer;
    compare.ariaPressed = `${!!wipe}`;
    restore.disabled = step === undefined && buffer === 'color' && !Object.keys(edits).length;
    for (const { element, changes } of breaks) element.hidden = !changes().length;
    const looks = JSON.stringify([{ ...embed.settings.state(current), inspector: [edits, buffer] }, steps]);
    refreshThumbnails(looks, embed.supplies.files.flat());
  }

  return { element, update, tools: [view, compare, ...breaks.map(({ element }) => element), restore] };
}
