import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { assertAccessible } from '../support/accessibility.js';
import { gltf, torus } from '../support/models.js';
import { snapshot, useSite } from '../support/pages.js';
import { assertDrawn, difference, png } from '../support/pixels.js';
import { serve } from '../support/server.js';

const site = useSite();
const stored = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');
const link = (state) => `#state=${Buffer.from(JSON.stringify(state)).toString('base64url')}`;
const small = (page) =>
  page.evaluate(async () => [...new Uint8Array(await (await fx.snapshot({ width: 160, height: 90 })).arrayBuffer())]);

async function openShowcase(t, hash = '') {
  const options = { viewport: { width: 1100, height: 700 }, permissions: ['clipboard-read', 'clipboard-write'] };
  const page = await site.visit(t, `/lib/index.html?paused&preset=classic&resolution=0.2${hash}`, options);
  await page.locator('.about').first().waitFor();
  return page;
}

async function saved(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return readFileSync(await download.path());
}

test('stored examples of every version open whole', async (t) => {
  const state = JSON.parse(stored('state-1.json'));
  const { time, ...rest } = state;
  const page = await openShowcase(t, stored('link-1.txt').trim());
  assert.deepEqual(await page.evaluate(() => [fx.state, fx.time, fx.paused]), [rest, time, true]);
  const drafts = { crack: stored('draft-1.json'), xray: stored('draft-2.json') };
  for (const [effect, draft] of Object.entries(drafts))
    await page.evaluate((entry) => localStorage.setItem(...entry), [`vitrine-draft:/lib/#fx:${effect}`, draft]);
  await page.getByRole('button', { name: 'Shader' }).click();
  await page.getByText('A stored draft').waitFor();
  await page.evaluate(() => {
    fx.state = { version: 1, effect: 'xray', preset: 'classic', inspector: { open: true } };
  });
  await page.getByText('A second stored draft').waitFor();
});

test('a link, a file and a snippet each give the same pixels again', async (t) => {
  const page = await openShowcase(t);
  const entries = await page.evaluate(() => history.length);
  await page.evaluate(
    (state) => Object.assign(fx, { state }).set('intensity', 12.3456),
    JSON.parse(stored('state-1.json')),
  );
  const original = await small(page);
  await page.waitForFunction(() => location.hash.length > 100);
  await page.getByRole('button', { name: 'Share' }).click();
  await assertAccessible(page);
  const copied = (name) =>
    page
      .getByRole('button', { name })
      .click()
      .then(() => page.evaluate(() => navigator.clipboard.readText()));
  const [address, snippet, file] = [
    await copied('Copy link'),
    await copied('Copy embed code'),
    await saved(page, 'Save settings'),
  ];
  assert.deepEqual(await page.evaluate(() => [location.hash, history.length]), [new URL(address).hash, entries]);

  assert.deepEqual(await small(await openShowcase(t, new URL(address).hash)), original);
  assert.deepEqual(await small(await site.open(t, `<div style="width:64px">${snippet}</div>`)), original);
  const opener = await openShowcase(t);
  await opener
    .locator('#settings-file')
    .setInputFiles({ name: 'a.json', mimeType: '', buffer: Buffer.from(`\uFEFF${file}`.replaceAll('\n', '\r\n')) });
  await opener.getByText('Opened a.json').waitFor();
  assert.deepEqual(await small(opener), original);
});

test('the snippet is short, file names stay text, and what is left out is said; the PNG has the size chosen', async (t) => {
  const page = await openShowcase(
    t,
    link({ version: 1, effect: 'liquid', preset: 'classic', params: { fill: 0.2, sway: 1.4 }, time: 0 }),
  );
  await page.evaluate(() => fx.loadModel(new File(['v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3'], '"><b>.obj')));
  await page.getByRole('button', { name: 'Share' }).click();
  const snippet = await page.locator('#snippet').inputValue();
  assert.equal(
    snippet.split('\n')[1],
    '<vitrine-fx effect="liquid" preset="classic" fill="0.2" paused model="&#34;&#62;&#60;b&#62;.obj"></vitrine-fx>',
  );
  assert.match(await page.locator('#left-out').textContent(), /leaves out your model/);
  await page.locator('#png-size').selectOption('3840x2160');
  const image = PNG.sync.read(await saved(page, 'Save PNG'));
  assert.deepEqual([image.width, image.height], [3840, 2160]);
  assertDrawn(image);
});

test('a bad link or file gets a message and changes nothing, and none can cause a fetch', async (t) => {
  const page = await openShowcase(t);
  const before = await snapshot(page);
  const water = { version: 1, effect: 'water' };
  for (const [hash, cause] of [
    [link(water).slice(0, -5), /damaged/],
    [link({ ...water, version: 2 }), /version 2, from a newer/],
    [link({ ...water, params: { glossiness: 0.1, 'normal-map': '/tracker.png' } }), /normal-map/],
    [link({ ...water, camera: 'up' }), /"camera"/],
    [link({ ...water, strokes: [[0, 0, 1, 1, 2, 2]] }), /Strokes are not part of the/],
    [link({ ...water, inspector: { view: '<b>' } }), /"<b>"/],
    [link({ ...water, inspector: { edits: { sky: { cull: 'all' } } } }), /cull "all"/],
    [link(null), /version and an effect/],
  ]) {
    await page.evaluate((hash) => Object.assign(location, { hash }).hash, hash);
    await page.locator('#notice', { hasText: cause }).waitFor();
  }
  await page
    .locator('#settings-file')
    .setInputFiles({ name: 'a.json', mimeType: '', buffer: Buffer.from(JSON.stringify(water).padEnd(1_000_001)) });
  await page.locator('#notice', { hasText: '1 MB' }).waitFor();
  assert.equal(difference(before, await snapshot(page)).mean, 0);

  const fresh = await openShowcase(
    t,
    `&model=/tracker.glb${link({ ...water, preset: 'classic', model: '/tracker.glb', shader: '/tracker.wgsl' })}`,
  );
  assert.deepEqual(
    [...page.requests, ...fresh.requests].filter((url) => new URL(url).pathname.includes('tracker')),
    [],
  );
});

/** Saves the site, serves it from a folder of another server, and opens it. */
async function openSavedSite(t, page) {
  await page.getByRole('button', { name: 'Share' }).click();
  const files = unzipSync(await saved(page, 'Save as a site'));
  await page.keyboard.press('Escape');
  const host = await serve({ prefix: '/nothing' });
  t.after(host.close);
  for (const [path, bytes] of Object.entries(files)) {
    const type = { js: 'text/javascript', wasm: 'application/wasm' }[path.split('.').at(-1)];
    const headers = type ? { 'content-type': type } : {};
    host.files.set(`/deep/${path}`, { body: Buffer.from(bytes), headers });
  }
  const copy = await site.visit(t, `${host.origin}/deep/index.html`, { viewport: { width: 200, height: 120 } });
  assert.deepEqual(await small(copy), await small(page));
  assert.deepEqual(
    copy.requests.filter((url) => url.startsWith('http') && !url.startsWith(host.origin)),
    [],
  );
  const fetched = (path) => copy.requests.some((url) => url.endsWith(path));
  return Object.keys(files).filter((path) => !fetched(path));
}

test('a saved site draws the same picture from another server, and has only the files that it needs', async (t) => {
  const page = await openShowcase(t, '&effect=liquid');
  await page.evaluate(() => fx.set('fill', 0.8));
  const forWebgl2 = ['webgl2.js', 'webgl2.wasm', 'liquid-webgl2.wasm'];
  const spare = [...forWebgl2, 'third-party-licenses.txt'].map((name) => `vitrine/${name}`).sort();
  assert.deepEqual((await openSavedSite(t, page)).sort(), spare);

  const { json, buffer } = gltf(torus(400), { uri: 'deep/ring%20%231.bin' });
  const file = (name, bytes, mimeType = '') => ({ name, mimeType, buffer: Buffer.from(bytes) });
  const picker = page.locator('#model-files');
  await picker.setInputFiles([file('"><b>ring.gltf', json), file('ring #1.bin', buffer)]);
  await page.locator('#model').waitFor();
  const stripes = png(8, 8, (u) => [u * 255, 200, 0, 255]);
  await picker.setInputFiles(file('my label?.PNG', stripes, 'image/png'));
  await page.waitForFunction(() => fx.files['label-map']);
  await page.evaluate(async () =>
    fx.setShader((await fx.describe()).shaderSource.replace('params.rim_color.rgb', 'vec3f(0.0, 9.0, 0.0)')),
  );
  assert.deepEqual((await openSavedSite(t, page)).sort(), [...spare, 'vitrine/ktx2.wasm'].sort());
});

test('the dialog records a clip, and can cancel one', async (t) => {
  const page = await openShowcase(t);
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('button', { name: 'Record' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await page.getByLabel('Format').selectOption('gif');
  await page.getByLabel('seconds', { exact: true }).fill('99');
  await page.getByRole('button', { name: 'Record' }).click();
  await page.getByText('up to 20').waitFor();
  await page.getByLabel('seconds', { exact: true }).fill('0.2');
  const gif = await saved(page, 'Record');
  assert.deepEqual([`${gif.subarray(0, 6)}`, gif.readUInt16LE(6), gif.readUInt16LE(8)], ['GIF89a', 480, 270]);
});
