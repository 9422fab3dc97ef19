import start, { Job } from '#build/importer';
import { messageOf } from '../../errors.ts';
import type { Calls, Drawable, Reply } from './protocol.ts';

let job: Job;

const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());

const calls: { [Name in keyof Calls]: (argument: Calls[Name][0]) => Promise<Calls[Name][1]> } = {
  async open({ module, name, file }) {
    await start({ module_or_path: module });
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
  decode: ({ blob, options }) => createImageBitmap(blob, options),
};

self.onmessage = async ({ data: [name, argument] }: MessageEvent<[keyof Calls, never]>) => {
  try {
    const result = await calls[name](argument);
    const { mesh, bound } = result as Partial<Drawable>;
    const transfer = [mesh, bound].flatMap((data) => (data ? [data.vertices.buffer, data.indices.buffer] : []));
    postMessage({ result } satisfies Reply, { transfer: result instanceof ImageBitmap ? [result] : transfer });
  } catch (error) {
    postMessage({ error: messageOf(error), crashed: error instanceof WebAssembly.RuntimeError } satisfies Reply);
  }
};
