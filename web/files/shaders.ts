// Edited shaders: compiling one against its effect's library, and keeping it only if every pipeline still builds.

import type { Webgl2Engine } from '#build/files';
import type { Embed } from '../element/embed.ts';
import type { Wish } from '../element/wanted.ts';
import type { Device, Engine } from '../gpu/device.ts';
import type { Gpu } from '../gpu/page.ts';
import type { ShaderMessage } from '../types.ts';
import { distrust, download } from './download.ts';
import type { Loaded } from './loaded.ts';

type Shader = Parameters<Engine['link']>[0];

interface Context {
  embed: Embed;
  gpu: Gpu;
  /** The WGSL that follows the reader's. */
  library: string;
  signal: AbortSignal;
}

const LONGEST = 1_000_000;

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
async function compile(device: Device, shader: Shader, wgsl: string, extras: boolean): Promise<[number, string][]> {
  let errors: Promise<[number, string][]> | undefined;
  const start = (engine: Engine) => {
    const module = device.webgpu?.createShaderModule({ code: `${wgsl}\nconst EXTRAS = ${extras};` });
    const bytes = new TextEncoder().encode(wgsl);
    const inLetters = (offset: number) => new TextDecoder().decode(bytes.subarray(0, Math.max(offset, 0))).length;
    errors = module
      ? module
          .getCompilationInfo()
          .then(({ messages }) => messages.filter(({ type }) => type === 'error').map((is) => [is.offset, is.message]))
      : (engine as unknown as Webgl2Engine)
          .compile(shader, extras)
          .then((found) => found.map(([offset, message]) => [inLetters(offset), message]));
    return undefined;
  };
  await watch(device, start);
  return (await errors?.catch(() => [])) ?? [];
}

/** Errors are expected here, so only one that broke the wasm ends the device. */
function watch(device: Device, act: (engine: Engine) => string | undefined) {
  const error = device.watch('', act);
  if (device.core.isBroken) device.end();
  return error;
}

async function check(device: Device, shader: Shader, source: string, context: Context): Promise<ShaderMessage[]> {
  for (const extras of [true, false]) {
    const errors = await compile(device, shader, `${source}\n${context.library}`, extras);
    if (errors.length) return errors.map((error) => placed(source, ...error));
  }
  context.signal.throwIfAborted();
  const { view } = context.embed;
  const misfit = view && (await watch(device, (engine) => engine.link(shader, view)));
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

/** A shader belongs to the device that first compiled it, so the text is kept for the next. */
class EditedShader implements Loaded {
  #made?: { shader: Shader; core: Gpu['core']; epoch: number };

  constructor(
    readonly url: string,
    readonly isDraft: boolean,
    private readonly wgsl: string,
  ) {}

  shaderFor({ core, epoch }: Gpu): Shader {
    if (core !== this.#made?.core || epoch !== this.#made?.epoch) this.free();
    if (core) this.#made ??= { shader: new core.wasm.Shader(this.wgsl), core, epoch };
    return this.#made?.shader as Shader;
  }

  apply: Loaded['apply'] = (view, gpu) => {
    view.useShader(this.shaderFor(gpu));
    return [];
  };

  free(): void {
    if (!this.#made?.core?.isBroken) this.#made?.shader.free();
    this.#made = undefined;
  }
}

/** A lost device may not be the shader's fault, so any but the editor's draft gets a second chance. */
async function errorsOf(file: EditedShader, source: string, context: Context): Promise<ShaderMessage[]> {
  const { embed, gpu, signal } = context;
  if (source.length > LONGEST) return [placed('', 0, 'The shader is over the limit of 1 MB.')];
  for (let chances = file.isDraft ? 1 : 2; chances > 0; ) {
    const { device } = await embed.until(() => embed.equipment, signal);
    if (!device.isWorking) continue;
    const messages = await check(device, file.shaderFor(gpu), source, context);
    if (device.isWorking) return messages;
    if (device.wasLost || device.core.isBroken) chances--;
  }
  if (file.isDraft) embed.panels.onDraftHalted();
  return [placed('', 0, 'The GPU was reset while this shader was being compiled.')];
}

/** Takes the `shader` attribute's URL, or a call's text. What it throws for a faulty shader has `messages`. */
export async function loadShader({ value, isAttribute }: Wish, context: Context): Promise<Loaded> {
  const url = isAttribute ? `${value}`.trim() : 'edited shader';
  const given = isAttribute
    ? { source: await download(url, (response) => response.text(), context), isDraft: false }
    : (value as { source: string; isDraft: boolean });
  const source = given.source.replace(/^\uFEFF/, '');
  const file = new EditedShader(url, given.isDraft, `${source}\n${context.library}`);
  try {
    const messages = await errorsOf(file, source, context);
    const [first] = messages;
    if (!first) return file;
    distrust(url);
    throw Object.assign(new Error(`${url}, line ${first.line}, column ${first.column}: ${first.message}`), {
      messages,
    });
  } catch (error) {
    file.free();
    throw error;
  }
}
