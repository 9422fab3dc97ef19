// Edited shaders: compiling one against its effect's library, and keeping it only if every pipeline still builds.

import type { Webgl2Engine } from '#build/files';
import { about } from './about.ts';
import type { Device, Engine, View } from './device.ts';
import { messageOf } from './dom.ts';
import { download } from './download.ts';
import type { Embed } from './embed.ts';
import type { ShaderMessage } from './types.ts';

type Shader = Parameters<Engine['link']>[0];

const LONGEST = 1_000_000;
export const HALTED = 'The GPU was reset while an edited shader was running, so the original is back.';

/** The line and column that follow `text`. */
function placeAfter(text: string): Omit<ShaderMessage, 'message'> {
  const lines = text.split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** Places a message by its offset. One in the library has no place in the reader's text. */
function placed(source: string, offset: number, message: string): ShaderMessage {
  if (offset > source.length)
    return { line: 1, column: 1, message: `The shared code that follows no longer fits: ${message}` };
  return { ...placeAfter(source.slice(0, offset)), message };
}

/** The compiler's errors, each with its offset in `wgsl`. */
async function compile(engine: Engine, shader: Shader, wgsl: string, extras: boolean): Promise<[number, string][]> {
  const gpu = engine.device as GPUDevice | undefined;
  if (gpu) {
    const { messages } = await gpu
      .createShaderModule({ code: `${wgsl}\nconst EXTRAS = ${extras};` })
      .getCompilationInfo();
    return messages.filter(({ type }) => type === 'error').map(({ offset, message }) => [offset, message]);
  }
  const bytes = new TextEncoder().encode(wgsl);
  const errors = await (engine as unknown as Webgl2Engine).compile(shader, extras);
  return errors.map(([offset, message]) => [
    new TextDecoder().decode(bytes.subarray(0, Math.max(offset, 0))).length,
    message,
  ]);
}

async function check(
  engine: Engine,
  embed: Embed,
  shader: Shader,
  source: string,
  wgsl: string,
): Promise<ShaderMessage[]> {
  const gpu = engine.device as GPUDevice | undefined;
  /** On WebGPU a failure goes to an error scope; on WebGL2 it is thrown. */
  const watched = async <T>(act: () => T): Promise<[T?, string?]> => {
    gpu?.pushErrorScope('validation');
    try {
      const result = act();
      return [result, (await gpu?.popErrorScope())?.message];
    } catch (error) {
      await gpu?.popErrorScope();
      return [undefined, messageOf(error)];
    }
  };
  for (const extras of [true, false]) {
    const [compiled] = await watched(() => compile(engine, shader, wgsl, extras));
    const errors = (await compiled) ?? [];
    if (errors.length) return errors.map((error) => placed(source, ...error));
  }
  const [, misfit] = await watched(() => embed.view && engine.link(shader, embed.view));
  if (!misfit) return [];
  // Such a message has no position, but it names the entry point.
  const named = [...source.matchAll(/\bfn\s+([vf]s_\w+)/g)].findLast(
    ([, name]) => misfit.includes(`"${name}"`) || misfit.includes(`'${name}'`),
  );
  return [
    {
      ...placeAfter(source.slice(0, named?.index ?? 0)),
      message: `Its bindings or entry points no longer fit: ${misfit}`,
    },
  ];
}

/** Uses `wgsl` if it has no errors. `afterLoss` runs if the device is lost while it is in use, which ends that use. */
export async function setShader(
  embed: Embed,
  wgsl: string | null,
  signal: AbortSignal,
  { url = 'edited shader', afterLoss = () => embed.report('shader', HALTED) } = {},
): Promise<ShaderMessage[]> {
  const device = embed.device as Device;
  if (wgsl === null) {
    embed.unload('shader');
    embed.changed();
    return [];
  }
  const source = String(wgsl).replace(/^\uFEFF/, '');
  if (source.length > LONGEST) return [{ line: 1, column: 1, message: 'The shader is over the limit of 1 MB.' }];
  const { effect } = embed.require();
  const [{ library }] = await Promise.all([about(effect), device.working]);
  const engine = device.usable();
  const whole = `${source}\n${library}`;
  const shader = new device.wasm.Shader(whole);
  const messages =
    engine &&
    (await check(engine, embed, shader, source, whole).catch((error) => [placed(source, 0, messageOf(error))]));
  if (!messages || messages.length || signal.aborted || engine !== device.usable()) {
    shader.free();
    return messages && engine === device.usable() ? messages : [placed(source, 0, HALTED)];
  }

  const file = {
    url,
    lose() {
      embed.unload('shader');
      afterLoss();
      embed.changed();
    },
    apply: (view: View) => view.useShader(shader),
    remove(view?: View) {
      device.onLost.delete(listener);
      view?.useBuiltInShader();
      shader.free();
    },
  };
  const listener = losesWeakly(file);
  device.onLost.add(listener);
  embed.keep('shader', file);
  return [];
}

/** The device must not keep alive an embed that is thrown away with its shader. */
function losesWeakly(file: { lose(): void }): () => void {
  const reference = new WeakRef(file);
  return () => reference.deref()?.lose();
}

/** The `shader` attribute. A lost device may not be the shader's fault, so an author's gets a second chance. */
export async function loadShader(embed: Embed, url: string, signal: AbortSignal, chances = 2): Promise<void> {
  const wgsl = await (await download(url.trim(), signal)).text();
  const again = () =>
    embed.attempt('shader', () => embed.load('shader', (signal) => loadShader(embed, url, signal, chances - 1)));
  const [first] = await setShader(embed, wgsl, signal, { url, ...(chances > 1 && { afterLoss: again }) });
  if (first && !signal.aborted) throw new Error(`${url}, line ${first.line}, column ${first.column}: ${first.message}`);
}
