// What a frame asks of WebGPU. These are the same on any hardware.

/** In the page: defines `countFrame()`, which draws a second frame and gives the counts. */
export function countWork() {
  const counts = { pipelines: 0, passes: 0, draws: 0, bindGroups: 0 };
  const sizes = new Map();
  const after = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      note(result, this);
      return result;
    };
  };
  after(GPUDevice.prototype, 'createRenderPipeline', () => counts.pipelines++);
  after(GPUDevice.prototype, 'createBindGroup', () => counts.bindGroups++);
  after(GPUCommandEncoder.prototype, 'beginRenderPass', () => counts.passes++);
  for (const name of ['draw', 'drawIndexed']) after(GPURenderPassEncoder.prototype, name, () => counts.draws++);
  after(GPUDevice.prototype, 'createBuffer', (buffer) => sizes.set(buffer, buffer.size));
  after(GPUDevice.prototype, 'createTexture', (texture) => {
    const { width, height, sampleCount, mipLevelCount, format } = texture;
    sizes.set(
      texture,
      width * height * sampleCount * (format === 'depth16unorm' ? 2 : 4) * (mipLevelCount > 1 ? 4 / 3 : 1),
    );
  });
  for (const kind of [GPUBuffer, GPUTexture]) after(kind.prototype, 'destroy', (_, gone) => sizes.delete(gone));

  window.countFrame = async () => {
    const embed = document.querySelector('vitrine-fx');
    await embed.ready;
    await embed.renderAt(1);
    const { pipelines } = counts;
    Object.assign(counts, { passes: 0, draws: 0, bindGroups: 0 });
    await embed.renderAt(1.1);
    return { ...counts, pipelines, megabytes: [...sizes.values()].reduce((a, b) => a + b) / 1e6 };
  };
}
