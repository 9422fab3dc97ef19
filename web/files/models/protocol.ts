// What the page and the importer's worker say to each other.

import type { ModelFacts } from '../../types.ts';

/** A model or a cavity, as `crates/geometry/src/model/sections.rs` lists it. */
export type Sections = Uint8Array<ArrayBuffer>[];

export interface Drawable {
  sections: Sections;
  /** The bytes of the largest buffer that drawing it takes. */
  largestBuffer: number;
  clips: string[];
  usualClip: number;
  /** Embedded bytes, or a path relative to the model. */
  images: (Uint8Array<ArrayBuffer> | string)[];
  namedImages: string[];
  notices: string[];
  up: 'y' | 'z';
}

export type Measures = Pick<ModelFacts, 'triangles' | 'bounds' | 'watertight' | 'volume'>;

export interface Cavity {
  sections: Sections;
  capacity: number | null;
}

/** Each request, with what it sends and what answers it. `start` comes before any that reads a model or an archive. */
export interface Calls {
  start: [WebAssembly.Module, undefined];
  unzip: [{ name: string; file: Blob }, { archive: number; files: { path: string; size: number }[] }];
  extract: [{ archive: number; index: number }, Blob];
  open: [{ name: string; file: Blob }, string[]];
  import: [[string, Blob][], Drawable];
  measure: [undefined, Measures];
  survey: [{ sections: Sections; isZUp: boolean }, Cavity];
  decode: [{ blob: Blob; options: ImageBitmapOptions }, ImageBitmap];
  transcode: [{ module: WebAssembly.Module; blob: Blob; longest: number; options: ImageBitmapOptions }, ImageBitmap];
}

export type Reply = { result: unknown } | { error: string; crashed: boolean };
