// One step's explanation and its real state, as controls that change it.

import { make } from '../dom.ts';
import { STEP_STATE } from '../element/inspection.ts';
import type { StepState } from '../types.ts';

export type Step = [name: string, target?: string, ...state: number[]];
export type Edit = Partial<StepState> | false | undefined;

const KEYS = Object.keys(STEP_STATE) as (keyof StepState)[];
const LABELS = {
  depthTest: 'Depth test',
  depthWrite: 'Depth write',
  stencilTest: 'Stencil test',
  cull: 'Cull',
  blend: 'Blend',
};

export function ownState([, target, ...numbers]: Step): Partial<StepState> {
  return target ? Object.fromEntries(KEYS.map((key, index) => [key, STEP_STATE[key][numbers[index] ?? 0]])) : {};
}

/** A shader that mixes in the background cannot be told not to, and no other can be told to. */
function offered(key: keyof StepState, own: string | undefined): readonly string[] {
  const pointless = own === 'in-shader' ? 'replace' : 'in-shader';
  return STEP_STATE[key].filter((option) => option !== pointless);
}

export function stateControls(step: Step, edit: Edit, change: (edit: Edit) => void): HTMLElement[] {
  const [, target, , , , , , reference, operation = 0, biased] = step;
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
  // Only the scene has a stencil buffer, and a flat map has no depth either.
  const hasDepth = /scene|shadow|mirror|bed/.test(target);
  for (const key of KEYS.filter((key) =>
    key === 'stencilTest' ? target === 'scene' : hasDepth || !key.startsWith('depth'),
  )) {
    const select = make(
      'select',
      { id: `step-${key}` },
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
    const label = make('label', {}, make('span', {}, LABELS[key], notes[key] ? ` (${notes[key]})` : ''), select);
    label.classList.toggle('edited', select.value !== own[key]);
    controls.push(label);
  }
  return controls;
}
