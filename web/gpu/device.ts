import type { Wasm } from '#build/files';
import { delay, make } from '../dom.ts';
import { messageOf } from '../errors.ts';
import type { Backend } from '../types.ts';
import { Backlog } from './backlog.ts';
import type { Core } from './core.ts';

export type Engine = Awaited<ReturnType<Wasm['Engine']['create']>>;
/** What the browser gives for a backend. */
export type Offer = GPUAdapter | WebGL2RenderingContext;

const SCOPES = ['validation', 'out-of-memory', 'internal'] as const;

export const isLost = (offer: Offer) => 'canvas' in offer && offer.isContextLost();

export async function offerOf(backend: Backend): Promise<Offer | null | undefined> {
  if (backend === 'webgpu') return navigator.gpu?.requestAdapter().catch(() => null);
  // The first call for a canvas sets its attributes, so wgpu gets this context too.
  const gl = make('canvas').getContext('webgl2', { antialias: false, depth: false });
  return gl && !isLost(gl) ? gl : null;
}

/**
 * wgpu asks for every limit that it knows, and a browser refuses a device over any that it does not. wgpu takes no
 * adapter from outside, so ours, which leaves those out, answers the one request that `start` makes before it returns.
 */
function withAdapter<Result>(adapter: GPUAdapter, start: () => Result): Result {
  const request = adapter.requestDevice;
  adapter.requestDevice = ({ requiredLimits = {}, ...rest } = {}) => {
    const known = Object.entries(requiredLimits).filter(([name, least]) => least && name in adapter.limits);
    return request.call(adapter, { ...rest, requiredLimits: Object.fromEntries(known) });
  };
  const { gpu } = navigator;
  const own = Object.getOwnPropertyDescriptor(gpu, 'requestAdapter');
  Object.defineProperty(gpu, 'requestAdapter', { value: async () => adapter, configurable: true });
  try {
    return start();
  } finally {
    if (own) Object.defineProperty(gpu, 'requestAdapter', own);
    else Reflect.deleteProperty(gpu, 'requestAdapter');
  }
}

/** One GPU device, from its start to its end. It hears every error, and is never used again after one. */
export class Device {
  /** The browser took it away; otherwise it was given up. */
  wasLost = false;
  readonly largestSide: number;
  readonly largestBuffer: number;
  readonly backlog = new Backlog(() => this.finished());
  /** The browser's own, on WebGPU. */
  readonly webgpu: GPUDevice | undefined;
  #hasEnded = false;
  #glCheckedAt = 0;
  readonly #shaders = new Set<string>();

  private constructor(
    readonly core: Core,
    private readonly engine: Engine,
    /** On WebGL2, the canvas that every embed is drawn to. */
    readonly canvas: HTMLCanvasElement,
    private readonly gl: WebGL2RenderingContext | undefined,
    private readonly onEnd: (device: Device) => void,
  ) {
    this.largestSide = engine.largestSide;
    this.largestBuffer = engine.largestBuffer;
    this.webgpu = engine.device;
    const lose = () => this.end(true);
    canvas.addEventListener('webglcontextlost', lose);
    this.webgpu?.lost.then(lose);
    // Such an error names no embed. Each one's first frame on the next device is watched, which finds the one at fault.
    if (this.webgpu) this.webgpu.onuncapturederror = () => this.end();
  }

  static async open(core: Core, offer: Offer, onEnd: (device: Device) => void): Promise<Device> {
    const gl = 'canvas' in offer ? offer : undefined;
    const canvas = (gl?.canvas as HTMLCanvasElement | undefined) ?? make('canvas');
    const create = () => core.wasm.Engine.create(canvas, core.postShader);
    // A throw inside the wasm's own promise would leave it pending for ever.
    const engine = await Promise.race([gl ? create() : withAdapter(offer as GPUAdapter, create), delay(15_000)]);
    if (engine) return new Device(core, engine, canvas, gl, onEnd);
    core.isBroken = true;
    throw new Error('the GPU did not answer');
  }

  /** The event that tells of a lost context comes later than the loss. */
  get isWorking(): boolean {
    if (this.gl?.isContextLost()) this.end(true);
    return !this.#hasEnded;
  }

  end(wasLost = false): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.wasLost = wasLost;
    this.onEnd(this);
    if (!this.core.isBroken) this.engine.free();
    this.webgpu?.destroy();
    if (!wasLost) this.gl?.getExtension('WEBGL_lose_context')?.loseContext();
  }

  /** Runs `act` on the engine, which then has every shader that has come. Returns the error that it gave or threw. */
  use(act: (engine: Engine) => string | undefined): string | undefined {
    if (!this.isWorking || this.core.isBroken) return undefined;
    try {
      for (const [name, shaders] of this.core.shaders) {
        if (!this.#shaders.has(name)) this.engine.addShader(name, shaders);
        this.#shaders.add(name);
      }
      return act(this.engine);
    } catch (error) {
      // Safari throws where others give an invalid object, and Rust cannot unwind.
      this.core.isBroken = true;
      return messageOf(error);
    }
  }

  /** The same, with the errors that WebGPU reports only later, which then do not end the device. */
  watch(act: (engine: Engine) => string | undefined): string | Promise<string | undefined> {
    const { webgpu } = this;
    for (const scope of SCOPES) webgpu?.pushErrorScope(scope);
    const given = this.use(act);
    const heard = Promise.all(SCOPES.map(() => webgpu?.popErrorScope().catch(() => {})));
    return given ?? heard.then((errors) => errors.find(Boolean)?.message);
  }

  /** An error that WebGL itself has noted. Asking waits for the GPU's process, so a steady picture asks only at times. */
  glError(isUrgent: boolean): string | undefined {
    if (!this.gl || (!isUrgent && performance.now() < this.#glCheckedAt + 1000)) return undefined;
    this.#glCheckedAt = performance.now();
    const code = this.gl.getError();
    if (!code || !this.isWorking) return undefined;
    return code === this.gl.OUT_OF_MEMORY ? 'it is out of memory' : `WebGL error 0x${code.toString(16)}`;
  }

  /** Settles when the GPU has finished everything drawn so far, or has been lost. */
  async finished(): Promise<void> {
    const { gl, webgpu } = this;
    if (!gl) {
      // Firefox looks for finished work only at a submit, or ten times a second.
      const prod = setInterval(() => webgpu?.queue.submit([]), 8);
      await webgpu?.queue.onSubmittedWorkDone().catch(() => {});
      return clearInterval(prod);
    }
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await delay(1);
    gl.deleteSync(fence);
    if (this.use((engine) => void engine.tidy())) this.end();
  }
}
