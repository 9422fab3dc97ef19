// The element's API, used early, late, twice and in another order.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { greenCrack } from '../support/effects.js';
import { gltf, obj, torus } from '../support/models.js';
import { messageMatches, picture, useSite } from '../support/pages.js';
import { png, where } from '../support/pixels.js';

const site = useSite();
const SMALL = { size: [64, 36] };
const open = (t, attributes, options) => site.embed(t, 'webgpu', attributes, { ...SMALL, ...options });
const link = (state) => Buffer.from(JSON.stringify({ version: 1, ...state })).toString('base64url');
const GREEN = png(2, 2, () => [0, 255, 0, 255]);

test('change tells of every real change, whatever made it, and of nothing else', async (t) => {
  const page = await open(t, 'effect="crack" preset="classic"');
  const heard = await page.evaluate(async () => {
    const names = [];
    fx.addEventListener('change', ({ detail }) => names.push(detail.name));
    const after = async (act) => {
      act();
      await sleep(0);
      return names.splice(0);
    };
    return [
      await after(() => fx.set('depth', fx.get('depth'))),
      await after(() => fx.reset('depth')),
      await after(() => Object.assign(fx, { state: { ...fx.state, params: { depth: 3 } } })),
      await after(() => Object.assign(fx, { state: fx.state })),
      await after(() => Object.assign(fx, { preset: 'arcane' })),
    ];
  });
  assert.deepEqual(heard.slice(0, 4), [[], [], ['depth'], []]);
  assert.ok(['depth', 'color', 'scene'].every((name) => heard[4].includes(name)));
});

test('two embeds that copy each other settle', async (t) => {
  const tag = (id) => `<vitrine-fx id="${id}" paused effect="liquid" preset="classic" style="width:64px"></vitrine-fx>`;
  const page = await site.open(t, tag('a') + tag('b'));
  const outcome = await page.evaluate(async () => {
    await Promise.all([a.ready, b.ready]);
    let count = 0;
    for (const [from, to] of [
      [a, b],
      [b, a],
    ])
      from.addEventListener('change', ({ detail }) => ++count && to.set(detail.name, detail.value));
    a.set('fill', 0.2);
    b.setColor('teal');
    return [count, b.get('fill'), JSON.stringify(a.state) === JSON.stringify(b.state)];
  });
  assert.deepEqual(outcome, [4, 0.2, true]);
});

test('properties set before the module has run count, and go on working', async (t) => {
  const early = "fx.paused = true; fx.effect = 'liquid'; fx.preset = 'classic'; fx.time = 3";
  const page = await site.open(t, `<vitrine-fx style="width:64px"></vitrine-fx><script>${early}</script>`);
  const read = await page.evaluate(async () => {
    await fx.ready;
    const first = [fx.hasAttribute('paused'), fx.state.effect, fx.state.preset, fx.time];
    fx.paused = false;
    return [...first, fx.hasAttribute('paused')];
  });
  assert.deepEqual(read, [true, 'liquid', 'classic', 3, false]);
});

test('state starts an element that has no effect, and attributes override a live state attribute', async (t) => {
  const page = await site.open(t, '<vitrine-fx paused style="width:64px"></vitrine-fx>');
  await messageMatches(page, /needs an effect/);
  const [own, next] = [{ camera: [10, 20, 1] }, { camera: [90, 40, 2], inspector: { view: 'normal' } }];
  const first = await page.evaluate(
    (state) => Object.assign(fx, { state }).ready.then(() => [fx.state.camera, message()]),
    { version: 1, effect: 'crack', preset: 'classic', ...own },
  );
  assert.deepEqual(first, [own.camera, '']);
  await picture(page, { '@camera': '45 30 1', '@view': 'depth' });
  await picture(page, { '@state': link({ effect: 'xray', preset: 'classic', ...next }) });
  const { effect, camera, inspector } = await page.evaluate(() => fx.state);
  assert.deepEqual([effect, camera, inspector], ['xray', [45, 30, 1], { view: 'depth' }]);
});

test('mending the effect keeps the shader and the other messages', async (t) => {
  site.server.files.set('/own.wgsl', greenCrack());
  const own = 'paused effect="xray" preset="classic" shader="/own.wgsl" exposure="dim" style="width:64px"';
  const page = await site.open(t, `<vitrine-fx ${own}></vitrine-fx>`);
  await messageMatches(page, /own\.wgsl, line/);
  await picture(page, { '@effect': 'crack' });
  assert.match(await page.evaluate(() => message()), /^Cannot set exposure[^\n]*$/);
  assert.deepEqual(await page.evaluate(() => fx.files), { shader: '/own.wgsl' });
});

test("a preset of the last effect is not held against the next one's", async (t) => {
  const page = await open(t, 'effect="crack" preset="classic"');
  const outcome = await page.evaluate(() =>
    Object.assign(fx, { preset: 'arcane', effect: 'liquid' }).ready.then(() => [fx.preset, message(), errorEvents]),
  );
  assert.deepEqual(outcome, ['full', '', []]);
});

test('a call that a later one overtakes rejects with AbortError', async (t) => {
  site.server.files.set('/ring.obj', obj(torus(200)));
  site.server.files.set('/green.png', GREEN);
  const page = await open(t, 'effect="xray" preset="classic"');
  const names = await page.evaluate(async () => {
    const name = (call) =>
      Promise.resolve(call).then(
        () => 'done',
        (error) => error.name,
      );
    const { shaderSource } = await fx.describe();
    const twice = (call) => Promise.all([name(call()), name(call())]);
    const repeated = [
      await twice(() => fx.setShader(shaderSource)),
      await twice(() => fx.loadModel('/ring.obj')),
      await twice(() => fx.set('body-map', '/green.png')),
    ];
    const pending = [fx.describe(), fx.setShader(shaderSource), fx.set('body-map', '/green.png')];
    fx.effect = 'crack';
    return [...repeated, await Promise.all(pending.map(name)), errorEvents];
  });
  const [stopped, done] = ['AbortError', 'done'];
  assert.deepEqual(names, [[stopped, done], [stopped, done], [stopped, done], [stopped, stopped, stopped], []]);
});

test('a call made after an attribute wins, though the element was detached', async (t) => {
  const page = await open(t, 'effect="liquid" preset="classic"');
  const fill = await page.evaluate(async () => {
    const embed = fx;
    embed.remove();
    await sleep(20);
    embed.setAttribute('fill', '0.9');
    embed.set('fill', 0.2);
    document.body.append(embed);
    await embed.renderAt(0);
    return embed.get('fill');
  });
  assert.equal(fill, 0.2);
});

for (const [attribute, cause] of [
  ['poster="/gone.png"', /poster \/gone\.png/],
  ['step="99"', /step 99.* has \d+ steps/],
  ['x-ray-style="outline"', /"x-ray-style". Did you mean "xray-style"/],
  ['wall_position="1 0"', /"wall_position". Did you mean "wall-position"/],
  ['pasued', /"pasued". Did you mean "paused"/],
]) {
  test(`${attribute} is named for as long as it is there`, async (t) => {
    const page = await open(t, `effect="xray" preset="classic" ${attribute}`, { allow: /404/ });
    await messageMatches(page, cause);
    await page.evaluate((name) => fx.removeAttribute(name), attribute.split('=')[0]);
    assert.deepEqual(await page.evaluate(() => [message(), errorEvents.length]), ['', 1]);
  });
}

test('"effekt" is named, and time reads as given before the start', async (t) => {
  const far = '<p style="height:3000px"></p><vitrine-fx id="far" effect="crack" time="3"></vitrine-fx>';
  const page = await site.open(t, `<vitrine-fx effekt="crack"></vitrine-fx>${far}`);
  await messageMatches(page, /"effekt". Did you mean "effect"/);
  assert.equal(await page.evaluate(() => far.time), 3);
});

test('null or a preset takes away a map that set gave', async (t) => {
  site.server.files.set('/green.png', GREEN);
  const page = await open(t, 'effect="xray" preset="classic"');
  const files = await page.evaluate(async () => {
    const after = async (act) => {
      fx.set('body-map', '/green.png');
      await fx.renderAt(0);
      const had = Object.keys(fx.files);
      act();
      await fx.renderAt(0);
      return [had, Object.keys(fx.files)];
    };
    return [await after(() => fx.set('body-map', null)), await after(() => Object.assign(fx, { preset: 'full' }))];
  });
  assert.deepEqual(files, Array(2).fill([['body-map'], []]));
  assert.ok(!page.requests.some((url) => url.endsWith('/null')));
});

test("a model's notices show in the embed and the console, and go with it", async (t) => {
  const { json, buffer } = gltf(torus(200), { uri: 'ring.bin', texture: 'gone.png' });
  site.server.files.set('/ring.gltf', json).set('/ring.bin', buffer);
  const page = await open(t, 'effect="xray" preset="classic"', { size: [320, 180], allow: /404/ });
  const logged = page.waitForEvent('console', { predicate: (line) => line.type() === 'info', timeout: 10_000 });
  await picture(page, { '@model': '/ring.gltf' });
  assert.match((await logged).text(), /ring\.gltf: .*gone\.png/);
  assert.ok(await page.getByText(/texture is left out/).isVisible());
  await page.evaluate(() => fx.removeModel());
  assert.equal(await page.getByText(/texture is left out/).count(), 0);
});

test("the liquid's top, foam and rim follow its colour unless they are set", async (t) => {
  const page = await open(t, 'effect="liquid" preset="classic" color="dodgerblue" camera="0 40 0.6"');
  const reds = async (settings) => where(await picture(page, settings), ([r, , b]) => r > b + 50).length;
  assert.equal(await reds(), 0);
  assert.deepEqual(Object.keys(await page.evaluate(() => fx.state.params)), ['color']);
  assert.ok((await reds({ 'top-color': 'red', color: 'teal' })) > 20);
});

test('an image too large for the GPU is scaled off the main thread', async (t) => {
  const init = () => {
    const decode = createImageBitmap;
    window.resized = 0;
    window.createImageBitmap = (source, options) => {
      window.resized += !!options?.resizeWidth;
      return decode(source, options);
    };
  };
  site.server.files.set(
    '/wide.png',
    png(16_384, 2, () => [0, 255, 0, 255]),
  );
  const page = await open(t, 'effect="xray" preset="classic" body-map="/wide.png"', { init });
  assert.deepEqual(await page.evaluate(() => [resized, fx.files]), [0, { 'body-map': '/wide.png' }]);
});
