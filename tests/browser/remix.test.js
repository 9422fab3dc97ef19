// A reader's own parameters, the editor's help, and shaders that travel by link or by file.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { assertAccessible } from '../support/accessibility.js';
import { about, greenCrack } from '../support/effects.js';
import { spyOnGpu } from '../support/gpu-spy.js';
import { BACKENDS, picture, snapshot, useSite } from '../support/pages.js';
import { difference, differing, where } from '../support/pixels.js';
import { middleOf, mouseDrag } from '../support/pointer.js';

const site = useSite();
const CRACK = 'effect="crack" preset="classic" bloom="0" tonemap="none"';
const SOURCE = about('crack').shaderSource;
const TINTED = `// @param amount 0 1 0.25  (least, greatest, default)\n// @param edge-color #00ff00\n${SOURCE.replace(
  'params.color.rgb * params.intensity',
  'params.edge_color.rgb * params.amount * 40.0',
)}`;
const SHOWCASE = '/lib/index.html?paused&resolution=0.25&preset=classic';
const DESKTOP = { viewport: { width: 1366, height: 768 } };

const count = async (page, isWanted) => where(await snapshot(page), isWanted).length;
const isGreen = ([r, g, b]) => g > r + 60 && g > b + 60;
const isBlue = ([r, g, b]) => b > r + 60 && b > g + 60;
const status = (page, text) => page.locator('.status', { hasText: text }).waitFor();
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const draftsIn = (page) =>
  page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith('vitrine-draft')));

async function openEditor(page) {
  await press(page, 'Shader');
  await page.locator('option', { hasText: 'vitrine::surface' }).waitFor({ state: 'attached' });
}

async function replaceSource(page, source) {
  await page.locator('.cm-content').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

for (const backend of BACKENDS) {
  test(`a declared parameter has a control, an attribute and state, and builds no pipeline, on ${backend}`, async (t) => {
    site.server.files.set('/tinted.wesl', TINTED.replaceAll('\n', '\r\n'));
    const attributes = `${CRACK} shader="/tinted.wesl" amount="0.5" controls="amount edge-color"`;
    const page = await site.embed(t, backend, attributes, { size: [320, 290], init: spyOnGpu });
    assert.deepEqual(await page.evaluate(() => fx.params.slice(-2)), [
      {
        name: 'amount',
        type: 'number',
        group: 'Your shader',
        default: 0.25,
        min: 0,
        max: 1,
        step: 0.01,
        enabled: true,
      },
      { name: 'edge-color', type: 'color', group: 'Your shader', default: '#00ff00', enabled: true },
    ]);
    assert.ok((await count(page, isGreen)) > 100);
    await page.evaluate(() => fx.prepareControls());
    const pipelines = await page.evaluate(() => spy.pipelines);
    await page.getByRole('slider', { name: /Amount/ }).press('Home');
    assert.equal(await count(page, isGreen), 0);
    const blue = await picture(page, { amount: 7, 'edge-color': 'blue' });
    assert.ok(where(blue, isBlue).length > 100);
    const state = await page.evaluate(() => fx.state);
    assert.deepEqual(
      [state.params.amount, state.params['edge-color'], state.declared],
      [1, '#0000ff', ['amount', 'edge-color']],
    );
    assert.deepEqual(await page.evaluate(() => [spy.pipelines, errorEvents]), [pipelines, []]);

    // State may come before its shader.
    await page.evaluate((state) => {
      for (const name of ['amount', 'controls', 'shader']) fx.removeAttribute(name);
      fx.state = state;
    }, state);
    assert.deepEqual(await page.evaluate(() => [fx.state, fx.params.some(({ name }) => name === 'amount')]), [
      state,
      false,
    ]);
    await page.evaluate(
      (source) => fx.setShader(source).then(() => fx.setAttribute('controls', 'amount edge-color')),
      TINTED,
    );
    assert.equal(difference(blue, await picture(page)).mean, 0);
    await picture(page, { '@preset': 'full' });
    assert.deepEqual(await page.evaluate(() => [fx.get('amount'), message()]), [0.25, '']);
  });
}

test('a malformed or clashing declaration, or a seventeenth, is an error on its line', async (t) => {
  const page = await site.embed(t, 'webgpu', CRACK, { size: [64, 36] });
  const errorsOf = (lines) => page.evaluate((source) => fx.setShader(source), `// Mine.\n${lines}\n${SOURCE}`);
  for (const [rest, why] of [
    ['', /name is/],
    ['edgeColor #ff8800', /small letters/],
    ['amount 0 1', /least greatest default/],
    ['amount 0 1 0,5', /least greatest default/],
    ['amount 1 0 0.5', /least value must be below/],
    ['amount 1 1.00000001 1', /least value must be below/],
    ['amount 0 1 2', /default must be from 0 to 1/],
    ['amount 0 1e30 2', /within a million/],
    ['tint #ff880', /#ff8800/],
    ['pit_depth 0 1 0', /pit-depth: it is one of the effect's own/],
    ['title 0 1 0', /already has a meaning/],
    ['camera 0 1 0', /already has a meaning/],
    ['loop 0 1 0', /reserves/],
    ['filter 0 1 0', /reserves/],
  ]) {
    const [error, ...more] = await errorsOf(`// @param ${rest}`);
    assert.deepEqual([error?.line, more], [2, []], rest);
    assert.match(error.message, why);
  }
  assert.deepEqual(
    (await errorsOf('// @param a 0 1 0\n// @param a #fff')).map(({ line }) => line),
    [3],
  );
  const many = (length) =>
    Array.from({ length }, (_, at) => `//@param c${at} ${at % 2 ? '-1, 1, .5' : '#123'}`).join('\n');
  assert.deepEqual(
    (await errorsOf(many(17))).map(({ line }) => line),
    [18],
  );
  assert.deepEqual(
    [await errorsOf(many(16)), await page.evaluate(() => [fx.get('c14'), fx.get('c15')])],
    [[], ['#112233', 0.5]],
  );
});

test('a recording and an export keep a declared parameter', async (t) => {
  const page = await site.embed(t, 'webgpu', CRACK, { size: [64, 36] });
  const [gif, zip] = await page.evaluate(async (source) => {
    await fx.setShader(source);
    fx.set('edge-color', 'blue');
    fx.set('amount', 0.75);
    const recording = await fx.record({ format: 'gif', seconds: 0.1, width: 160 });
    const context = new OffscreenCanvas(160, 90).getContext('2d');
    context.drawImage(await createImageBitmap(recording), 0, 0);
    const bytes = async (blob) => [...new Uint8Array(await blob.arrayBuffer())];
    return [[...context.getImageData(0, 0, 160, 90).data], await bytes(await fx.exportTo('godot'))];
  }, TINTED);
  assert.ok(where({ width: 160, height: 90, data: Buffer.from(gif) }, isBlue).length > 20);
  const texts = Object.values(unzipSync(Uint8Array.from(zip))).map((bytes) => Buffer.from(bytes).toString());
  assert.ok(texts.some((text) => /var amount := 0\.75/.test(text)));
  assert.ok(texts.some((text) => /edge_color\S*\.rgb \* \w*amount/.test(text)));
});

test('the editor completes, explains and follows names, and a step leads to its code', async (t) => {
  const page = await site.embed(t, 'webgpu', `${CRACK} inspector`, { size: [1000, 600], ...DESKTOP });
  const selected = () => page.evaluate(() => `${fx.shadowRoot.getSelection()}`);
  await page.getByRole('button', { name: '4 mask' }).click();
  await press(page, 'Its code');
  await page.waitForFunction(() => `${fx.shadowRoot.getSelection()}` === 'vs_mask');

  await page.locator('.cm-line', { hasText: 'in_world(mesh);' }).getByText('in_world').first().hover();
  await page.locator('.help', { hasText: 'The vertex where its mesh stands.' }).getByRole('button').click();
  assert.deepEqual([await page.getByLabel('File').inputValue(), await selected()], ['vitrine::vertex', 'in_world']);
  await page.keyboard.type('oops');
  assert.equal(await selected(), 'in_world');
  await page.getByLabel('File').selectOption('technique');

  await page.locator('.cm-content').focus();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('// @param amount 0 1 0.5\nfn mine(in: Fragment) -> f32 { return ');
  for (const [typed, offered, after] of [
    ['squa', 'square', '('],
    ['params.amo', 'amount', ' * '],
    ['in.wor', 'world', '.x); }'],
  ]) {
    await page.keyboard.type(typed);
    await page.getByRole('option', { name: offered }).first().click();
    await page.keyboard.insertText(after);
  }
  await page.waitForFunction(() => fx.editedShader?.endsWith('return square(params.amount * in.world.x); }'));
  assert.match(await page.evaluate(() => fx.editedShader), /^import vitrine::maths::square;$/m);
  await assertAccessible(page, 'vitrine-fx');
});

test('a number is dragged and a colour picked in place, and Compare sets the edit against the original', async (t) => {
  site.server.files.set(
    '/own.wesl',
    SOURCE.replace('params.color.rgb * params.intensity', 'LIGHT').replace(
      'const GROUND',
      'const LIGHT = vec3f(0.0, 1.0, 0.0) * 5.0;\n$&',
    ),
  );
  const page = await site.embed(t, 'webgl2', `${CRACK} inspector color="red"`, { size: [1000, 600], ...DESKTOP });
  await openEditor(page);
  const original = await picture(page);
  await picture(page, { '@shader': '/own.wesl' });
  const [x, y] = await middleOf(page.locator('.scrub', { hasText: '5.0' }));
  await mouseDrag(page, [
    [x, y],
    [x + 60, y],
    [x + 101, y],
  ]);
  await page.waitForFunction(() => fx.editedShader.includes('* 5.25;'));
  await page.getByLabel('Pick this colour').fill('#0000ff');
  await page.waitForFunction(() => fx.editedShader.includes('vec3f(0.000, 0.000, 1.000) * 5.25'));
  const edited = await snapshot(page);
  assert.ok(where(edited, isBlue).length > 100);

  await press(page, 'Compare');
  const [wiped, middle] = [await snapshot(page), edited.width / 2];
  assert.ok(
    differing(wiped, original, 1).every(([x]) => x >= middle - 1) &&
      differing(wiped, edited, 1).every(([x]) => x < middle),
  );
  assert.ok(difference(wiped, edited).mean > 0);
  await press(page, 'Revert');
  await page.waitForFunction(() => fx.editedShader.includes('* 5.0;'));
  assert.deepEqual(await draftsIn(page), []);
});

test('a dissolve edge with a slider is added to the sweep, and a friend runs it from a link', async (t) => {
  const page = await site.visit(t, `${SHOWCASE}&effect=sweep`, DESKTOP);
  await page.locator('.about').first().waitFor();
  await press(page, 'Inspect');
  await openEditor(page);
  const room = await page.locator('.cm-scroller').evaluate((code) => {
    const [own, stage] = [code, code.getRootNode().querySelector('.stage')].map((part) => part.getBoundingClientRect());
    return {
      lines: own.height / Number.parseFloat(getComputedStyle(code).lineHeight),
      isBeside: own.left >= stage.right,
    };
  });
  assert.ok(room.lines >= 25 && room.isBeside, JSON.stringify(room));
  const { width } = await page.locator('.cm-scroller').boundingBox();
  await page.getByRole('separator').press('ArrowLeft');
  assert.ok((await page.locator('.cm-scroller').boundingBox()).width > width + 20);

  const dissolving = about('sweep').shaderSource.replace(
    '    return mesh_pixel(in, shade_over(surface, in.clip));',
    `    let edge = in.world.y - params.dissolve;
    var shown = surface;
    shown.emission += params.edge_color.rgb * 3.0 * step(abs(edge), 0.2);
    shown.opacity *= step(edge, 0.2);
    return mesh_pixel(in, shade_over(shown, in.clip));`,
  );
  await replaceSource(page, `// @param dissolve 0 6 3\n// @param edge-color #00ff00\n${dissolving}`);
  await page.getByRole('textbox', { name: 'dissolve value' }).fill('0.8');
  await page.keyboard.press('Enter');
  const mine = await snapshot(page);
  assert.ok(where(mine, isGreen).length > 50);
  await press(page, 'Share…');
  await page.locator('dialog[open]').waitFor();
  const link = (await page.locator('#link').inputValue()).replace('#', '?resolution=0.25#');
  assert.ok(link.length < 3000, `${link.length}`);

  const theirs = JSON.stringify({ version: 2, source: `// Theirs.\n${about('sweep').shaderSource}` });
  const key = 'vitrine-draft:/lib/#fx:sweep';
  const prepare = (friend) =>
    friend.addInitScript((entry) => localStorage.getItem(entry[0]) ?? localStorage.setItem(...entry), [key, theirs]);
  const friend = await site.visit(t, link, { ...DESKTOP, prepare });
  await friend.getByText('@param dissolve').waitFor();
  await friend.getByRole('separator').press('ArrowLeft');
  assert.deepEqual([await count(friend, isGreen), await friend.evaluate(() => fx.files)], [0, {}]);
  await press(friend, 'Run');
  await status(friend, 'Compiled');
  assert.equal(difference(mine, await snapshot(friend)).mean, 0);
  await friend.getByRole('slider', { name: /Dissolve/ }).press('End');
  await friend.reload();
  await status(friend, 'press Run');
  assert.deepEqual(await draftsIn(friend), [[key, theirs]]);

  await press(friend, 'Run');
  await friend.locator('.cm-content').press('a');
  await friend.waitForFunction(() => !location.hash.includes('shader='));
  await press(friend, 'Other draft');
  await friend.getByText('// Theirs.').waitFor();
});

test('a stored link opens whole, and one that is cut short or inflates too far is refused', async (t) => {
  const stored = readFileSync(new URL('../fixtures/link-shader-1.txt', import.meta.url), 'utf8').trim();
  const page = await site.visit(t, SHOWCASE + stored, DESKTOP);
  await press(page, 'Run');
  await status(page, 'Compiled');
  assert.deepEqual(await page.evaluate(() => [fx.get('amount'), fx.state.inspector.step]), [0.75, 'interior']);
  assert.ok((await count(page, isGreen)) > 20);
  await press(page, 'Close it');
  await page.waitForFunction(() => !fx.editedShader);

  const bomb = deflateSync(Buffer.alloc(400_000_000, 32)).toString('base64url');
  for (const [hash, why] of [
    [stored.slice(0, -40), 'cut short'],
    [stored.replace(/shader=.*/, `shader=${bomb}`), 'over the limit of 1 MB'],
  ]) {
    await page.evaluate((hash) => Object.assign(location, { hash }) && 0, hash);
    await page.locator('#notice', { hasText: why }).waitFor();
  }
  assert.deepEqual([await page.evaluate(() => fx.files), await draftsIn(page)], [{}, []]);
});

test('a dropped shader opens as a draft of its effect, and a reload shows that there is one', async (t) => {
  const page = await site.visit(t, `${SHOWCASE}&effect=water`, DESKTOP);
  await page.locator('.about').first().waitFor();
  await page
    .locator('#model-files')
    .setInputFiles({ name: 'crack (1).wgsl', mimeType: '', buffer: Buffer.from(`\uFEFF${greenCrack()}`) });
  await status(page, 'Compiled');
  assert.ok((await count(page, isGreen)) > 20);
  await page.reload();
  await page.locator('#inspect.drafted').waitFor();
  await page.locator('.tab.edited', { hasText: 'Shader' }).waitFor();
});
