/** In the page: counts frame callbacks, draws, devices, pipelines, listeners and live GPU objects in `window.spy`. */
export function spyOnGpu() {
  const spy = {
    callbacks: 0,
    draws: 0,
    pipelines: 0,
    objects: 0,
    listeners: 0,
    devices: [],
    contexts: new Set(),
    memories: [],
  };
  window.spy = spy;
  const after = (owner, names, note) => {
    for (const name of names) {
      const original = owner[name];
      owner[name] = function (...args) {
        const result = original.apply(this, args);
        note(result, args, this);
        return result;
      };
    }
  };
  const gl = WebGL2RenderingContext.prototype;
  after(window, ['requestAnimationFrame'], () => spy.callbacks++);
  after(GPUQueue.prototype, ['submit'], () => spy.draws++);
  after(gl, ['drawArrays', 'drawArraysInstanced'], () => spy.draws++);
  after(GPUDevice.prototype, ['createRenderPipeline'], () => spy.pipelines++);
  after(gl, ['linkProgram'], () => spy.pipelines++);
  after(GPUDevice.prototype, ['createTexture', 'createBuffer'], () => spy.objects++);
  after(gl, ['createTexture', 'createBuffer', 'createRenderbuffer'], () => spy.objects++);
  for (const kind of [GPUTexture, GPUBuffer]) after(kind.prototype, ['destroy'], () => spy.objects--);
  after(gl, ['deleteTexture', 'deleteBuffer', 'deleteRenderbuffer'], () => spy.objects--);
  after(GPUAdapter.prototype, ['requestDevice'], async (device) => spy.devices.push(await device));
  after(
    HTMLCanvasElement.prototype,
    ['getContext'],
    (context, [kind]) => kind === 'webgl2' && spy.contexts.add(context),
  );
  after(WebAssembly, ['instantiateStreaming'], async (result) =>
    spy.memories.push((await result).instance.exports.memory),
  );
  // Listeners on an embed's own nodes go with them; those on the page would not.
  after(EventTarget.prototype, ['addEventListener'], (_, __, target) => {
    spy.listeners += !(target instanceof Element || target instanceof AbortSignal);
  });
}
