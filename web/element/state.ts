import type { Wasm } from '#build/files';
import type { View } from '../gpu/core.ts';
import type { Param, State } from '../types.ts';
import { inspect } from './inspection.ts';

export const LARGEST = 1_000_000;
export const TOO_LARGE = 'The saved state is over the limit of 1 MB.';

/** Checks the outline of state given as data, as JSON or as a link's text. Rust checks the values. */
export function readState(given: unknown): State {
  const damaged = (why: string) => new Error(`The saved state is damaged: ${why}.`);
  let state = given as State;
  if (typeof given === 'string') {
    if (given.length > LARGEST) throw new Error(TOO_LARGE);
    try {
      const text = given.trim().replace(/^[^{]*state=([^&]*).*/s, '$1');
      state = JSON.parse(text.startsWith('{') ? text : atob(text.replaceAll('-', '+').replaceAll('_', '/')));
    } catch {
      throw damaged('it is neither JSON nor the whole text of a share link');
    }
  }
  if (JSON.stringify(state)?.length > LARGEST) throw new Error(TOO_LARGE);
  if (state?.version > 1)
    throw new Error(
      `The saved state has version ${state.version}, from a newer Vitrine than this one, which reads version 1.`,
    );
  if (state?.version !== 1 || typeof state.effect !== 'string') throw damaged('it needs a version and an effect');
  const { preset = '', params = {}, phases = {}, camera = [], strokes = [], inspector = {}, time = 0 } = state;
  const { declared = [] } = state;
  const isRecord = (part: unknown) => part?.constructor === Object;
  const isNumbers = (part: unknown) => Array.isArray(part) && part.every(Number.isFinite);
  const checks = {
    preset: typeof preset === 'string',
    params: isRecord(params),
    declared: Array.isArray(declared) && declared.every((name) => typeof name === 'string'),
    phases: isRecord(phases) && Object.values(phases).every(isNumbers),
    camera: isNumbers(camera),
    inspector: isRecord(inspector) && isRecord(inspector.edits ?? {}),
    time: Math.abs(time) <= 1e12 && isNumbers([time]),
    strokes: Array.isArray(strokes) && strokes.every(isNumbers),
  };
  for (const [part, sound] of Object.entries(checks)) if (!sound) throw damaged(`"${part}" has the wrong form`);
  return state;
}

/** Runs `act` on a view of its own, so that what it throws has changed nothing. */
export function tryOut(wasm: Wasm, effect: string, preset: string, act: (view: View) => void): void {
  const view = new wasm.View(effect, preset);
  try {
    act(view);
  } finally {
    view.free();
  }
}

export function setPhases(view: View, phases: State['phases'] | null): void {
  view.clearPhases();
  for (const [name, [x, y]] of Object.entries(phases ?? {})) view.setPhase(name, x, y);
}

export function setStrokes(view: View, strokes: State['strokes'] | null): void {
  view.clearStrokes();
  for (const stroke of strokes ?? []) view.addStroke(new Float32Array(stroke));
}

/** Gives a new view, of the state's effect and preset, the rest of it. A shader's parameters need it to be there. */
export function restore(view: View, state: State): void {
  const absent = state.declared?.filter((name) => !view.params().some((param: Param) => param.name === name));
  for (const [name, value] of Object.entries(state.params ?? {})) if (!absent?.includes(name)) view.set(name, value);
  setPhases(view, state.phases);
  setStrokes(view, state.strokes);
  view.aim(`${state.camera ?? ''}`);
  inspect(view, state.inspector ?? {});
}

/** Throws if any value is bad. */
export function checkState(wasm: Wasm, state: State): void {
  tryOut(wasm, state.effect, state.preset ?? 'full', (view) => restore(view, state));
}
