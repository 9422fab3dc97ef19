import { make } from '../dom.ts';

/** Hands a file to the browser's own download. */
export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
