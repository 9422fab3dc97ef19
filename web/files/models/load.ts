import { isAbort, mayPass, messageOf } from '../../errors.ts';
import type { Device } from '../../gpu/device.ts';
import type { ProgressDetail } from '../../types.ts';
import { distrust, isMissing } from '../download.ts';
import { decodeImage } from '../images.ts';
import type { LoadedModel } from '../loaded.ts';
import { unpacked } from './archives.ts';
import { fromFiles, fromUrl, type ModelFiles } from './files.ts';
import { compiled, Importer, type ImporterFiles, SMALL } from './importer.ts';
import { type Equipment, Model } from './model.ts';
import type { Drawable } from './protocol.ts';

/** All of a model's textures together have at most this many texels. */
const MOST_TEXELS = 2 ** 26;
/** Each may need a worker. */
const IMAGES_AT_ONCE = 3;

interface Context {
  device: Promise<Device>;
  importer: ImporterFiles;
  signal: AbortSignal;
  patience: number;
  progress(detail: ProgressDetail): void;
  /** The JSON of each effect's shaders for a model. */
  shaders: Promise<string>;
  /** The `up` attribute, if the effect fills the model. */
  upToFill(): string | undefined;
  equipment: Equipment;
}

/** Rejections that must stop the load, not become a notice. A file that is only out of reach for now is one. */
const isFatal = (error: unknown) =>
  error instanceof RangeError || isAbort(error) || (mayPass(error) && !isMissing(error));

/** Nothing shows until all of it has worked, so a load that is cancelled at any stage leaves no trace. */
export async function loadModel(source: unknown, context: Context): Promise<LoadedModel> {
  const { signal } = context;
  for (const awaited of [context.device, context.shaders]) awaited.catch(() => {});
  const progress = (stage: ProgressDetail['stage'], share: number) => context.progress({ stage, share });
  const url = typeof source === 'string' || source instanceof URL ? `${source}`.trim() : undefined;
  const given = [source].flat().filter((file) => file instanceof File);
  progress('fetching', 0);
  const [outer, device, shaders] = await Promise.all([
    url === undefined ? fromFiles(given) : fromUrl(url, context, (share) => progress('fetching', share * 0.4)),
    context.device,
    context.shaders,
    compiled(context.importer.wasm),
  ]);

  const importer = new Importer(outer.name, context.importer, signal);
  let [isReusable, model]: [boolean, Model?] = [false];
  try {
    await importer.start();
    const files = await unpacked(outer, importer);
    const drawable = await read(importer, files, () => progress('reading', 0.4));
    if (drawable.largestBuffer > device.largestBuffer)
      throw new Error(`Cannot load ${files.name}: it has more vertices than this GPU can hold in one buffer.`);
    drawable.notices.unshift(...files.notices);
    const [measures, images] = await Promise.all([
      importer.call('measure', undefined),
      decodeImages(drawable, files, { ...context, gpuSide: device.largestSide }).finally(() =>
        progress('measuring', 0.8),
      ),
    ]);
    isReusable = files === outer && drawable.largestBuffer + files.main.size < SMALL;
    const parts = { drawable: { ...drawable, images: [] }, measures, images, importer: context.importer };
    model = new Model(url ?? outer.name, { ...parts, shaders: JSON.parse(shaders).effects });
  } catch (error) {
    if (url) distrust(new URL(url, document.baseURI));
    throw error;
  } finally {
    importer.close(isReusable);
  }
  const up = context.upToFill();
  try {
    await model.prepare(context.equipment, up === undefined ? undefined : await model.survey(up, signal), signal);
  } catch (error) {
    model.free();
    throw error;
  }
  return model;
}

async function read(importer: Importer, files: ModelFiles, onReading: () => void): Promise<Drawable> {
  const wanted = await importer.call('open', { name: files.name, file: files.main });
  const found: [string, Blob][] = [];
  const causes: string[] = [];
  // Whether a missing file matters is for the importer to say; why it is missing is known only here.
  for (const path of new Set(wanted)) {
    await files.companion(path).then(
      (file) => found.push([path, file]),
      (error) => (isFatal(error) ? Promise.reject(error) : causes.push(messageOf(error))),
    );
  }
  onReading();
  return importer.call('import', found).catch((error) => {
    if (!causes.length || isFatal(error)) throw error;
    throw new Error([messageOf(error), ...causes].join(' '));
  });
}

/** An image that cannot be had costs a notice, not the model. */
async function decodeImages(
  { images, namedImages, notices }: Drawable,
  files: ModelFiles,
  context: Context & { gpuSide: number },
): Promise<(ImageBitmap | undefined)[]> {
  const unused = namedImages.filter((path) => !images.includes(path)).slice(0, 100);
  for (const path of unused.filter(files.lacks).slice(0, 10))
    notices.push(`${path} is missing, but the effects do not use it.`);
  const side = 2 ** Math.floor(Math.log2(MOST_TEXELS / images.length) / 2);
  const fitting = { ...context, gpuSide: Math.min(context.gpuSide, side) };
  const decode = async (image: Drawable['images'][number], index: number) =>
    typeof image === 'string'
      ? decodeImage(await files.companion(image), image, fitting)
      : decodeImage(new Blob([image]), `Texture ${index + 1}`, fitting);
  const [bitmaps, causes]: [(ImageBitmap | undefined)[], string[]] = [[], []];
  const waiting = images.entries();
  const work = async () => {
    for (const [index, image] of waiting) {
      bitmaps[index] = await decode(image, index).catch((error) => {
        if (isFatal(error)) throw error;
        causes[index] = `A texture is left out. ${messageOf(error)}`;
        return undefined;
      });
    }
  };
  await Promise.all(Array.from({ length: IMAGES_AT_ONCE }, work));
  notices.push(...[...new Set(causes.flat())].slice(0, 10));
  return bitmaps;
}
