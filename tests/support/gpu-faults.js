/**
 * In the page: makes the GPU fail as real ones do. Each count in `window.faults` says how many more times.
 * `lose()` takes away the device or the context in use.
 */
export function injectGpuFaults() {
  const faults = { refusedPipelines: 0, throwingPasses: 0, missingAdapters: 0, glErrors: 0, only: /./ };
  Object.assign(window, { faults, devices: [], contexts: [] });
  const around = (owner, name, wrapper) => {
    const original = owner[name];
    owner[name] = function (...args) {
      return wrapper.call(this, (...given) => original.apply(this, given.length ? given : args), ...args);
    };
  };
  const takes = (name) => faults[name] > 0 && faults[name]-- > 0;

  around(GPUDevice.prototype, 'createRenderPipeline', (create, descriptor) =>
    faults.only.test(descriptor.label) && takes('refusedPipelines')
      ? create({ ...descriptor, vertex: { ...descriptor.vertex, entryPoint: 'refused' } })
      : create(),
  );
  for (const [owner, name] of [
    [GPUCommandEncoder.prototype, 'beginRenderPass'],
    [WebGL2RenderingContext.prototype, 'drawArraysInstanced'],
  ]) {
    around(owner, name, function (call) {
      if (takes('throwingPasses')) throw new DOMException('Unable to begin render pass.', 'InvalidStateError');
      if (this instanceof WebGL2RenderingContext && takes('glErrors')) return this.enable(0);
      return call();
    });
  }
  around(GPU.prototype, 'requestAdapter', async (request) => (takes('missingAdapters') ? null : request()));
  around(GPUAdapter.prototype, 'requestDevice', async (request) => {
    devices.push(await request());
    return devices.at(-1);
  });
  around(HTMLCanvasElement.prototype, 'getContext', (get, kind) => {
    if (kind === 'webgl2' && takes('missingAdapters')) return null;
    const context = get();
    if (kind === 'webgl2' && !contexts.includes(context)) contexts.push(context);
    return context;
  });
  window.lose = () => {
    devices.at(-1)?.destroy();
    contexts.at(-1)?.getExtension('WEBGL_lose_context')?.loseContext();
  };
}

/** What the browser itself logs of those faults. */
export const GPU_COMPLAINTS = /CONTEXT_LOST|INVALID_ENUM|Invalid|refused|no longer exists|device.*lost/i;
