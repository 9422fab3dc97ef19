// Archives, texture formats and paths, as models really come.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/lib/run.js';
import { gltf, torus } from '../support/models.js';
import { picture, useSite } from '../support/pages.js';
import { assertNear, png, where } from '../support/pixels.js';
import { card, ktx2, scene, zip } from '../support/scenes.js';

const site = useSite();
const STUDIO = 'effect="sweep" preset="classic" model-color="1" color="black" line-intensity="0" camera="0 6 1"';
const SIZE = { size: [96, 96] };
const GREEN = png(4, 4, () => [0, 255, 0, 255]);
const CARD = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1 4/1\n';
const isGreen = async (page) => where(await picture(page), ([red, green]) => green > red * 2 + 40).length > 500;

function drop(page, files) {
  const given = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]);
  const load = (given) => {
    const file = ([name, text]) => new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt())], name);
    return fx.loadModel(given.map(file)).catch((error) => error.message);
  };
  return page.evaluate(load, given);
}

test('a ZIP is opened, by URL or dropped, and nothing in it leads outside', async (t) => {
  const page = await site.embed(t, 'webgpu', STUDIO, SIZE);
  const { json, buffer } = gltf(torus(800), { uri: 'scene.bin', texture: 'textures/green%20skin.png' });
  const files = { 'Ring/scene.gltf': json, 'Ring/scene.bin': buffer, 'Ring/textures/green skin.png': GREEN };
  site.server.files.set('/m/download', zip({ '__MACOSX/Ring/._scene.gltf': 'x', ...files }));
  const facts = await page.evaluate(() => fx.loadModel('/m/download'));
  assert.deepEqual([facts.triangles, facts.notices, await isGreen(page)], [784, [], true]);

  const inner = zip({ 'card.obj': `mtllib card.mtl\n${CARD}`, 'card.mtl': 'newmtl skin\nmap_Kd green.png' });
  assert.equal(
    (await drop(page, { 'card.zip': zip({ 'source/card.zip': inner, 'textures/green.png': GREEN }) })).triangles,
    2,
  );
  assert.deepEqual([await page.evaluate(() => fx.files.model), await isGreen(page)], ['card.zip', true]);

  site.server.files.set('/secret.png', GREEN);
  site.server.files.set(
    '/m/leaky.zip',
    zip({
      '../a.gltf': gltf(torus(40), { uri: 'a.bin', texture: '../../secret.png' }).json,
      '../a.bin': gltf(torus(40)).buffer,
    }),
  );
  assert.match(`${(await page.evaluate(() => fx.loadModel('/m/leaky.zip'))).notices}`, /secret\.png is not among/);
  assert.ok(!page.requests.some((url) => url.includes('secret')));

  assert.match(await drop(page, { 'a.zip': zip({ 'a.obj': CARD }, () => 300 * 2 ** 20) }), /over the limit of 256 MB/);
  assert.match(
    await drop(page, { 'a.zip': zip({ 'a.obj': CARD.repeat(9000) }, () => 99) }),
    /a\.zip.*size that it claims/,
  );
  assert.match(await drop(page, { 'a.zip': zip({ 'src/a.fbx': 'x' }) }), /no GLB, glTF, OBJ or STL file, only a\.fbx/);
  assert.match(await drop(page, { 'a.zip': inner.subarray(0, 99) }), /a\.zip.*cut short/);
});

test('KTX2 and AVIF textures show, and nothing is fetched for a model before one needs it', async (t) => {
  const page = await site.embed(t, 'webgl2', STUDIO, SIZE);
  const fetched = (name) => page.requests.some((url) => url.includes(name));
  assert.deepEqual(['importer', 'models', 'model-shaders', 'ktx2'].filter(fetched), []);
  const material = { pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } };
  const show = (extension, image) => {
    const rest = {
      images: [image],
      textures: [{ extensions: { [extension]: { source: 0 } } }],
      extensionsRequired: [extension],
    };
    return drop(page, { 'a.glb': scene([{ ...card(), material }], rest) });
  };
  const avif = readFileSync(new URL('../fixtures/green.avif', import.meta.url));
  assert.deepEqual(
    [(await show('EXT_texture_avif', avif)).notices, await isGreen(page), fetched('ktx2')],
    [[], true, false],
  );
  const green = ktx2([0, 255, 0, 255]);
  assert.deepEqual([(await show('KHR_texture_basisu', green)).notices, await isGreen(page)], [[], true]);
  assert.match(
    `${(await show('KHR_texture_basisu', green.subarray(0, 150))).notices}`,
    /texture is left out.*cut short/,
  );
});

test("a path on the author's own disk finds the file beside the model, and so does a name that is not UTF-8", async (t) => {
  const page = await site.embed(t, 'webgpu', STUDIO, SIZE);
  site.server.files.set('/m/card.obj', `${CARD}mtllib "my card.mtl"`);
  site.server.files.set('/m/my card.mtl', 'newmtl skin\nmap_Kd C:\\Users\\me\\green.png');
  site.server.files.set('/m/green.png', GREEN);
  assert.deepEqual([(await page.evaluate(() => fx.loadModel('/m/card.obj'))).notices, await isGreen(page)], [[], true]);
  const inGbk = Buffer.from(`mtllib \xc2\xcc.mtl\n${CARD}`, 'latin1');
  const facts = await drop(page, { '绿.obj': inGbk, '绿.mtl': 'newmtl skin\nKd 0 1 0' });
  assert.deepEqual([facts.notices, await isGreen(page)], [[], true]);
});

test("the showcase's menu names the clip that plays, and a turn outlasts a preset but not the model", async (t) => {
  const page = await site.visit(t, '/lib/index.html?paused&effect=xray&preset=classic&resolution=0.2', {
    viewport: { width: 1200, height: 700 },
  });
  await page.locator('.about').first().waitFor();
  assert.ok(!(await page.locator('[data-name=turn]').isVisible()));
  const { json, buffer } = gltf(torus(40), { uri: 'a.bin', spin: true });
  const pick = (name, text) =>
    page.locator('#model-files').setInputFiles([
      { name, mimeType: '', buffer: Buffer.from(text) },
      { name: 'a.bin', mimeType: '', buffer },
    ]);
  await pick('walks.gltf', json.replace('"Tip"', '"Walk_A"').replace('"Turn"', '"Walk_B"'));
  await page.getByText('walks.gltf').waitFor();
  assert.equal(await page.locator('#clip').inputValue(), 'Walk_A');
  await page.locator('#clip').selectOption('Walk_B');
  await page.locator('[data-name=turn] input[type=range]').fill('180');
  await page.locator('[data-preset=outline]').click();
  await pick('broken.gltf', '{');
  await page.getByText('broken.gltf').waitFor();
  await page.waitForFunction(() => fx.get('turn') === 180 && fx.getAttribute('clip') === 'Walk_B');
  await pick('other.gltf', json);
  await page.getByText('other.gltf').waitFor();
  await page.waitForFunction(() => fx.get('turn') === 0 && !message());
  assert.equal(await page.locator('#clip').inputValue(), 'Tip');
});

const INPUTS = join(ROOT, '../shared/inputs');
const EXPECTED = {
  'made/instanced.glb': { triangles: 120, size: [7, 3.1, 7] },
  'made/morph-weights.glb': { size: [1, 3, 1] },
  'made/map-coordinates.obj': { size: [0.8, 2, 0.8] },
  'made/shared-skeleton.glb': { size: [0.5, 1.8, 0.3], clip: 'Walk' },
  'made/still-clip-first.glb': { clip: 'Dance' },
  'made/decimal-integers.gltf': { triangles: 12 },
  'made/download.zip': { triangles: 60 },
  'made/web-page.stl': /web page/,
  'public/cake-birthday-optimize.glb': { triangles: 1301 },
  'public/bombay_sapphire.glb': { triangles: 3819 },
  'public/kenney-khr.glb': { triangles: 550, clip: 'walk' },
  'public/kenney-ktx2.glb': { triangles: 550 },
  'public/bottle-avif.glb': { triangles: 144 },
  'public/part_vertexcolors.obj': { triangles: 3 },
  'public/gltf1.glb': /glTF 1\.0/,
  'public/box_UTF16BE.obj': /UTF-16/,
};

test('the example inputs give their facts', {
  skip: !existsSync(INPUTS) && 'skipped: no example inputs',
}, async (t) => {
  const page = await site.embed(t, 'webgpu', STUDIO, { size: [32, 18] });
  for (const [path, expected] of Object.entries(EXPECTED)) {
    const facts = await drop(page, { [basename(path)]: readFileSync(join(INPUTS, path)) });
    if (expected instanceof RegExp) {
      assert.match(facts, expected);
      continue;
    }
    const { size, ...rest } = expected;
    assert.deepEqual(facts, { ...facts, ...rest, notices: [] }, path);
    if (size)
      assertNear(
        facts.bounds.max.map((high, axis) => high - facts.bounds.min[axis]),
        size,
        0.005,
        path,
      );
  }
});
