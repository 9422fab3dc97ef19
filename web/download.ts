/** Fetches a file, or fails with a message that names it and the cause. */
export async function download(url: URL | string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error(`Cannot fetch ${url}: the network, CORS or the page's security policy refused it.`);
  });
  if (!response.ok) throw new Error(`Cannot fetch ${url}: the server answered ${response.status}.`);
  return response;
}

const texts = new Map<string, Promise<string>>();

/** One of our own text files, fetched once. A failure is forgotten, so that the next call tries again. */
export function ownText(url: URL): Promise<string> {
  let text = texts.get(url.href);
  if (!text) {
    text = download(url).then((response) => response.text());
    texts.set(url.href, text);
    text.catch(() => texts.delete(url.href));
  }
  return text;
}
