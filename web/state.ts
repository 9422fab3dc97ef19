import type { Wasm } from '#build/files';
import type { View } from './device.ts';
import { inspect } from './inspection.ts';
import type { Param, ParamValue, State } from './types.ts';

export const LARGEST = 1_000_000;
export const TOO_LARGE = 'The saved state is over the limit of 1 MB.';

/** The parameters that differ from the preset. Images are no part of state. */
function changedParams(view: View): Record<string, ParamValue> {
  const values = (view.params() as Param[]).map((param) => [param, view.get(param.name)] as const);
  const changed = values.filter(([param, value]) => param.type !== 'texture' && `${value}` !== `${param.default}`);
  return Object.fromEntries(changed.map(([param, value]) => [param.name, value]));
}

export function stateOf(view: View, inspector: State['inspector']): State {
  const phases = (view.params() as Param[]).map(({ name }) => [name, view.phase(name)]).filter(([, phase]) => phase);
  const parts = {
    params: changedParams(view),
    phases: Object.fromEntries(phases),
    camera: view.camera,
    strokes: view.strokes(),
    inspector: structuredClone(inspector),
  };
  const used = Object.entries(parts).filter(([, part]) => Object.keys(part ?? {}).length);
  return { version: 1, effect: view.effect, preset: view.preset, ...Object.fromEntries(used) };
}

/** Checks the outline of state given as data, as JSON or as a link's text. Rust checks the values. */
export function readState(given: unknown): State {
  const damaged = (why: string) => new Error(`The saved state is damaged: ${why}.`);
  let state = given as State;
  if (typeof given === 'string') {
    if (given.length > LARGEST) throw new Error(TOO_LARGE);
    try {
      const text = given.trim().replace(/^[^{]*state=/, '');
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
  const isRecord = (part: unknown) => part?.constructor === Object;
  const isNumbers = (part: unknown) => Array.isArray(part) && part.every(Number.isFinite);
  const checks = {
    preset: typeof preset === 'string',
    params: isRecord(params),
    phases: isRecord(phases) && Object.values(phases).every(isNumbers),
    camera: isNumbers(camera),
    inspector: isRecord(inspector) && isRecord(inspector.edits ?? {}),
    time: Math.abs(time) <= 1e12 && isNumbers([time]),
    strokes: Array.isArray(strokes) && strokes.every(isNumbers),
  };
  for (const [part, sound] of Object.entries(checks)) if (!sound) throw damaged(`"${part}" has the wrong form`);
  return state;
}

/** A new view in that state. Building it apart means that bad state changes nothing. */
export function viewFrom(wasm: Wasm, state: State): View {
  const view = new wasm.View(state.effect, state.preset ?? 'full');
  try {
    for (const [name, value] of Object.entries(state.params ?? {})) view.set(name, value);
    for (const [name, [x, y]] of Object.entries(state.phases ?? {})) view.setPhase(name, x, y);
    for (const stroke of state.strokes ?? []) view.addStroke(new Float32Array(stroke));
    view.aim(`${state.camera ?? ''}`);
    inspect(view, state.inspector ?? {});
    return view;
  } catch (error) {
    view.free();
    throw error;
  }
}
