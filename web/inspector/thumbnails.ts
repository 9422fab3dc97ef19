import type { Embed } from '../element/embed.ts';
import { inspect } from '../element/inspection.ts';
import type { Inspection } from '../types.ts';

export const THUMBNAIL: [number, number] = [128, 72];

/**
 * Draws the frame as each inspection leaves it. It borrows the embed's own picture and gives it back in the same task.
 * Returns whether it could.
 */
export function drawThumbnails(embed: Embed, wanted: [HTMLCanvasElement, Inspection][]): boolean {
  const { view, picture, settings } = embed;
  if (!view || !picture.isShown || !settings.core?.inspectorShaders) return false;
  for (const [canvas, inspection] of wanted) {
    inspect(view, { edits: settings.inspection.edits, ...inspection });
    const drawn = picture.draw(1, THUMBNAIL);
    if (drawn) canvas.getContext('2d')?.drawImage(drawn, 0, 0);
    // A failure has given the embed another view.
    if (view !== settings.view) return false;
  }
  inspect(view, settings.inspection);
  return !!picture.draw();
}
