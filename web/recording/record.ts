// Records an embed frame by frame. Each frame is a function of its time, so a slow machine gives the same result.

import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import type { loadModule } from '../files/own.ts';
import type { View } from '../gpu/core.ts';
import type { RecordOptions } from '../types.ts';
import { gifEncoder } from './gif.ts';
import { type Encoder, type Plan, planOf } from './plan.ts';
import { Twin } from './twin.ts';

interface Context {
  embed: Embed;
  load: typeof loadModule;
  /** Resolves once the embed has drawn, with all its files. */
  whenDrawn(): Promise<unknown>;
}

/** A loop ends by dissolving into what led up to its first frame, over this share of its length. */
const DISSOLVE = 0.15;
const LONGEST_DISSOLVE = 0.8;
/** A clip so short that the subject would have to go faster than this keeps its speed. */
const MOST_HURRY = 2.5;

/** Changes speeds as little as gives whole turns and cycles, so that the dissolve sees the subject in one place. */
function closeMotion(view: View, seconds: number): void {
  const [period, speed] = [Number(view.get('turntable')), Number(view.get('speed'))];
  const whole = (count: number) => Math.max(1, Math.round(count));
  view.setMotion(false, true);
  if (period) view.set('turntable', (Math.sign(period) * seconds) / whole(seconds / Math.abs(period)));
  const cycles = (seconds * speed) / view.cycle();
  const hurry = whole(cycles) / cycles;
  if (hurry <= MOST_HURRY) view.set('speed', speed * hurry);
}

function canvasFor({ width, height, format }: Plan): CanvasRenderingContext2D {
  const options = { alpha: false, willReadFrequently: format === 'gif' };
  return make('canvas', { width, height }).getContext('2d', options) as CanvasRenderingContext2D;
}

/** Returns what puts a frame on the canvas. */
function composer(twin: Twin, context: CanvasRenderingContext2D, plan: Plan): (frame: number) => Promise<void> {
  const { frames, fps, width, height } = plan;
  const start = twin.view.time;
  const dissolving = plan.loop ? Math.round(Math.min(frames * DISSOLVE, fps * LONGEST_DISSOLVE)) : 0;
  const leadIn = dissolving ? canvasFor(plan) : undefined;
  if (plan.loop) closeMotion(twin.view, frames / fps);
  const paint = (onto: CanvasRenderingContext2D, frame: number) => {
    onto.fillStyle = plan.background;
    onto.fillRect(0, 0, width, height);
    return twin.paint(onto, start + frame / fps);
  };
  return async (frame) => {
    await paint(context, frame);
    const share = 1 - (frames - frame) / (dissolving + 1);
    if (!leadIn || share <= 0) return;
    await paint(leadIn, frame - frames);
    context.globalAlpha = share;
    context.drawImage(leadIn.canvas, 0, 0);
    context.globalAlpha = 1;
  };
}

/** `promise`, unless `signal` aborts first. */
function unlessAborted<Value>(promise: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

export async function record(options: RecordOptions, { embed, load, whenDrawn }: Context): Promise<Blob> {
  const [plan, { signal }] = [planOf(options), options];
  const context = canvasFor(plan);
  let encoder: Encoder | undefined;
  let twin: Twin | undefined;
  try {
    if (plan.format !== 'gif')
      encoder = await (await unlessAborted(load('video'), signal)).videoEncoder(context.canvas, plan);
    await unlessAborted(whenDrawn(), signal);
    twin = new Twin(embed, [plan.width, plan.height]);
    const compose = composer(twin, context, plan);
    encoder ??= await gifEncoder(context, plan, compose);
    for (let frame = 0; frame < plan.frames; frame++) {
      signal?.throwIfAborted();
      await compose(frame);
      await encoder.add(frame);
      embed.announcer.fire('progress', { stage: 'recording', share: (frame + 1) / plan.frames });
    }
    const blob = await encoder.finish();
    signal?.throwIfAborted();
    return blob;
  } finally {
    twin?.free();
    await encoder?.cancel?.();
  }
}
