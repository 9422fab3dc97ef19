// Costs that can be counted, not timed. Times are in `npm run bench`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { downloadOf, openSite } from '../bench/site.js';
import { countWork } from '../support/counts.js';
import { spyOnGpu } from '../support/gpu-spy.js';
import { BACKENDS, EFFECTS, useSite } from '../support/pages.js';

const site = useSite();

/** Brotli bytes for a first `full` frame: what has been reached, and about 1% for other versions of Rust. */
const BUDGETS = {
  webgpu: { usual: 137_800, crack: 142_200 },
  webgl2: { usual: 666_500 },
};

test('the download has not grown', async (t) => {
  const compressed = await openSite();
  t.after(compressed.close);
  for (const [backend, effects] of [
    ['webgpu', EFFECTS],
    ['webgl2', EFFECTS.slice(0, 1)],
  ]) {
    for (const effect of effects) {
      const bytes = await downloadOf(site.browser, compressed, { effect, preset: 'full', backend });
      assert.ok(
        bytes > 50_000 && bytes <= (BUDGETS[backend][effect] ?? BUDGETS[backend].usual),
        `${effect} on ${backend} fetches ${bytes} bytes`,
      );
    }
  }
});

/** Pipelines for a first frame, and then passes and draws a frame, at `classic` and at `full`. */
const COUNTS = {
  crack: [
    [9, 11, 17],
    [22, 11, 22],
  ],
  sweep: [
    [11, 12, 14],
    [16, 11, 17],
  ],
  liquid: [
    [7, 12, 14],
    [17, 15, 18],
  ],
  water: [
    [8, 11, 13],
    [23, 12, 20],
  ],
  xray: [
    [12, 12, 17],
    [21, 13, 21],
  ],
};

test('a frame asks no more of the GPU than it did, and makes no bind group, on webgpu', async (t) => {
  for (const [effect, most] of Object.entries(COUNTS)) {
    for (const [index, preset] of ['classic', 'full'].entries()) {
      const page = await site.embed(t, 'webgpu', `effect="${effect}" preset="${preset}"`, {
        size: [64, 400],
        init: countWork,
      });
      const { pipelines, passes, draws, bindGroups } = await page.evaluate(() => countFrame());
      const counted = [pipelines, passes, draws];
      assert.ok(
        !bindGroups && counted.every((count, at) => count > 0 && count <= most[index][at]),
        `${effect} ${preset}: ${counted}`,
      );
    }
  }
});

function spyOnModules() {
  const create = GPUDevice.prototype.createShaderModule;
  window.modules = [];
  GPUDevice.prototype.createShaderModule = function (module) {
    window.modules.push(module.code);
    return create.call(this, module);
  };
}

test('a first frame compiles only the WGSL that it runs', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="crack" preset="classic"', { size: [32, 18], init: spyOnModules });
  const modules = await page.evaluate(() => window.modules);
  assert.equal(modules.filter((code) => code.includes('fn glow(')).length, 1);
  assert.ok(modules.every((code) => code.length < 5000 && !code.includes('fn rock_wall(')));
});

/** In the page: the sliders that build a pipeline, or that wait for more than the next frame. */
async function slowSliders() {
  const slow = [];
  for (const { name, min, max, enabled } of fx.params.filter(({ type }) => type === 'number')) {
    const [value, pipelines] = [fx.get(name), spy.pipelines];
    for (const end of enabled ? [value > min ? min : max] : []) {
      const draws = spy.draws;
      fx.set(name, end);
      await new Promise(requestAnimationFrame);
      if (spy.draws === draws || spy.pipelines > pipelines) slow.push(name);
      fx.set(name, value);
      await fx.renderAt(0).then(() => sleep(0));
    }
  }
  return slow;
}

for (const [index, effect] of EFFECTS.entries()) {
  const backend = BACKENDS[index % 2];
  test(`a ${effect} slider shows in the next frame and builds no pipeline on ${backend}`, async (t) => {
    const page = await site.embed(
      t,
      backend,
      `effect="${effect}" preset="${index % 3 ? 'full' : 'classic'}" controls`,
      { size: [32, 250], init: spyOnGpu },
    );
    await page.evaluate(() => fx.renderAt(0).then(() => sleep(50)));
    assert.deepEqual(await page.evaluate(slowSliders), []);
  });
}

for (const backend of BACKENDS) {
  test(`wasm memory and GPU objects are flat over 10,000 frames on ${backend}`, async (t) => {
    // Stopping after the first step still lists and uploads each frame, and spares the software rasteriser.
    const page = await site.embed(t, backend, 'effect="liquid" preset="classic" step="1"', {
      size: [4, 4],
      init: spyOnGpu,
    });
    const run = async (count) => {
      for (let frame = 0; frame < count; frame += 50)
        await Promise.all(Array.from({ length: 50 }, (_, index) => fx.renderAt((frame + index) / 60)));
      return [spy.memories[0].buffer.byteLength, spy.objects];
    };
    const [warmBytes, warmObjects] = await page.evaluate(run, 1000);
    const [bytes, objects] = await page.evaluate(run, 10_000);
    // A fragmented heap may take one more page, which a leak of even 16 bytes a frame would pass.
    assert.ok(bytes - warmBytes <= 65_536, `${warmBytes} bytes grew to ${bytes}`);
    assert.equal(objects, warmObjects);
  });
}
