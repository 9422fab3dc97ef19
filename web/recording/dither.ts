// Error diffusion for a GIF, which also prefers whatever compresses well. The error of that is diffused too, so
// gradients keep their colour.

/** The index of a pixel that is left as the last frame had it. */
export const UNCHANGED = 255;

export class Dither {
  /** How much more squared error a pixel may have if it repeats its neighbour or the last frame. */
  tolerance = 0;
  readonly #colors: Int32Array;
  /** The nearest index plus one, by six bits a channel. */
  readonly #nearest = new Uint8Array(1 << 18);
  /** The index that each pixel shows. */
  readonly #shown: Uint8Array;

  constructor(
    palette: number[][],
    private readonly width: number,
    private readonly height: number,
  ) {
    this.#colors = Int32Array.from(palette.flat());
    this.#shown = new Uint8Array(width * height).fill(UNCHANGED);
  }

  indicesOf(rgba: Uint8ClampedArray): Uint8Array {
    const [width, height, colors, shown] = [this.width, this.height, this.#colors, this.#shown];
    const indices = new Uint8Array(width * height);
    // The errors that are owed to this row and the next, with a spare pixel at each end.
    let [owed, next] = [0, 1].map(() => new Int16Array(width * 3 + 6)) as [Int16Array, Int16Array];
    const wanted = new Uint8ClampedArray(3);
    for (let [y, at] = [0, 0]; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        for (let channel = 0; channel < 3; channel++)
          wanted[channel] = (rgba[at * 4 + channel] as number) + ((owed[x * 3 + 3 + channel] as number) >> 4);
        const best = this.#nearestTo(wanted);
        const allowed = this.#error(best, wanted) + this.tolerance;
        const [before, beside] = [shown[at] as number, x ? (indices[at - 1] as number) : UNCHANGED];
        if (beside !== UNCHANGED && this.#error(beside, wanted) <= allowed) shown[at] = indices[at] = beside;
        else if (before !== UNCHANGED && this.#error(before, wanted) <= allowed) indices[at] = UNCHANGED;
        else shown[at] = indices[at] = best;
        for (let channel = 0, cell = x * 3 + 3; channel < 3; channel++, cell++) {
          // Only 14 sixteenths go on, so that a colour which the palette lacks cannot smear.
          const error = (wanted[channel] as number) - (colors[(shown[at] as number) * 3 + channel] as number);
          (owed[cell + 3] as number) += error * 6;
          (next[cell - 3] as number) += error * 3;
          (next[cell] as number) += error * 5;
        }
      }
      [owed, next] = [next, owed.fill(8)];
    }
    return indices;
  }

  #error(index: number, color: Uint8ClampedArray): number {
    const red = (this.#colors[index * 3] as number) - (color[0] as number);
    const green = (this.#colors[index * 3 + 1] as number) - (color[1] as number);
    const blue = (this.#colors[index * 3 + 2] as number) - (color[2] as number);
    return red * red + 2 * green * green + blue * blue;
  }

  #nearestTo(color: Uint8ClampedArray): number {
    const key = (((color[0] as number) >> 2) << 12) | (((color[1] as number) >> 2) << 6) | ((color[2] as number) >> 2);
    if (!this.#nearest[key]) {
      let least = Infinity;
      for (let index = 0; index * 3 < this.#colors.length; index++) {
        const error = this.#error(index, color);
        if (error < least) [least, this.#nearest[key]] = [error, index + 1];
      }
    }
    return (this.#nearest[key] as number) - 1;
  }
}
