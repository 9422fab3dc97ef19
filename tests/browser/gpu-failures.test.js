// A GPU that refuses, throws, vanishes or reports late.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { greenCrack } from '../support/effects.js';
import { GPU_COMPLAINTS, injectGpuFaults } from '../support/gpu-faults.js';
import { glb, torus } from '../support/models.js';
import { BACKENDS, BARE, messageMatches, onScreen, recovery, snapshot, useSite } from '../support/pages.js';
import { assertDrawn, difference, png, rgbAt } from '../support/pixels.js';

const site = useSite();
const SMALL = 'style="width:160px"';
const tag = (more, effect = 'liquid') =>
  `<vitrine-fx paused effect="${effect}" preset="classic" ${SMALL} ${more}></vitrine-fx>`;
const open = (t, body, faults = '{}') =>
  site.open(t, BARE + body, { init: `(${injectGpuFaults})();Object.assign(faults, ${faults})`, allow: GPU_COMPLAINTS });
const shown = (page, selector = 'vitrine-fx') => onScreen(page.locator(selector).first());

test('a pipeline refused once costs a new webgpu device, and ready waits for the real picture', async (t) => {
  const page = await open(t, tag('backend="webgpu"'), '{ refusedPipelines: 1 }');
  assert.deepEqual(await page.evaluate(() => fx.ready.then(() => [devices.length, errorEvents])), [2, []]);
  assertDrawn(await shown(page));
});

test('pipelines that webgpu always refuses send auto to webgl2, with its settings', async (t) => {
  const page = await open(t, tag('fill="0.3"'), '{ refusedPipelines: Infinity }');
  const outcome = await page.evaluate(() => {
    fx.set('color', 'teal');
    return fx.ready.then(() => [fx.backend, fx.get('fill'), fx.get('color'), errorEvents]);
  });
  assert.deepEqual(outcome, ['webgl2', 0.3, '#008080', []]);
  assertDrawn(await shown(page));
});

test('with webgpu named, they end in the poster and the cause, in that embed alone, until they pass', async (t) => {
  site.server.files.set(
    '/poster.png',
    png(16, 9, () => [0, 200, 0, 255]),
  );
  const body = tag('backend="webgpu" poster="/poster.png"').replace('160', '480') + tag('id="other"', 'crack');
  const page = await open(t, body, '{ refusedPipelines: Infinity, only: /fs_glass/ }');
  assert.match(await page.evaluate(() => failure(() => fx.ready)), /WebGPU cannot draw.*"refused"/);
  assert.match(await page.evaluate(() => failure(() => fx.snapshot())), /WebGPU cannot draw/);
  assert.deepEqual(rgbAt(await shown(page), 100, 20), [0, 200, 0]);
  assertDrawn(await snapshot(page, '#other'));
  assert.deepEqual(await page.evaluate(() => [errorEvents.length, message(other), other.backend]), [1, '', 'webgpu']);
  await page.evaluate(() => Object.assign(faults, { refusedPipelines: 0 }).only);
  await recovery(page);
  assertDrawn(await shown(page));
});

test('an error in the middle of playback is heard on webgpu', async (t) => {
  const page = await open(t, tag('backend="webgpu"').replace('paused', ''));
  await page.evaluate(async () => {
    await fx.ready;
    faults.refusedPipelines = 1;
    fx.set('surface', 1);
  });
  await page.waitForFunction(() => devices.length === 2);
  await page.evaluate(() => Object.assign(fx, { paused: true }).renderAt(1));
  assertDrawn(await shown(page));
});

test("webgl2's own errors are heard: one costs a context, and more are named", async (t) => {
  const page = await open(t, tag('backend="webgl2"'), '{ glErrors: 1 }');
  assert.deepEqual(await page.evaluate(() => fx.ready.then(() => [contexts.length, errorEvents])), [2, []]);
  const broken = await open(t, tag('backend="webgl2"'), '{ glErrors: Infinity }');
  assert.match(await broken.evaluate(() => failure(() => fx.ready)), /WebGL2 cannot draw.*0x500/);
});

for (const backend of BACKENDS) {
  test(`a call that throws costs a new wasm instance, and every embed keeps all it had, on ${backend}`, async (t) => {
    site.server.files.set('/spin.glb', glb(torus(400), { spin: true }));
    site.server.files.set('/green.wgsl', greenCrack());
    site.server.files.set(
      '/green.png',
      png(2, 2, () => [0, 255, 0, 255]),
    );
    const own = `backend="${backend}" model="/spin.glb" body-map="/green.png" time="5"`;
    const page = await open(t, tag(own, 'xray') + tag('id="other" shader="/green.wgsl"', 'crack'));
    await page.evaluate(() => Promise.all([fx.ready, other.ready]));
    await page.mouse.move(20, 20);
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowLeft');
    await page.evaluate(() => [fx.set('power', 2), fx.blur()].length);
    const read = async () => [
      await snapshot(page),
      await snapshot(page, '#other'),
      await page.evaluate(() => [fx.state, fx.files, other.files, fx.time]),
    ];
    const before = await read();
    const meanwhile = await page.evaluate(async () => {
      faults.throwingPasses = 1;
      const drawing = fx.renderAt(5);
      const power = fx.get('power');
      await drawing;
      return [power, faults.throwingPasses, errorEvents];
    });
    assert.deepEqual(meanwhile, [2, 0, []]);
    const after = await read();
    assert.deepEqual(after[2], before[2]);
    assert.deepEqual([difference(before[0], after[0]).mean, difference(before[1], after[1]).mean], [0, 0]);
  });

  test(`a ${backend} that does not come back is named, calls settle, and it is tried again`, async (t) => {
    const page = await open(t, tag(`backend="${backend}"`));
    const before = await snapshot(page);
    const outcome = await page.evaluate(async () => {
      faults.missingAdapters = Infinity;
      lose();
      await sleep(20);
      return [await failure(() => fx.snapshot()), fx.get('fill'), errorEvents.length];
    });
    assert.match(outcome[0], /was lost and is no longer available/);
    assert.deepEqual(outcome.slice(1), [0.55, 1]);
    await page.evaluate(() => Object.assign(faults, { missingAdapters: 0 }).only);
    await recovery(page);
    assert.equal(difference(before, await snapshot(page)).mean, 0);
  });

  test(`an embed drawn far off screen shows after ${backend} is lost`, async (t) => {
    const page = await open(t, `<div style="height:3000px"></div>${tag(`backend="${backend}"`)}`);
    const before = await snapshot(page);
    await page.evaluate(async () => {
      lose();
      fx.scrollIntoView();
      await sleep(1500);
    });
    assert.ok(difference(before, await shown(page)).mean < 0.1);
  });

  test(`setShader outlives the loss of ${backend} at any moment`, async (t) => {
    const page = await open(t, tag(`backend="${backend}"`, 'crack'));
    const outcomes = await page.evaluate(async () => {
      const { shaderSource } = await fx.describe();
      const outcomes = [await fx.setShader(shaderSource)];
      for (const wait of [0, 5, 40]) {
        await fx.renderAt(0);
        setTimeout(lose, wait);
        outcomes.push(...(await Promise.all([fx.setShader(`${shaderSource}\n// ${wait}`), sleep(60)])).slice(0, 1));
      }
      return outcomes;
    });
    assert.deepEqual(outcomes, [[], [], [], []]);
    assertDrawn(await snapshot(page));
  });
}

test('a webgl2 context that is lost while the wasm downloads is replaced', async (t) => {
  const prepare = (page) =>
    page.route('**/webgl2.wasm', (route) => page.evaluate(() => lose()).then(() => route.continue()));
  const page = await site.open(t, tag('backend="webgl2"'), { init: injectGpuFaults, allow: GPU_COMPLAINTS, prepare });
  assertDrawn(await snapshot(page));
  assert.deepEqual(await page.evaluate(() => [contexts.length, errorEvents]), [2, []]);
});

test('under auto, an adapter that is gone for good leads to webgl2', async (t) => {
  const page = await open(t, tag(''));
  const before = await snapshot(page);
  await page.evaluate(() => [Object.assign(GPU.prototype, { requestAdapter: async () => null }), lose(), sleep(20)][2]);
  assert.ok(difference(before, await snapshot(page)).mean < 1.5);
  assert.deepEqual(await page.evaluate(() => [fx.backend, errorEvents]), ['webgl2', []]);
});

test('frames on webgpu do not wait for a browser that reports them late', async (t) => {
  /** Reports from a timer, as Firefox does, and counts the frames that are submitted meanwhile. */
  const init = () => {
    const { onSubmittedWorkDone } = GPUQueue.prototype;
    Object.assign(window, { unreported: 0, most: 0 });
    GPUQueue.prototype.onSubmittedWorkDone = async function () {
      most = Math.max(most, ++unreported);
      await onSubmittedWorkDone.call(this);
      await sleep(300 - (performance.now() % 300));
      unreported--;
    };
  };
  const page = await site.open(t, '<vitrine-fx effect="crack" preset="classic" style="width:32px"></vitrine-fx>', {
    init,
  });
  await page.waitForFunction(() => most >= 8, null, { timeout: 15_000 });
  assert.equal(await page.evaluate(() => fx.backend), 'webgpu');
});

test('a browser that knows fewer limits still gets webgpu, and only that build', async (t) => {
  const init = () => {
    const isNew = (name) => /^maxStorage.*In.*Stage$/.test(name);
    for (const name of Object.keys(GPUSupportedLimits.prototype).filter(isNew))
      delete GPUSupportedLimits.prototype[name];
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      if (Object.keys(descriptor.requiredLimits).some(isNew)) throw new DOMException('Unknown limit', 'OperationError');
      return requestDevice.call(this, descriptor);
    };
  };
  const page = await site.open(t, tag(''), { init });
  assertDrawn(await snapshot(page));
  assert.deepEqual(await page.evaluate(() => [fx.backend, Object.keys(navigator.gpu)]), ['webgpu', []]);
  assert.ok(!page.requests.some((url) => url.includes('webgl2')));
});

test('an impossible backend fails alone in either order, and recovers when it is mended', async (t) => {
  const embeds = [tag('id="strict" backend="webgpu"'), tag('id="easy"')];
  for (const body of [embeds.join(''), embeds.toReversed().join('')]) {
    const page = await site.open(t, body, { init: () => delete Navigator.prototype.gpu });
    assertDrawn(await snapshot(page, '#easy'));
    await messageMatches(page, /WebGPU is not available/, '#strict');
    const mended = await page.evaluate(() =>
      Object.assign(strict, { backend: 'auto' }).ready.then(() => message(strict)),
    );
    assert.deepEqual([mended, await page.evaluate(() => errorEvents.length)], ['', 1]);
  }
});
