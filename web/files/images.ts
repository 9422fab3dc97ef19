import { imageDimensionsFromStream } from 'image-dimensions';
import { mayPass } from '../errors.ts';
import { download } from './download.ts';
import type { Loaded } from './loaded.ts';
import { compiled, Importer, type ImporterFiles } from './models/importer.ts';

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
    return { url, image: { blob, bitmap, isJpeg }, apply, free: () => bitmap.close() };
  };
  return source instanceof Blob ? decode(source) : download(url, (response) => response.blob().then(decode), context);
}

/** A KTX2 file's size, or nothing for another kind of file. */
async function ktx2Size(blob: Blob): Promise<{ width: number; height: number } | undefined> {
  const header = await blob.slice(0, 28).arrayBuffer();
  if (header.byteLength < 28 || new TextDecoder().decode(header.slice(1, 7)) !== 'KTX 20') return undefined;
  const [width = 0, height = 0] = new Uint32Array(header, 20);
  return { width, height };
}

export async function decodeImage(blob: Blob, name: string, context: Context): Promise<ImageBitmap> {
  if (blob.size > LARGEST_FILE) throw new Error(`${name} is over the limit of 256 MB.`);
  const unreadable = () => {
    context.signal.throwIfAborted();
    throw new Error(
      `${name} is not a PNG, JPEG, WebP, AVIF or Basis KTX2 image that can be read. It may be damaged or cut short.`,
    );
  };
  // The header gives the size, so a huge image is refused before any of it is decoded.
  const ktx2 = await ktx2Size(blob);
  const { width, height } = ktx2 ?? (await imageDimensionsFromStream(blob.stream()).catch(unreadable)) ?? unreadable();
  if (Math.max(width, height) > LARGEST_SIDE) {
    throw new RangeError(`${name} is ${width} by ${height} pixels, over the limit of 16,384 a side.`);
  }
  // Maps hold data as well as colour, so the stored numbers must arrive untouched.
  const options: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
  const longest = Math.min(context.gpuSide, 4096);
  const scale = longest / Math.max(width, height);
  const decodeHere = () => createImageBitmap(blob, options).catch(unreadable);
  if (scale >= 1 && !ktx2) return decodeHere();
  const [resizeWidth, resizeHeight] = [width, height].map((side) => Math.max(1, Math.floor(side * scale)));
  if (scale < 1) Object.assign(options, { resizeWidth, resizeHeight, resizeQuality: 'high' });
  const module = ktx2 && (await compiled(context.importer.ktx2));
  const worker = new Importer(name, context.importer, context.signal);
  // A browser decodes off the calling thread but scales on it, for seconds. A page that forbids workers has to bear that.
  const decoded = module
    ? worker
        .call('transcode', { module, blob, longest, options })
        .catch((error) => (mayPass(error) ? Promise.reject(error) : unreadable()))
    : worker.call('decode', { blob, options }).catch(() => context.signal.throwIfAborted() ?? decodeHere());
  return decoded.finally(() => worker.close(false));
}
