import { effects } from '#build/files';
import { Base } from '../dom.ts';
import { messageOf } from '../errors.ts';
import type { Loaded } from '../files/loaded.ts';
import { about, loadModule, sourcesOf } from '../files/own.ts';
import { gpu } from '../gpu/page.ts';
import type {
  Backend,
  Description,
  Engine,
  ModelFacts,
  Param,
  ParamValue,
  PixelStep,
  RecordOptions,
  ShaderMessage,
  State,
  VitrineEvents,
} from '../types.ts';
import { keyOf, word } from './attributes.ts';
import * as calls from './calls.ts';
import { capture, sidesOf, still } from './capture.ts';
import { Embed } from './embed.ts';
import { listenToKeys } from './keys.ts';
import { listenToPointers } from './pointers.ts';
import { isNearViewport, unwatch, wantsStillness, watch } from './viewport.ts';

/** Writing one of these, even with the value that it has, tries again whatever has failed. */
const RESTARTING = ['effect', 'preset', 'state', 'backend', 'model', 'shader'];

/**
 * A live shader effect. docs/api.md is the reference.
 *
 * @tag vitrine-fx
 * @attr {string} effect - The effect's name.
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
 * @attr {string} model - The URL of a GLB, glTF, OBJ, STL or ZIP file to show in the effect.
 * @attr {string} up - The model's up axis, y or z.
 * @attr {string} clip - The name of the model's animation to play.
 * @attr {string} shader - The URL of an edited technique file.
 * @attr {boolean} inspector - Shows the inspector.
 * @attr {boolean} engaged - The wheel and every swipe act on the picture, with no click or tap first.
 * @attr {boolean} passive - No toolbar, hint, gestures or focus: a moving picture.
 * @attr {number} transition - Seconds over which a changed number, colour or camera eases to its new value.
 * @attr {string} step - Stops the frame after that many steps, or after the one with that name.
 * @attr {string} view - color, touched, depth, stencil, normal or wireframe.
 * @attr {string} cutaway - Looks on from outside. Empty, or yaw from the camera's, pitch and distance.
 * @fires progress - A model is loading, or a recording is being made; detail has its stage and share.
 * @fires model - A model has loaded; detail is what loadModel resolves to.
 * @fires change - A parameter changed; detail has its name and value.
 * @fires statechange - Anything in state or files changed, or the pause, or the time was set.
 * @fires error - Something failed; detail.message names the cause.
 * @slot - Shown when the effect cannot be drawn and there is no poster.
 * @csspart stage - The picture and everything over it.
 * @csspart toolbar - The pause button, hint and orbit switch.
 * @csspart controls - The panel of controls.
 * @csspart message - An error shown in place.
 * @csspart notice - What a model left out, shown in place.
 * @csspart loading - The sign that something is on its way.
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

  readonly #embed = new Embed(this);
  // Parameters' names are known only to the wasm, so they cannot be listed as observed attributes.
  readonly #observer = new MutationObserver((records) => this.#sync(records));
  #hasConnected = false;

  constructor() {
    super();
    const embed = this.#embed;
    const togglePause = () => this.#flag('paused', !this.paused);
    listenToPointers(embed);
    listenToKeys(embed, togglePause);
    embed.shell.pause.onclick = togglePause;
    this.#observer.observe(this, { attributes: true });
    this.#takeAttributes(this.getAttributeNames());
    // What a script set before this class was defined would hide the accessors for good.
    for (const [name, value] of Object.entries(this)) {
      if (!Object.getOwnPropertyDescriptor(VitrineFx.prototype, name)?.set) continue;
      Reflect.deleteProperty(this, name);
      try {
        Reflect.set(this, name, value);
      } catch (error) {
        embed.wanted.refusals.set(name, messageOf(error));
      }
    }
  }

  /** @internal */
  connectedCallback(): void {
    const embed = this.#embed;
    const { picture, shell } = embed;
    if (!this.#hasConnected && wantsStillness()) this.paused = true;
    this.#hasConnected = true;
    shell.addStyles();
    this.#sync().update();
    const setNear = (isNear: boolean) => {
      if (isNear && !embed.isNear) embed.retry(true);
      embed.isNear = isNear;
      embed.hasStarted ||= isNear;
      picture.setNearby(isNear);
      this.#sync().update();
    };
    // The observers first report after a frame, which the page's first embed should not wait for.
    queueMicrotask(() => !gpu.hasStarted && this.#sync().wanted.effect && isNearViewport(this) && setNear(true));
    watch(shell.stage, {
      near: setNear,
      visible: (isVisible) => {
        picture.setVisible(isVisible);
        if (!isVisible) shell.engage(false);
      },
      resized: () => picture.resized(),
      printing: (isPrinting) => {
        embed.isPrinting = isPrinting;
        embed.hasStarted ||= isPrinting;
        this.#sync().update();
        shell.showStill(isPrinting, isPrinting ? still(picture) : undefined);
      },
      online: () => {
        embed.retry(true);
        embed.update();
      },
    });
  }

  /** @internal */
  disconnectedCallback(): void {
    unwatch(this.#embed.shell.stage);
    this.#embed.putAwaySoon();
  }

  /** Takes in the attributes that have changed, so that whatever follows comes after them. */
  #sync(records = this.#observer.takeRecords()): Embed {
    const names = records.length ? [...new Set(records.map((record) => record.attributeName ?? ''))].filter(keyOf) : [];
    if (names.length) {
      this.#takeAttributes(names);
      this.#embed.update();
    }
    return this.#embed;
  }

  #takeAttributes(names: string[]): void {
    const embed = this.#embed;
    const values = names.map((name): [string, string | null] => [name, this.getAttribute(name)]);
    const state = embed.wanted.setAttributes(values, gpu.core?.wasm);
    if (names.some((name) => RESTARTING.includes(name))) embed.retry(false);
    if (!state) return;
    calls.reflectState(this, state, false);
    this.#takeAttributes(this.#observer.takeRecords().map((record) => record.attributeName ?? ''));
  }

  #reflect(name: string, value: string | null | undefined): void {
    if (value == null) this.removeAttribute(name);
    else this.setAttribute(name, value);
    this.#sync();
  }

  /** A framework passes on the empty text of an attribute that is simply there. */
  #flag(name: string, isOn: unknown): void {
    this.#reflect(name, isOn || isOn === '' ? '' : null);
  }

  /** The `state` attribute stands in for `effect` and `preset`, so a script that sets either takes its place. */
  #unlink(): void {
    const { wanted } = this.#sync();
    if (!this.hasAttribute('state')) return;
    const { effect } = wanted;
    wanted.unlink();
    this.removeAttribute('state');
    if (effect) this.setAttribute('effect', effect);
    this.#sync();
  }

  /** Resolves when the first frame, or a new effect's first, is finished and shown. Rejects with the cause. */
  get ready(): Promise<void> {
    return this.#sync().announcer.ready;
  }

  /** The page's backend, once ready. */
  get backend(): Backend | undefined {
    return this.#sync().supplies.all.get('gpu')?.error ? undefined : gpu.core?.backend;
  }

  set backend(backend: Backend | 'auto' | undefined) {
    this.#reflect('backend', backend);
  }

  get effect(): string | undefined {
    return this.#sync().wanted.effect ?? this.getAttribute('effect') ?? undefined;
  }

  /** A preset that only the last effect has goes with it. */
  set effect(effect: string | undefined) {
    this.#unlink();
    const preset = word(this.getAttribute('preset'));
    const [last, next] = [this.#embed.wanted.effect, word(effect)].map((name) => effects.get(name ?? '')?.presets);
    if (last?.includes(preset) && next?.includes(preset) === false) this.removeAttribute('preset');
    this.#reflect('effect', effect);
  }

  get preset(): string {
    const { wanted } = this.#sync();
    return wanted.effect ? wanted.preset : (this.getAttribute('preset') ?? 'full');
  }

  set preset(preset: string | undefined) {
    this.#unlink();
    this.#reflect('preset', preset);
  }

  /** The names of the effect's presets. */
  get presets(): string[] {
    return [...(effects.get(this.#sync().wanted.effect ?? '')?.presets ?? [])];
  }

  get paused(): boolean {
    return this.hasAttribute('paused');
  }

  set paused(paused: boolean) {
    this.#flag('paused', paused);
  }

  get passive(): boolean {
    return this.hasAttribute('passive');
  }

  set passive(passive: boolean) {
    this.#flag('passive', passive);
  }

  get inspector(): boolean {
    return this.hasAttribute('inspector');
  }

  set inspector(inspector: boolean) {
    this.#flag('inspector', inspector);
  }

  get engaged(): boolean {
    return this.hasAttribute('engaged');
  }

  set engaged(engaged: boolean) {
    this.#flag('engaged', engaged);
  }

  /** The clock, in seconds. */
  get time(): number {
    const { settings, wanted } = this.#sync();
    return settings.hasTaken('time') ? settings.time : Number.parseFloat(wanted.text('time')) || 0;
  }

  /** Undefined changes nothing: a framework sets that for a value which is no longer given. */
  set time(seconds: number | undefined) {
    if (seconds !== undefined) calls.setTime(this.#sync(), seconds);
  }

  /** The effect's parameters; empty until it has started. */
  get params(): Param[] {
    return this.#sync().view?.params() ?? [];
  }

  get(name: string): ParamValue {
    return this.#sync().get(String(name));
  }

  /**
   * Clamps to the range. An unknown name or an unreadable value throws and changes nothing.
   * A map takes a URL, a file or null, and returns a promise of its image being in use.
   */
  set(name: string, value: ParamValue | Blob | null): Promise<void> | undefined {
    const [embed, own] = [this.#sync(), String(name)];
    if (calls.isMap(embed, own)) return calls.setMap(embed, own, value);
    const given = value ?? `${value}`;
    calls.setValue(embed, own, given, (view) => view.set(own, given));
    return undefined;
  }

  /** Puts a parameter back at its preset's value. */
  reset(name: string): void {
    const [embed, own] = [this.#sync(), String(name)];
    if (calls.isMap(embed, own)) calls.setMap(embed, own, null);
    else calls.setValue(embed, own, null, (view) => view.reset(own));
  }

  setColor(css: string): void {
    calls.setValue(this.#sync(), 'color', String(css), (view) => view.setColor(String(css)));
  }

  setDepth(depth: number): void {
    calls.setValue(this.#sync(), 'depth', numberOf(depth), (view) => view.setDepth(numberOf(depth)));
  }

  setFillLevel(fill: number): void {
    calls.setValue(this.#sync(), 'fill', numberOf(fill), (view) => view.setFillLevel(numberOf(fill)));
  }

  setUvAnimation(layer: 1 | 2, x: number, y: number): void {
    const [own, pair] = [numberOf(layer), [numberOf(x), numberOf(y)] as const];
    calls.setValue(this.#sync(), `uv-animation-${own}`, pair, (view) => view.setUvAnimation(own, ...pair));
  }

  /** Runs `change`. A speed or a preset that it sets leaves moving things where they are, as during playback. */
  withoutJump(change: () => void): void {
    const embed = this.#sync();
    embed.isHolding = true;
    try {
      change();
      this.#sync();
    } finally {
      embed.isHolding = false;
    }
  }

  /** Everything that the reader changed, as versioned JSON data. It can also be set from a share link's text. */
  get state(): State {
    const embed = this.#sync();
    return structuredClone(embed.settings.state(embed.require(), this.hasAttribute('inspector')));
  }

  set state(state: State | string | undefined) {
    if (state === undefined) return;
    calls.setState(this.#sync(), state);
    this.#sync().update();
  }

  /** Draws that moment now, without waiting for an animation frame. Resolves when the GPU has finished it. */
  async renderAt(seconds: number): Promise<void> {
    const embed = this.#sync();
    await calls.drawSoundly(embed, (view) => {
      embed.settings.seek(view, seconds);
      embed.picture.draw();
    });
  }

  /** A PNG of the present picture, without controls: at the element's size, or at one given in pixels. */
  async snapshot(size?: { width: number; height: number }): Promise<Blob> {
    const [embed, sides] = [this.#sync(), sidesOf(size)];
    return calls.drawSoundly(embed, () => capture(embed.picture, sides));
  }

  /** A video or a GIF that starts from the present moment. It is drawn frame by frame, and the embed plays on. */
  async record(options: RecordOptions = {}): Promise<Blob> {
    const embed = this.#sync();
    const whenDrawn = () => calls.drawSoundly(embed, () => embed.picture.draw());
    return (await loadModule('record')).record(options, { embed, load: loadModule, whenDrawn });
  }

  /** The effect with its present values, as a `.unitypackage` for `unity`, or a ZIP of a project for `godot` or `three`. */
  async exportTo(engine: Engine): Promise<Blob> {
    return (await loadModule('engines')).exportTo(engine, this.#sync(), calls.withView, sourcesOf);
  }

  /** What an export would leave out at present, as a phrase each. */
  async leftOutOfExport(): Promise<string[]> {
    return (await loadModule('engines')).leftOut(this.#sync(), calls.withView, sourcesOf);
  }

  /** After the first frame, builds every pipeline that this scene's parameters can call for, so that no drag waits for one. */
  async prepareControls(): Promise<void> {
    await this.ready;
    const { equipment } = this.#sync();
    if (equipment?.device.use((engine) => engine.prepare(equipment.view))) equipment.device.end();
  }

  /** The effect's prose, technique and passes, which are fetched on demand. */
  async describe(): Promise<Description> {
    const embed = this.#sync();
    const hasCode = () => !!embed.equipment && !embed.supplies.awaited.length;
    const effect = await calls.whenEffect(embed, () => hasCode() && embed.settings.effect);
    const { title, summary, params, shaderSource, passes, steps } = await about(effect);
    const listed = await calls.whenEffect(this.#sync(), () => hasCode() && embed.view?.steps(), effect);
    const described = listed.map(([name]) => ({ name, description: steps[name] ?? '' }));
    return { title, summary, params, shaderSource, passes, steps: described };
  }

  /** What each step did at one pixel. `x` and `y` are shares of the picture, from its top left. */
  async probe(x: number, y: number): Promise<PixelStep[]> {
    const embed = this.#sync();
    return (await loadModule('inspector')).probe(embed, [numberOf(x), numberOf(y)], calls.drawSoundly);
  }

  /** Shows a model from a URL or from the reader's files. If loads overlap, the last one wins. */
  async loadModel(
    source: string | URL | File | Iterable<File>,
    options?: { signal?: AbortSignal },
  ): Promise<ModelFacts> {
    // A picker's list of files is live, and may be emptied before the importer has come.
    const given = typeof source === 'object' && source && Symbol.iterator in source ? [...source] : source;
    return (await calls.request(this.#sync(), 'model', given ?? [], options?.signal)).facts as ModelFacts;
  }

  /** Goes back to the effect's own subject. */
  removeModel(): void {
    this.#sync().wanted.set('model', null);
    this.#embed.update();
  }

  /** The names of the model, images and edited shader in use. None of them is part of `state`. */
  get files(): Record<string, string> {
    return Object.fromEntries(this.#sync().supplies.files.map(([key, { url }]) => [key.replace('.', ''), url]));
  }

  /** The text of the technique that runs in place of the effect's own, if one does. */
  get editedShader(): string | undefined {
    return this.#sync().supplies.value<Loaded>('shader')?.source;
  }

  /** Replaces the effect's technique in this embed, if it compiles. Resolves to the errors; null goes back to the original. */
  setShader(wgsl: string | null): Promise<ShaderMessage[]> {
    return calls.setShader(this.#sync(), wgsl);
  }

  /**
   * Opens a technique in the editor, where it waits for the reader's Run. With `run`, it becomes their draft at once.
   * Resolves when they have made it their own or put it away.
   */
  openShader(source: string, { run = false } = {}): Promise<void> {
    this.inspector = true;
    return this.#sync().panels.openShader(String(source), run);
  }
}

/** JavaScript would turn null and '' into 0 on their way to the wasm. */
function numberOf(value: unknown): number {
  return typeof value === 'number' ? value : Number(String(value).trim() || Number.NaN);
}
