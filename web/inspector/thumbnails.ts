import type { Embed } from '../element/embed.ts';
import { inspect } from '../element/inspection.ts';

export const THUMBNAIL: [number, number] = [128, 72];

/**
 * Draws the frame as it stands after each step. It borrows the embed's own picture and gives it back in the same task.
 * Returns whether it could.
 */
export function drawThumbnails({ view, picture, settings }: Embed, canvases: HTMLCanvasElement[]): boolean {
  if (!view || !picture.isShown) return false;
  for (const [index, canvas] of canvases.entries()) {
    inspect(view, { ...settings.inspection, step: index + 1, wipe: 0 });
    const drawn = picture.draw(1, THUMBNAIL);
    if (drawn) canvas.getContext('2d')?.drawImage(drawn, 0, 0);
    // A failure has given the embed another view.
    if (view !== settings.view) return false;
  }
  inspect(view, settings.inspection);
  return !!picture.draw();
}
