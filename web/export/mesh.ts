// Meshes as an export handles them: right-handed, anticlockwise from outside, with v running down an image.

export type Vector = [number, number, number];

export interface Vertex {
  position: Vector;
  normal: Vector;
  uv: [number, number];
  /** Linear, with the material in quarters as its alpha. See `FOREIGN` in engines/shaders/library.wesl. */
  color: [number, number, number, number];
}

export interface Mesh {
  vertices: Vertex[];
  indices: number[];
}

export const AXES = [0, 1, 2] as const;
export const vector = (at: (axis: 0 | 1 | 2) => number) => AXES.map(at) as Vector;

/** `matrix` is by columns. A `weight` of 0 moves a direction. */
export function transformed(matrix: ArrayLike<number>, [x, y, z]: Vector, weight = 1): Vector {
  return vector((row) =>
    [x, y, z, weight].reduce((sum, part, column) => sum + part * (matrix[column * 4 + row] ?? 0), 0),
  );
}

export function changed(mesh: Mesh, change: (vertex: Vertex) => Partial<Vertex>): Mesh {
  return { ...mesh, vertices: mesh.vertices.map((vertex) => ({ ...vertex, ...change(vertex) })) };
}

export function joined(...meshes: Mesh[]): Mesh {
  const firstOf = (index: number) => meshes.slice(0, index).reduce((sum, { vertices }) => sum + vertices.length, 0);
  return {
    vertices: meshes.flatMap(({ vertices }) => vertices),
    indices: meshes.flatMap(({ indices }, at) => {
      const first = firstOf(at);
      return indices.map((index) => index + first);
    }),
  };
}

export function boundsOf({ vertices }: Mesh): [low: Vector, high: Vector] {
  const most = (pick: (a: number, b: number) => number) =>
    vector((axis) =>
      vertices.reduce((found, { position }) => pick(found, position[axis]), vertices[0]?.position[axis] ?? 0),
    );
  return [most(Math.min), most(Math.max)];
}

/** Level ground in `cells` by `cells` quads, with its lines at what `spread` makes of -1 to 1. */
export function sheet(cells: number, spread: (share: number) => number): Mesh {
  const mesh: Mesh = { vertices: [], indices: [] };
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [at, above] = [mesh.vertices.length, mesh.vertices.length - cells - 1];
      const position: Vector = [spread((column / cells) * 2 - 1), 0, -spread((row / cells) * 2 - 1)];
      mesh.vertices.push({ position, normal: [0, 1, 0], uv: [column / cells, row / cells], color: [1, 1, 1, 0] });
      if (row && column) mesh.indices.push(above - 1, above, at, above - 1, at, at - 1);
    }
  }
  return mesh;
}

/** White, with a texture laid along each triangle's nearest axis, once in that many metres. */
export function textured({ vertices, indices }: Mesh, metres: number): Mesh {
  const mesh: Mesh = { vertices: [], indices: [] };
  const copies = new Map<number, number>();
  for (let first = 0; first < indices.length; first += 3) {
    const corners = indices.slice(first, first + 3);
    const facing = vector((axis) =>
      Math.abs(corners.reduce((sum, index) => sum + (vertices[index]?.normal[axis] ?? 0), 0)),
    );
    const axis = facing.indexOf(Math.max(...facing));
    for (const index of corners) {
      const vertex = vertices[index] as Vertex;
      const [x, y, z] = vector((along) => vertex.position[along] / metres);
      const key = index * 3 + axis;
      if (!copies.has(key))
        copies.set(
          key,
          mesh.vertices.push({ ...vertex, uv: [axis ? x : z, axis === 1 ? z : -y], color: [1, 1, 1, 1] }) - 1,
        );
      mesh.indices.push(copies.get(key) as number);
    }
  }
  return mesh;
}

/** Paved ground for a demo, finest in the middle. `shade` darkens it by place. */
export function ground(metres: number, shade = (_: Vector) => 1) {
  const mesh = textured(
    sheet(48, (share) => share * 3 + share ** 9 * 150),
    metres,
  );
  const shaded = changed(mesh, ({ position }) => ({ color: [...vector(() => shade(position)), 1] }));
  return { name: 'ground', mesh: shaded, texture: 'paving' };
}
