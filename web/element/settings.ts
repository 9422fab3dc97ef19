import { effects } from '#build/files';
import { messageOf } from '../errors.ts';
import type { Core, View } from '../gpu/core.ts';
import type { Inspection, Param, ParamValue, State } from '../types.ts';
import { paramKey, word } from './attributes.ts';
import { fromAttribute, inspect } from './inspection.ts';
import { setPhases, setStrokes } from './state.ts';
import { INSPECTION_PARTS, type Wanted, type Wish } from './wanted.ts';

/** Keeps a view in line with what is wanted of its parameters, camera, clock and inspection. The view is only a copy. */
export class Settings {
  view?: View;
  core?: Core;
  effect = '';
  /** The effect's parameters, and those of them that are not maps. */
  names: string[] = [];
  valueNames: string[] = [];
  /** The last of them are the edited shader's. */
  declared: Param[] = [];
  inspection: Inspection = {};
  /** The clock, for the next view to carry on from. */
  time = 0;
  /** The clock is where playback took it, and not where it was put. */
  hasRun = false;
  /** Where the clock was last put by what is wanted. */
  placedAt = 0;
  /** By key: why what is wanted is not what the view has. */
  readonly problems = new Map<string, string>();
  /** The parameters that have been written since this was last emptied. */
  readonly touched = new Set<string>();

  #preset = '';
  #ownCount = 0;
  /** The type that each name had when a shader last declared it. */
  readonly #declaredTypes = new Map<string, string>();
  /** Reading them back from the wasm is slow. */
  #strokes: number[][] = [];
  readonly #applied = new Map<string, Wish | undefined>();
  readonly #lastGood = new Map<string, Wish | undefined>();

  constructor(private readonly wanted: Wanted) {}

  /** Frees the view. `apply` makes one just like it. */
  putAway(): void {
    if (!this.core?.isBroken) this.view?.free();
    this.view = this.core = undefined;
  }

  /** Returns whether anything changed. With `holds`, a change of speed or preset leaves moving things where they are. */
  apply(core: Core, effect: string, isPlaying: boolean, holds: boolean): boolean {
    const { wanted } = this;
    const isNewView = core !== this.core || effect !== this.effect;
    const view = isNewView || !this.view ? this.#open(core, effect) : this.view;
    const moment = view.effectTime;
    const isHeld = !isNewView && (holds || isPlaying || this.hasRun);
    const isRebased = this.#take('preset') || wanted.preset !== this.#preset;
    if (wanted.preset !== this.#preset) {
      this.#preset = wanted.preset;
      view.usePreset(this.#preset);
      for (const key of [...this.valueNames.map(paramKey), 'phases']) {
        this.#forget(key);
        this.#lastGood.delete(key);
      }
    }

    view.setMotion(false, isHeld && !isRebased);
    const changed = this.valueNames.filter((name) =>
      this.#follow(paramKey(name), (value) => (value === null ? view.reset(name) : view.set(name, value))),
    );
    for (const name of isRebased ? this.valueNames : changed) this.touched.add(name);
    const hasNewPhases = this.#follow('phases', (phases) => setPhases(view, phases as State['phases']));
    // State brings phases of its own.
    if (isHeld && !(hasNewPhases && wanted.get('phases'))) {
      if (isRebased) view.effectTime = moment;
      if (isRebased || changed.length) this.#keepPhases(view);
    }
    view.setMotion(isPlaying, false);

    // What a camera leaves unsaid comes from the scene, which a parameter chooses.
    if ((isRebased || changed.length) && wanted.get('camera')) this.#forget('camera');
    const others = [
      this.#follow('camera', (camera) => view.aim(`${camera ?? ''}`)),
      this.#follow('strokes', (strokes) => {
        setStrokes(view, strokes as State['strokes']);
        this.#strokes = view.strokes();
      }),
      this.#follow('time', (seconds) => {
        this.seek(view, seconds ?? 0);
        this.placedAt = this.time;
      }),
      ...INSPECTION_PARTS.map((key) => this.#follow(key, (value, wish) => this.#inspect(view, key, value, wish))),
    ];
    return isNewView || isRebased || hasNewPhases || changed.length > 0 || others.includes(true);
  }

  /** Notes the view's parameters. A shader's start at their defaults, so the next `apply` gives them their wishes. */
  list(view: View): void {
    const params: Param[] = view.params();
    const before = this.declared;
    this.declared = params.slice(this.#ownCount);
    this.names = params.map(({ name }) => name);
    this.valueNames = this.names.filter((name) => !effects.get(this.effect)?.maps.includes(name));
    for (const { name, type } of [...before, ...this.declared]) {
      const key = paramKey(name);
      const isStale = (this.#declaredTypes.get(name) ?? type) !== type && !this.wanted.get(key)?.isAttribute;
      if (isStale) this.wanted.set(key, null);
      this.#declaredTypes.set(name, type);
      this.#forget(key);
      this.#lastGood.delete(key);
    }
  }

  hasTaken(key: string): boolean {
    return this.wanted.get(key) === this.#applied.get(key);
  }

  /** Puts the clock somewhere. Throws if that is not a time. */
  seek(view: View, seconds: unknown): void {
    view.seek(seconds);
    this.time = view.time;
    this.hasRun = false;
  }

  /** Records in what is wanted what a call or a gesture did to the view itself. */
  keep(view: View, { param = '', isReset = false, hasMovedCamera = false, hasDrawn = false }): void {
    if (param) {
      this.#keep(paramKey(param), isReset ? null : view.get(param));
      this.touched.add(param);
      this.#keepPhases(view);
      if (this.wanted.get('camera')) this.#forget('camera');
    }
    if (hasMovedCamera) this.#keep('camera', view.camera ?? null);
    if (hasDrawn) {
      this.#strokes = view.strokes();
      this.#keep('strokes', this.#strokes);
    }
  }

  state(view: View, isInspectorOpen = false): State {
    const changed = this.valueNames.filter((name) => view.isChanged(name));
    const inspection = INSPECTION_PARTS.filter((key) => key in this.inspection).map((key) => [
      key,
      this.inspection[key],
    ]);
    // State that was set keeps its values for a shader that has yet to come.
    const wished = (name: string) => this.wanted.get(paramKey(name))?.value as ParamValue | undefined;
    const given = (this.wanted.get('declared')?.value ?? []) as string[];
    const waiting = given.filter((name) => !this.names.includes(name) && wished(name) != null);
    const parts = {
      params: Object.fromEntries([
        ...changed.map((name) => [name, view.get(name)]),
        ...waiting.map((name) => [name, wished(name)]),
      ]),
      declared: [...changed.filter((name) => this.names.indexOf(name) >= this.#ownCount), ...waiting],
      phases: this.#phases(view),
      camera: view.camera,
      strokes: this.#strokes,
      inspector: { ...Object.fromEntries(inspection), ...(isInspectorOpen && { open: true }) },
    };
    const used = Object.entries(parts).filter(([, part]) => Object.keys(part ?? {}).length);
    return { version: 1, effect: this.effect, preset: this.#preset, ...Object.fromEntries(used) };
  }

  #open(core: Core, effect: string): View {
    const { preset } = this.wanted;
    if (effect !== this.effect || preset !== this.#preset) this.#lastGood.clear();
    this.putAway();
    const view = new core.wasm.View(effect, preset);
    Object.assign(this, { view, core, effect, inspection: {}, declared: [] });
    this.#preset = preset;
    this.#ownCount = view.params().length;
    this.list(view);
    this.#strokes = [];
    for (const key of this.#applied.keys()) if (key !== 'time') this.#forget(key);
    view.seek(this.time);
    return view;
  }

  /** Whether the key has a wish that has not been seen. */
  #take(key: string): boolean {
    if (this.hasTaken(key)) return false;
    this.#applied.set(key, this.wanted.get(key));
    this.problems.delete(key);
    return true;
  }

  /** The view has the default again, or is to be given its wish again. */
  #forget(key: string): void {
    this.#applied.delete(key);
    this.problems.delete(key);
  }

  /** Gives a new wish to `act`. A bad one becomes a problem, and the last good value stands. */
  #follow(key: string, act: (value: unknown, wish?: Wish) => void): boolean {
    if (!this.#take(key)) return false;
    const wish = this.wanted.get(key);
    try {
      act(wish?.value ?? null, wish);
      this.#lastGood.set(key, wish);
    } catch (error) {
      this.problems.set(key, messageOf(error));
      const last = this.#lastGood.get(key);
      if (key !== 'time') act(last?.value ?? null, last);
    }
    return true;
  }

  #inspect(view: View, key: keyof Inspection, given: unknown, wish?: Wish): void {
    const value = wish?.isAttribute ? fromAttribute(key, word(given)) : given;
    const { [key]: _, ...rest } = this.inspection;
    const next = value === null ? rest : { ...rest, [key]: value };
    inspect(view, next);
    this.inspection = next;
  }

  #keep(key: string, value: unknown): void {
    const wish = this.wanted.set(key, value);
    this.#applied.set(key, wish);
    this.#lastGood.set(key, wish);
    this.problems.delete(key);
  }

  #keepPhases(view: View): void {
    this.#keep('phases', this.#phases(view));
  }

  #phases(view: View): State['phases'] {
    return Object.fromEntries(this.valueNames.map((name) => [name, view.phase(name)]).filter(([, phase]) => phase));
  }
}
