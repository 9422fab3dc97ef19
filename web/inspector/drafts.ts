// Shader drafts in the browser's storage. docs/state.md has the format.

export interface Draft {
  version: 1;
  source: string;
  /** Set before the draft runs and cleared once a frame of it has finished, so that it outlasts a crash. */
  halted?: true;
}

/** What could not be stored still survives a switch of effect. */
const unsaved = new Map<string, Draft | undefined>();

/** Each embed of each page has its own draft for each effect. */
export function draftKey(host: HTMLElement, effect: string): string {
  const embed = host.id || [...document.querySelectorAll(host.localName)].indexOf(host);
  return `vitrine-draft:${location.pathname.replace(/index\.html$/, '')}#${embed}:${effect}`;
}

export function readDraft(key: string): Draft | undefined {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    const draft = JSON.parse(localStorage.getItem(key) ?? '');
    return typeof draft.source === 'string' ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** Returns false if storage is full or blocked. */
export function writeDraft(key: string, draft: Draft | undefined): boolean {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, draft);
    return !draft;
  }
}
