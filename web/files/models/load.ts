import { isAbort, mayPass, messageOf } from '../../errors.ts';
import type { Device } from '../../gpu/device.ts';
import type { ProgressDetail } from '../../types.ts';
import { distrust, isMissing } from '../download.ts';
import { decodeImage } from '../images.ts';
import type { Loaded } from '../loaded.ts';
import { fromFiles, fromUrl, type ModelFiles } from './files.ts';
import { Importer, type ImporterFiles, importerModule } from './importer.ts';
import { Model } from './model.ts';
import type { Drawable } from './protocol.ts';

/** Below this many bytes of mesh, the importer's memory has stayed small. */
const SMALL = 4e6;

interface Context {
  device: Promise<Device>;
  importer: ImporterFiles;
  signal: AbortSignal;
  patience: number;
  progress(detail: ProgressDetail): void;
}

/** Rejections that must stop the load, not become a notice. A file that is only out of reach for now is one. */
const isFatal = (error: unknown) =>
  error instanceof RangeError || isAbort(error) || (mayPass(error) && !isMissing(error));

/** Nothing shows until all of it has worked, so a load that is cancelled at any stage leaves no trace. */
export async function loadModel(source: unknown, context: Context): Promise<Loaded> {
  const { signal } = context;
  context.device.catch(() => {});
  const progress = (stage: ProgressDetail['stage'], share: number) => context.progress({ stage, share });
  const url = typeof source === 'string' || source instanceof URL ? `${source}`.trim() : undefined;
  const given = [source].flat().filter((file) => file instanceof File);
  progress('fetching', 0);
  const [files, module, device] = await Promise.all([
    url === undefined ? fromFiles(given) : fromUrl(url, context, (share) => progress('fetching', share * 0.4)),
    importerModule(context.importer.wasm),
    context.device,
  ]);

  const importer = new Importer(files.name, context.importer, signal);
  let reusable = false;
  try {
    const drawable = await read(importer, files, module, () => progress('reading', 0.4));
    // The wireframe's buffer has each index twice.
    if (Math.max(drawable.mesh.vertices.byteLength, drawable.mesh.indices.byteLength * 2) > device.largestBuffer)
      throw new Error(`Cannot load ${files.name}: it has more vertices than this GPU can hold in one buffer.`);
    const notices = [...files.notices, ...drawable.notices];
    const [measured, images] = await Promise.all([
      importer.call('measure', undefined),
      decodeImages(drawable, files, notices, { ...context, gpuSide: device.largestSide }).finally(() =>
        progress('measuring', 0.8),
      ),
    ]);
    reusable = drawable.mesh.vertices.byteLength + files.main.size < SMALL;
    const facts = { ...measured, clips: drawable.clips.map(({ name }) => name), notices };
    return new Model(url ?? files.name, facts, drawable, images);
  } catch (error) {
    if (url) distrust(new URL(url, document.baseURI));
    throw error;
  } finally {
    importer.close(reusable);
  }
}

async function read(
  importer: Importer,
  files: ModelFiles,
  module: WebAssembly.Module,
  onReading: () => void,
): Promise<Drawable> {
  const wanted = await importer.call('open', { module, name: files.name, file: files.main });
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
  { images, namedImages }: Drawable,
  files: ModelFiles,
  notices: string[],
  context: Context & { gpuSide: number },
): Promise<(ImageBitmap | undefined)[]> {
  for (const path of namedImages.filter((path) => !images.includes(path) && files.lacks(path)).slice(0, 10)) {
    notices.push(`${path} is missing, but the effects do not use it.`);
  }
  // Many textures share the memory that a few large ones would take.
  const fitting = { ...context, gpuSide: Math.min(context.gpuSide, images.length > 4 ? 1024 : 4096) };
  const decode = async (image: Drawable['images'][number], index: number) =>
    typeof image === 'string'
      ? decodeImage(await files.companion(image), image, fitting)
      : decodeImage(new Blob([image]), `Texture ${index + 1}`, fitting);
  const leaveOut = (error: unknown) =>
    isFatal(error) ? Promise.reject(error) : void notices.push(`A texture is left out. ${messageOf(error)}`);
  return Promise.all(images.map((image, index) => decode(image, index).catch(leaveOut)));
}
