import { cores, effects, faultParts, inspector, postShader, type Wasm } from '#build/files';
import { messageOf, outage } from '../errors.ts';
import { damaged, distrust, download, once } from '../files/download.ts';
import { loadModule, ownText } from '../files/own.ts';
import type { Backend } from '../types.ts';
import { type Linked, type Pipelines, pipelinesOf } from './linked.ts';

export type View = InstanceType<Wasm['View']>;

/** Effects whose parts of the wasm are to download beside its core. */
const expected = new Set<string>();
const partBytes = once((url: URL) => download(url, (response) => response.arrayBuffer()));

/** Starts on the files of an effect that is about to be asked for, as far as they suit either backend. */
export function expect(effect: string): void {
  const own = effects.get(effect);
  if (!own) return;
  expected.add(effect);
  ownText(own.shader);
  ownText(postShader);
}

/** One instance of a backend's wasm, with the effects that have joined it. */
export class Core {
  /** A call threw in mid-work, so none of the instance's objects can be trusted or even freed. */
  isBroken = false;
  /** Those of each effect whose code has arrived, and of its faults. */
  readonly shaders = new Map<string, Pipelines>();
  /** Each effect's for a model, once one has been shown. */
  modelShaders: Record<string, Linked> = {};
  /** Each effect's for the inspector, without a model and with one. */
  inspectorShaders?: Record<string, Linked[]>;
  readonly #linked = new Map<string, Linked>();

  private constructor(
    readonly backend: Backend,
    readonly wasm: Wasm,
    private readonly exports: object,
    readonly postShader: Pipelines,
    private readonly source: { makeGlue(): Wasm; bytes: ArrayBuffer },
  ) {}

  static async load(backend: Backend): Promise<Core> {
    const others = Promise.all([loadModule(backend), ownText(postShader)]);
    for (const [effect, own] of effects) if (expected.has(effect)) partBytes(own[backend]);
    const instantiate = async (response: Response) => {
      // Their failure is reported below, and is no reason to fetch the wasm again.
      const [{ default: makeGlue }, post] = await others.catch(() => Promise.reject());
      const wasm = makeGlue();
      const [bytes, exports] = await Promise.all([
        response.clone().arrayBuffer(),
        wasm.default({ module_or_path: response }),
      ]).catch((error) => {
        throw outage(`Cannot run ${cores[backend]}. It may be damaged, or from another version: ${messageOf(error)}`);
      });
      const linked: Linked = JSON.parse(post);
      return new Core(
        backend,
        wasm,
        exports,
        pipelinesOf(() => [linked]),
        { makeGlue, bytes },
      );
    };
    return (await Promise.all([download(cores[backend], instantiate), others]))[0];
  }

  /** A fresh instance, made at once so that no call finds the page without one. */
  renewed(): Core {
    const wasm = this.source.makeGlue();
    return new Core(this.backend, wasm, wasm.initSync({ module: this.source.bytes }), this.postShader, this.source);
  }

  /** Fetches an effect's shaders and its part of the wasm. */
  readonly loadEffect = once(async (effect: string) => {
    const own = effects.get(effect);
    if (!own) return;
    const [linked] = await Promise.all([ownText(own.shader), this.#install(own[this.backend])]);
    this.wasm.noteArrival(effect);
    this.#linked.set(effect, JSON.parse(linked));
    this.shaders.set(effect, this.#pipelines(effect));
  });

  /** The same for its faults. Until they have come, `fault` changes nothing. */
  readonly loadFaults = once(async (effect: string) => {
    const [linked] = await Promise.all([
      ownText(effects.get(effect)?.faults as URL),
      this.#install(faultParts[this.backend]),
    ]);
    for (const [fault, changed] of Object.entries<Linked[]>(JSON.parse(linked).faults))
      this.shaders.set(`${effect} ${fault}`, this.#pipelines(effect, changed));
    this.wasm.noteArrival('faults');
  });

  /** The same for the inspector. Until it has come, frames are drawn whole. */
  readonly loadInspector = once(async (part: 'inspector') => {
    const [linked] = await Promise.all([ownText(inspector.shaders), this.#install(inspector[this.backend])]);
    this.inspectorShaders = JSON.parse(linked).effects;
    this.wasm.noteArrival(part);
  });

  #pipelines(effect: string, changed?: Linked[]): Pipelines {
    return pipelinesOf((isModel) => [
      changed?.[+isModel],
      isModel ? this.modelShaders[effect] : this.#linked.get(effect),
      this.inspectorShaders?.[effect]?.[+isModel],
    ]);
  }

  /** A part puts itself in the core's memory and table. */
  async #install(part: URL): Promise<void> {
    await WebAssembly.instantiate(await partBytes(part), { core: this.exports as WebAssembly.ModuleImports }).catch(
      () => {
        partBytes.forget(part);
        distrust(part);
        throw damaged(part);
      },
    );
  }
}
