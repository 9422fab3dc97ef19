import { effects, type Wasm } from '#build/files';
import { messageOf } from '../errors.ts';
import type { State } from '../types.ts';
import { isParamKey, keyOf, paramKey, word } from './attributes.ts';
import { checkState, readState } from './state.ts';

/** One value asked for. Asking again makes a new one, even for the same value. A null value asks for the default. */
export interface Wish {
  value: unknown;
  isAttribute?: true;
}

/** By key. Where a call has `undefined`, it takes back what earlier calls wished. */
export type Wishes = Map<string, Wish | undefined>;

/** A call that stands until it can be judged, and leaves no trace if it is refused. */
export interface Proposal {
  /** What its refusal is reported under. */
  key: string;
  wishes: Wishes;
  /** Throws why it is refused. Without one, its caller judges it. */
  check?(wasm: Wasm, effect: string): void;
}

/** Past this, as when a script animates an embed that never starts, the oldest are taken unchecked. */
const MOST_PROPOSALS = 100;
const STATE_PARTS = ['camera', 'declared', 'phases', 'strokes'] as const;
export const INSPECTION_PARTS = ['step', 'view', 'wipe', 'against', 'cutaway', 'edits'] as const;

function wishesOf(state: State): Map<string, Wish> {
  const values: [string, unknown][] = [
    ['effect', state.effect],
    ['preset', state.preset ?? 'full'],
    ...Object.entries(state.params ?? {}).map(([name, value]): [string, unknown] => [paramKey(word(name)), value]),
    ...STATE_PARTS.map((key): [string, unknown] => [key, state[key]]),
    ...INSPECTION_PARTS.map((key): [string, unknown] => [key, state.inspector?.[key]]),
  ];
  if (state.time !== undefined) values.push(['time', state.time]);
  return new Map(values.map(([key, value]) => [key, { value: structuredClone(value) ?? null }]));
}

/**
 * The one record of what an embed has been asked to be. It needs neither the wasm nor a GPU.
 *
 * Calls and gestures lie over the attributes, and those over the `state` attribute. Writing an attribute takes back the
 * calls that it concerns, so the later word always wins, and attributes alone mean the same in any order.
 */
export class Wanted {
  /** Why calls that had already returned were refused, until their keys are written again. */
  readonly refusals = new Map<string, string>();
  readonly attributes = new Map<string, Wish>();
  #linked = new Map<string, Wish>();
  #isLinkUnchecked = false;
  #calls = new Map<string, Wish>();
  #proposals: Proposal[] = [];
  /** What stands in for an unknown effect or preset. */
  #lastGood: { effect?: string; preset: string } = { preset: 'full' };
  /** The calls that the `preset` attribute drops, as soon as it names a preset that there is. */
  #outgoing?: Set<Wish | undefined>;

  get(key: string, proposals = this.#proposals): Wish | undefined {
    const called = (proposals.findLast(({ wishes }) => wishes.has(key))?.wishes ?? this.#calls).get(key);
    const [own, linked] = [this.attributes.get(key), this.#linked.get(key)];
    return called ?? (key === 'effect' || key === 'preset' ? (linked ?? own) : (own ?? linked));
  }

  text(key: string): string {
    return `${this.get(key)?.value ?? ''}`.trim();
  }

  get effect(): string | undefined {
    return this.#resolve(this.#proposals).effect;
  }

  isProposed(key: string): boolean {
    return this.#proposals.some(({ wishes }) => wishes.get(key));
  }

  get hasUnjudgedState(): boolean {
    return this.#isLinkUnchecked || this.#proposals.some(({ key }) => key === 'state');
  }

  get preset(): string {
    return this.#resolve(this.#proposals).preset;
  }

  #resolve(proposals: Proposal[]): { effect?: string; preset: string } {
    const [wished, last] = [word(this.get('effect', proposals)?.value), this.#lastGood];
    const effect = effects.has(wished) ? wished : last.effect;
    const preset = word(this.get('preset', proposals)?.value) || 'full';
    const isKnown = effects.get(effect ?? '')?.presets.includes(preset);
    return { effect, preset: isKnown ? preset : effect === last.effect ? last.preset : 'full' };
  }

  /** Takes in attributes that changed together. Returns the state that they bring, if any. */
  setAttributes(values: [name: string, value: string | null][], wasm?: Wasm): State | undefined {
    const before = this.effect;
    const keys = new Set<string>();
    for (const [name, value] of values) {
      const key = keyOf(name);
      if (!key) continue;
      keys.add(key);
      if (value === null) this.attributes.delete(key);
      else this.attributes.set(key, { value, isAttribute: true });
    }
    this.#drop((key) => keys.has(key));
    const state = keys.has('state') ? this.#link(wasm) : undefined;
    const maps = this.#mapKeys();
    if (state) this.#drop((key) => this.#linked.has(key) || (isParamKey(key) && !maps.includes(key)));
    // A model suits every effect, and the clock runs on. The rest belongs to one.
    if (before && this.effect !== before) this.#drop((key) => key !== 'model' && key !== 'time');

    if (keys.has('preset') && !this.#linked.size)
      this.#outgoing ??= new Set(this.#layers().flatMap((layer) => [...layer.values()]));
    const outgoing = this.#outgoing;
    if (outgoing && this.effect && this.preset === (word(this.text('preset')) || 'full')) {
      this.#drop((key, wish) => (isParamKey(key) || key === 'phases') && (!wish || outgoing.has(wish)));
      this.#outgoing = undefined;
    }
    if (!this.#isLinkUnchecked) this.#lastGood = this.#resolve([]);
    return state;
  }

  /** Reads the `state` attribute. A bad one changes nothing; without the wasm, its values are taken on trust. */
  #link(wasm?: Wasm): State | undefined {
    try {
      const text = this.text('state');
      const state = text ? readState(text) : undefined;
      if (state && wasm) checkState(wasm, state);
      this.#linked = state ? wishesOf(state) : new Map();
      this.#isLinkUnchecked = !!state && !wasm;
      return state;
    } catch (error) {
      this.refusals.set('state', messageOf(error));
      return undefined;
    }
  }

  /** Turns what the `state` attribute says into calls, so that it can go and `effect` and `preset` count again. */
  unlink(): void {
    for (const [key, wish] of this.#linked) if (this.get(key, []) === wish) this.#calls.set(key, wish);
    this.#linked = new Map();
  }

  /** What setting `state` wishes: its parts, and the default for every other parameter. Files stay with their effect. */
  stateWishes(state: State): Wishes {
    const wishes: Wishes = new Map();
    const [maps, isSameEffect] = [this.#mapKeys(), word(state.effect) === this.effect];
    for (const key of [this.attributes, this.#linked, ...this.#layers()].flatMap((layer) => [...layer.keys()])) {
      const isFile = maps.includes(key) || key === 'shader';
      if (isFile ? !isSameEffect : isParamKey(key)) wishes.set(key, isFile ? undefined : { value: null });
    }
    for (const name of isSameEffect ? [] : (effects.get(word(state.effect))?.maps ?? []))
      wishes.set(paramKey(name), undefined);
    return new Map([...wishes, ...wishesOf(state)]);
  }

  /** Records a value that is known to be good, or whose faults are to be shown like an attribute's. */
  set(key: string, value: unknown): Wish {
    const wish = { value };
    this.#drop((other) => other === key);
    this.#calls.set(key, wish);
    return wish;
  }

  propose(proposal: Proposal): void {
    this.refusals.delete(proposal.key);
    const [oldest] = this.#proposals;
    if (this.#proposals.push(proposal) > MOST_PROPOSALS && oldest) this.accept(oldest);
  }

  accept(proposal: Proposal): void {
    const earlier = this.#proposals.slice(0, Math.max(this.#proposals.indexOf(proposal), 0));
    this.withdraw(proposal);
    if (proposal.key === 'state') this.#linked = new Map();
    for (const [key, wish] of proposal.wishes) {
      for (const { wishes } of earlier) wishes.delete(key);
      this.refusals.delete(key);
      if (wish) this.#calls.set(key, wish);
      else this.#calls.delete(key);
    }
    this.#lastGood = this.#resolve([]);
  }

  withdraw(proposal: Proposal): void {
    this.#proposals = this.#proposals.filter((other) => other !== proposal);
  }

  /** Judges, in their order, the calls that were waiting for the wasm. Returns the keys of those that it took. */
  judge(wasm: Wasm): string[] {
    if (this.#isLinkUnchecked) {
      this.#isLinkUnchecked = false;
      const trusted = this.#linked;
      this.#linked = new Map();
      if (trusted.size && this.#link(wasm)) this.#linked = trusted;
      this.#lastGood = this.#resolve([]);
    }
    const taken: string[] = [];
    for (const proposal of this.#proposals) {
      const effect = this.#resolve([]).effect ?? this.effect;
      if (!proposal.check || (!effect && proposal.key !== 'state')) continue;
      try {
        if (proposal.wishes.size || proposal.key === 'state') proposal.check(wasm, effect ?? '');
        this.accept(proposal);
        if (proposal.wishes.size) taken.push(proposal.key);
      } catch (error) {
        this.withdraw(proposal);
        this.refusals.set(proposal.key, messageOf(error));
      }
    }
    return taken;
  }

  /** Returns a way back to the calls as they stand. */
  checkpoint(): () => void {
    const calls = new Map(this.#calls);
    return () => {
      this.#calls = calls;
    };
  }

  #mapKeys(): string[] {
    return effects.get(this.effect ?? '')?.maps.map(paramKey) ?? [];
  }

  #layers(): Wishes[] {
    return [this.#calls, ...this.#proposals.map(({ wishes }) => wishes)];
  }

  #drop(isDropped: (key: string, wish?: Wish) => boolean): void {
    for (const layer of this.#layers()) for (const [key, wish] of layer) if (isDropped(key, wish)) layer.delete(key);
    for (const key of this.refusals.keys()) if (isDropped(key)) this.refusals.delete(key);
  }
}
