import { make } from '../dom.ts';
import type { Picture } from '../gpu/picture.ts';

const LARGEST = { width: 3840, height: 2160 };

export function sidesOf(size?: { width: number; height: number }): [number, number] | undefined {
  if (!size) return undefined;
  const sides: [number, number] = [size.width, size.height];
  const isWhole = sides.every((side) => Number.isInteger(side) && side > 0);
  if (isWhole && Math.max(...sides) <= LARGEST.width && Math.min(...sides) <= LARGEST.height) return sides;
  throw new Error(
    `Cannot take a snapshot of ${sides.join(' by ')} pixels. The size takes whole numbers up to 3840 by 2160, either way up.`,
  );
}

/** Draws the picture sharp and encodes it. A picture with no size of its own is drawn at 640 by 360. */
export function capture(picture: Picture, sides?: [number, number]): Promise<Blob> {
  const canvas = picture.draw(1, sides) ?? picture.draw(1, [640, 360]);
  // Encoding starts from a copy taken in this task, before the canvas is shown and cleared.
  const blob = new Promise<Blob>((resolve, reject) => {
    const failed = () => reject(new Error('The picture could not be encoded.'));
    if (!canvas) failed();
    canvas?.toBlob((png) => (png ? resolve(png) : failed()));
  });
  if (sides) picture.draw();
  return blob;
}

/** Draws the picture into main memory, for a printer: it cannot read a GPU's canvas. */
export function still(picture: Picture): HTMLCanvasElement | undefined {
  const drawn = picture.draw(Math.max(1, 2 / devicePixelRatio));
  if (!drawn) return undefined;
  const copy = make('canvas', { width: drawn.width, height: drawn.height });
  copy.getContext('2d', { willReadFrequently: true })?.drawImage(drawn, 0, 0);
  picture.confirm();
  picture.invalidate();
  return copy;
}
