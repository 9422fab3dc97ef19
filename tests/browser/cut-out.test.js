// scene="none" and the liquid's label.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BACKENDS, BARE, EFFECTS, onScreen, picture, useSite } from '../support/pages.js';
import { difference, differing, png, rgbAt, where } from '../support/pixels.js';

const site = useSite();
const alphaAt = ({ data, width }, x, y) => data[(y * width + x) * 4 + 3];
const withAlpha = (image, test) => where(image, (_, x, y) => test(alphaAt(image, x, y), x, y));

/** The picture as a page of one grey would show it. */
function over(image, grey) {
  const data = Buffer.from(image.data);
  for (let at = 0; at < data.length; at++) {
    const alpha = image.data[at | 3] / 255;
    data[at] = at % 4 === 3 ? 255 : Math.round(data[at] * alpha + grey * (1 - alpha));
  }
  return { ...image, data };
}

for (const effect of EFFECTS) {
  test(`${effect} with no scene shows the page as its PNG says, alike on webgpu and webgl2`, async (t) => {
    const drawn = [];
    for (const backend of BACKENDS) {
      const page = await site.embed(t, backend, `effect="${effect}" scene="none"`);
      await page.evaluate((style) => document.head.insertAdjacentHTML('beforeend', style), BARE);
      const image = await picture(page, {}, 0.25);
      const area = image.width * image.height;
      assert.ok(withAlpha(image, (alpha) => alpha === 0).length > area * 0.3, 'the background is clear');
      assert.ok(withAlpha(image, (alpha) => alpha > 250).length > area * 0.005, 'the subject is solid');
      assert.ok(withAlpha(image, (alpha) => alpha > 20 && alpha < 235).length > 200, 'its edges are soft');
      for (const grey of [0, 255]) {
        await page.evaluate(
          (grey) => document.body.style.setProperty('background', `rgb(${[grey, grey, grey]})`),
          grey,
        );
        const { mean, worst } = difference(await onScreen(page.locator('vitrine-fx')), over(image, grey));
        assert.ok(mean < 0.5 && worst <= 3, `over ${grey} on ${backend} it differs by ${mean} and ${worst}`);
      }
      drawn.push(over(image, 128));
      assert.equal(withAlpha(await picture(page, { scene: 'plain' }), (alpha) => alpha < 255).length, 0);
    }
    assert.ok(difference(...drawn).mean < 1);
  });

  test(`nothing solid of ${effect} reaches the frame, from any side or in any shape, on webgpu`, async (t) => {
    const page = await site.embed(t, 'webgpu', `effect="${effect}" scene="none" turntable="15"`, { size: [160, 90] });
    for (const [width, height] of [
      [160, 90],
      [90, 130],
    ]) {
      await page.evaluate((size) => Object.assign(fx.style, size), { width: `${width}px`, height: `${height}px` });
      for (const time of [0, 1.9, 3.75, 5.6, 7.5, 9.4, 11.25, 13.1]) {
        const image = await picture(page, {}, time);
        const inset = (x, y) => Math.min(x, y, width - 1 - x, height - 1 - y);
        // The outer two pixels fade in any case.
        const cut = withAlpha(image, (alpha, x, y) => alpha > ([3, 255, 235][inset(x, y)] ?? 255));
        assert.deepEqual(cut, [], `${width}x${height} at ${time} s`);
      }
    }
  });
}

test('on webgl2, an embed that copies from the shared canvas keeps its alpha and none of its last frame', async (t) => {
  const page = await site.embed(t, 'webgl2', 'effect="liquid" scene="none" preset="classic"');
  const alone = await picture(page);
  await page.evaluate(() => {
    const other = Object.assign(fx.cloneNode(), { effect: 'xray' });
    other.style.top = '200px';
    return document.body.appendChild(other).ready;
  });
  await picture(page, { tilt: 90 });
  assert.ok(difference(over(await picture(page, { tilt: 0 }), 128), over(alone, 128)).mean < 0.1);
});

test('the page shows through the glass and under the shadow, and the crack lights it, on webgpu', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="liquid" scene="none" fill="0.2" sway="0"');
  const bottle = await picture(page);
  assert.ok(alphaAt(bottle, 168, 92) < 110, 'clear glass');
  const shade = differing(over(bottle, 255), over(await picture(page, { shadow: 0 }), 255), 25);
  assert.ok(shade.length > 300 && shade.every(([, y]) => y > 100), 'a shadow at its foot');
  const [lit, dark] = [await picture(page, { '@effect': 'crack' }), await picture(page, { spill: 0, bloom: 0 })];
  const warm = (image) => where(over(image, 0), ([red, , blue]) => red > blue + 20).length;
  assert.ok(warm(lit) > warm(dark) * 1.5);
});

for (const [index, backend] of BACKENDS.entries()) {
  test(`a label keeps its sides, its holes and its proportions, and turns with the bottle, on ${backend}`, async (t) => {
    const hasHole = (u, v) => Math.abs(u - 0.5) < 0.1 && v > 0.5;
    const texel = (u, v) => (u < 0.5 ? [0, 255, 0, hasHole(u, v) ? 0 : 255] : [0, 0, 255, hasHole(u, v) ? 0 : 255]);
    site.server.files.set('/label.png', png(64, 64, texel));
    const preset = ['full', 'classic'][index];
    const attributes = `effect="liquid" preset="${preset}" container="flask" color="red" fill="0.9" sway="0" bloom="0"`;
    const page = await site.embed(t, backend, attributes);
    const parts = (image) =>
      [1, 2].map((own) => where(image, (rgb) => rgb.every((value, at) => at === own || rgb[own] > value + 90)));
    assert.deepEqual(parts(await picture(page)), [[], []]);
    const labelled = await picture(page, { 'label-map': '/label.png' });
    const [green, blue] = parts(labelled);
    const span = (points, axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis])));
    assert.ok(green.length > 300 && span(green, 0)[1] <= 160 && span(blue, 0)[0] >= 159);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => span([...green, ...blue], axis));
    assert.ok(Math.abs((right - left) / (bottom - top) - 1) < 0.2, `${right - left} by ${bottom - top}`);
    const [red, ...others] = rgbAt(labelled, 160, bottom - 6);
    assert.ok(red > Math.max(...others), 'the liquid shows through the hole');
    assert.ok(span(parts(await picture(page, { tilt: 180 }))[0], 0)[0] >= 159);
  });
}
