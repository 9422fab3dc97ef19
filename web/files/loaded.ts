import type { View } from '../gpu/core.ts';
import type { Gpu } from '../gpu/page.ts';
import type { ModelFacts } from '../types.ts';
import type { Editable } from './shaders/technique.ts';

/** A model, an image or a shader that the reader or the author supplied. It outlives views, devices and the wasm. */
export interface Loaded {
  /** Its address or name. */
  url: string;
  /** A model's. */
  facts?: ModelFacts;
  /** A map's. */
  image?: { blob: Blob; bitmap: ImageBitmap; isJpeg: boolean };
  /** A shader's text. */
  source?: string;
  /** A shader's: the modules that it links with. */
  sources?: Editable;
  /** A shader's: it is the editor's. */
  isDraft?: boolean;
  /** Puts it on a view of `gpu.core`. Returns what is wrong with the attributes that it read. */
  apply(view: View, gpu: Gpu, attribute: (name: string) => string, fillsModel: boolean): string[];
  free(): void;
}

export interface LoadedModel extends Loaded {
  serial: number;
  /** Finds what it holds with that `up` attribute, for the next `apply` to use. */
  survey(up: string, signal: AbortSignal): Promise<object>;
}
