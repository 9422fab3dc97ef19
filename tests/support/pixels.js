import assert from 'node:assert/strict';
import { PNG } from 'pngjs';

export const linear = (byte) => (byte <= 10.3 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);

export const rgbAt = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];

/** The mean linear colour of the nine pixels round a point given as shares of the picture. */
export function lightAt(image, across = 0.5, down = 0.5) {
  const [x, y] = [Math.floor(image.width * across), Math.floor(image.height * down)];
  const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => rgbAt(image, x + dx, y + dy)));
  return [0, 1, 2].map((channel) => around.reduce((sum, rgb) => sum + linear(rgb[channel]), 0) / 9);
}

/** The pixels for which `test(rgb, x, y)` holds, as [x, y]. */
export function where(image, test) {
  const found = [];
  for (let y = 0; y < image.height; y++)
    for (let x = 0; x < image.width; x++) if (test(rgbAt(image, x, y), x, y)) found.push([x, y]);
  return found;
}

/** The pixels in which some channel differs by at least `least`. */
export const differing = (a, b, least = 3) =>
  where(a, (rgb, x, y) => rgbAt(b, x, y).some((value, channel) => Math.abs(value - rgb[channel]) >= least));

/** The mean and 99th-percentile difference in 255ths, and a picture of it. */
export function difference(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const image = new PNG({ width: a.width, height: a.height });
  const errors = [];
  for (let at = 0; at < a.data.length; at++) {
    const error = Math.abs(a.data[at] - b.data[at]);
    image.data[at] = at % 4 === 3 ? 255 : Math.min(error * 8, 255);
    if (at % 4 !== 3) errors.push(error);
  }
  const sorted = Uint8Array.from(errors).sort();
  return {
    mean: errors.reduce((sum, error) => sum + error, 0) / errors.length,
    worst: sorted[Math.floor(sorted.length * 0.99)],
    image,
  };
}

/** Blank canvases and flat fills have next to no distinct colours. */
export function assertDrawn(image, label = 'the picture') {
  const colours = new Set(new Uint32Array(Uint8Array.from(image.data).buffer).map((pixel) => pixel & 0xf8f8f8));
  assert.ok(colours.size > 40, `${label} has only ${colours.size} colours`);
}

export function assertNear(actual, expected, tolerance, label = '') {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  assert.ok(
    wanted.every((value, index) => Math.abs(got[index] - value) <= tolerance),
    `${label} got ${got}, expected ${wanted} within ${tolerance}`,
  );
}

/** A PNG file whose texel at (u, v), from 0 to 1, is `texel(u, v)`: RGBA bytes. */
export function png(width, height, texel) {
  const image = new PNG({ width, height });
  for (let at = 0; at < width * height; at++)
    image.data.set(texel(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height), at * 4);
  return PNG.sync.write(image);
}
