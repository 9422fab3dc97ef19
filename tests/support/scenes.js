// Generated glTF scenes of a few simple shapes, and the containers that they and their textures come in.

import { crc32, deflateRawSync } from 'node:zlib';
import { packGlb } from './models.js';

/** A square that faces +z, with UVs from 0 to `repeats`. */
export function card({ z = 0, half = 1, repeats = 1 } = {}) {
  return {
    POSITION: [-half, -half, z, half, -half, z, half, half, z, -half, half, z],
    TEXCOORD_0: [0, repeats, repeats, repeats, repeats, 0, 0, 0],
    indices: [0, 1, 2, 0, 2, 3],
  };
}

/** Points of radius and height, spun about y. */
export function spun(profile, sides = 32) {
  const POSITION = profile.flatMap(([radius, y]) =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (side / sides) * 2 * Math.PI;
      return [radius * Math.sin(angle), y, radius * Math.cos(angle)];
    }).flat(),
  );
  const quad = (_, at) => {
    const next = at - (at % sides) + ((at + 1) % sides);
    return [at, next, next + sides, at, next + sides, at + sides];
  };
  return { POSITION, indices: Array.from({ length: (profile.length - 1) * sides }, quad).flat() };
}

/**
 * A GLB of `parts`, each a shape with its `material` and perhaps a `morph` of its positions, which a clip takes from 0
 * to 1 in two seconds. Texture n has image n, which is bytes or a URI.
 */
export function scene(parts, { images = [], ...rest } = {}) {
  const [chunks, bufferViews, accessors] = [[], [], []];
  const view = (bytes) => {
    const byteOffset = chunks.reduce((sum, { length }) => sum + length, 0);
    chunks.push(Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3)]));
    return bufferViews.push({ buffer: 0, byteOffset, byteLength: bytes.length }) - 1;
  };
  const accessor = (numbers, width, Kind = Float32Array) => {
    const [bufferView, componentType] = [
      view(Buffer.from(new Kind(numbers).buffer)),
      Kind === Float32Array ? 5126 : 5125,
    ];
    const type = width === 1 ? 'SCALAR' : `VEC${width}`;
    return accessors.push({ bufferView, componentType, type, count: numbers.length / width }) - 1;
  };
  const primitives = parts.map(({ POSITION, TEXCOORD_0, indices, morph }, material) => ({
    attributes: { POSITION: accessor(POSITION, 3), TEXCOORD_0: TEXCOORD_0 && accessor(TEXCOORD_0, 2) },
    indices: accessor(indices, 1, Uint32Array),
    targets: morph && [{ POSITION: accessor(morph, 3) }],
    material,
  }));
  const samplers = [{ input: accessor([0, 2], 1), output: accessor([0, 1], 1) }];
  const clip = { name: 'Grow', samplers, channels: [{ sampler: 0, target: { node: 0, path: 'weights' } }] };
  const document = {
    asset: { version: '2.0' },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives }],
    materials: parts.map(({ material = {} }) => material),
    images: images.map((image) => (typeof image === 'string' ? { uri: image } : { bufferView: view(image) })),
    textures: images.map((_, source) => ({ source })),
    animations: parts.some(({ morph }) => morph) ? [clip] : undefined,
    ...rest,
  };
  const buffer = Buffer.concat(chunks);
  const json = JSON.stringify({ ...document, bufferViews, accessors, buffers: [{ byteLength: buffer.length }] });
  return packGlb({ json, buffer });
}

const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);

/** Files by their paths. `claim` gives the size that the archive says one has. */
export function zip(files, claim = (bytes) => bytes.length) {
  const [bodies, directory] = [[], []];
  const lengthOf = (buffers) => Buffer.concat(buffers).length;
  for (const [path, contents] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(contents)];
    const packed = deflateRawSync(bytes);
    const sizes = words(crc32(bytes), packed.length, claim(bytes), name.length);
    const header = Buffer.concat([Buffer.from([20, 0, 0, 0, 8, 0, 0, 0, 33, 0]), sizes]);
    directory.push(Buffer.from('PK\x01\x02\x14\0'), header, Buffer.alloc(10), words(lengthOf(bodies)), name);
    bodies.push(Buffer.from('PK\x03\x04'), header, name, packed);
  }
  const end = words(0x06054b50, 0, Object.keys(files).length * 0x10001, lengthOf(directory), lengthOf(bodies));
  return Buffer.concat([...bodies, ...directory, end, Buffer.alloc(2)]);
}

/** A KTX2 file of 4x4 texels in one colour: a single UASTC block, in the mode for a solid colour. */
export function ktx2([red, green, blue, alpha]) {
  const block = Buffer.alloc(16);
  block.writeBigUInt64LE(0x17n | (BigInt(Buffer.from([red, green, blue, alpha]).readUInt32LE()) << 5n));
  const format = words(44, 0, 0x280002, 0x000201a6, 0x0303, 16, 0, 0x037f0000, 0, 0, 0xffffffff);
  const header = words(0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0, 160, 0, 16, 0, 16, 0);
  return Buffer.concat([Buffer.from('\xabKTX 20\xbb\r\n\x1a\n', 'latin1'), header, format, Buffer.alloc(12), block]);
}
