import { outage } from '../../errors.ts';
import { damaged, distrust, download, once } from '../download.ts';
import type { Calls, Reply } from './protocol.ts';

/** Only the main script knows where these are, as a bundler may have moved them. */
export interface ImporterFiles {
  worker: URL;
  wasm: URL;
  ktx2: URL;
  shaders: URL;
}

/** Below this many bytes of file and mesh, a worker's memory has stayed small. */
export const SMALL = 4e6;

/** A worker that has only had small jobs, and so holds little memory, is kept for the next. */
let idle: Worker | undefined;

export const compiled = once((url: URL) =>
  download(url, async (response) =>
    WebAssembly.compile(await response.arrayBuffer()).catch(() => Promise.reject(damaged(url))),
  ),
);

function startWorker(script: URL): Worker {
  // Some bundlers put an object with only a path in a URL's place.
  const { origin, href } = new URL(`${script}`, document.baseURI);
  if (origin === location.origin) return new Worker(href, { type: 'module' });
  // A worker's script must have the page's origin, so from a CDN a one-line script of ours imports the real one.
  const url = URL.createObjectURL(new Blob([`import ${JSON.stringify(href)}`], { type: 'text/javascript' }));
  const worker = new Worker(url, { type: 'module' });
  URL.revokeObjectURL(url);
  return worker;
}

/** One file's conversation with a worker. Ending the worker is what cancels it, and what gives its memory back. */
export class Importer {
  #worker: Worker;
  readonly #aborted: Promise<never>;
  #last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly name: string,
    private readonly files: ImporterFiles,
    private readonly signal: AbortSignal,
  ) {
    signal.throwIfAborted();
    this.#worker = idle ?? startWorker(files.worker);
    idle = undefined;
    this.#aborted = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    this.#aborted.catch(() => {});
  }

  async start(): Promise<void> {
    await this.call('start', await compiled(this.files.wasm));
  }

  /** The worker is asked one thing at a time. */
  call<Name extends keyof Calls>(name: Name, argument: Calls[Name][0]): Promise<Calls[Name][1]> {
    const result = this.#last.then(() => this.#callNow(name, argument));
    this.#last = result.catch(() => {});
    return result;
  }

  async #callNow<Name extends keyof Calls>(name: Name, argument: Calls[Name][0]): Promise<Calls[Name][1]> {
    this.signal.throwIfAborted();
    const reply =
      (await this.#ask([name, argument])) ?? (await this.#restart().then(() => this.#ask([name, argument])));
    if (!reply)
      throw outage(`Cannot start ${this.files.worker}. The page's security policy must allow it as a worker.`);
    if ('result' in reply) return reply.result as Calls[Name][1];
    throw new Error(
      reply.crashed ? `Cannot load ${this.name}: it needs more memory than there is, or is damaged.` : reply.error,
    );
  }

  close(reusable: boolean): void {
    this.#worker.onmessage = this.#worker.onerror = null;
    if (reusable && !idle) idle = this.#worker;
    else this.#worker.terminate();
  }

  /** Resolves to nothing if the worker did not start. */
  #ask(message: unknown): Promise<Reply | undefined> {
    this.#worker.postMessage(message);
    const answer = new Promise<Reply | undefined>((resolve) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.onerror = () => resolve(undefined);
    });
    return Promise.race([answer, this.#aborted]);
  }

  /** A worker never says why it did not start, but fetching its script does, and replaces a bad copy. */
  async #restart(): Promise<void> {
    const { files, signal } = this;
    this.#worker.terminate();
    distrust(files.worker);
    await download(files.worker, (response) => response.text(), { signal });
    this.#worker = startWorker(files.worker);
  }
}
