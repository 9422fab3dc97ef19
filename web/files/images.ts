import { imageDimensionsFromStream } from 'image-dimensions';
import { download } from './download.ts';
import type { Loaded } from './loaded.ts';
import { Importer, type ImporterFiles } from './models/importer.ts';

const LARGEST_SIDE = 16_384;
const LARGEST_FILE = 256 * 2 ** 20;

interface Context {
  /** A larger image is scaled down to this. */
  gpuSide: number;
  importer: ImporterFiles;
  signal: AbortSignal;
}

/** Decodes an image for the map `name`, from a URL or a file. */
export async function loadMap(name: string, source: unknown, context: Context): Promise<Loaded> {
  const url = source instanceof Blob ? ((source as File).name ?? 'image') : String(source).trim();
  const decode = async (blob: Blob): Promise<Loaded> => {
    const bitmap = await decodeImage(blob, url, context);
    const isJpeg = new Uint8Array(await blob.slice(0, 1).arrayBuffer())[0] === 0xff;
    const apply: Loaded['apply'] = (view) => {
      view.setImage(name, bitmap, isJpeg);
      return [];
    };
    return { url, apply, free: () => bitmap.close() };
  };
  return source instanceof Blob ? decode(source) : download(url, (response) => response.blob().then(decode), context);
}

export async function decodeImage(blob: Blob, name: string, context: Context): Promise<ImageBitmap> {
  if (blob.size > LARGEST_FILE) throw new Error(`${name} is over the limit of 256 MB.`);
  const unreadable = () => {
    throw new Error(`${name} is not a PNG, JPEG or WebP image that can be read. It may be damaged or cut short.`);
  };
  // The header gives the size, so a huge image is refused before any of it is decoded.
  const { width, height } = (await imageDimensionsFromStream(blob.stream()).catch(unreadable)) ?? unreadable();
  if (Math.max(width, height) > LARGEST_SIDE) {
    throw new RangeError(`${name} is ${width} by ${height} pixels, over the limit of 16,384 a side.`);
  }
  // Maps hold data as well as colour, so the stored numbers must arrive untouched.
  const options: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
  const scale = Math.min(context.gpuSide, 4096) / Math.max(width, height);
  const decodeHere = () => createImageBitmap(blob, options).catch(unreadable);
  if (scale >= 1) return decodeHere();
  const [resizeWidth, resizeHeight] = [width, height].map((side) => Math.max(1, Math.floor(side * scale)));
  Object.assign(options, { resizeWidth, resizeHeight, resizeQuality: 'high' });
  // A browser decodes off the calling thread but scales on it, for seconds. A page that forbids workers has to bear that.
  const worker = new Importer(name, context.importer, context.signal);
  return worker
    .call('decode', { blob, options })
    .catch(() => context.signal.throwIfAborted() ?? decodeHere())
    .finally(() => worker.close(false));
}
