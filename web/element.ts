import { about } from './about.ts';
import { apply, build, loadModel } from './attributes.ts';
import { Embed } from './embed.ts';
import { listen } from './gestures.ts';
import { device, hasStarted } from './loop.ts';
import { Panels } from './panels.ts';
import { Shell } from './shell.ts';
import { readState, stateOf } from './state.ts';
import type {
  Backend,
  Description,
  ModelFacts,
  Param,
  ParamValue,
  ShaderMessage,
  State,
  VitrineEvents,
} from './types.ts';
import { isNearViewport, unwatch, watch } from './viewport.ts';

// On a server there is no DOM, and importing this must still be harmless.
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/**
 * A live shader effect. docs/api.md is the reference.
 *
 * @tag vitrine-fx
 * @attr {string} effect - crack, sweep, liquid, water or xray.
 * @attr {string} preset - full (the default), classic, or another of the effect's.
 * @attr {string} controls - Empty for all controls, or the names of the parameters to show.
 * @attr {boolean} paused - Holds the clock.
 * @attr {number} time - Where the clock starts, in seconds.
 * @attr {string} camera - Yaw and pitch in degrees, and a factor on the distance.
 * @attr {string} backend - auto, webgpu or webgl2. The first element to start decides for the page.
 * @attr {string} resolution - auto, or a fixed factor on the device's pixels.
 * @attr {string} poster - An image shown until the first frame.
 * @attr {string} alt - A description for screen readers.
 * @attr {string} state - The text of a share link's state.
 * @attr {string} model - The URL of a GLB, glTF, OBJ or STL file to show in the effect.
 * @attr {string} up - The model's up axis, y or z.
 * @attr {string} clip - The name of the model's animation to play.
 * @attr {string} shader - The URL of an edited WGSL file.
 * @attr {boolean} inspector - Shows the inspector.
 * @attr {number} step - Stops the frame after that many steps.
 * @attr {string} view - color, depth, stencil, normal or wireframe.
 * @fires progress - A model is loading; detail has its stage and share.
 * @fires model - A model has loaded; detail is what loadModel resolves to.
 * @fires change - A parameter changed; detail has its name and value.
 * @fires statechange - Anything in state changed, or the pause.
 * @fires error - Something failed; detail.message names the cause.
 * @slot - Shown when the effect cannot be drawn and there is no poster.
 * @csspart stage - The picture and everything over it.
 * @csspart toolbar - The pause button, hint and orbit switch.
 * @csspart controls - The panel of controls.
 * @csspart message - An error shown in place.
 * @cssprop --vitrine-accent - The colour of sliders and focus rings.
 * @cssprop --vitrine-background - The controls' background.
 * @cssprop --vitrine-color - The controls' text.
 * @cssprop --vitrine-font - The font family.
 * @cssprop --vitrine-radius - The corner radius.
 */
export class VitrineFx extends Base {
  /** Listeners for the element's own events get their `detail` typed. */
  declare addEventListener: (<Type extends keyof VitrineEvents>(
    type: Type,
    listener: (event: VitrineEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement['addEventListener'];

  readonly #shell = new Shell(this);
  readonly #embed = new Embed(this, this.#shell);
  readonly #panels = new Panels(this, this.#embed, this.#shell);
  // Parameters' names are known only to the wasm, so they cannot be listed as observed attributes.
  readonly #observer = new MutationObserver((records) => this.#sync(records));
  /** Attributes that changed while there was no view to apply them to. */
  readonly #unapplied = new Set<string>();
  #hasConnected = false;
  #isNear = false;

  constructor() {
    super();
    const embed = this.#embed;
    const togglePause = () => this.toggleAttribute('paused');
    embed.build = () => {
      this.#observer.takeRecords();
      this.#unapplied.clear();
      build(this, embed);
    };
    listen(this.#shell.surface, {
      handle: (act) => embed.handle(act),
      togglePause,
      orbitsOnly: () => this.#shell.orbitsOnly,
    });
    this.#shell.pause.onclick = togglePause;
    this.addEventListener('statechange', () => this.#panels.offerInspector());
    this.#observer.observe(this, { attributes: true });
  }

  /** @internal */
  connectedCallback(): void {
    const embed = this.#embed;
    if (!this.#hasConnected) {
      this.#hasConnected = true;
      if (matchMedia('(prefers-reduced-motion: reduce)').matches) this.paused = true;
      this.#panels.reserveControls();
    }
    embed.refresh();
    // The observers first report after a frame, which the page's first embed should not wait for.
    queueMicrotask(() => !hasStarted() && this.hasAttribute('effect') && isNearViewport(this) && this.#start());
    watch(this.#shell.stage, {
      near: (near) => {
        this.#isNear = near;
        embed.picture.setNearby(near);
        if (near) this.#start();
      },
      visible: (visible) => {
        embed.picture.setVisible(visible);
        if (!visible) this.#shell.surface.classList.remove('engaged');
      },
      resized: () => embed.picture.resized(),
    });
  }

  /** @internal */
  disconnectedCallback(): void {
    unwatch(this.#shell.stage);
    // A move is a removal and an insertion in one task, and keeps everything.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#isNear = false;
      this.#embed.putAway();
      this.#panels.reserveControls();
    });
  }

  async #start(): Promise<void> {
    await this.#embed.start();
    this.#sync();
    if (this.#embed.view) this.#panels.fillControls();
  }

  #sync(records = this.#observer.takeRecords()): Embed {
    const embed = this.#embed;
    if (!records.length && !this.#unapplied.size) return embed;
    const names = new Set(records.map((record) => record.attributeName ?? ''));
    for (const name of names) this.#unapplied.add(name);
    if (embed.view) {
      // A new effect takes up the other attributes itself.
      const pending = [...this.#unapplied].sort((a, b) => +(b === 'effect') - +(a === 'effect'));
      this.#unapplied.clear();
      for (const name of pending) apply(this, embed, name);
    } else if (this.#isNear && embed.phase === 'failed' && (names.has('effect') || names.has('state'))) {
      embed.expectFrame();
      this.#start();
    }
    if (names.has('controls')) {
      this.#panels.reserveControls();
      if (embed.view) this.#panels.fillControls();
    }
    if (names.has('inspector')) embed.changed();
    else if (names.size) embed.refresh();
    return embed;
  }

  #reflect(name: string, value: string | null | undefined): void {
    if (value == null) this.removeAttribute(name);
    else this.setAttribute(name, value);
    this.#sync();
  }

  /** Resolves when the first frame, or a new effect's first, is finished and shown. Rejects with the cause. */
  get ready(): Promise<void> {
    return this.#sync().ready;
  }

  /** The page's backend, once ready. */
  get backend(): Backend | undefined {
    return device?.backend;
  }

  set backend(backend: Backend | 'auto' | undefined) {
    this.#reflect('backend', backend);
  }

  get effect(): string | undefined {
    return this.#sync().view?.effect ?? this.getAttribute('effect') ?? undefined;
  }

  set effect(effect: string | undefined) {
    this.#reflect('effect', effect);
  }

  get preset(): string {
    return this.#sync().view?.preset ?? this.getAttribute('preset') ?? 'full';
  }

  set preset(preset: string | undefined) {
    this.#reflect('preset', preset);
  }

  /** The names of the effect's presets; empty until it has started. */
  get presets(): string[] {
    return this.#sync().view?.presets ?? [];
  }

  get paused(): boolean {
    return this.hasAttribute('paused');
  }

  set paused(paused: boolean) {
    this.#reflect('paused', paused ? '' : null);
  }

  /** The clock, in seconds. */
  get time(): number {
    return this.#sync().view?.time ?? 0;
  }

  set time(seconds: number) {
    this.#sync().whenPossible((view) => view.seek(seconds));
    this.#embed.changed();
  }

  /** The effect's parameters; empty until it has started. */
  get params(): Param[] {
    return this.#sync().view?.params() ?? [];
  }

  get(name: string): ParamValue {
    return this.#sync().get(String(name));
  }

  /** Clamps to the range. An unknown name or an unreadable value throws and changes nothing. A map takes a URL or a file. */
  set(name: string, value: ParamValue | Blob): void {
    const embed = this.#sync();
    embed.whenPossible(() => embed.set(String(name), value ?? `${value}`)?.catch((error) => embed.report(name, error)));
  }

  /** Puts a parameter back at its preset's value. */
  reset(name: string): void {
    const embed = this.#sync();
    embed.whenPossible(() => embed.set(String(name), null));
  }

  #setNamed(name: string, act: Parameters<Embed['whenPossible']>[0]): void {
    this.#sync().whenPossible((view) => {
      act(view);
      this.#embed.announce(name);
    });
  }

  setColor(css: string): void {
    this.#setNamed('color', (view) => view.setColor(String(css)));
  }

  setDepth(depth: number): void {
    this.#setNamed('depth', (view) => view.setDepth(numberOf(depth)));
  }

  setFillLevel(fill: number): void {
    this.#setNamed('fill', (view) => view.setFillLevel(numberOf(fill)));
  }

  setUvAnimation(layer: 1 | 2, x: number, y: number): void {
    this.#setNamed(`uv-animation-${layer}`, (view) => view.setUvAnimation(numberOf(layer), numberOf(x), numberOf(y)));
  }

  /** Everything that the reader changed, as versioned JSON data. It can also be set from a share link's text. */
  get state(): State {
    const embed = this.#sync();
    return stateOf(embed.require(), { ...embed.inspection, ...(this.hasAttribute('inspector') && { open: true }) });
  }

  set state(state: State | string) {
    if (!device && typeof state === 'string') this.#reflect('state', state);
    else {
      this.#sync().whenPossible(() => {
        this.#embed.restore(state);
        if (!readState(state).inspector?.open) this.removeAttribute('inspector');
      });
    }
  }

  /** Draws that moment now, without waiting for an animation frame. Resolves when the GPU has finished it. */
  async renderAt(seconds: number): Promise<void> {
    const embed = this.#sync();
    await embed.prepared();
    this.#sync().require().seek(seconds);
    const drew = embed.picture.draw();
    await device?.finished();
    if (drew) embed.shown();
  }

  /** A PNG of the present picture, without controls: at the element's size, or at one given in pixels. */
  async snapshot(size?: { width: number; height: number }): Promise<Blob> {
    const embed = this.#sync();
    const [{ capture }] = await Promise.all([import('./capture.ts'), embed.prepared()]);
    await this.#sync().prepared();
    return capture(embed.picture, size);
  }

  /** After the first frame, builds every pipeline that this scene's parameters can call for, so that no drag waits for one. */
  async prepareControls(): Promise<void> {
    await this.ready;
    const { view } = this.#sync();
    if (view) device?.usable()?.prepare(view);
  }

  /** The effect's prose and readable WGSL, which are fetched on demand. */
  async describe(): Promise<Description> {
    const view = await this.#sync().prepared();
    const names = view.steps().map(([name]) => name);
    const { library: _, steps, ...prose } = await about(view.effect);
    return { ...prose, steps: names.map((name) => ({ name, description: steps[name] ?? '' })) };
  }

  /** Shows a model from a URL or from the reader's files. If loads overlap, the last one wins. */
  async loadModel(
    source: string | URL | File | Iterable<File>,
    options?: { signal?: AbortSignal },
  ): Promise<ModelFacts> {
    const embed = this.#sync();
    const loading = loadModel(this, embed, source, options?.signal);
    embed.attempt('model', () => loading);
    return loading;
  }

  /** Goes back to the effect's own subject. */
  removeModel(): void {
    this.#sync().unload('model');
    this.#embed.report('model');
    this.#embed.changed();
  }

  /** The names of the model, images and edited shader in use. None of them is part of `state`. */
  get files(): Record<string, string> {
    return Object.fromEntries([...this.#sync().loaded].map(([source, { url }]) => [source, url]));
  }

  /** Replaces the effect's WGSL in this embed, if it compiles. Resolves to the errors; null goes back to the original. */
  async setShader(wgsl: string | null): Promise<ShaderMessage[]> {
    const embed = this.#sync();
    const [{ setShader }] = await Promise.all([import('./shaders.ts'), embed.prepared()]);
    return embed.load('shader', (signal) => setShader(embed, wgsl, signal));
  }
}

/** JavaScript would turn null and '' into 0 on their way to the wasm. */
function numberOf(value: unknown): number {
  return typeof value === 'number' ? value : Number(String(value).trim() || Number.NaN);
}
