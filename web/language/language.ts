import type { Modules } from '#build/files';

/** By HTML's own `lang`, inherited. Any other language gives English. */
export const wantsChinese = (element: Element) => element.matches(':lang(zh)');

/** Keeps a tree in the language of the catalogue that it is given, or without one, in English. */
export class Language {
  #undo?: () => void;

  constructor(private readonly root: Node) {}

  use(chinese?: Modules['chinese']): void {
    if (!chinese) this.#undo?.();
    this.#undo = chinese && (this.#undo ?? chinese.translateTree(this.root));
  }
}

const followers = new Set<() => void>();
let observer: MutationObserver | undefined;

/** Calls `follow` whenever a `lang` on the page changes, until it is no longer `isOn`. */
export function followLanguage(follow: () => void, isOn: boolean): void {
  if (!observer) {
    observer = new MutationObserver(() => [...followers].forEach((follower) => void follower()));
    observer.observe(document, { subtree: true, attributeFilter: ['lang'] });
  }
  if (isOn) followers.add(follow);
  else followers.delete(follow);
}
