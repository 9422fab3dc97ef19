import { effects, files, loadWebgl2, loadWebgpu, postShader, type Wasm } from '#build/files';
import { messageOf } from './dom.ts';
import { download, once, ownText } from './download.ts';
import type { Backend } from './types.ts';

export type Engine = Awaited<ReturnType<Wasm['Engine']['create']>>;
export type View = InstanceType<Wasm['View']>;

/** Effects whose parts of the wasm are to download beside its core. */
const expected = new Set<string>();
const ownBytes = once(async (url: URL) => (await download(url)).arrayBuffer());

/** Starts on the files of an effect that is about to be asked for, as far as they suit either backend. */
export function expect(effect: string): void {
  const own = effects.get(effect);
  if (!own) return;
  expected.add(effect);
  ownText(own.shader);
  ownText(postShader);
}

/** The page's one wasm instance and GPU device. It replaces a lost device by itself. */
export class Device {
  /** Absent while a lost device is being replaced. */
  engine?: Engine;
  /** On WebGL2, the canvas that every embed is drawn to. */
  canvas!: HTMLCanvasElement;
  /** Settles when there is an engine. */
  working = Promise.resolve();
  /** Called as soon as the device is lost. */
  readonly onLost = new Set<() => void>();
  onRestored = () => {};
  #gl: WebGL2RenderingContext | null = null;
  readonly #shaders = new Map<string, string>();

  private constructor(
    readonly backend: Backend,
    readonly wasm: Wasm,
    private readonly core: object,
    private readonly postShader: string,
  ) {}

  /** Downloads only a build that the browser can use. */
  static async open(wanted: Backend | 'auto'): Promise<Device> {
    const reasons: string[] = [];
    for (const backend of ['webgpu', 'webgl2'] as const) {
      if (wanted !== 'auto' && wanted !== backend) continue;
      const canvas = document.createElement('canvas');
      const name = backend === 'webgpu' ? 'WebGPU' : 'WebGL2';
      if (!(await offers(backend, canvas))) {
        reasons.push(`${name} is not available`);
        continue;
      }
      const downloads = [
        download(files[backend]),
        backend === 'webgpu' ? loadWebgpu() : loadWebgl2(),
        ownText(postShader),
      ] as const;
      for (const [effect, own] of effects) if (expected.has(effect)) ownBytes(own[backend]);
      const [binary, wasm, post] = await Promise.all(downloads);
      const device = new Device(backend, wasm, await wasm.default({ module_or_path: binary }), post);
      try {
        await device.#connect(canvas);
        return device;
      } catch (error) {
        reasons.push(`${name} failed (${messageOf(error)})`);
      }
    }
    throw new Error(`This browser cannot draw the effect: ${reasons.join(', and ')}.`);
  }

  async #connect(canvas: HTMLCanvasElement): Promise<void> {
    this.#gl = this.backend === 'webgl2' ? webgl2(canvas) : null;
    const engine = await this.wasm.Engine.create(canvas, this.postShader);
    for (const [effect, wgsl] of this.#shaders) engine.addShader(effect, wgsl);
    this.engine = engine;
    this.canvas = canvas;
    const lost = () => this.#replace(engine);
    canvas.addEventListener('webglcontextlost', lost);
    (engine.device as GPUDevice | undefined)?.lost.then(lost);
  }

  #replace(lost: Engine): void {
    if (this.engine !== lost) return;
    this.engine = undefined;
    this.working = (async () => {
      // A restarting GPU process refuses for a while.
      for (let wait = 50; !this.engine; wait = Math.min(wait * 2, 5000)) {
        await delay(wait);
        await this.#connect(document.createElement('canvas')).catch(() => {});
      }
      this.onRestored();
    })();
    for (const listener of [...this.onLost]) listener();
    lost.free();
  }

  /** The engine, unless its context is lost. The event that says so comes later than the loss. */
  usable(): Engine | undefined {
    if (this.engine && this.#gl?.isContextLost()) this.#replace(this.engine);
    return this.engine;
  }

  canDraw(effect: string): boolean {
    return this.#shaders.has(effect);
  }

  /** Fetches an effect's WGSL, and its part of the wasm, which installs itself in the core's memory and table. */
  readonly loadEffect = once(async (effect: string) => {
    const own = effects.get(effect);
    if (!own) return;
    const part = own[this.backend];
    const [wgsl, bytes] = await Promise.all([ownText(own.shader), ownBytes(part)]);
    await WebAssembly.instantiate(bytes, { core: this.core as WebAssembly.ModuleImports }).catch(() => {
      throw new Error(`${part} is damaged, or from another version of Vitrine. Reload the page.`);
    });
    this.wasm.noteArrival(effect);
    this.#shaders.set(effect, wgsl);
    this.engine?.addShader(effect, wgsl);
  });

  /** Settles when the GPU has finished everything drawn so far, or has been lost. */
  async finished(): Promise<void> {
    const gl = this.#gl;
    if (!gl) return (this.engine?.device as GPUDevice | undefined)?.queue.onSubmittedWorkDone().catch(() => {});
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await delay(1);
    gl.deleteSync(fence);
    this.usable()?.tidy();
  }
}

const delay = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// The first call for a canvas sets its attributes, so wgpu gets this context too.
const webgl2 = (canvas: HTMLCanvasElement) => canvas.getContext('webgl2', { antialias: false, depth: false });

async function offers(backend: Backend, canvas: HTMLCanvasElement): Promise<unknown> {
  return backend === 'webgl2' ? webgl2(canvas) : navigator.gpu?.requestAdapter().catch(() => null);
}
