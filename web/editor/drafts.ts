// Shader drafts in the browser's storage. docs/state.md has the format.

export interface Draft {
  /** Version 1 is plain WGSL, for a library that is gone. It opens, but does not run by itself. */
  version: 1 | 2;
  source: string;
  /** Set before the draft runs and cleared once a frame of it has finished, so that it outlasts a crash. */
  halted?: true;
}

/** The most drafts that are kept aside for one editor. */
const MOST_OTHERS = 10;

/** Storage may be blocked, full, or hold anything. */
function read(storage: () => Storage, key: string): Draft[] {
  try {
    return [JSON.parse(storage().getItem(key) ?? '')].flat().filter((draft) => typeof draft?.source === 'string');
  } catch {
    return [];
  }
}

function write(storage: () => Storage, key: string, value: unknown): boolean {
  try {
    if (value) storage().setItem(key, JSON.stringify(value));
    else storage().removeItem(key);
    return true;
  } catch {
    return !value;
  }
}

const [shared, own] = [() => localStorage, () => sessionStorage];

/**
 * One embed's draft for one effect. A tab keeps to its own, and the latest of any tab is what a new one opens.
 * One that another tab wrote is put aside, never written over.
 */
export class DraftStore {
  /** What could not be stored still survives a switch of effect. */
  draft: Draft | undefined;
  readonly #key: string;

  constructor(host: HTMLElement, effect: string) {
    const embed = host.id || [...document.querySelectorAll(host.localName)].indexOf(host);
    this.#key = `vitrine-draft:${location.pathname.replace(/index\.html$/, '')}#${embed}:${effect}`;
    const [[latest], [mine]] = [read(shared, this.#key), read(own, this.#key)];
    this.draft = mine && mine.source !== latest?.source ? mine : latest;
  }

  /** Other tabs' drafts, and those that were put aside. */
  get others(): Draft[] {
    const all = [...read(shared, this.#key), ...read(shared, `${this.#key}:others`)];
    const sources = all.map(({ source }) => source);
    return all.filter(({ source }, index) => source !== this.draft?.source && sources.indexOf(source) === index);
  }

  /** Returns false if storage is full or blocked. */
  save(draft: Draft | undefined): boolean {
    const others = this.others.filter(({ source }) => source !== draft?.source);
    this.draft = draft;
    write(own, this.#key, draft);
    return this.#putAside(others) && write(shared, this.#key, draft);
  }

  /** Takes up another draft, and puts this one aside in its place. */
  swap(other: Draft): void {
    const rest = this.others.filter(({ source }) => source !== other.source);
    this.#putAside(this.draft ? [...rest.slice(0, MOST_OTHERS - 1), this.draft] : rest);
    this.draft = other;
    write(shared, this.#key, other);
  }

  #putAside(drafts: Draft[]): boolean {
    return write(shared, `${this.#key}:others`, drafts.length ? drafts.slice(0, MOST_OTHERS) : undefined);
  }
}
