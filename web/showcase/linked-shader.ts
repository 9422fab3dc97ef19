// An edited shader as a link's text: deflated, in unpadded base64url.

import { LONGEST_SHADER } from '../files/shaders/limits.ts';
import { base64url } from './sharing.ts';

/** A browser inflates all that it is given at once, and a byte may give a thousand. */
const SLICE = 256;

export async function packShader(source: string): Promise<string> {
  const deflated = new Blob([source]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  return base64url(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export async function unpackShader(text: string): Promise<string> {
  let [read, inflated] = [0, 0];
  const slices = new ReadableStream<BufferSource>({
    pull(slices) {
      if (read >= text.length) return slices.close();
      const binary = atob(
        text
          .slice(read, read + SLICE)
          .replaceAll('-', '+')
          .replaceAll('_', '/'),
      );
      slices.enqueue(Uint8Array.from(binary, (letter) => letter.charCodeAt(0)));
      read += SLICE;
    },
  });
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, passed) {
      inflated += bytes.length;
      if (inflated > LONGEST_SHADER) passed.error();
      else passed.enqueue(bytes);
    },
  });
  return new Response(slices.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limited)).text().catch(() => {
    const why =
      inflated > LONGEST_SHADER ? 'is over the limit of 1 MB' : 'is damaged. The link may have been cut short';
    throw new Error(`The link's shader ${why}.`);
  });
}
