// Generated model files: a bumpy torus of any size, in each format.

/** About `triangles` triangles, closed and consistently wound. */
export function torus(triangles, tube = 0.4) {
  const rings = Math.round(Math.sqrt(triangles));
  const sides = Math.round(triangles / 2 / rings);
  const [positions, normals, uvs, indices] = [3, 3, 2, 6].map(
    (width, at) => new (at < 3 ? Float32Array : Uint32Array)(rings * sides * width),
  );
  for (let vertex = 0; vertex < rings * sides; vertex++) {
    const [ring, side] = [Math.floor(vertex / sides), vertex % sides];
    const [u, v] = [(ring / rings) * 2 * Math.PI, (side / sides) * 2 * Math.PI];
    const normal = [Math.cos(v) * Math.cos(u), Math.cos(v) * Math.sin(u), Math.sin(v)];
    const radius = tube * (1 + 0.1 * Math.sin(5 * u) * Math.sin(3 * v));
    positions.set(
      [Math.cos(u), Math.sin(u), 0].map((centre, axis) => centre + normal[axis] * radius),
      vertex * 3,
    );
    normals.set(normal, vertex * 3);
    uvs.set([ring / rings, side / sides], vertex * 2);
    const at = (across, round) => ((ring + across) % rings) * sides + ((side + round) % sides);
    indices.set([at(0, 0), at(1, 0), at(1, 1), at(0, 0), at(1, 1), at(0, 1)], vertex * 6);
  }
  return { positions, normals, uvs, indices };
}

function lines(count, line) {
  const chunks = [];
  for (let start = 0; start < count; start += 10_000) {
    chunks.push(
      Buffer.from(Array.from({ length: Math.min(10_000, count - start) }, (_, index) => line(start + index)).join('')),
    );
  }
  return Buffer.concat(chunks);
}

const triple = (numbers, index) => [0, 1, 2].map((axis) => numbers[index * 3 + axis].toFixed(6)).join(' ');

export function obj({ positions, normals, indices }) {
  const corner = (at) => `${indices[at] + 1}//${indices[at] + 1}`;
  return Buffer.concat([
    lines(positions.length / 3, (index) => `v ${triple(positions, index)}\n`),
    lines(normals.length / 3, (index) => `vn ${triple(normals, index)}\n`),
    lines(indices.length / 3, (index) => `f ${[0, 1, 2].map((at) => corner(index * 3 + at)).join(' ')}\n`),
  ]);
}

export function textStl({ positions, normals, indices }) {
  const vertices = (facet) => [0, 1, 2].map((at) => `vertex ${triple(positions, indices[facet * 3 + at])}\n`).join('');
  const facet = (index) =>
    `facet normal ${triple(normals, indices[index * 3])}\nouter loop\n${vertices(index)}endloop\nendfacet\n`;
  return Buffer.concat([
    Buffer.from('solid torus\n'),
    lines(indices.length / 3, facet),
    Buffer.from('endsolid torus\n'),
  ]);
}

export function binaryStl({ positions, indices }) {
  const bytes = Buffer.alloc(84 + (indices.length / 3) * 50);
  bytes.writeUInt32LE(indices.length / 3, 80);
  for (let at = 0; at < indices.length * 3; at++) {
    bytes.writeFloatLE(
      positions[indices[Math.floor(at / 3)] * 3 + (at % 3)],
      96 + Math.floor(at / 9) * 50 + (at % 9) * 4,
    );
  }
  return bytes;
}

/** The document and its buffer. With `spin`, it has two clips that turn it about different axes. */
export function gltf({ positions, normals, uvs, indices }, { uri, texture, spin } = {}) {
  const half = Math.SQRT1_2;
  const arrays = [
    positions,
    normals,
    uvs,
    indices,
    ...[
      [0, 1],
      [0, 0, 0, 1, half, 0, 0, half],
      [0, 0, 0, 1, 0, half, 0, half],
    ].map((numbers) => new Float32Array(numbers)),
  ];
  const shapes = [
    ['VEC3', 3],
    ['VEC3', 3],
    ['VEC2', 2],
    ['SCALAR', 1],
    ['SCALAR', 1],
    ['VEC4', 4],
    ['VEC4', 4],
  ];
  const buffer = Buffer.concat(arrays.map((array) => Buffer.from(array.buffer)));
  const offset = (index) => arrays.slice(0, index).reduce((sum, array) => sum + array.byteLength, 0);
  const clip = (name, output) => ({
    name,
    samplers: [{ input: 4, output }],
    channels: [{ sampler: 0, target: { node: 0, path: 'rotation' } }],
  });
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 }, indices: 3, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: texture ? { baseColorTexture: { index: 0 } } : {} }],
    ...(texture && { textures: [{ source: 0 }], images: [{ uri: texture }] }),
    ...(spin && { animations: [clip('Tip', 5), clip('Turn', 6)] }),
    buffers: [{ uri, byteLength: buffer.length }],
    bufferViews: arrays.map((array, index) => ({ buffer: 0, byteOffset: offset(index), byteLength: array.byteLength })),
    accessors: shapes.map(([type, width], bufferView) => ({
      bufferView,
      type,
      componentType: bufferView === 3 ? 5125 : 5126,
      count: arrays[bufferView].length / width,
      ...(bufferView === 0 && { min: [-2, -2, -1], max: [2, 2, 1] }),
    })),
  };
  return { json: JSON.stringify(json), buffer };
}

export const glb = (mesh, options) => packGlb(gltf(mesh, options));

export function packGlb({ json, buffer }) {
  const text = Buffer.from(json.padEnd(Math.ceil(json.length / 4) * 4));
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  return Buffer.concat([
    Buffer.from('glTF'),
    words(2, 28 + text.length + buffer.length, text.length),
    Buffer.from('JSON'),
    text,
    words(buffer.length),
    Buffer.from('BIN\0'),
    buffer,
  ]);
}
