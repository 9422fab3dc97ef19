// The page's one wasm instance and GPU device, and their replacement when either fails.

import { delay } from '../dom.ts';
import { mayPass, messageOf, outage } from '../errors.ts';
import type { Backend } from '../types.ts';
import { Core } from './core.ts';
import { Device, isLost, offerOf } from './device.ts';

export const BACKEND_NAMES = { webgpu: 'WebGPU', webgl2: 'WebGL2' };

export interface Gpu {
  /** It stays while there is no device, so that settings can still be read and written. */
  core?: Core;
  device?: Device;
  /** Counts the devices that have ended. */
  epoch: number;
  /** An embed has asked for a device. */
  hasStarted?: true;
  /** WebGPU kept failing, so the next device is to be WebGL2's. */
  avoidsWebgpu?: true;
}

export const gpu: Gpu = { epoch: 0 };

/** Called when the core or the device has changed, with the device that ended if one did. */
export const gpuListeners = new Set<(ended?: Device) => void>();

/** A restarting GPU process refuses for a while. */
const RESTART_WAITS = [50, 100, 200, 400, 800, 1600];

let queue: Promise<unknown> = Promise.resolve();
/** What has just failed is not tried again for each embed that waited behind it. */
const recentFailures = new Map<Backend, unknown>();
let waiting = 0;
let isRestarting = false;
let wasOffered = false;

/** Settles when the page has a device. The first embed's backend decides; one that the browser lacks fails alone. */
export function connect(wanted: Backend | 'auto'): Promise<void> {
  gpu.hasStarted = true;
  waiting++;
  const connected = queue.then(() => join(wanted));
  queue = connected.catch(() => {}).then(() => --waiting || recentFailures.clear());
  return connected;
}

async function join(wanted: Backend | 'auto'): Promise<void> {
  const own: Backend[] = wanted === 'auto' ? ['webgpu', 'webgl2'] : [wanted];
  const reasons: string[] = [];
  for (const backend of new Set([gpu.avoidsWebgpu && ('webgl2' as const), gpu.core?.backend, ...own])) {
    if (gpu.device || !backend) continue;
    if (!recentFailures.has(backend)) await open(backend).catch((error) => recentFailures.set(backend, error));
    const error = recentFailures.get(backend);
    // A failed download is no reason to fetch the other build.
    if (mayPass(error) && !gpu.core) throw error;
    if (error) reasons.push(messageOf(error));
  }
  if (gpu.device) {
    // Whether this embed fails must not depend on whether it came first.
    if (wanted !== 'webgpu' || gpu.device.webgpu || (await offerOf(wanted))) return;
    reasons.splice(0, 2, unavailable(wanted));
  }
  const message = `This browser cannot draw the effect: ${reasons.join(', and ')}.`;
  // A GPU that has been there may come back.
  throw wasOffered ? outage(message) : new Error(message);
}

function unavailable(backend: Backend): string {
  return `${BACKEND_NAMES[backend]} ${backend === gpu.core?.backend ? 'was lost and is no longer' : 'is not'} available`;
}

async function open(backend: Backend): Promise<void> {
  const waits = isRestarting && backend === gpu.core?.backend ? [...RESTART_WAITS] : [];
  isRestarting = false;
  for (;;) {
    if (waits.length) await delay(waits.shift() ?? 0);
    try {
      return await openOnce(backend);
    } catch (error) {
      if (!waits.length) throw error;
    }
  }
}

/** Downloads only a build that the browser can use. */
async function openOnce(backend: Backend): Promise<void> {
  const ask = async () => (await offerOf(backend)) ?? Promise.reject(new Error(unavailable(backend)));
  let offer = await ask();
  wasOffered = true;
  const core = gpu.core?.backend === backend ? gpu.core : await Core.load(backend);
  // A context can be lost during the download, and wgpu panics on one that is.
  if (isLost(offer)) offer = await delay(100).then(ask);
  try {
    gpu.device = await Device.open(core, offer, onEnd);
    gpu.core = core;
  } catch (error) {
    throw new Error(`${BACKEND_NAMES[backend]} failed (${messageOf(error)})`);
  } finally {
    tell();
  }
}

function onEnd(device: Device): void {
  gpu.device = undefined;
  gpu.epoch++;
  isRestarting = true;
  tell(device);
}

function tell(ended?: Device): void {
  if (gpu.core?.isBroken) gpu.core = gpu.core.renewed();
  for (const listener of [...gpuListeners]) listener(ended);
}
