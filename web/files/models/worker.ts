import start, { Job, survey, Zip } from '#build/importer';
import startKtx2, { decode } from '#build/ktx2';
import { messageOf } from '../../errors.ts';
import type { Calls, Drawable, Reply } from './protocol.ts';

let job: Job;
/** A worker that has opened any is not used again, which frees them. */
const archives: Zip[] = [];

const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());

const calls: { [Name in keyof Calls]: (argument: Calls[Name][0]) => Promise<Calls[Name][1]> } = {
  start: async (module) => void (await start({ module_or_path: module })),
  async unzip({ name, file }) {
    const zip = new Zip(name, await bytesOf(file));
    return { archive: archives.push(zip) - 1, files: zip.files() };
  },
  extract: async ({ archive, index }) => new Blob([archives[archive]?.read(index) as BlobPart]),
  async open({ name, file }) {
    job = new Job(name, await bytesOf(file));
    return job.wanted();
  },
  async import(companions) {
    for (const [name, file] of companions) job.provide(name, await bytesOf(file));
    return job.drawable();
  },
  async measure() {
    const facts = job.facts();
    job.free();
    return facts;
  },
  survey: async ({ sections, isZUp }) => survey(sections, isZUp),
  decode: ({ blob, options }) => createImageBitmap(blob, options),
  async transcode({ module, blob, longest, options }) {
    await startKtx2({ module_or_path: module });
    const buffer = decode(await bytesOf(blob), longest)?.buffer as ArrayBuffer;
    const length = buffer.byteLength - 4;
    const width = new DataView(buffer).getUint32(length, true);
    return createImageBitmap(new ImageData(new Uint8ClampedArray(buffer, 0, length), width), options);
  },
};

self.onmessage = async ({ data: [name, argument] }: MessageEvent<[keyof Calls, never]>) => {
  try {
    const result = await calls[name](argument);
    const buffers = (result as Partial<Drawable> | undefined)?.sections?.map(({ buffer }) => buffer);
    postMessage({ result } satisfies Reply, { transfer: result instanceof ImageBitmap ? [result] : (buffers ?? []) });
  } catch (error) {
    postMessage({ error: messageOf(error), crashed: error instanceof WebAssembly.RuntimeError } satisfies Reply);
  }
};
