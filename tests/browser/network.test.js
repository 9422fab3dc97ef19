// A network that refuses, hangs, breaks off, or sends the wrong thing.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { greenCrack } from '../support/effects.js';
import { gltf, obj, torus } from '../support/models.js';
import { BACKENDS, messageMatches, onScreen, recovery, snapshot, useSite } from '../support/pages.js';
import { assertDrawn, difference, png, rgbAt } from '../support/pixels.js';

const site = useSite();
const allow = /Failed to load|MIME|ERR_/;
const tag = (more, effect = 'liquid') =>
  `<vitrine-fx paused effect="${effect}" preset="classic" style="width:200px" ${more}></vitrine-fx>`;
const GREEN = png(2, 2, () => [0, 255, 0, 255]);

const FAULTS = {
  busy: (response) => response.writeHead(503).end(),
  // As a single-page host sends it, for the browser to keep.
  page: (response) =>
    response
      .writeHead(200, { 'content-type': 'text/html', 'cache-control': 'max-age=999' })
      .end('<!doctype html><p>Hi'),
  cut: (response, path) => {
    const whole = readFileSync(new URL(`../../dist/${path.split('/').pop()}`, import.meta.url));
    response.writeHead(200, { 'cache-control': 'max-age=999' }).end(whole.subarray(0, whole.length >> 1));
  },
  silent: () => {},
};

/** Answers requests for matching paths wrongly, `times` times or until the returned function is called. */
function fail(t, pattern, kind, times = Infinity) {
  let left = times;
  const fault = (path, response) => pattern.test(path) && left-- > 0 && (FAULTS[kind](response, path) || true);
  const mend = () => site.server.faults.delete(fault);
  site.server.faults.add(fault);
  t.after(mend);
  return mend;
}

function stock() {
  site.server.files.set('/ring.obj', obj(torus(200)));
  site.server.files.set('/green.png', GREEN);
  site.server.files.set('/crack.wgsl', greenCrack());
}

for (const [backend, kind] of [
  ['webgpu', 'busy'],
  ['webgl2', 'page'],
  ['webgpu', 'page'],
]) {
  test(`every file may come "${kind}" once, and nobody hears of it, on ${backend}`, async (t) => {
    stock();
    const own = `backend="${backend}" controls="power" view="normal" model="/ring.obj" body-map="/green.png"`;
    const body = tag(own, 'xray') + tag('id="other" shader="/crack.wgsl"', 'crack');
    const expected = await snapshot(await site.open(t, body));
    const seen = new Set();
    const once = (path, response) =>
      !/vitrine\.js|\.html|favicon/.test(path) && !seen.has(path) && seen.add(path) && (FAULTS[kind](response) || true);
    site.server.faults.add(once);
    t.after(() => site.server.faults.delete(once));
    const page = await site.open(t, body, { allow });
    await page.evaluate(() => Promise.all([fx.ready, other.ready]));
    assert.equal(difference(expected, await snapshot(page)).mean, 0);
    assert.deepEqual(await page.evaluate(() => [errorEvents, Object.keys(other.files)]), [[], ['shader']]);
    assert.equal(await page.locator('.control').count(), 1);
    assert.ok(seen.size >= 16, `${[...seen]}`);
  });
}

for (const [file, kind, cause, backend = 'webgpu'] of [
  ['webgpu.wasm', 'busy', /webgpu\.wasm.*503/],
  ['webgl2.js', 'busy', /webgl2\.js.*503/, 'webgl2'],
  ['liquid-webgpu.wasm', 'cut', /liquid-webgpu\.wasm is damaged/],
  ['liquid-shaders.json', 'page', /liquid-shaders\.json.*web page/],
  ['liquid-shaders.json', 'cut', /liquid-shaders\.json is damaged/, 'webgl2'],
  ['panel.js', 'busy', /panel\.js.*503/],
  ['importer.js', 'busy', /importer\.js.*503/],
  ['ring.obj', 'page', /ring\.obj.*web page/],
]) {
  test(`${file} that keeps coming "${kind}" is named once, and mends itself, on ${backend}`, async (t) => {
    stock();
    const mend = fail(t, new RegExp(`/${file}$`), kind);
    const page = await site.open(t, tag(`backend="${backend}" controls="fill" model="/ring.obj"`), { allow });
    await messageMatches(page, cause);
    const isVital = /wasm|shaders|webgl2/.test(file);
    assert.equal(!!(await page.evaluate(() => failure(() => fx.ready))), isVital);
    mend();
    await recovery(page);
    assertDrawn(await snapshot(page));
    assert.deepEqual(await page.evaluate(() => [errorEvents.length, fx.files]), [1, { model: '/ring.obj' }]);
    assert.equal(await page.locator('.control').count(), 1);
  });
}

test('retries back off, and setting the effect again or coming online tries at once', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="xray" preset="classic"', { size: [64, 36], allow });
  // After ten minutes the next try is minutes away, so only the prod can have caused one.
  await page.clock.install();
  const pass = async (seconds) => {
    for (let step = 0; step < 20; step++) await page.clock.runFor(seconds * 50).then(() => page.waitForTimeout(15));
  };
  for (const [effect, prod] of [
    ['water', () => page.evaluate(() => Object.assign(fx, { effect: 'water' }).effect)],
    ['crack', () => page.evaluate(() => dispatchEvent(new Event('online')))],
  ]) {
    const mend = fail(t, new RegExp(`${effect}-webgpu`), 'busy');
    const tries = () => page.requests.filter((url) => url.includes(`${effect}-webgpu`)).length;
    await page.evaluate((effect) => Object.assign(fx, { effect }).effect, effect);
    await pass(600);
    assert.ok(tries() >= 6 && tries() < 50, `${tries()} tries in ten minutes`);
    await page.waitForTimeout(1500);
    mend();
    await prod();
    await recovery(page);
  }
});

test('an embed that starts offline draws when the browser is online again', async (t) => {
  const page = await site.open(t, '', { allow });
  await page.context().setOffline(true);
  await page.evaluate((html) => document.body.insertAdjacentHTML('beforeend', html), tag('controls="fill"'));
  await messageMatches(page, /Cannot fetch.*network/);
  await page.context().setOffline(false);
  await recovery(page);
  assertDrawn(await snapshot(page));
});

test('a model that hangs is said to be loading, then named, and the effect draws without it', async (t) => {
  stock();
  const mend = fail(t, /ring\.obj/, 'silent');
  const page = await site.open(t, tag('model="/ring.obj"'), { allow });
  await page.getByText('Loading the model').waitFor({ timeout: 5000 });
  await messageMatches(page, /ring\.obj.*sent nothing for 8 seconds/);
  mend();
  await page.evaluate(() => fx.ready);
  assertDrawn(await snapshot(page));
  await recovery(page);
  assert.equal(await page.evaluate(() => fx.files.model), '/ring.obj');
});

test("a model's texture that is out of reach for now is waited for, not left out", async (t) => {
  const { json, buffer } = gltf(torus(200), { uri: 'ring.bin', texture: 'green.png' });
  for (const [name, body] of Object.entries({ 'ring.gltf': json, 'ring.bin': buffer, 'green.png': GREEN }))
    site.server.files.set(`/${name}`, body);
  const mend = fail(t, /green\.png/, 'busy');
  const page = await site.open(t, tag('model="/ring.gltf"', 'xray'), { allow });
  await messageMatches(page, /green\.png.*503/);
  mend();
  await recovery(page);
  assert.deepEqual(
    [await page.evaluate(() => fx.files.model), await page.locator('.notice').textContent()],
    ['/ring.gltf', ''],
  );
});

for (const backend of BACKENDS) {
  test(`in the showcase a slow or failed switch never shows the last effect, and mends, on ${backend}`, async (t) => {
    const address = `/lib/index.html?paused&preset=classic&resolution=0.2&backend=${backend}`;
    const page = await site.visit(t, address, { viewport: { width: 1100, height: 600 }, allow });
    await page.locator('.about').first().waitFor();
    const mend = fail(t, /liquid-web/, 'busy');
    await page.locator('[data-effect=liquid]').click();
    await page.getByText('Loading…').waitFor({ timeout: 3000 });
    await messageMatches(page, /503/);
    const blank = await onScreen(page.locator('.stage'));
    const samples = [40, 120, 200].flatMap((x) => [40, 120, 200].map((y) => `${rgbAt(blank, x, y)}`));
    assert.equal(new Set(samples).size, 1, 'a picture still shows');
    assert.deepEqual(await page.locator('#title, #notice').allTextContents(), ['Liquid bottle', '']);
    mend();
    await page.locator('[data-effect=liquid]').click();
    assert.equal(await page.evaluate(() => fx.ready.then(() => message())), '');
    await page.locator('#summary', { hasText: 'keeps its volume' }).waitFor();
  });
}
