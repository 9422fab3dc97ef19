import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { SOFTWARE_WEBGL } from '../support/browser.js';
import { EFFECTS } from '../support/effects.js';
import { BACKENDS, onScreen, picture, snapshot, useSite } from '../support/pages.js';
import { assertDrawn, difference, differing, png } from '../support/pixels.js';

const LIQUID = 'effect="liquid" preset="classic"';
const wasmFetched = (page) =>
  page.requests
    .filter((url) => url.endsWith('.wasm'))
    .map((url) => url.split('/').pop())
    .sort();

describe('the element', () => {
  const site = useSite();

  test('attributes are live, override the preset in any order, and mean what people type', async (t) => {
    const page = await site.embed(
      t,
      'webgpu',
      'fill=" 60% " color=" Crimson" effect=" Liquid" preset="Classic" container="FLASK"',
    );
    const read = () => page.evaluate(() => ['fill', 'color', 'container'].map((name) => fx.get(name)));
    assert.deepEqual(await read(), [0.6, '#dc143c', 'flask']);
    await page.evaluate(() => [fx.setAttribute('preset', 'wine'), fx.removeAttribute('container')]);
    assert.deepEqual(await read(), [0.6, '#dc143c', 'bottle']);
    const switched = await page.evaluate(() => {
      fx.setAttribute('uv-animation-1', '0.25, -1');
      fx.setAttribute('preset', 'classic');
      fx.setAttribute('effect', 'water');
      return fx.ready.then(() => [fx.get('uv-animation-1'), fx.get('color'), errorEvents]);
    });
    assert.deepEqual(switched, [[0.25, -1], '#dc143c', []]);
  });

  test('params, get, set, the named setters, events and describe', async (t) => {
    const page = await site.embed(t, 'webgl2', LIQUID);
    const seen = await page.evaluate(async () => {
      const changes = [];
      fx.addEventListener('change', ({ detail }) => changes.push([detail.name, detail.value]));
      fx.set('fill', 7);
      fx.setFillLevel(0.3);
      fx.setColor('rgb(0 128 255)');
      return {
        changes,
        params: fx.params.filter(({ name }) => ['fill', 'level-space', 'cork'].includes(name)),
        about: await fx.describe(),
      };
    });
    assert.deepEqual(seen.changes, [
      ['fill', 1],
      ['fill', 0.3],
      ['color', '#0080ff'],
    ]);
    assert.deepEqual(seen.params, [
      { name: 'fill', type: 'number', group: 'Liquid', default: 0.55, min: 0, max: 1, step: 0.01, enabled: true },
      {
        name: 'level-space',
        type: 'choice',
        group: 'Liquid',
        default: 'world',
        options: ['world', 'object'],
        enabled: true,
      },
      { name: 'cork', type: 'number', group: 'Extras', default: 0, min: 0, max: 1, step: 0.01, enabled: false },
    ]);
    assert.deepEqual(
      seen.about.steps.map(({ name }) => name),
      ['ground', 'sky', 'liquid', 'glass', 'bloom', 'tone-map'],
    );
    assert.ok([...seen.about.steps, ...seen.about.params].every(({ description }) => description.length > 10));
    assert.equal(seen.about.params.find(({ name }) => name === 'fill').unityName, '_FillAmount');
    assert.match(seen.about.shaderSource, /^\/\/ A sloshing liquid[\s\S]*fn fs_liquid/);
  });

  test('bad calls throw, naming the cause, and change nothing', async (t) => {
    const page = await site.embed(t, 'webgpu', LIQUID);
    const before = await picture(page);
    for (const [call, cause] of [
      ["fx.set('fil', 1)", /"fil".*fill/],
      ["fx.get('depth')", /"depth"/],
      ["fx.set('fill', NaN)", /fill.*NaN.*0 to 1/],
      ["fx.set('fill', null)", /fill.*null/],
      ["fx.set('fill', '')", /fill.*0 to 1/],
      ["fx.set('fill', {})", /fill.*object/],
      ["fx.set('fill', Object.create(null))", /fill/],
      ['fx.setFillLevel(null)', /fill.*NaN/],
      ["fx.set('color', 'blurple')", /color.*blurple.*CSS colour/],
      ['fx.setColor(12)', /"12"/],
      ['fx.setUvAnimation(3, 0, 0)', /"3".*1 or 2/],
      ['fx.renderAt(NaN)', /time/],
      ['fx.snapshot({ width: 9000, height: 10 })', /3840/],
    ]) {
      assert.match(await page.evaluate(`failure(() => ${call})`), cause, call);
    }
    assert.equal(difference(before, await picture(page)).mean, 0);
  });

  test('a bad attribute or file shows its cause as text, in its own embed alone', async (t) => {
    site.server.files.set('/notes.png', 'not a picture');
    const cases = [
      [`${LIQUID} fill="0,6"`, /fill.*"0,6".*written like 0\.5/],
      [`${LIQUID} color="<img src=x>"`, /"<img src=x>"/],
      [`${LIQUID} fil="1"`, /"fil"/],
      [`${LIQUID} camera="left"`, /camera.*"left"/],
      [`${LIQUID} time="soon" resolution="big"`, /time[\s\S]*resolution.*"big"/],
      [`${LIQUID} controls="fill depth"`, /control "depth"/],
      ['effect="xray" preset="classic" body-map="/missing.png"', /missing\.png.*404/],
      ['effect="xray" preset="classic" body-map="/notes.png"', /notes\.png is not a PNG/],
      [`${LIQUID} class="a" data-v-1 id="b" title="c" lang="en" tabindex="-1" _ngcontent-x`, /^$/],
    ];
    const tags = [...cases.map(([attributes]) => attributes), 'effect="lava"'].map(
      (attributes) => `<vitrine-fx paused style="width:120px;float:left" ${attributes}></vitrine-fx>`,
    );
    const page = await site.open(t, tags.join(''), { allow: /404/ });
    const embeds = page.locator('vitrine-fx');
    for (const [index, [attributes, cause]] of cases.entries()) {
      await embeds.nth(index).evaluate((embed) => embed.ready);
      assert.match(await embeds.nth(index).locator('.message').textContent(), cause, attributes);
    }
    assert.equal(await page.evaluate(() => fx.get('fill')), 0.55);
    await page.evaluate(() => fx.setAttribute('fill', '0.6'));
    assert.equal(await embeds.first().locator('.message').textContent(), '');
    assert.match(
      await embeds.last().evaluate((embed) => failure(() => embed.ready)),
      new RegExp(`"lava".*${EFFECTS.join(', ')}`),
    );
    await embeds
      .last()
      .evaluate(
        (embed) => [embed.setAttribute('preset', 'classic'), embed.setAttribute('effect', 'crack'), embed.ready][2],
      );
    assert.match(
      await embeds
        .last()
        .evaluate((embed) => [embed.setAttribute('effect', 'mud'), embed.effect, errorEvents.at(-1)].join()),
      /^,crack,.*"mud"/,
    );
  });

  test('a map is sRGB, mipmapped and scaled down if need be, and one over the limit is refused', async (t) => {
    site.server.files.set(
      '/grey.png',
      png(2, 2, () => [188, 188, 188, 255]),
    );
    site.server.files.set(
      '/checks.png',
      png(1024, 1024, (u, v) => [...Array(3).fill(((Math.floor(u * 1024) + Math.floor(v * 1024)) % 2) * 255), 255]),
    );
    site.server.files.set(
      '/wide.png',
      png(16_384, 1, () => [188, 188, 188, 255]),
    );
    site.server.files.set(
      '/huge.png',
      png(16_385, 1, () => [0, 0, 0, 255]),
    );
    for (const backend of BACKENDS) {
      const page = await site.embed(
        t,
        backend,
        'effect="xray" preset="classic" wall-position="0 -4" camera="0 10 0.6"',
      );
      const grey = await picture(page, { 'body-map': '/grey.png' }, 6);
      for (const map of ['/checks.png', '/wide.png', '/huge.png'])
        assert.deepEqual(differing(grey, await picture(page, { 'body-map': map }, 6)), [], map);
      assert.match(`${await page.evaluate(() => errorEvents)}`, /^\/huge\.png is 16385 by 1 pixels, over the limit/);
    }
  });

  for (const backend of BACKENDS) {
    test(`it is sharp at high DPI and through resizes, and survives having no size, on ${backend}`, async (t) => {
      const page = await site.embed(t, backend, LIQUID, { size: [160, 90], deviceScaleFactor: 2 });
      await page.addStyleTag({ content: 'vitrine-fx::part(toolbar) { display: none }' });
      for (const [style, size] of [
        ['width:0', null],
        ['display:none', null],
        ['width:1px;height:1px', [2, 2]],
        ['width:90px;height:200px', [180, 400]],
      ]) {
        await page.evaluate((style) => [fx.setAttribute('style', style), fx.renderAt(1)][1], style);
        const { width, height } = await snapshot(page);
        if (size) assert.deepEqual([width, height], size);
      }
      await page.evaluate(() => [fx.setAttribute('style', 'width:200px;height:100px'), sleep(500)][1]);
      assert.ok(difference(await onScreen(page.locator('vitrine-fx')), await snapshot(page)).mean < 0.1);
      assert.deepEqual(wasmFetched(page), [`liquid-${backend}.wasm`, `${backend}.wasm`]);
    });
  }

  test('it plays, pauses, and takes calls made before it is ready', async (t) => {
    const page = await site.open(t, '');
    const times = await page.evaluate(async () => {
      const embed = Object.assign(document.createElement('vitrine-fx'), { effect: 'liquid', preset: 'classic' });
      embed.setAttribute('time', '5');
      embed.setFillLevel(0.2);
      document.body.append(embed);
      await embed.ready.then(() => sleep(600));
      embed.paused = true;
      return [embed.get('fill'), embed.time, await sleep(300).then(() => embed.time)];
    });
    assert.ok(times[0] === 0.2 && times[1] > 5.2 && times[1] === times[2], `${times}`);
  });

  for (const [lack, init] of [
    ['navigator.gpu', () => delete Navigator.prototype.gpu],
    [
      'a device',
      () => Object.assign(GPUAdapter.prototype, { requestDevice: () => Promise.reject(new Error('none left')) }),
    ],
  ]) {
    test(`without ${lack} it falls back to webgl2`, async (t) => {
      const page = await site.open(t, `<vitrine-fx paused ${LIQUID}></vitrine-fx>`, { init });
      assert.equal(await page.evaluate(() => fx.ready.then(() => fx.backend)), 'webgl2');
      assertDrawn(await snapshot(page));
    });
  }
});

describe('a browser that gives no WebGPU adapter', () => {
  const site = useSite({ flags: SOFTWARE_WEBGL });
  const allow = /adapter/i;

  test('downloads only the webgl2 build', async (t) => {
    const page = await site.open(t, `<vitrine-fx paused ${LIQUID}></vitrine-fx>`, { allow });
    assertDrawn(await snapshot(page));
    assert.deepEqual(wasmFetched(page), ['liquid-webgl2.wasm', 'webgl2.wasm']);
  });

  test('says so, and shows the children, when it has no WebGL2 either', async (t) => {
    const init = () => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null });
    const page = await site.open(t, `<vitrine-fx ${LIQUID}><b>A bottle</b></vitrine-fx>`, { init, allow });
    assert.match(
      await page.evaluate(() => failure(() => fx.ready)),
      /WebGPU is not available, and WebGL2 is not available/,
    );
    assert.ok((await page.getByText('cannot draw').isVisible()) && (await page.getByText('A bottle').isVisible()));
    assert.deepEqual(wasmFetched(page), []);
  });
});
