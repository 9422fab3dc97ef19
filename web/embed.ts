import { type Device, expect, type View } from './device.ts';
import { messageOf } from './dom.ts';
import { inspect } from './inspection.ts';
import { device, openDevice } from './loop.ts';
import { Picture } from './picture.ts';
import type { Shell } from './shell.ts';
import { readState, stateOf, viewFrom } from './state.ts';
import type { Backend, Inspection, ParamValue, State } from './types.ts';

type Extension = (view: View) => void;

/** A file that the reader or the author supplied. */
export interface Loaded {
  /** Its address or name. */
  url: string;
  apply: Extension;
  /** Takes it off the view, if there is one, and frees it. */
  remove?(view?: View): void;
}

/** One embed's view and the files that it needs: starting it, swapping it, and putting it away whole. */
export class Embed {
  readonly picture: Picture;
  ready!: Promise<void>;
  phase: 'loading' | 'drawn' | 'failed' = 'loading';
  /** Builds the view that the element's attributes describe. */
  build = (): void => {};
  /** What each loaded file does to a view, by its source. A new view of the same effect gets them all again. */
  readonly loaded = new Map<string, Loaded>();
  inspection: Inspection = {};

  #settle!: { resolve(): void; reject(error: unknown): void };
  #isSettled = true;
  #starting?: Promise<void>;
  /** What is left of the view while the element is out of the document. */
  #stored?: { state: State; time: number };
  /** Calls made before there was a view. */
  #queued: Extension[] = [];
  readonly #loading = new Map<string, { done: Promise<unknown>; abort: AbortController }>();

  constructor(
    private readonly host: HTMLElement,
    private readonly shell: Shell,
  ) {
    this.picture = new Picture(shell.surface);
    this.picture.onError = (error) => this.report('drawing', error);
    this.picture.onShown = () => this.shown();
    this.expectFrame();
  }

  get view(): View | undefined {
    return this.picture.view;
  }

  /** For the modules that load on demand: they are bundled apart, and share no variables with this one. */
  get device(): Device | undefined {
    return device;
  }

  /** The view, for calls that must answer at once. */
  require(): View {
    if (!this.view && device) this.#open();
    if (!this.view) throw new Error('The effect has not started yet. Await the element\'s "ready" first.');
    return this.view;
  }

  /** Runs `act` now or, before the wasm has loaded or out of the document, once there is a view. */
  whenPossible(act: Extension): void {
    if (this.view || (device && this.host.isConnected)) act(this.require());
    else this.#queued.push(act);
  }

  /** Loads the wasm, unless the page has it, and makes the view. */
  start(): Promise<void> {
    this.#starting ??= (async () => {
      const wanted = (this.host.getAttribute('backend')?.trim().toLowerCase() || 'auto') as Backend;
      const known = ['auto', 'webgpu', 'webgl2'].includes(wanted);
      this.report('backend', known ? undefined : `Unknown backend "${wanted}". Use one of: auto, webgpu, webgl2.`);
      expect(this.host.getAttribute('effect')?.trim().toLowerCase() ?? '');
      await openDevice(known ? wanted : 'auto');
      if (!this.view && this.host.isConnected) this.#open();
    })()
      .catch((error) => this.fail(error))
      .finally(() => {
        this.#starting = undefined;
      });
    return this.#starting;
  }

  #open(): void {
    const stored = this.#stored;
    this.#stored = undefined;
    if (stored) this.restore(stored.state).seek(stored.time);
    else this.build();
    for (const act of this.#queued.splice(0)) this.attempt('call', () => act(this.require()));
  }

  /** Starts if need be, and waits for every file. Afterwards the view can be drawn at once. */
  async prepared(): Promise<View> {
    if (!this.host.isConnected && !this.view) throw new Error('The element is not in a document.');
    if (!this.view) await this.start();
    if (!this.view)
      await (this.phase === 'failed' ? this.ready : Promise.reject(new Error('The element was removed.')));
    while (this.#loading.size || !device?.usable())
      await Promise.all([device?.working, ...[...this.#loading.values()].map(({ done }) => done)]);
    if (this.phase === 'failed') await this.ready;
    return this.require();
  }

  /** Makes `view` the embed's own, and frees the last. */
  adopt(view: View, inspection: Inspection = {}): void {
    this.inspection = inspection;
    const last = this.view;
    const effect = view.effect;
    if (last && last.effect !== effect) {
      for (const source of [...this.#loading.keys(), ...this.loaded.keys()]) {
        // A model suits every effect; images and shaders belong to one.
        if (source !== 'model') this.unload(source);
      }
      this.shell.forgetProblems();
      this.expectFrame();
    }
    if (last) view.seek(last.time);
    last?.free();
    this.picture.view = view;
    this.picture.effect = effect;
    view.playing = !this.host.hasAttribute('paused');
    this.reapplyFiles();
    if (!device?.canDraw(effect)) {
      // Only now does the view have steps, for the inspector and its edits.
      const add = async () => device?.loadEffect(effect).then(() => this.changed());
      this.load('effect', add).catch((error) => this.view?.effect === effect && this.fail(error));
    }
    if (this.phase === 'failed') this.expectFrame();
    this.changed();
  }

  reapplyFiles(): void {
    for (const { apply } of this.loaded.values()) apply(this.require());
  }

  restore(given: unknown): View {
    const state = readState(given);
    const view = viewFrom((device as Device).wasm, state);
    const { open, ...inspection } = structuredClone(state.inspector ?? {});
    if (open) this.host.toggleAttribute('inspector', true);
    if (state.time !== undefined) this.host.toggleAttribute('paused', true);
    this.adopt(view, inspection);
    if (state.time !== undefined) view.seek(state.time);
    return view;
  }

  /** Changes parts of the inspection. What is undefined goes back to its default. */
  inspect(changes: Inspection): void {
    const next = Object.fromEntries(
      Object.entries({ ...this.inspection, ...changes }).filter(([, part]) => part !== undefined),
    );
    inspect(this.require(), next);
    this.inspection = next;
    this.changed();
  }

  /** Frees the wasm memory and GPU objects, and keeps what is needed to carry on if the element comes back. */
  putAway(): void {
    const { view } = this;
    this.picture.setNearby(false);
    if (!view) return;
    this.#stored = { state: stateOf(view, this.inspection), time: view.time };
    this.picture.view = undefined;
    view.free();
  }

  /**
   * Runs a job that fetches or decodes something. The last one asked for from each source wins: `signal` stops the rest.
   * The picture waits for it only if it has not been drawn yet.
   */
  load<T>(source: string, job: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.#loading.get(source)?.abort.abort();
    const abort = new AbortController();
    const result = job(abort.signal);
    const done = result
      .catch(() => {})
      .then(() => {
        if (this.#loading.get(source)?.abort === abort) this.#loading.delete(source);
        this.picture.waiting &&= this.#loading.size > 0;
        this.picture.invalidate();
      });
    this.#loading.set(source, { done, abort });
    this.picture.waiting ||= !this.#isSettled;
    return result;
  }

  /** Applies a loaded file to this view and to those that follow it. */
  keep(source: string, file: Loaded): void {
    this.loaded.get(source)?.remove?.(this.view);
    if (this.view) file.apply(this.view);
    this.loaded.set(source, file);
    this.report(source);
    this.changed();
  }

  unload(source: string): void {
    this.#loading.get(source)?.abort.abort();
    this.loaded.get(source)?.remove?.(this.view);
    this.loaded.delete(source);
  }

  get(name: string): ParamValue {
    const view = this.require();
    return this.loaded.get(view.paramName(name))?.url ?? view.get(name);
  }

  /** Sets a parameter or, given null, puts it back. A map's image arrives later: the promise tells how that went. */
  set(name: string, value: unknown): Promise<void> | undefined {
    const view = this.require();
    const own = view.paramName(name);
    const isMap = view.isMap(own);
    if (isMap && value) {
      return this.load(own, async (signal) => {
        const { loadImage } = await import('./images.ts');
        const { bitmap, url, isJpeg } = await loadImage(value, device?.engine?.largestSide ?? 2048, signal);
        signal.throwIfAborted();
        this.keep(own, { url, apply: (view) => view.setImage(own, bitmap, isJpeg), remove: () => bitmap.close() });
        if (this.view) this.announce(own);
      });
    }
    if (isMap) this.unload(own);
    if (isMap || value === null) view.reset(own);
    else view.set(own, value);
    this.announce(own);
    return undefined;
  }

  /** Runs what the pointer or a key does, and announces the parameter that it moved. */
  handle(act: Extension): void {
    const { view } = this;
    if (!view) return;
    act(view);
    const moved = view.takeSteered();
    if (moved) this.announce(moved);
    this.shell.stage.classList.add('used');
    this.picture.invalidate(true);
    this.host.dispatchEvent(new Event('statechange'));
  }

  announce(name: string): void {
    this.report(name);
    this.changed();
    this.host.dispatchEvent(new CustomEvent('change', { detail: { name, value: this.get(name) } }));
  }

  changed(): void {
    // Edits are changes to steps, which come and go with the settings.
    if (this.view && this.inspection.edits) inspect(this.view, this.inspection);
    this.picture.invalidate();
    this.refresh();
    this.host.dispatchEvent(new Event('statechange'));
  }

  refresh(): void {
    this.shell.show(this.phase, this.view?.effect ?? this.host.getAttribute('effect') ?? '', this.view?.hint ?? '');
  }

  /** Runs `act`, and shows in place why it failed, if it does. */
  attempt(source: string, act: () => unknown): void {
    try {
      this.report(source);
      const result = act();
      if (result instanceof Promise) result.catch((error) => this.report(source, error));
    } catch (error) {
      this.report(source, error);
    }
  }

  report(source: string, error?: unknown): void {
    if (error instanceof DOMException && error.name === 'AbortError') return;
    const message = error === undefined ? undefined : messageOf(error);
    if (this.shell.report(source, message)) this.host.dispatchEvent(new CustomEvent('error', { detail: { message } }));
  }

  /** There is nothing to draw. */
  fail(error: unknown): void {
    this.expectFrame();
    this.phase = 'failed';
    this.#isSettled = true;
    this.#settle.reject(error);
    this.report('effect', error);
    this.refresh();
  }

  expectFrame(): void {
    if (!this.#isSettled) return;
    this.#isSettled = false;
    if (this.phase === 'failed') this.phase = 'loading';
    this.ready = new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
    });
    // The failure is shown in place too, so a page that never awaits this gets no unhandled rejection.
    this.ready.catch(() => {});
  }

  shown(): void {
    if (this.#isSettled || this.picture.waiting || this.picture.drawn !== this.view) return;
    this.#isSettled = true;
    this.phase = 'drawn';
    this.refresh();
    this.#settle.resolve();
  }
}
