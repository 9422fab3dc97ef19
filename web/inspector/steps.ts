// The Steps tab: the strip, and the chosen step's note and state.

import { button, make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import type { Piece } from './inspector.ts';
import { chosenIndex, type Edit, type Step, stateControls, stateInWords, withEdits } from './step-state.ts';
import { makeStrip } from './strip.ts';

/** `showCode` is given the entry points of a step. */
export function makeSteps(embed: Embed, showCode: (entries: string[]) => void): Piece {
  const strip = makeStrip(embed);
  const note = make('p', { class: 'note' });
  const state = make('div', { class: 'state' });
  const element = make('div', { class: 'pane' }, strip.element, note, state);
  /** What steps that are switched off had been changed to. */
  const setAside = new Map<string, Edit>();

  function show(step: Step): void {
    const [name, target = 'scene', vertex, fragment] = step;
    const { effect, inspection } = embed.settings;
    const edit = inspection.edits?.[name];
    const title = make('b', { translate: 'no' }, name, target === 'scene' ? '' : ` → ${target}`);
    note.replaceChildren(title, ' ', embed.about?.steps[name] ?? '', ' ', make('i', {}, stateInWords(step, edit)));
    const change = (next: Edit) => {
      const key = `${effect} ${name}`;
      if (next === false) setAside.set(key, edit);
      embed.inspect(withEdits(inspection, [[name, edit === false ? setAside.get(key) : next]]));
    };
    const code = Object.assign(
      button('Its code', () => showCode([`${fragment}`, `${vertex}`])),
      { id: 'step-code' },
    );
    // The controls are made anew, so the keyboard's place among them is carried over.
    const focused = state.querySelector(':focus')?.id;
    state.replaceChildren(...stateControls(step, edit, change), ...(vertex ? [code] : []));
    if (focused) state.querySelector<HTMLElement>(`#${focused}`)?.focus();
  }

  function update(): void {
    if (element.hidden) return;
    strip.update();
    const steps = embed.require().steps();
    show(steps[Math.max(chosenIndex(steps, embed.settings.inspection), 0)] as Step);
  }

  return { element, update };
}
