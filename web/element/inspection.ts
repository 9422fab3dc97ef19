import { unknown } from '../errors.ts';
import type { View } from '../gpu/core.ts';
import type { Inspection, StepState } from '../types.ts';

const TESTS = ['always', 'less', 'less-equal', 'equal', 'not-equal', 'greater'] as const;

/** What each number of a step's state stands for, in the order of `crates/wasm/src/inspect.rs`. */
export const STEP_STATE: { [Key in keyof StepState]: readonly StepState[Key][] } = {
  depthTest: TESTS,
  depthWrite: ['off', 'on'],
  stencilTest: TESTS,
  cull: ['none', 'back', 'front'],
  blend: ['no-color', 'replace', 'coverage', 'screen', 'lighten', 'in-shader', 'alpha'],
};

/** Checks an inspection whole, and only then gives it to the view. */
export function inspect(view: View, { step, view: buffer = 'color', wipe = 0, edits = {} }: Inspection): void {
  if (step !== undefined && !(Number.isInteger(step) && step >= 0)) {
    throw new Error('The step must be a whole number, from 0.');
  }
  if (!(typeof wipe === 'number' && wipe >= 0 && wipe <= 1)) throw new Error('The wipe must be a number from 0 to 1.');
  const steps = Object.keys(edits).length ? view.steps() : [];
  const changes = Object.entries(edits).map(([name, edit]) => {
    const own = steps.find((step) => step[0] === name)?.slice(2) ?? [];
    const numbers = Object.entries(STEP_STATE).map(([key, options]: [string, readonly string[]], index) => {
      const chosen = edit ? edit[key as keyof StepState] : undefined;
      if (chosen && !options.includes(chosen)) throw new Error(unknown(key, chosen, options));
      return chosen ? options.indexOf(chosen) : Number(own[index]);
    });
    return [name, new Uint8Array(edit ? numbers : [])] as const;
  });
  view.inspect(step && Math.min(step, 999), String(buffer), wipe);
  for (const change of changes.filter(([name]) => steps.some((step) => step[0] === name))) view.editStep(...change);
}
