// One step's explanation and its real state, as controls that change it.

import { make } from '../dom.ts';
import { STEP_STATE } from '../element/inspection.ts';
import type { Inspection, StepState } from '../types.ts';
import { sentenceFor } from './sentence.ts';

export type Step = [name: string, target?: string, vertex?: string, fragment?: string, ...state: number[]];
export type Edit = Partial<StepState> | false | undefined;

const KEYS = Object.keys(STEP_STATE) as (keyof StepState)[];
const LABELS = {
  depthTest: 'Depth test',
  depthWrite: 'Depth write',
  stencilTest: 'Stencil test',
  cull: 'Cull',
  blend: 'Blend',
};

export function ownState([, target, , , ...numbers]: Step): Partial<StepState> {
  return target ? Object.fromEntries(KEYS.map((key, index) => [key, STEP_STATE[key][numbers[index] ?? 0]])) : {};
}

/** The position of the step that the frame stops at. */
export function chosenIndex(steps: Step[], { step = steps.length }: Inspection): number {
  const count = typeof step === 'number' ? step : steps.findIndex(([name]) => name === step) + 1 || steps.length;
  return Math.min(count, steps.length) - 1;
}

export function withEdits({ edits }: Inspection, changes: [string, Edit][]): Inspection {
  const all = Object.entries({ ...edits, ...Object.fromEntries(changes) }).filter(([, edit]) => edit !== undefined);
  return { edits: all.length ? (Object.fromEntries(all) as Inspection['edits']) : undefined };
}

/** The view in which what a step did can be seen. */
export function viewFor(step?: Step): NonNullable<Inspection['view']> {
  if (step?.[1] !== 'scene') return 'color';
  const { blend, depthWrite } = ownState(step);
  if (blend !== 'no-color') return 'touched';
  return depthWrite === 'on' ? 'depth' : 'stencil';
}

export function fixedState(step: Step) {
  const [reference = 0, operation = 0, biased = 0, isScenery = 0] = step.slice(4 + KEYS.length) as number[];
  return { reference, operation, biased, isScenery };
}

/** Only the scene has a stencil buffer, and a flat map has no depth either. */
function keysOf([, target = '']: Step): (keyof StepState)[] {
  const hasDepth = /scene|shadow|mirror|bed/.test(target);
  return KEYS.filter((key) => (key === 'stencilTest' ? target === 'scene' : hasDepth || !key.startsWith('depth')));
}

export function stateInWords(step: Step, edit: Edit): string {
  if (!step[1] || edit === false) return edit === false ? 'It is switched off.' : '';
  const [state, { reference, operation }] = [{ ...ownState(step), ...edit }, fixedState(step)];
  const used = Object.fromEntries(keysOf(step).map((key) => [key, state[key]]));
  return sentenceFor(used, reference, operation, /^vs_(screen|sky)$/.test(step[2] ?? ''));
}

/** A shader that mixes in the background cannot be told not to, and no other can be told to. */
function offered(key: keyof StepState, own: string | undefined): readonly string[] {
  const pointless = own === 'in-shader' ? 'replace' : 'in-shader';
  return STEP_STATE[key].filter((option) => option !== pointless);
}

export function stateControls(step: Step, edit: Edit, change: (edit: Edit) => void): HTMLElement[] {
  const [[, target], { reference, operation, biased }] = [step, fixedState(step)];
  const own = ownState(step);
  const on = make('input', { type: 'checkbox', id: 'step-on' });
  on.checked = edit !== false;
  on.onchange = () => change(on.checked ? undefined : false);
  const controls = [make('label', { class: 'switch' }, on, 'On')];
  if (!target) return controls;

  const notes: Partial<Record<keyof StepState, string | false>> = {
    depthTest: !!biased && 'biased',
    stencilTest:
      (operation > 0 || own.stencilTest !== 'always') &&
      `${reference}, then ${['keep', 'replace', 'increment'][operation]}`,
  };
  for (const key of keysOf(step)) {
    const select = make(
      'select',
      { id: `step-${key}`, translate: 'no' },
      ...offered(key, own[key]).map((option) => make('option', {}, option)),
    );
    select.value = (edit ? edit[key] : undefined) ?? own[key] ?? '';
    select.disabled = edit === false;
    select.onchange = () => {
      const changed = Object.entries({ ...edit, [key]: select.value }).filter(
        ([key, value]) => value !== own[key as keyof StepState],
      );
      change(changed.length ? Object.fromEntries(changed) : undefined);
    };
    const label = make('label', {}, make('span', {}, LABELS[key] + (notes[key] ? ` (${notes[key]})` : '')), select);
    label.classList.toggle('edited', select.value !== own[key]);
    controls.push(label);
  }
  return controls;
}
