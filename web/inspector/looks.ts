import type { Embed } from '../element/embed.ts';

/** Returns a function that tells whether the whole frame, or what `more` gives, has changed since it was last called. */
export function watchLooks(embed: Embed, more: () => unknown): () => boolean {
  let last: unknown[] = [];
  return () => {
    const { settings, supplies } = embed;
    const state = { ...settings.state(embed.require()), inspector: settings.inspection.edits };
    const now = [JSON.stringify([state, more()]), ...supplies.files.flat()];
    const hasChanged = now.length !== last.length || now.some((part, index) => part !== last[index]);
    last = now;
    return hasChanged;
  };
}
