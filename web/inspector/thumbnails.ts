import type { Embed } from '../embed.ts';
import { inspect } from '../inspection.ts';

export const THUMBNAIL: [number, number] = [128, 72];

/** Draws the frame as it stands after each step. It borrows the embed's own picture and gives it back in the same task. */
export function drawThumbnails(embed: Embed, canvases: HTMLCanvasElement[]): void {
  const { view, picture } = embed;
  if (!view || !picture.isSetUp || picture.waiting) return;
  try {
    for (const [index, canvas] of canvases.entries()) {
      inspect(view, { ...embed.inspection, step: index + 1, wipe: 0 });
      const drawn = picture.draw(1, THUMBNAIL);
      if (drawn) canvas.getContext('2d')?.drawImage(drawn, 0, 0);
    }
  } finally {
    inspect(view, embed.inspection);
    picture.draw();
  }
}
