import type { Webgl2Wasm } from '#build/files';
import { delay } from '../../dom.ts';
import { unknown } from '../../errors.ts';
import type { Core, View } from '../../gpu/core.ts';
import type { Device } from '../../gpu/device.ts';
import type { Linked } from '../../gpu/linked.ts';
import type { ModelFacts } from '../../types.ts';
import type { LoadedModel } from '../loaded.ts';
import { Importer, type ImporterFiles, SMALL } from './importer.ts';
import type { Cavity, Drawable, Measures, Sections } from './protocol.ts';

type OwnModel = InstanceType<Core['wasm']['OwnModel']>;

type Webgl2Engine = Awaited<ReturnType<Webgl2Wasm['Engine']['create']>>;
/** What an embed draws with, if it can draw at present. */
export type Equipment = () => { view: View; device: Device } | undefined;

interface Parts {
  drawable: Drawable;
  measures: Measures;
  images: (ImageBitmap | undefined)[];
  /** Each effect's shaders for a model. */
  shaders: Record<string, Linked>;
  importer: ImporterFiles;
}

const AXES = ['y', 'z'] as const;
const HOLDS_NOTHING = 'It is flat or has no inside, so it holds no liquid.';
let serials = 0;

/** An imported model. Its meshes are held once: here at first, and then by the wasm that draws them. */
export class Model implements LoadedModel {
  readonly serial = ++serials;
  facts: ModelFacts;
  /** For each up axis, once it has been surveyed. */
  readonly #cavities: (Cavity | undefined)[] = [];
  #held?: { model: OwnModel; core: Core };

  constructor(
    readonly url: string,
    private readonly parts: Parts,
  ) {
    this.facts = this.#factsFor(this.#axis(''), parts.drawable.usualClip);
  }

  apply: LoadedModel['apply'] = (view, { core }, attribute, isFilled) => {
    const { clips, usualClip } = this.parts.drawable;
    const problems: string[] = [];
    const position = (name: string, options: readonly string[]) => {
      const value = attribute(name);
      const index = options.findIndex((option) => option.toLowerCase() === value.toLowerCase());
      if (value && index < 0) problems.push(unknown(name, value, options.length ? options : ['none, for this model']));
      return index;
    };
    const [axis, clip] = [this.#axis(AXES[position('up', AXES)]), position('clip', clips)];
    const [played, cavity] = [clip < 0 ? usualClip : clip, isFilled ? this.#cavities[axis] : undefined];
    this.facts = this.#factsFor(axis, played, cavity);
    if (core) view.showModel(this.#modelIn(core), this.serial, axis > 0, played, cavity?.sections ?? []);
    return problems;
  };

  async survey(up: string, signal: AbortSignal): Promise<Cavity> {
    const axis = this.#axis(up);
    const known = this.#cavities[axis];
    if (known) return known;
    const importer = new Importer(this.url, this.parts.importer, signal);
    let isReusable = false;
    try {
      await importer.start();
      this.#cavities[axis] = await importer.call('survey', { sections: this.#sections(true), isZUp: axis > 0 });
      isReusable = this.parts.drawable.largestBuffer < SMALL;
      return this.#cavities[axis];
    } finally {
      importer.close(isReusable);
    }
  }

  /** On WebGL2, builds the pipelines of its first frame in short tasks. */
  async prepare(equipment: Equipment, cavity: Cavity | undefined, signal: AbortSignal): Promise<void> {
    let rested = performance.now();
    for (let [index, hasMore] = [0, true]; hasMore; index++) {
      if (performance.now() > rested + 10) rested = await delay(0).then(() => performance.now());
      signal.throwIfAborted();
      const { view, device } = equipment() ?? {};
      hasMore = false;
      if (!view || !device || device.webgpu) return;
      const failure = device.use((engine) => {
        const own = this.#modelIn(device.core);
        hasMore = (engine as Webgl2Engine).prepareDraw(view, own, cavity?.sections ?? [], index);
        return undefined;
      });
      if (failure) device.end();
    }
  }

  free(): void {
    if (!this.#held?.core.isBroken) this.#held?.model.free();
    for (const image of this.parts.images) image?.close();
  }

  /** The position in `AXES` of an `up` attribute's value. For a bad one, the format's own stands in. */
  #axis(up = ''): number {
    return AXES.indexOf(AXES.find((axis) => axis === up.toLowerCase()) ?? this.parts.drawable.up);
  }

  #factsFor(axis: number, clip: number, cavity?: Cavity): ModelFacts {
    const { clips, notices } = this.parts.drawable;
    return {
      ...this.parts.measures,
      capacity: cavity?.capacity ?? null,
      up: AXES[axis] ?? 'y',
      clips,
      clip: clips[clip] ?? null,
      notices: cavity?.capacity === null ? [...notices, HOLDS_NOTHING] : notices,
    };
  }

  #sections(isStillEnough: boolean): Sections {
    return this.#held?.model.sections(isStillEnough) ?? this.parts.drawable.sections;
  }

  #modelIn(core: Core): OwnModel {
    if (this.#held?.core === core) return this.#held.model;
    const model = new core.wasm.OwnModel(this.#sections(false));
    for (const image of this.parts.images) model.addImage(image);
    core.modelShaders = this.parts.shaders;
    this.parts.drawable.sections = [];
    this.#held = { model, core };
    return model;
  }
}
