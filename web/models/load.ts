import type { Device, View } from '../device.ts';
import { messageOf } from '../dom.ts';
import type { Embed } from '../embed.ts';
import { decodeImage } from '../images.ts';
import type { ModelFacts, ProgressDetail } from '../types.ts';
import { fromFiles, fromUrl, type ModelFiles } from './files.ts';
import { Importer, importerModule } from './importer.ts';
import type { Drawable } from './protocol.ts';

/** Below this many bytes of mesh, the importer's memory has stayed small. */
const SMALL = 4e6;
let serial = 0;

/** Rejections that must stop the load, not become a notice. */
const isFatal = (error: unknown) =>
  error instanceof RangeError || (error instanceof DOMException && error.name === 'AbortError');

export async function load(host: HTMLElement, embed: Embed, source: unknown, signal: AbortSignal): Promise<ModelFacts> {
  signal.throwIfAborted();
  if (!embed.device) await embed.ready;
  const progress = (stage: ProgressDetail['stage'], share: number) =>
    host.dispatchEvent(new CustomEvent('progress', { detail: { stage, share } }));
  progress('fetching', 0);
  const isUrl = typeof source === 'string' || source instanceof URL;
  const given = isUrl
    ? []
    : source instanceof File
      ? [source]
      : Array.from((source ?? []) as Iterable<File>).filter((file) => file instanceof File);
  const [files, module] = await Promise.all([
    isUrl ? fromUrl(`${source}`.trim(), signal, (share) => progress('fetching', share * 0.4)) : fromFiles(given),
    importerModule(),
  ]);
  signal.throwIfAborted();

  const importer = new Importer(files.name, signal);
  let reusable = false;
  try {
    const drawable = await read(importer, files, module, () => progress('reading', 0.4));
    const notices = [...files.notices, ...drawable.notices];
    const [measured, images] = [
      importer.call('measure', undefined),
      await decodeImages(drawable, files, notices, embed.device?.engine?.largestSide).catch((error) => error),
    ];
    measured.catch(() => {});
    if (!Array.isArray(images)) throw images;
    signal.throwIfAborted();
    show(host, embed, isUrl ? `${source}` : files.name, drawable, images);
    progress('measuring', 0.8);

    const detail = { ...(await measured), clips: drawable.clips.map(({ name }) => name), notices };
    reusable = drawable.mesh.vertices.byteLength + files.main.size < SMALL;
    host.dispatchEvent(new CustomEvent('model', { detail }));
    return detail;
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
    throw causes.length && !isFatal(error) ? new Error([messageOf(error), ...causes].join(' ')) : error;
  });
}

/** An image that cannot be had costs a notice, not the model. */
async function decodeImages(
  { images, namedImages }: Drawable,
  files: ModelFiles,
  notices: string[],
  gpuSide = 2048,
): Promise<(ImageBitmap | undefined)[]> {
  for (const path of namedImages.filter((path) => !images.includes(path) && files.lacks(path)).slice(0, 10)) {
    notices.push(`${path} is missing, but the effects do not use it.`);
  }
  // Many textures share the memory that a few large ones would take.
  const side = Math.min(gpuSide, images.length > 4 ? 1024 : 4096);
  const decode = async (image: Drawable['images'][number], index: number) =>
    typeof image === 'string'
      ? decodeImage(await files.companion(image), image, side)
      : decodeImage(new Blob([image]), `Texture ${index + 1}`, side);
  const leaveOut = (error: unknown) =>
    isFatal(error) ? Promise.reject(error) : void notices.push(`A texture is left out. ${messageOf(error)}`);
  return Promise.all(images.map((image, index) => decode(image, index).catch(leaveOut)));
}

function show(
  host: HTMLElement,
  embed: Embed,
  url: string,
  drawable: Drawable,
  images: (ImageBitmap | undefined)[],
): void {
  const device = embed.device as Device;
  // The wireframe's buffer has each index twice.
  if (
    Math.max(drawable.mesh.vertices.byteLength, drawable.mesh.indices.byteLength * 2) >
    (device.engine?.largestBuffer ?? 2 ** 28)
  ) {
    throw new Error(`Cannot load ${url}: it has more vertices than this GPU can hold in one buffer.`);
  }
  const bytes = ({ buffer }: Float32Array | Uint32Array) => new Uint8Array(buffer);
  const model = new device.wasm.OwnModel(bytes(drawable.points), bytes(drawable.cells));
  for (const mesh of [drawable.mesh, drawable.bound])
    if (mesh) model.addMesh(bytes(mesh.vertices), bytes(mesh.indices), bytes(mesh.parts));
  for (const { seconds, joints, matrices } of drawable.clips) model.addClip(seconds, joints, bytes(matrices));
  for (const image of images) model.addImage(image);
  keep(host, embed, { url, model, images, clips: drawable.clips.map(({ name }) => name), up: drawable.up });
}

interface Kept {
  url: string;
  model: InstanceType<Device['wasm']['OwnModel']>;
  images: (ImageBitmap | undefined)[];
  clips: string[];
  up: string;
}

/** Apart from `show`, so that its closures do not hold on to the arrays that the model was made from. */
function keep(host: HTMLElement, embed: Embed, { url, model, images, clips, up }: Kept): void {
  const own = ++serial;
  /** The position of an attribute's value among `options`; a bad one is reported, and `fallback` stands in. */
  const chosen = (name: string, options: string[], fallback: number) => {
    const value = host.getAttribute(name)?.trim() ?? '';
    const index = options.findIndex((option) => option.toLowerCase() === value.toLowerCase());
    embed.report(
      name,
      value && index < 0
        ? `Unknown ${name} "${value}". Use one of: ${options.join(', ') || 'none, for this model'}.`
        : undefined,
    );
    return index < 0 ? fallback : index;
  };
  const walk = Math.max(
    clips.findIndex((name) => /walk/i.test(name)),
    0,
  );
  embed.keep('model', {
    url,
    apply: (view: View) =>
      view.showModel(model, own, chosen('up', ['y', 'z'], +(up === 'z')) > 0, chosen('clip', clips, walk)),
    remove(view) {
      view?.hideModel();
      model.free();
      for (const image of images) image?.close();
    },
  });
}
