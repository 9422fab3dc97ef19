// Asks the GPU what is wrong with an edited technique that links.

import type { Webgl2Wasm } from '#build/files';
import type { View } from '../../gpu/core.ts';
import type { Device, Engine } from '../../gpu/device.ts';
import type { Fault, Technique } from './technique.ts';

export type Shader = Parameters<Engine['link']>[0];

/** Errors are expected here, so only one that broke the wasm ends the device. */
function watch(device: Device, act: (engine: Engine) => string | undefined) {
  const error = device.watch(act);
  if (device.core.isBroken) device.end();
  return error;
}

/** The compiler's errors, each with its offset in `code`. */
async function compile(device: Device, code: string): Promise<Fault[]> {
  let errors: Fault[] | Promise<Fault[]> = [];
  await watch(device, () => {
    errors = device.webgpu ? askBrowser(device.webgpu, code) : askWasm(device.core.wasm as Webgl2Wasm, code);
    return undefined;
  });
  return errors;
}

function askBrowser(device: GPUDevice, code: string): Promise<Fault[]> {
  const info = device.createShaderModule({ code }).getCompilationInfo();
  return info.then(
    ({ messages }) => messages.filter(({ type }) => type === 'error').map(({ offset, message }) => [offset, message]),
    () => [],
  );
}

function askWasm({ firstError }: Webgl2Wasm, code: string): Fault[] {
  const found = firstError(code);
  if (!found) return [];
  const [bytes, message] = found;
  return [[new TextDecoder().decode(new TextEncoder().encode(code).subarray(0, bytes)).length, message]];
}

export async function compilerFaults(device: Device, technique: Technique): Promise<Fault[]> {
  for (const { paths, conditions } of technique.wholes) {
    const linked = technique.linker.link(paths, conditions);
    const errors = await compile(device, linked.dest.text);
    if (!errors.length) continue;
    return errors.map(([offset, message]) => {
      const { src, position } = linked.destToSrc(offset);
      return technique.blame(src, position, message);
    });
  }
  return [];
}

/** Builds every pipeline that the edit touches. Such an error has no position, so it is put at its entry point. */
export async function pipelineFaults(
  device: Device,
  technique: Technique,
  shader: Shader,
  view: View,
): Promise<Fault[]> {
  const { entries } = technique;
  const errors = await Promise.all(entries.map((entry) => watch(device, (engine) => engine.link(shader, view, entry))));
  const first = errors.findIndex(Boolean);
  const entry = entries[first];
  return entry ? [[technique.offsetOf(entry), `${entry} no longer fits its pass: ${errors[first]}`]] : [];
}
