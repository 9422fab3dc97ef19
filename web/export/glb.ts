// Meshes as a binary glTF file, which Godot and three.js both read.

import { boundsOf, type Mesh, type Vertex, vector } from './mesh.ts';

export interface Node {
  name: string;
  mesh: Mesh;
  /** A PNG of its colour. */
  image?: Uint8Array;
}

const [FLOAT, UNSIGNED_INT] = [5126, 5125];

/** glTF allows only normals of unit length, and colours up to 1. */
export const unitNormal = ({ normal }: Vertex) => {
  const length = Math.hypot(...normal);
  return vector((axis) => (length ? normal[axis] / length : +(axis === 1)));
};

export function glb(nodes: Node[]): Uint8Array {
  const chunks: Uint8Array[] = [];
  const [bufferViews, accessors]: [object[], object[]] = [[], []];
  let byteLength = 0;
  const view = (bytes: Uint8Array) => {
    const padding = -bytes.length & 3;
    bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: bytes.length });
    chunks.push(bytes, new Uint8Array(padding));
    byteLength += bytes.length + padding;
    return bufferViews.length - 1;
  };
  const accessor = (array: Float32Array | Uint32Array, count: number, more = {}) => {
    const width = array.length / count;
    const [type, componentType] = width > 1 ? [`VEC${width}`, FLOAT] : ['SCALAR', UNSIGNED_INT];
    return accessors.push({ bufferView: view(new Uint8Array(array.buffer)), type, componentType, count, ...more }) - 1;
  };
  const images = [...new Set(nodes.flatMap(({ image }) => (image ? [image] : [])))];
  const meshes = nodes.map(({ name, mesh, image }) => {
    const attribute = (of: (vertex: Vertex) => number[], more?: object) =>
      accessor(new Float32Array(mesh.vertices.flatMap(of)), mesh.vertices.length, more);
    const [min, max] = boundsOf(mesh).map((corner) => corner.map(Math.fround));
    const attributes = {
      POSITION: attribute(({ position }) => position, { min, max }),
      NORMAL: attribute(unitNormal),
      TEXCOORD_0: attribute(({ uv }) => uv),
      COLOR_0: attribute(({ color }) => color.map((part) => Math.min(part, 1))),
    };
    const indices = accessor(new Uint32Array(mesh.indices), mesh.indices.length);
    return { name, primitives: [{ attributes, indices, material: image ? images.indexOf(image) + 1 : 0 }] };
  });
  const material = (more = {}) => ({ pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.85, ...more } });
  const pictures = images.length && {
    images: images.map((image) => ({ bufferView: view(image), mimeType: 'image/png' })),
    textures: images.map((_, source) => ({ source })),
  };
  const text = JSON.stringify({
    asset: { version: '2.0', generator: 'Vitrine' },
    scene: 0,
    scenes: [{ nodes: nodes.map((_, index) => index) }],
    nodes: nodes.map(({ name }, mesh) => ({ name, mesh })),
    meshes,
    materials: [material(), ...images.map((_, index) => material({ baseColorTexture: { index } }))],
    ...pictures,
    accessors,
    bufferViews,
    buffers: [{ byteLength }],
  });
  const json = text.padEnd(Math.ceil(text.length / 4) * 4);
  const words = (...numbers: number[]) => new Uint8Array(new Uint32Array(numbers).buffer);
  const letters = (given: string) => new TextEncoder().encode(given);
  const file = new Uint8Array(28 + json.length + byteLength);
  const head = [
    letters('glTF'),
    words(2, file.length, json.length),
    letters(`JSON${json}`),
    words(byteLength),
    letters('BIN\0'),
  ];
  let at = 0;
  for (const chunk of [...head, ...chunks]) {
    file.set(chunk, at);
    at += chunk.length;
  }
  return file;
}
