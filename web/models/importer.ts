import { importer } from '#build/files';
import { download } from '../download.ts';
import type { Calls, Reply } from './protocol.ts';

let compiling: Promise<WebAssembly.Module> | undefined;
/** A worker that has only had small jobs, and so holds little memory, is kept for the next. */
let idle: Worker | undefined;

export function importerModule(): Promise<WebAssembly.Module> {
  compiling ??= download(importer.wasm).then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
  compiling.catch(() => {
    compiling = undefined;
  });
  return compiling;
}

function startWorker(): Worker {
  if (importer.worker.origin === location.origin) return new Worker(importer.worker, { type: 'module' });
  // A worker's script must have the page's origin, so from a CDN a one-line script of ours imports the real one.
  const url = URL.createObjectURL(
    new Blob([`import ${JSON.stringify(importer.worker.href)}`], { type: 'text/javascript' }),
  );
  const worker = new Worker(url, { type: 'module' });
  URL.revokeObjectURL(url);
  return worker;
}

/** One model's conversation with a worker. Ending the worker is what cancels it, and what gives its memory back. */
export class Importer {
  readonly #worker = idle ?? startWorker();
  readonly #stopped: Promise<never>;

  constructor(
    private readonly name: string,
    signal: AbortSignal,
  ) {
    idle = undefined;
    this.#stopped = new Promise((_, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      this.#worker.onerror = () =>
        reject(
          new Error(
            `The importer, ${importer.worker}, could not start. The page's security policy must allow it as a worker.`,
          ),
        );
    });
    this.#stopped.catch(() => {});
  }

  call<Name extends keyof Calls>(name: Name, argument: Calls[Name][0]): Promise<Calls[Name][1]> {
    this.#worker.postMessage([name, argument]);
    const answer = new Promise<Calls[Name][1]>((resolve, reject) => {
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ('result' in data) resolve(data.result as Calls[Name][1]);
        else
          reject(
            new Error(
              data.crashed
                ? `Cannot load ${this.name}: it needs more memory than there is, or is damaged.`
                : data.error,
            ),
          );
      };
    });
    return Promise.race([answer, this.#stopped]);
  }

  close(reusable: boolean): void {
    this.#worker.onmessage = this.#worker.onerror = null;
    if (reusable && !idle) idle = this.#worker;
    else this.#worker.terminate();
  }
}
