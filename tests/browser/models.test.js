import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/lib/run.js';
import { spyOnGpu } from '../support/gpu-spy.js';
import { binaryStl, glb, gltf, obj, torus } from '../support/models.js';
import { BACKENDS, EFFECTS, picture, snapshot, useSite } from '../support/pages.js';
import { assertNear, difference, differing, png, where } from '../support/pixels.js';
import { serve } from '../support/server.js';

const site = useSite();
const RING = torus(800);
const GREEN = png(4, 4, () => [0, 255, 0, 255]);
const LIQUID =
  'effect="liquid" preset="classic" sway="0" camera="0 0 1" color="red" rim-intensity="0" foam-width="0" tonemap="none" glass-color="transparent"';
const greens = (image) => where(image, ([r, g, b]) => g > 30 && g > r * 1.8 && g > b * 1.8).length;
const reds = (image) => where(image, ([r, g]) => r > 240 && g < 60).length;

/** Adds the usual files to the server, once it is up. */
function stock() {
  const { json, buffer } = gltf(RING, { uri: 'ring%20data.bin', texture: 'maps/grün.png' });
  const files = {
    'ring.gltf': json,
    'ring data.bin': buffer,
    'maps/grün.png': GREEN,
    'ring.obj': obj(RING),
    'ring.STL': binaryStl(RING),
  };
  for (const [name, body] of Object.entries({ ...files, 'spin.glb': glb(RING, { spin: true }) }))
    site.server.files.set(`/m/${name}`, body);
  return files;
}

for (const backend of BACKENDS) {
  test(`a textured model takes its part in every effect on ${backend}`, async (t) => {
    stock();
    const page = await site.embed(t, backend, 'effect="crack" preset="classic" model="/m/ring.gltf"');
    for (const effect of EFFECTS) {
      const preset = (backend === 'webgpu') === EFFECTS.indexOf(effect) % 2 > 0 ? 'classic' : 'full';
      await page.evaluate(() => fx.loadModel('/m/ring.gltf'));
      const shown = await picture(page, { '@preset': preset, '@effect': effect }, 5);
      await page.evaluate(() => fx.removeModel());
      const without = await picture(page, {}, 5);
      assert.ok(differing(shown, without, 20).length > 900, effect);
      // These give the model a look of their own.
      if (effect !== 'liquid' && !(effect === 'sweep' && preset === 'classic'))
        assert.ok(greens(shown) > greens(without) + 300, `${effect} shows no texture`);
    }
    assert.deepEqual(await page.evaluate(() => errorEvents), []);
  });
}

test('a model fills from 0 to 1, stands on its up axis, and plays the clip chosen', async (t) => {
  stock();
  const page = await site.embed(t, 'webgpu', LIQUID);
  assert.ok(!page.requests.some((url) => url.includes('importer')), 'the importer is fetched only on first use');
  const facts = await page.evaluate(() => fx.loadModel('/m/ring.obj'));
  assert.deepEqual([facts.triangles, facts.watertight], [RING.indices.length / 3, true]);
  assertNear([facts.volume, facts.bounds.max[0]], [3.05, 1.41], 0.05);
  const filled = [];
  for (const fill of [0, 0.5, 1]) filled.push(reds(await picture(page, { fill })));
  assert.ok(filled[0] === 0 && Math.abs(filled[1] / filled[2] - 0.5) < 0.03, `${filled}`);
  assert.ok(reds(await picture(page, { '@up': 'z' })) < filled[2] * 0.75);

  await page.evaluate(() =>
    Object.assign(fx, { state: { version: 1, effect: 'xray', preset: 'classic' } }).removeAttribute('up'),
  );
  assert.deepEqual((await page.evaluate(() => fx.loadModel('/m/spin.glb'))).clips, ['Tip', 'Turn']);
  assert.equal(
    difference(await picture(page, { '@clip': 'Tip' }, 5), await picture(page, { '@clip': 'turn' }, 5)).mean,
    0,
  );
  assert.ok(
    differing(await picture(page, { '@clip': 'Tip' }, 5.7), await picture(page, { '@clip': 'Turn' }, 5.7)).length > 500,
  );
});

test('bad input gets its cause, and the last model stays', async (t) => {
  stock();
  const other = await serve();
  t.after(other.close);
  other.files.set('/ring.obj', obj(RING));
  site.server.files.set('/m/lost.gltf', gltf(RING, { uri: 'gone.bin' }).json);
  site.server.files.set('/m/abroad.gltf', gltf(RING, { uri: `${other.origin}/secret.bin` }).json);
  site.server.files.set('/m/vast.glb', {
    body: 'glTF',
    headers: { 'content-length': 300 * 2 ** 20, connection: 'keep-alive' },
  });
  const page = await site.embed(t, 'webgl2', `${LIQUID} model="/m/ring.obj"`, { allow: /404|CORS|ERR_FAILED/ });
  const before = await picture(page);
  for (const [source, cause] of [
    ['"/m/none.glb"', /none\.glb.*404/],
    [`"${other.origin}/ring.obj"`, /ring\.obj.*CORS/],
    ['"/m/lost.gltf"', /gone\.bin is missing.*404/],
    ['"/m/abroad.gltf"', /secret\.bin is on another site/],
    ['"/m/vast.glb"', /256 MB/],
    ['[new File([], "<b>.stl")]', /<b>\.stl.*empty/],
    ['[new File(["Kaydara FBX"], "a.fbx")]', /Export it as GLB/],
    ['[new File(Array(257).fill(new Blob([new Uint8Array(2 ** 20)])), "big.stl")]', /256 MB/],
    ['[]', /No file/],
    ['42', /No file/],
  ]) {
    assert.match(await page.evaluate(`failure(() => fx.loadModel(${source}))`), cause, source);
    assert.match(await page.locator('.message').textContent(), cause);
  }
  assert.equal(difference(before, await picture(page)).mean, 0);
  assert.ok(!page.requests.some((url) => url.includes('secret')));

  const flat = await page.evaluate(() => fx.loadModel(new File(['v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3'], 'flat.obj')));
  assert.deepEqual(
    [flat.notices, reds(await picture(page))],
    [['It is flat or has no inside, so it holds no liquid.'], 0],
  );
});

test('the last load asked for wins, a load can be cancelled, and 100 swaps leak nothing', async (t) => {
  stock();
  const prepare = (page) =>
    page.route('**/ring.gltf?slow', (route) => setTimeout(() => route.continue().catch(() => {}), 400));
  const page = await site.embed(t, 'webgpu', 'effect="xray" preset="classic"', {
    size: [32, 18],
    init: spyOnGpu,
    prepare,
  });
  const outcome = await page.evaluate(async () => {
    const stages = new Set();
    fx.addEventListener('progress', ({ detail }) => stages.add(detail.stage));
    const slow = fx.loadModel('/m/ring.gltf?slow').catch((error) => error.name);
    await sleep(50).then(() => fx.loadModel('/m/ring.STL'));
    const cancel = new AbortController();
    fx.addEventListener('progress', ({ detail }) => detail.stage === 'reading' && cancel.abort());
    const cancelled = await fx.loadModel('/m/ring.obj', cancel).catch((error) => error.name);
    await sleep(600);
    return [await slow, cancelled, fx.files.model, [...stages], errorEvents];
  });
  assert.deepEqual(outcome, ['AbortError', 'AbortError', '/m/ring.STL', ['fetching', 'reading', 'measuring'], []]);

  const swap = async (count) => {
    for (let index = 0; index < count; index++)
      await fx.loadModel(index % 2 ? '/m/ring.gltf' : '/m/spin.glb').then(() => fx.renderAt(0));
    return [spy.memories[0].buffer.byteLength, spy.objects];
  };
  const warm = await page.evaluate(swap, 10);
  assert.deepEqual(await page.evaluate(swap, 100), warm);
  assert.ok(page.workers().length <= 1);
});

test('the importer starts from a CDN under the documented policy', async (t) => {
  stock();
  const cdn = await serve({ headers: { 'access-control-allow-origin': '*' } });
  t.after(cdn.close);
  const policy = `default-src 'self'; script-src 'self' 'wasm-unsafe-eval' ${cdn.origin}; connect-src 'self' ${cdn.origin}; worker-src blob: ${cdn.origin}`;
  const options = {
    script: `${cdn.origin}/lib/vitrine.js`,
    headers: { 'content-security-policy': policy },
    viewport: { width: 320, height: 200 },
  };
  const page = await site.open(
    t,
    '<vitrine-fx paused effect="xray" preset="classic" time="5" model="/m/ring.gltf"></vitrine-fx>',
    options,
  );
  assert.ok(greens(await snapshot(page)) > 300);
});

test('the showcase takes a dropped folder and picked files, and they cause no request', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'vitrine-'));
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'maps'));
  for (const [name, body] of Object.entries(stock()).slice(0, 3)) writeFileSync(join(folder, name), body);
  const page = await site.visit(t, '/lib/index.html?paused&effect=xray&preset=classic&time=5&resolution=0.4', {
    viewport: { width: 1200, height: 700 },
  });
  await page.locator('.about').first().waitFor();
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await page.getByText('ring.gltf: 784 triangles, watertight').waitFor();
  assert.ok(greens(await snapshot(page)) > 300);

  const { json, buffer } = gltf(RING, { uri: 'data/RING.bin', texture: `${site.server.origin}/m/maps/grün.png` });
  const file = (name, contents) => ({ name, mimeType: '', buffer: Buffer.from(contents) });
  await page.locator('#model-files').setInputFiles([file('<i>.gltf', json), file('ring.BIN', buffer)]);
  await page.getByText('<i>.gltf: 784').waitFor();
  assert.match(await page.locator('#model-notices').textContent(), /texture is left out.*grün\.png/);
  await page.locator('#control-body-map').setInputFiles({ ...file('green.png', GREEN), mimeType: 'image/png' });
  await page.evaluate(() => fx.set('body-color', 'white'));
  assert.ok(greens(await snapshot(page)) > 300);
  assert.deepEqual(
    page.requests.filter((url) => !url.includes('/lib/')),
    [],
  );
});

const PUBLIC = join(ROOT, '../shared/models');

test('the public models load from their files', {
  skip: !existsSync(PUBLIC) && 'skipped: no public models',
}, async (t) => {
  const page = await site.embed(t, 'webgpu', LIQUID, { size: [160, 90] });
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('input'), { type: 'file', multiple: true, id: 'files' })),
  );
  for (const [path, expected] of Object.entries(JSON.parse(readFileSync(join(PUBLIC, 'expected.json'))).models)) {
    const files = [basename(path), ...(expected.companion_files ?? [])].map((name) =>
      join(PUBLIC, dirname(path), name),
    );
    await page
      .locator('#files')
      .setInputFiles(files.map((file) => ({ name: basename(file), mimeType: '', buffer: readFileSync(file) })));
    const facts = await page.evaluate(() => fx.loadModel(document.getElementById('files').files));
    assert.deepEqual(
      [facts.triangles, facts.watertight, facts.volume === null],
      [expected.triangles, expected.watertight, expected.volume === null],
      path,
    );
    for (const absent of expected.referenced_but_absent ?? [])
      assert.ok(`${facts.notices}`.includes(absent), `${path}: ${facts.notices}`);
    assert.ok(
      `${facts.notices}`.includes('flat') || reds(await picture(page, { fill: 1 })) > 10,
      `${path} holds no liquid`,
    );
  }
});
