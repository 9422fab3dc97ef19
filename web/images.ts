import { download } from './download.ts';

const LARGEST_SIDE = 16_384;
const LARGEST_FILE = 256 * 2 ** 20;

/** Decodes a map from a URL or a file, scaled down if it is more than `gpuSide` across. */
export async function loadImage(
  source: unknown,
  gpuSide: number,
  signal: AbortSignal,
): Promise<{ bitmap: ImageBitmap; url: string; isJpeg: boolean }> {
  const url = source instanceof Blob ? ((source as File).name ?? 'image') : String(source).trim();
  const blob = source instanceof Blob ? source : await (await download(url, signal)).blob();
  const [first] = new Uint8Array(await blob.slice(0, 1).arrayBuffer());
  return { bitmap: await decodeImage(blob, url, gpuSide), url, isJpeg: first === 0xff };
}

export async function decodeImage(blob: Blob, name: string, gpuSide: number): Promise<ImageBitmap> {
  if (blob.size > LARGEST_FILE) throw new Error(`${name} is over the limit of 256 MB.`);
  const unreadable = () => {
    throw new Error(`${name} is not a PNG, JPEG or WebP image that can be read. It may be damaged or cut short.`);
  };
  // The header gives the size, so a huge image is refused before any of it is decoded.
  const { imageDimensionsFromStream } = await import('image-dimensions');
  const { width, height } = (await imageDimensionsFromStream(blob.stream()).catch(unreadable)) ?? unreadable();
  if (Math.max(width, height) > LARGEST_SIDE) {
    throw new RangeError(`${name} is ${width} by ${height} pixels, over the limit of 16,384 a side.`);
  }
  // Maps hold data as well as colour, so the stored numbers must arrive untouched.
  const options: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
  const scale = Math.min(gpuSide, 4096) / Math.max(width, height);
  if (scale < 1) {
    const [resizeWidth, resizeHeight] = [width, height].map((side) => Math.max(1, Math.floor(side * scale)));
    Object.assign(options, { resizeWidth, resizeHeight, resizeQuality: 'high' });
  }
  return createImageBitmap(blob, options).catch(unreadable);
}
