// Vitrine's own files, each fetched once for the page and checked before it is kept.

import { BUILD_MARK, effects, type Modules, modules } from '#build/files';
import { delay } from '../dom.ts';
import { outage } from '../errors.ts';
import type { Description } from '../types.ts';
import { damaged, distrust, download, once } from './download.ts';
import type { Editable } from './shaders/technique.ts';

/** `import()`, in a form that bundlers leave alone. The build supplies it, as minifying would drop its comments. */
declare function importUrl(url: string): Promise<unknown>;

export interface About extends Omit<Description, 'steps'> {
  steps: Record<string, string>;
  /** What red, green and blue stand for, in each map that holds data. */
  mapKeys: Record<string, string[]>;
}

/** Each text ends with the build's mark, which one that is cut short or from another version lacks. */
export const ownText = once((url: URL) =>
  download(url, async (response) => {
    const text = await response.text();
    if (!text.includes(BUILD_MARK)) throw damaged(url);
    return text.replace(BUILD_MARK, '');
  }),
);

/** An effect's WESL modules, for linking an edit. */
export async function sourcesOf(effect: string): Promise<Editable> {
  return JSON.parse(await ownText(effects.get(effect)?.sources as URL));
}

/** An effect's prose, its technique and its passes. */
export async function about(effect: string): Promise<About> {
  return JSON.parse(await ownText(effects.get(effect)?.about as URL));
}

let retries = 0;

const importOwn = once(async (url: URL) => {
  const imported = await Promise.race([importUrl(`${url}`), delay(8000)]).catch(() => {});
  if (imported) return imported;
  // An import never says why it failed, and a browser never tries the same address again.
  distrust(url);
  await download(url, (response) => response.text());
  return importUrl(`${url}#${++retries}`).catch(() => {
    throw outage(`Cannot run ${url}: it is damaged, or the page's security policy forbids it.`);
  });
});

/** A module that a first frame may not need. Each is one file, as one that it imported could not be retried. */
export const loadModule = <Name extends keyof Modules>(name: Name) =>
  importOwn(modules[name]) as Promise<Modules[Name]>;
