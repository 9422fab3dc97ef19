// MP4 and WebM, by the browser's encoders. Frames stream to them, and only the encoded bytes are kept.

import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  type VideoCodec,
  WebMOutputFormat,
} from 'mediabunny';
import type { Encoder, Plan } from './plan.ts';

const CODECS: Record<string, VideoCodec[]> = { mp4: ['avc'], webm: ['vp8', 'vp9'] };
/** Sparks, ripples and slow gradients need more than a camera's picture does. */
const BITS_A_PIXEL = 0.3;
const MOST_BITS_A_SECOND = 45e6;

export async function videoEncoder(canvas: HTMLCanvasElement, plan: Plan): Promise<Encoder> {
  const { format, width, height, fps } = plan;
  const bitrate = Math.round(Math.min(width * height * fps * BITS_A_PIXEL + 2e5, MOST_BITS_A_SECOND));
  const codecFor = (name: string) => getFirstEncodableVideoCodec(CODECS[name] ?? [], { width, height, bitrate });
  const codec = await codecFor(format);
  if (!codec) {
    const other = format === 'mp4' ? 'webm' : 'mp4';
    const works = (await codecFor(other)) ? `${other} or gif` : 'gif';
    const why = isSecureContext ? '' : ' Video needs https or localhost.';
    throw new Error(`This browser cannot encode ${format} at ${width} by ${height}. It can record ${works}.${why}`);
  }

  const container = format === 'mp4' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format: container, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  return {
    add: (frame) => source.add(frame / fps, 1 / fps),
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer as ArrayBuffer], { type: container.mimeType });
    },
    cancel: () => output.state === 'finalized' || output.cancel(),
  };
}
