/** Fetches a file, or fails with a message that names it and the cause. */
export async function download(url: URL | string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error(`Cannot fetch ${url}: the network, CORS or the page's security policy refused it.`);
  });
  if (!response.ok) throw new Error(`Cannot fetch ${url}: the server answered ${response.status}.`);
  return response;
}

/** Gives `make`'s promise for a key, once. A failure is forgotten, so that the next call tries again. */
export function once<Key, Result>(make: (key: Key) => Promise<Result>): (key: Key) => Promise<Result> {
  const known = new Map<string, Promise<Result>>();
  return (key) => {
    const result = known.get(`${key}`) ?? make(key);
    known.set(`${key}`, result);
    result.catch(() => known.get(`${key}`) === result && known.delete(`${key}`));
    return result;
  };
}

/** One of our own text files. */
export const ownText = once(async (url: URL) => (await download(url)).text());
