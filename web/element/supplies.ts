import { effects, importer, type Modules } from '#build/files';
import { outage } from '../errors.ts';
import type { Loaded, LoadedModel } from '../files/loaded.ts';
import { about, loadModule, ownText, sourcesOf } from '../files/own.ts';
import { Supply } from '../files/supply.ts';
import { expect, type View } from '../gpu/core.ts';
import { connect, gpu } from '../gpu/page.ts';
import { wantsChinese } from '../language/language.ts';
import type { Backend, ProgressDetail } from '../types.ts';
import { isFileKey, isParamKey, paramKey, word } from './attributes.ts';
import type { Embed } from './embed.ts';
import type { Wish } from './wanted.ts';

export const BACKENDS = ['auto', 'webgpu', 'webgl2'];

type Job<Value> = (signal: AbortSignal) => Promise<Value>;

/** Everything that one embed has to wait for, by key: the GPU, its effect's code, the reader's files and the panels. */
export class Supplies {
  readonly all = new Map<string, Supply>();
  /** What is wrong with the attributes that its files read. */
  fileProblems: string[] = [];
  /** The files that the view has, and what it had them with. */
  readonly #applied = new Map<string, Loaded>();
  #context: unknown[] = [];
  #effect?: string;
  #needed = new Set<string>();
  #mayRetry = false;

  constructor(private readonly embed: Embed) {}

  value<Value>(key: string): Value | undefined {
    return this.all.get(key)?.value as Value | undefined;
  }

  get keysWithValues(): string[] {
    return [...this.all.keys()].filter((key) => this.value(key));
  }

  /** The model, the images and the shader in use. */
  get files(): [key: string, file: Loaded][] {
    const keys = this.keysWithValues.filter(isFileKey);
    return keys.sort().map((key) => [key, this.value(key) as Loaded]);
  }

  /** A picture without these would be wrong, or the page would shift. */
  get awaited(): string[] {
    return [...this.all]
      .filter(([key, { isAwaited }]) => isAwaited && !/^(poster|editor|about|sources)/.test(key))
      .map(([key]) => key);
  }

  /** Starts on whatever is wanted and missing, and lets go of the rest. */
  order(mayRetry: boolean): void {
    const { wanted, settings } = this.embed;
    const { effect } = wanted;
    const { core } = gpu;
    if (effect !== this.#effect) this.#release((key) => key === 'shader' || isParamKey(key));
    this.#effect = effect;
    this.#needed = new Set();
    this.#mayRetry = mayRetry;

    const backend = word(wanted.text('backend'));
    const model = this.#fileWish('model');
    // State that names no effect we know still needs the wasm, to say why.
    if (effect || model || wanted.hasUnjudgedState) {
      this.#need('gpu', `${backend} ${gpu.epoch}`, () => {
        expect(effect ?? '');
        return connect(BACKENDS.includes(backend) ? (backend as Backend) : 'auto');
      });
    }
    if (effect && core) this.#need(`effect ${effect}`, core, async () => core.loadEffect(effect));
    if (effect && core && settings.view && settings.view.get('fault') !== 'none')
      this.#need(`faults ${effect}`, core, () => core.loadFaults(effect));
    if (wantsChinese(this.embed.host)) this.#needModule('chinese');
    const poster = wanted.text('poster');
    if (poster) this.#need('poster', poster, () => loadPoster(poster));
    if (model) this.#need('model', model, (signal) => this.#loadModel(model, signal), free);
    const [shown, up] = [model && this.value<LoadedModel>('model'), this.#upToFill()];
    if (shown && up !== undefined) this.#need('cavity', `${shown.serial} ${up}`, (signal) => shown.survey(up, signal));
    for (const name of effects.get(effect ?? '')?.maps ?? []) {
      const wish = this.#fileWish(paramKey(name));
      if (wish) this.#need(paramKey(name), wish, (signal) => this.#loadImage(name, wish, signal), free);
    }
    const shader = this.#fileWish('shader');
    if (shader && effect) this.#need('shader', shader, (signal) => this.#loadShader(effect, shader, signal), free);

    const { panels } = this.embed;
    const { step, view, wipe, cutaway, edits } = settings.inspection;
    const isInspected = wanted.get('inspector') || panels.hasProbed || view || cutaway || edits || step !== undefined;
    if (effect && core && isInspected) this.#need('inspecting', core, () => core.loadInspector('inspector'));
    if (effect && wanted.get('controls')) this.#needModule('panel');
    if (effect && (wanted.get('inspector') || view || wipe || cutaway)) this.#needModule('inspector');
    if (effect && wanted.get('inspector')) {
      this.#need(`about ${effect}`, effect, () => about(effect));
      if (panels.wantsEditor) this.#needModule('editor');
      if (panels.wantsEditor) this.#need(`sources ${effect}`, effect, () => sourcesOf(effect));
    }
    this.#release((key) => !this.#needed.has(key));
  }

  /** Brings the view's files into line with those that have loaded. Returns whether any changed. */
  apply(view: View, preset: string): boolean {
    const { wanted, settings } = this.embed;
    // A preset empties the maps, and an edited shader's pipelines belong to one device.
    const context = [view, preset, gpu.epoch, wanted.get('up'), wanted.get('clip'), this.value('cavity')];
    const isRenewed = context.some((part, index) => part !== this.#context[index]);
    const isSameView = view === this.#context[0];
    this.#context = context;
    const files = new Map(this.files);
    let hasChanged = false;
    for (const key of this.#applied.keys()) {
      if (files.has(key)) continue;
      this.#applied.delete(key);
      hasChanged = true;
      if (key === 'model') this.fileProblems = [];
      if (!isSameView) continue;
      if (key === 'model') view.hideModel();
      else if (key === 'shader') view.useBuiltInShader();
      else view.reset(key.slice(1));
      if (key === 'shader') settings.list(view);
    }
    for (const [key, file] of files) {
      if (file === this.#applied.get(key) && !isRenewed) continue;
      this.#applied.set(key, file);
      hasChanged = true;
      const problems = this.applyTo(view, file);
      if (key === 'model') this.fileProblems = problems;
      if (key === 'shader') settings.list(view);
    }
    return hasChanged;
  }

  /** Returns what is wrong with the attributes that the file read. */
  applyTo(view: View, file: Loaded): string[] {
    return file.apply(view, gpu, (name) => this.embed.wanted.text(name), this.#upToFill() !== undefined);
  }

  /** The `up` attribute, if the effect fills the model. */
  #upToFill(): string | undefined {
    const { wanted } = this.embed;
    return effects.get(wanted.effect ?? '')?.fillsModel ? wanted.text('up') : undefined;
  }

  #fileWish(key: string): Wish | undefined {
    const wish = this.embed.wanted.get(key);
    const isEmpty = wish?.value === null || (wish?.isAttribute && !word(wish.value));
    return isEmpty ? undefined : wish;
  }

  #need<Value>(key: string, id: unknown, job: Job<Value>, free?: (value: Value) => void): void {
    const supply = (this.all.get(key) as Supply<Value> | undefined) ?? new Supply(() => this.embed.update(), free);
    this.all.set(key, supply as Supply);
    this.#needed.add(key);
    supply.want(id, job, this.#mayRetry);
  }

  #needModule(name: keyof Modules): void {
    this.#need(name, name, () => loadModule(name));
  }

  #release(isUnneeded: (key: string) => boolean): void {
    for (const [key, supply] of this.all) {
      if (!isUnneeded(key)) continue;
      supply.clear();
      this.all.delete(key);
    }
  }

  /** Files are decoded to fit the GPU. */
  #device(signal: AbortSignal) {
    return this.embed.until(() => gpu.device, signal);
  }

  async #loadImage(name: string, { value }: Wish, signal: AbortSignal): Promise<Loaded> {
    const [{ loadMap }, { largestSide }] = await Promise.all([loadModule('images'), this.#device(signal)]);
    return loadMap(name, value, { gpuSide: largestSide, importer, signal });
  }

  async #loadModel({ value, isAttribute }: Wish, signal: AbortSignal): Promise<Loaded> {
    const progress = (detail: ProgressDetail) => signal.aborted || this.embed.announcer.fire('progress', detail);
    const { loadModel } = await loadModule('models');
    // Nothing tries a call again, so it waits longer for a slow server.
    return loadModel(value, {
      device: this.#device(signal),
      importer,
      signal,
      progress,
      shaders: ownText(importer.shaders),
      upToFill: () => this.#upToFill(),
      equipment: () => this.embed.equipment,
      patience: isAttribute ? 8 : 20,
    });
  }

  async #loadShader(effect: string, wish: Wish, signal: AbortSignal): Promise<Loaded> {
    const [{ loadShader }, sources] = await Promise.all([loadModule('shaders'), sourcesOf(effect)]);
    return loadShader(wish, { embed: this.embed, gpu, sources, signal });
  }
}

const free = (file: Loaded) => file.free();

async function loadPoster(url: string): Promise<true> {
  const image = new Image();
  image.src = url;
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(outage(`Cannot show the poster ${url}: it is missing, or not an image.`));
  });
  return true;
}
