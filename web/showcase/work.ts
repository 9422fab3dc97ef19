// What the reader has done in this tab, for each effect. It outlasts a switch, a reload and a visit to another page.

import type { State } from '../types.ts';

interface Work {
  /** Names this tab's files in the store that all tabs share. */
  tab: string;
  states: Record<string, State>;
  /** The effect that was showing, and the address at that moment. The address may have lagged behind the picture. */
  last?: { effect: string; address: string; isAhead: boolean };
  /** The model's `up` and `clip`. */
  pose: Record<string, string>;
}

const KEY = `vitrine-work:${location.pathname.replace(/index\.html$/, '')}`;
const KEPT_DAYS = 3;

function read(): Work {
  const fresh = { tab: `${Date.now()}-${Math.random()}`, states: {}, pose: {} };
  try {
    return { ...fresh, ...JSON.parse(sessionStorage.getItem(KEY) ?? '') };
  } catch {
    return fresh;
  }
}

export const work = read();

/** With storage blocked or full, the work still lasts as long as the page. */
export function saveWork(): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(work));
  } catch {}
}

interface Stored {
  tab: string;
  /** `model`, or an effect and its map. */
  use: string;
  files: File[];
  savedAt: number;
}

const result = <Value>(request: IDBRequest<Value>) =>
  new Promise<Value>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database: Promise<IDBDatabase> | undefined;

async function store(): Promise<IDBObjectStore> {
  if (!database) {
    const opening = indexedDB.open('vitrine-files');
    opening.onupgradeneeded = () => opening.result.createObjectStore('files', { keyPath: ['tab', 'use'] });
    database = result(opening);
  }
  return (await database).transaction('files', 'readwrite').objectStore('files');
}

/** The reader's own files that are in use, by what for. */
export const ownFiles = new Map<string, File[]>();

export function keepFiles(use: string, files: File[] | undefined): void {
  if (files) ownFiles.set(use, files);
  else ownFiles.delete(use);
  saveWork();
  const { tab } = work;
  store()
    .then((all) =>
      files ? all.put({ tab, use, files, savedAt: Date.now() } satisfies Stored) : all.delete([tab, use]),
    )
    .catch(() => {});
}

/** Takes up this tab's files. Nothing tells of a tab that has closed, so other tabs' files go when they are old. */
export async function recallFiles(): Promise<void> {
  const all = await store();
  for (const { tab, use, files, savedAt } of await result<Stored[]>(all.getAll())) {
    if (tab === work.tab && !ownFiles.has(use)) ownFiles.set(use, files);
    if (tab !== work.tab && Date.now() - savedAt > KEPT_DAYS * 86_400_000) all.delete([tab, use]);
  }
}
