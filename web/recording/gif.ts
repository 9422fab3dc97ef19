import { GIFEncoder, quantize } from 'gifenc';
import { Dither, UNCHANGED } from './dither.ts';
import type { Encoder, Plan } from './plan.ts';

/** The frames that the palette is chosen from. One palette for all keeps still things from flickering. */
const SAMPLED_FRAMES = 4;
const SAMPLED_PIXELS = 30_000;
/** At 480 by 270, four seconds come to 3.5 MB. */
const BYTES_A_PIXEL_A_SECOND = 6.8;
const LEAST_TOLERANCE = 24;
const KEEP_FRAME = 1;

/** `compose` puts a frame on the canvas. */
export async function gifEncoder(
  context: CanvasRenderingContext2D,
  { width, height, fps, frames }: Plan,
  compose: (frame: number) => Promise<void>,
): Promise<Encoder> {
  const pixels = () => context.getImageData(0, 0, width, height).data;
  const samples: number[] = [];
  const [count, stride] = [Math.min(frames, SAMPLED_FRAMES), Math.max(1, (width * height) / SAMPLED_PIXELS)];
  for (let sample = 0; sample < count; sample++) {
    await compose(Math.floor((sample * frames) / count));
    const colors = new Uint32Array(pixels().buffer);
    for (let at = 0; at < colors.length; at += stride) samples.push(colors[Math.floor(at)] as number);
  }
  const palette = quantize(new Uint8ClampedArray(Uint32Array.from(samples).buffer), UNCHANGED);
  const [gif, dither] = [GIFEncoder(), new Dither(palette, width, height)];
  const budget = (width * height * BYTES_A_PIXEL_A_SECOND) / fps;
  // Delays are whole hundredths, so each makes up for the rounding of the last.
  const hundredths = (frame: number) => Math.round((frame * 100) / fps);
  dither.tolerance = LEAST_TOLERANCE;

  return {
    add(frame) {
      const before = gif.bytesView().length;
      gif.writeFrame(dither.indicesOf(pixels()), width, height, {
        palette: frame ? undefined : Array.from({ length: 256 }, (_, index) => palette[index] ?? [0, 0, 0]),
        delay: (hundredths(frame + 1) - hundredths(frame)) * 10,
        transparent: frame > 0,
        transparentIndex: UNCHANGED,
        dispose: KEEP_FRAME,
      });
      const after = gif.bytesView().length;
      const share = Math.max((budget * frames - after) / Math.max(frames - frame - 1, 1), budget / 2);
      const change = Math.min(Math.max((after - before) / share, 0.8), 1.5) ** 2;
      dither.tolerance = Math.min(Math.max(dither.tolerance * change, LEAST_TOLERANCE), 3000);
    },
    async finish() {
      gif.finish();
      return new Blob([gif.bytesView()], { type: 'image/gif' });
    },
  };
}
