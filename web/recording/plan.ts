// What a recording is to be, checked against the limits before any work is done.

import { word } from '../element/attributes.ts';
import { unknown } from '../errors.ts';
import type { RecordOptions } from '../types.ts';

export interface Plan extends Required<Omit<RecordOptions, 'signal' | 'seconds'>> {
  frames: number;
}

/** Takes the frames of one recording, each as the canvas holds it at the call. */
export interface Encoder {
  add(frame: number): Promise<void> | void;
  finish(): Promise<Blob>;
  cancel?(): unknown;
}

const VIDEO = { usual: { width: 1280, fps: 30 }, sides: [3840, 2160], seconds: 60, fps: 60 } as const;
const GIF = { usual: { width: 480, fps: 20 }, sides: [1280, 720], seconds: 20, fps: 50 } as const;
const LIMITS = new Map<string, typeof VIDEO | typeof GIF>(Object.entries({ mp4: VIDEO, webm: VIDEO, gif: GIF }));

export function planOf(options: RecordOptions): Plan {
  const format = word(options.format ?? 'mp4') as Plan['format'];
  const limits = LIMITS.get(format);
  if (!limits) throw new Error(unknown('format', options.format, LIMITS.keys()));
  const refuse = (what: string, takes: string) => {
    const further = limits === GIF ? ' Video can be larger and longer.' : '';
    return new RangeError(`Cannot record ${what}: ${format} takes ${takes}.${further}`);
  };

  const [seconds, fps] = [Number(options.seconds ?? 5), Number(options.fps ?? limits.usual.fps)];
  if (!(seconds > 0 && seconds <= limits.seconds))
    throw refuse(`${options.seconds} seconds`, `a length above 0 and up to ${limits.seconds}`);
  if (!(fps >= 1 && fps <= limits.fps)) throw refuse(`at ${options.fps} fps`, `from 1 to ${limits.fps}`);

  const wide = options.height === undefined ? limits.usual.width : Math.round((options.height * 16) / 9);
  const width = Number(options.width ?? wide);
  const height = Number(options.height ?? Math.round((width * 9) / 16));
  const [longest, shortest] = limits.sides;
  const isWhole = [width, height].every((side) => Number.isInteger(side) && side >= 16);
  if (!isWhole || Math.max(width, height) > longest || Math.min(width, height) > shortest)
    throw refuse(
      `${width} by ${height} pixels`,
      `whole numbers from 16 up to ${longest} by ${shortest}, either way up`,
    );

  const background = `${options.background ?? '#fff'}`;
  if (!CSS.supports('color', background))
    throw new Error(`Cannot record over "${background}". The background takes a CSS colour, such as #fff.`);

  // H.264 has no odd sizes.
  const fitted = (side: number) => (format === 'mp4' ? side + (side % 2) : side);
  const frames = Math.max(1, Math.round(seconds * fps));
  return { format, fps, frames, width: fitted(width), height: fitted(height), loop: !!options.loop, background };
}
