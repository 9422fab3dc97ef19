// Edited shaders: one is kept only if it links, compiles and still builds every pipeline.

import type { Embed } from '../../element/embed.ts';
import type { Wish } from '../../element/wanted.ts';
import type { Device } from '../../gpu/device.ts';
import type { Gpu } from '../../gpu/page.ts';
import { distrust, download } from '../download.ts';
import type { Loaded } from '../loaded.ts';
import { compilerFaults, pipelineFaults, type Shader } from './compile.ts';
import { LONGEST_SHADER } from './limits.ts';
import { type Editable, type Fault, placeOf, Technique } from './technique.ts';

interface Context {
  embed: Embed;
  gpu: Gpu;
  sources: Editable;
  signal: AbortSignal;
}

const MOST_MESSAGES = 20;

/** A shader belongs to the device that first compiled it, so the text is kept for the next. */
class EditedShader implements Loaded {
  #made?: { shader: Shader; core: Gpu['core']; epoch: number };

  constructor(
    readonly url: string,
    readonly source: string,
    readonly isDraft: boolean,
    readonly technique: Technique,
  ) {}

  get sources(): Editable {
    return this.technique.sources;
  }

  shaderFor({ core, epoch }: Gpu): Shader {
    if (core !== this.#made?.core || epoch !== this.#made?.epoch) this.free();
    const { linker } = this.technique;
    const link = (variant: number, isModel: boolean, ...entries: string[]) => {
      const paths = entries.map((entry) => linker.pathOf(entry));
      return linker.link(paths, linker.conditionsOf(variant, isModel)).dest.text;
    };
    if (core) this.#made ??= { shader: new core.wasm.Shader({ link }), core, epoch };
    return this.#made?.shader as Shader;
  }

  apply: Loaded['apply'] = (view, gpu) => {
    view.useShader(this.shaderFor(gpu));
    for (const { name, value, min, max } of this.technique.params) view.declare(name, value, min, max);
    return [];
  };

  free(): void {
    if (!this.#made?.core?.isBroken) this.#made?.shader.free();
    this.#made = undefined;
  }
}

async function gpuFaults(device: Device, file: EditedShader, { embed, gpu, signal }: Context): Promise<Fault[]> {
  const faults = await compilerFaults(device, file.technique);
  signal.throwIfAborted();
  const { view } = embed;
  if (faults.length || !view || !device.isWorking) return faults;
  return pipelineFaults(device, file.technique, file.shaderFor(gpu), view);
}

/** A lost device may not be the shader's fault, so any but the editor's draft gets a second chance. */
async function faultsOf(file: EditedShader, context: Context): Promise<Fault[]> {
  const { embed, signal } = context;
  const unlinked = file.technique.faults();
  if (unlinked.length) return unlinked;
  for (let chances = file.isDraft ? 1 : 2; chances > 0; ) {
    const { device } = await embed.until(() => embed.equipment, signal);
    if (!device.isWorking) continue;
    const faults = await gpuFaults(device, file, context);
    if (device.isWorking) return faults;
    if (device.wasLost || device.core.isBroken) chances--;
  }
  if (file.isDraft) embed.panels.onDraftHalted();
  return [[0, 'The GPU was reset while this shader was being compiled.']];
}

/** Takes the `shader` attribute's URL, or a call's text. What it throws for a faulty shader has `messages`. */
export async function loadShader({ value, isAttribute }: Wish, context: Context): Promise<Loaded> {
  const url = isAttribute ? `${value}`.trim() : 'edited shader';
  const given = isAttribute
    ? { source: await download(url, (response) => response.text(), context), isDraft: false }
    : (value as { source: string; isDraft: boolean });
  const source = given.source.replace(/^\uFEFF/, '');
  const refusal = (faults: Fault[]) => {
    distrust(url);
    const messages = faults
      .slice(0, MOST_MESSAGES)
      .map(([offset, message]) => ({ ...placeOf(source, offset), message }));
    const { line, column, message } = messages[0] ?? {};
    return Object.assign(new Error(`${url}, line ${line}, column ${column}: ${message}`), { messages });
  };
  if (source.length > LONGEST_SHADER) throw refusal([[0, 'The shader is over the limit of 1 MB.']]);
  let file: EditedShader | undefined;
  try {
    file = new EditedShader(url, source, given.isDraft, new Technique(context.sources, source));
    const faults = await faultsOf(file, context);
    if (faults.length) throw refusal(faults);
    return file;
  } catch (error) {
    file?.free();
    // The linker's parser recurses.
    const isTooDeep = ['RangeError', 'InternalError'].includes((error as Error).name);
    throw isTooDeep ? refusal([[0, 'The shader is nested too deeply.']]) : error;
  }
}
