// What the page and the importer's worker say to each other.

import type { ModelFacts } from '../../types.ts';

export interface MeshData {
  vertices: Float32Array;
  indices: Uint32Array;
  parts: Uint32Array;
}

export interface Drawable {
  mesh: MeshData;
  bound?: MeshData;
  points: Float32Array;
  cells: Float32Array;
  clips: { name: string; seconds: number; joints: number; matrices: Float32Array }[];
  /** Embedded bytes, or a path relative to the model. */
  images: (Uint8Array<ArrayBuffer> | string)[];
  namedImages: string[];
  notices: string[];
  up: 'y' | 'z';
}

/** Each request, with what it sends and what answers it. A model's come in this order. */
export interface Calls {
  open: [{ module: WebAssembly.Module; name: string; file: Blob }, string[]];
  import: [[string, Blob][], Drawable];
  measure: [undefined, Omit<ModelFacts, 'clips' | 'notices'>];
  decode: [{ blob: Blob; options: ImageBitmapOptions }, ImageBitmap];
}

export type Reply = { result: unknown } | { error: string; crashed: boolean };
