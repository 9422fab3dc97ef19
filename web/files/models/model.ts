import { unknown } from '../../errors.ts';
import type { Core } from '../../gpu/core.ts';
import type { ModelFacts } from '../../types.ts';
import type { Loaded } from '../loaded.ts';
import type { Drawable } from './protocol.ts';

type Meshes = [vertices: Uint8Array, indices: Uint8Array, parts: Uint8Array][];
type OwnModel = InstanceType<Core['wasm']['OwnModel']>;

const bytes = ({ buffer }: Float32Array | Uint32Array) => new Uint8Array(buffer);
let serials = 0;

/** An imported model. Its meshes are held once: here at first, and then by the wasm that draws them. */
export class Model implements Loaded {
  readonly #serial = ++serials;
  readonly #rest: Pick<Drawable, 'points' | 'cells' | 'clips' | 'up'>;
  readonly #isSkinned: boolean;
  #meshes: Meshes = [];
  #held?: { model: OwnModel; core: Core };

  constructor(
    readonly url: string,
    readonly facts: ModelFacts,
    { mesh, bound, points, cells, clips, up }: Drawable,
    private readonly images: (ImageBitmap | undefined)[],
  ) {
    this.#rest = { points, cells, clips, up };
    this.#isSkinned = !!bound;
    for (const data of [mesh, bound])
      if (data) this.#meshes.push([bytes(data.vertices), bytes(data.indices), bytes(data.parts)]);
  }

  apply: Loaded['apply'] = (view, { core }, attribute) => {
    const problems: string[] = [];
    /** The position of an attribute's value among `options`. For a bad one, `fallback` stands in. */
    const chosen = (name: string, options: string[], fallback: number) => {
      const value = attribute(name);
      const index = options.findIndex((option) => option.toLowerCase() === value.toLowerCase());
      if (value && index < 0) problems.push(unknown(name, value, options.length ? options : ['none, for this model']));
      return value && index >= 0 ? index : fallback;
    };
    const clips = this.#rest.clips.map(({ name }) => name);
    const walk = clips.findIndex((name) => /walk/i.test(name));
    const isZUp = chosen('up', ['y', 'z'], +(this.#rest.up === 'z')) > 0;
    if (core) view.showModel(this.#modelIn(core), this.#serial, isZUp, chosen('clip', clips, Math.max(walk, 0)));
    return problems;
  };

  free(): void {
    if (!this.#held?.core.isBroken) this.#held?.model.free();
    for (const image of this.images) image?.close();
  }

  #modelIn(core: Core): OwnModel {
    const last = this.#held;
    if (last?.core === core) return last.model;
    const { points, cells, clips } = this.#rest;
    const model = new core.wasm.OwnModel(bytes(points), bytes(cells));
    const meshes = last ? (this.#isSkinned ? [false, true] : [false]).map((is) => last.model.mesh(is)) : this.#meshes;
    for (const mesh of meshes) model.addMesh(...mesh);
    for (const { seconds, joints, matrices } of clips) model.addClip(seconds, joints, bytes(matrices));
    for (const image of this.images) model.addImage(image);
    this.#meshes = [];
    this.#held = { model, core };
    return model;
  }
}
