import type { Picture } from './picture.ts';

const LARGEST = { width: 3840, height: 2160 };

/** Draws the picture sharp and encodes it. A picture with no size of its own is drawn at 640 by 360. */
export function capture(picture: Picture, size?: { width: number; height: number }): Promise<Blob> {
  const sides = size && ([size.width, size.height] as [number, number]);
  if (
    sides &&
    !(
      sides.every((side) => Number.isInteger(side) && side > 0) &&
      Math.max(...sides) <= LARGEST.width &&
      Math.min(...sides) <= LARGEST.height
    )
  ) {
    throw new Error(
      `Cannot take a snapshot of ${sides.join(' by ')} pixels. The size takes whole numbers up to 3840 by 2160, either way up.`,
    );
  }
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
