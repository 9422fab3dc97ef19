// What the element's setters and methods write to the record, and how each waits for its result.

import { effects, type Wasm } from '#build/files';
import { isAbort, messageOf, overtaken } from '../errors.ts';
import type { Loaded } from '../files/loaded.ts';
import type { View } from '../gpu/core.ts';
import { gpu } from '../gpu/page.ts';
import type { ShaderMessage, State } from '../types.ts';
import { paramKey, word } from './attributes.ts';
import type { Embed } from './embed.ts';
import { checkState, readState, tryOut } from './state.ts';
import type { Proposal, Wish } from './wanted.ts';

/** A call that can be judged now throws if it is bad. Otherwise it is taken on trust, and reported by `error`. */
function wasDeferred(embed: Embed, key: string, value: unknown, act: (view: View) => void): boolean {
  if (gpu.core && embed.host.isConnected && embed.wanted.effect) return false;
  const check = (wasm: Wasm, effect: string) => tryOut(wasm, effect, 'full', act);
  embed.wanted.propose({ key, wishes: new Map([[key, { value }]]), check });
  embed.update();
  return true;
}

/** Sets a parameter by `act` or, if `value` is null, puts it back. */
export function setValue(embed: Embed, name: string, value: unknown, act: (view: View) => void): void {
  if (wasDeferred(embed, paramKey(word(name)), value, act)) return;
  const { settings, wanted } = embed;
  const view = embed.require();
  view.setMotion(!wanted.get('paused'), embed.isHolding || settings.hasRun);
  act(view);
  settings.keep(view, { param: word(name), isReset: value === null });
  embed.update(true);
}

/** Before the effect is known, any effect's map may be meant. */
export function isMap({ wanted: { effect } }: Embed, name: string): boolean {
  return [...effects].some(([own, { maps }]) => own === (effect ?? own) && maps.includes(word(name)));
}

/** A failure is shown in place too, so a page that never awaits this gets no unhandled rejection. */
export function setMap(embed: Embed, name: string, source: unknown): Promise<void> {
  const key = paramKey(word(name));
  const wish = embed.wanted.set(key, source instanceof Blob ? source : `${source ?? ''}`.trim() || null);
  embed.update();
  const loading = wish.value === null ? Promise.resolve() : supplied(embed, key, wish).then(() => {});
  loading.catch(() => {});
  return loading;
}

export function setTime(embed: Embed, seconds: unknown): void {
  if (wasDeferred(embed, 'time', seconds, (view) => view.seek(seconds))) return;
  embed.require().seek(seconds);
  embed.wanted.set('time', seconds);
  embed.update();
}

/** State says whether the inspector is open, and pauses if it has a time. Returns a way back. */
export function reflectState(host: HTMLElement, state: State, mayClose: boolean): () => void {
  const before = ['inspector', 'paused'].map((name) => [name, host.hasAttribute(name)] as const);
  if (state.inspector?.open || mayClose) host.toggleAttribute('inspector', !!state.inspector?.open);
  if (state.time !== undefined) host.toggleAttribute('paused', true);
  const changed = before.filter(([name, was]) => host.hasAttribute(name) !== was);
  return () => changed.forEach(([name, was]) => void host.toggleAttribute(name, was));
}

export function setState(embed: Embed, given: unknown): void {
  const { host, wanted } = embed;
  const core = host.isConnected ? gpu.core : undefined;
  let state: State;
  try {
    state = structuredClone(readState(given));
  } catch (error) {
    if (core) throw error;
    wanted.refusals.set('state', messageOf(error));
    return;
  }
  if (core) checkState(core.wasm, state);
  const undo = reflectState(host, state, true);
  const check = (wasm: Wasm) => {
    try {
      checkState(wasm, state);
    } catch (error) {
      undo();
      throw error;
    }
  };
  const proposal = { key: 'state', wishes: wanted.stateWishes(state), check };
  if (core) wanted.judge(core.wasm);
  wanted.propose(proposal);
  if (core) wanted.accept(proposal);
  embed.retry(false);
}

/** The file that `wish` asks for, once the embed has it. `onLoaded` runs before any listener can change anything. */
function supplied(embed: Embed, key: string, wish: Wish, signal?: AbortSignal, onLoaded = () => {}): Promise<Loaded> {
  return embed.until(() => {
    if (embed.wanted.get(key) !== wish) throw overtaken();
    const supply = embed.supplies.all.get(key);
    const failure = key === 'shader' ? embed.failure : embed.supplies.all.get('gpu')?.error;
    if (!supply?.hasSettled(wish)) return failure ? raise(failure) : undefined;
    if (supply.error) throw supply.error;
    onLoaded();
    return supply.value as Loaded;
  }, signal);
}

function raise(error: unknown): never {
  throw error;
}

/** Asks for a model or a shader. Unless that works, what was wanted before is wanted again. */
export async function request(embed: Embed, key: string, value: unknown, signal?: AbortSignal): Promise<Loaded> {
  signal?.throwIfAborted();
  const { wanted } = embed;
  const wish = { value };
  const proposal: Proposal = { key, wishes: new Map([[key, wish]]) };
  wanted.propose(proposal);
  try {
    return await supplied(embed, key, wish, signal, () => wanted.accept(proposal));
  } catch (error) {
    const isOwnFault = key === 'model' && !isAbort(error) && !signal?.aborted && error !== embed.failure;
    if (isOwnFault) wanted.refusals.set(key, messageOf(error));
    wanted.withdraw(proposal);
    embed.update();
    throw error;
  }
}

export async function setShader(embed: Embed, source: string | null, isDraft = false): Promise<ShaderMessage[]> {
  if (source === null) {
    embed.wanted.set('shader', null);
    embed.update();
    return [];
  }
  try {
    await request(embed, 'shader', { source: String(source), isDraft });
    return [];
  } catch (error) {
    return (error as { messages?: ShaderMessage[] }).messages ?? raise(error);
  }
}

/** Waits until `look` finds something. Rejects if the effect fails, leaves the document or gives way to another. */
export function whenEffect<Found>(
  embed: Embed,
  look: () => Found | false | undefined,
  effect = embed.wanted.effect,
): Promise<Found> {
  return embed.until(() => {
    if (effect && effect !== embed.wanted.effect) throw overtaken();
    if (!embed.host.isConnected) throw new Error('The element is not in a document.');
    if (embed.failure) throw embed.failure;
    return look();
  });
}

/** Runs `act` once the embed has its effect's code and all its files. */
export function withView<Result extends object | string>(embed: Embed, act: (view: View) => Result, effect?: string) {
  return whenEffect(embed, () => !!embed.equipment && !embed.supplies.awaited.length && act(embed.require()), effect);
}

/** Runs `draw` once the embed has all its files, and again on the next device until the GPU has finished it soundly. */
export async function drawSoundly<Result>(embed: Embed, draw: (view: View) => Result): Promise<Awaited<Result>> {
  const { picture, supplies, wanted } = embed;
  const { effect } = wanted;
  const isReady = () =>
    picture.canDraw && !supplies.awaited.length && !embed.failure && wanted.effect === (effect ?? wanted.effect);
  for (;;) {
    while (!isReady() || !embed.view) await whenEffect(embed, isReady, effect);
    const result = draw(embed.view);
    // On a lost device it may fail too, unheard.
    Promise.resolve(result).catch(() => {});
    if (await picture.confirm()) return await result;
  }
}
