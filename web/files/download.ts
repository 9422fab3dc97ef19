import { delay } from '../dom.ts';
import { mayPass, outage } from '../errors.ts';

export interface Options {
  signal?: AbortSignal;
  /** Seconds that the server may stay silent. Each failure adds as many again. */
  patience?: number;
  /** Told of each piece, with the length that the server stated or 0. What it throws ends the download. */
  onBytes?(received: number, expected: number): void;
}

/** A blip this short is never heard of. Longer outages are for the caller to report and retry. */
const QUICK_RETRIES = [300, 900];

/** How often each URL has failed since it last worked. The browser's cache may hold what made it fail. */
const failures = new Map<string, number>();

export function distrust(url: URL | string): void {
  failures.set(`${url}`, (failures.get(`${url}`) ?? 0) + 1);
}

/** The server is there, and does not have the file. */
export const isMissing = (error: unknown) => !!(error as { isMissing?: boolean }).isMissing;

export const damaged = (url: URL | string) =>
  outage(`${url} is damaged, or from another version of Vitrine. If this stays, reload the page.`);

/** Fetches a file and gives what `read` makes of it, or fails with a message that names the file and the cause. */
export async function download<Result>(
  url: URL | string,
  read: (response: Response) => Promise<Result>,
  options: Options = {},
): Promise<Result> {
  for (let tries = 0; ; tries++) {
    const attempt = { isBrief: true };
    try {
      const result = await fetchOnce(url, read, options, attempt);
      failures.delete(`${url}`);
      return result;
    } catch (error) {
      options.signal?.throwIfAborted();
      distrust(url);
      const wait = QUICK_RETRIES[tries];
      if (!wait || !mayPass(error) || !attempt.isBrief) throw error;
      await delay(wait);
    }
  }
}

async function fetchOnce<Result>(
  url: URL | string,
  read: (response: Response) => Promise<Result>,
  { signal, patience = 8, onBytes }: Options,
  attempt: { isBrief: boolean },
): Promise<Result> {
  signal?.throwIfAborted();
  const failed = failures.get(`${url}`) ?? 0;
  const fault = (cause: string) => outage(`Cannot fetch ${url}: ${cause}.`);
  const own = new AbortController();
  const stop = () => own.abort();
  const blame = (cause: string) => () => Promise.reject(own.signal.reason ?? fault(cause));
  let silence: ReturnType<typeof setTimeout> | undefined;
  const listen = () => {
    const seconds = patience * Math.min(failed + 1, 8);
    clearTimeout(silence);
    silence = setTimeout(() => {
      attempt.isBrief = false;
      own.abort(fault(`the server sent nothing for ${seconds} seconds`));
    }, seconds * 1000);
  };

  /** Follows a copy of the body, so that `read` gets the browser's own response and can compile it as it comes. */
  const watch = async ({ body, headers }: Response) => {
    const reader = body?.getReader();
    for (let received = 0; reader; ) {
      listen();
      const { value } = await reader.read().catch(blame('the connection broke'));
      if (!value) break;
      if (!received && /^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(value.subarray(0, 64))))
        throw Object.assign(fault('the server sent a web page in its place'), { isMissing: true });
      received += value.length;
      onBytes?.(received, Number(headers.get('content-length')));
    }
  };

  signal?.addEventListener('abort', stop);
  try {
    listen();
    const response = await fetch(url, { signal: own.signal, cache: failed ? 'reload' : 'default' }).catch(
      blame("the network, CORS or the page's security policy refused it"),
    );
    attempt.isBrief = response.ok || response.status >= 500 || response.status === 429;
    if (!response.ok)
      throw Object.assign(fault(`the server answered ${response.status}`), { isMissing: !attempt.isBrief });
    const [watching, reading] = [watch(response.clone()), read(response)];
    // What went wrong on the wire explains more than what `read` made of it.
    reading.catch(() => {});
    await watching.catch((error) => {
      stop();
      throw error;
    });
    clearTimeout(silence);
    return await reading;
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener('abort', stop);
  }
}

/** Gives `make`'s promise for a key, once. A failure is forgotten, so that the next call tries again. */
export function once<Key, Result>(make: (key: Key) => Promise<Result>) {
  const known = new Map<Key, Promise<Result>>();
  const forget = (key: Key) => known.delete(key);
  const get = (key: Key) => {
    let result = known.get(key);
    if (!result) {
      result = make(key);
      known.set(key, result);
      result.catch(() => forget(key));
    }
    return result;
  };
  return Object.assign(get, { forget });
}
