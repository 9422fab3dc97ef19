// Reads what `crates/wasm/src/drawn.rs` gives of a frame.

import { joined, type Mesh, transformed, type Vector, type Vertex } from './mesh.ts';

/** A position, a normal, a UV, a colour, and a material and a joint in the last one. */
const VERTEX_FLOATS = 12;

type Fields = (field: string) => number[];

/** A uniform struct's fields. They have no gaps between them, so its WGSL declaration gives their places. */
function fieldsOf(source: string, name: string, bytes?: Uint8Array<ArrayBuffer>): Fields {
  const floats = [...new Float32Array(bytes?.buffer ?? new ArrayBuffer(0))];
  const body = source.match(new RegExp(`struct ${name} \\{[^}]*`))?.[0] ?? '';
  const fields = new Map<string, number[]>();
  for (const [, field = '', columns = 1, rows = 1] of body.matchAll(/^ +(\w+): (?:f32|(?:vec|mat)(\d)x?(\d)?)/gm))
    fields.set(field, floats.splice(0, +columns * +rows));
  return (field) => fields.get(field) ?? [];
}

export class Drawn {
  readonly frame: Fields;
  readonly lights: Fields;
  readonly live: Fields;
  readonly #joints: Float32Array;
  readonly #draws: { fragment: string; vertices: ArrayBuffer; indices: ArrayBuffer }[] = [];

  constructor(modules: Record<string, string>, [frame, lights, live, joints, ...rest]: Uint8Array<ArrayBuffer>[]) {
    this.frame = fieldsOf(modules['vitrine::frame'] ?? '', 'FrameUniforms', frame);
    this.lights = fieldsOf(modules['vitrine::scene'] ?? '', 'Lights', lights);
    this.live = fieldsOf(modules.effect ?? '', 'Live', live);
    this.#joints = new Float32Array(joints?.buffer ?? new ArrayBuffer(0));
    while (rest.length) {
      const [name, vertices, indices] = rest.splice(0, 3).map(({ buffer }) => buffer) as [
        ArrayBuffer,
        ArrayBuffer,
        ArrayBuffer,
      ];
      this.#draws.push({ fragment: new TextDecoder().decode(name), vertices, indices });
    }
  }

  /** All that those fragment shaders draw, in its present pose. Unless it `isPainted`, its colour is white. */
  mesh(fragments: string[], { isPainted = false } = {}): Mesh {
    const draws = this.#draws.filter(({ fragment }) => fragments.includes(fragment));
    return joined(
      ...draws.map((draw) => {
        const [floats, halves] = [new Float32Array(draw.vertices), new Uint16Array(draw.vertices)];
        // A trimmed mesh keeps vertices that it no longer uses.
        const used = new Map<number, number>();
        const indices = Array.from(new Uint32Array(draw.indices), (index) => {
          if (!used.has(index)) used.set(index, used.size);
          return used.get(index) as number;
        });
        const vertices = [...used.keys()].map((index): Vertex => {
          const start = index * VERTEX_FLOATS;
          const three = (offset: number) => [...floats.subarray(start + offset, start + offset + 3)] as Vector;
          const [material = 0, joint = 0] = isPainted ? halves.subarray((start + 11) * 2) : [];
          const pose = this.#joints.subarray(joint * 16, joint * 16 + 16);
          const posed = (given: Vector, weight: number) =>
            isPainted && pose.length ? transformed(pose, given, weight) : given;
          const [u, v] = three(6);
          const color = isPainted ? three(8) : ([1, 1, 1] as const);
          return {
            position: posed(three(0), 1),
            normal: posed(three(3), 0),
            uv: [u, v],
            color: [...color, material / 4],
          };
        });
        return { vertices, indices };
      }),
    );
  }
}
