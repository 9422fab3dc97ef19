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

/** An onlooker's yaw, pitch and distance, with the default for whatever is left out. */
export const onlooker = ([yaw = -75, pitch = 8, distance = 1]: number[]) => [yaw, pitch, distance] as const;

/** Checks an inspection whole, and only then gives it to the view. */
export function inspect(view: View, inspection: Inspection): void {
  const { step, view: buffer = 'color', wipe = 0, against, cutaway, edits = {} } = inspection;
  const [count, name] = typeof step === 'string' ? [undefined, step] : [step, ''];
  if (name ? !/^[a-z][a-z-]*$/.test(name) : step !== undefined && !(Number.isInteger(count) && Number(count) >= 0))
    throw new Error(`Cannot set step to "${step}". It takes a step's name, or a whole number of steps, from 0.`);
  if (!(typeof wipe === 'number' && wipe >= 0 && wipe <= 1)) throw new Error('The wipe must be a number from 0 to 1.');
  if (against !== undefined && against !== 'original') throw new Error(unknown('against', against, ['original']));
  const isAngle = (part: number) => typeof part === 'number' && Math.abs(part) < 1e6;
  if (cutaway !== undefined && !(Array.isArray(cutaway) && cutaway.length <= 3 && cutaway.every(isAngle)))
    throw new Error('The cutaway takes nothing, or yaw, pitch and distance, like "-75 -20 1".');
  const steps = Object.keys(edits).length ? view.steps() : [];
  const changes = Object.entries(edits).map(([name, edit]) => {
    const own = steps.find((step) => step[0] === name)?.slice(4) ?? [];
    const numbers = Object.entries(STEP_STATE).map(([key, options]: [string, readonly string[]], index) => {
      const chosen = edit ? edit[key as keyof StepState] : undefined;
      if (chosen && !options.includes(chosen)) throw new Error(unknown(key, chosen, options));
      return chosen ? options.indexOf(chosen) : Number(own[index]);
    });
    return [name, new Uint8Array(edit ? numbers : [])] as const;
  });
  view.inspect(count && Math.min(count, 999), name, String(buffer));
  view.wipe(wipe, !!against);
  if (cutaway) view.cutAway(...onlooker(cutaway));
  for (const change of changes.filter(([name]) => steps.some((step) => step[0] === name))) view.editStep(...change);
}

/** The value that an attribute's text stands for. */
export function fromAttribute(key: keyof Inspection, text: string): unknown {
  if (key === 'cutaway') return (text.match(/[^\s,]+/g) ?? []).map((part) => Number(part.replace(/deg$/, '')));
  return /^\d+$/.test(text) && key === 'step' ? Number(text) : text || null;
}
