// Everything that a pointer can do, by keys alone.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/pages.js';

const site = useSite();
const state = (page) => page.evaluate(() => fx.state);

async function focused(t, attributes) {
  const page = await site.embed(t, 'webgpu', attributes, { size: [200, 112] });
  await page.keyboard.press('Tab');
  return page;
}

async function press(page, key, times = 1) {
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

test('the keyboard alone pauses, orbits, zooms, drags and sets a control', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="xray" preset="classic" controls="power"', { size: [320, 240] });
  for (const key of ['Tab', 'Shift+ArrowRight', 'ArrowLeft', '-']) await page.keyboard.press(key);
  const { camera, params } = await state(page);
  assert.ok(camera[0] === 8 && camera[2] > 1 && params['wall-position'][0] > 0.1);
  for (const key of ['Home', 'Space']) await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => [fx.paused, fx.state.camera]), [false, undefined]);
  for (const key of ['Tab', 'Enter', 'Tab', 'Tab', 'End']) await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => [fx.paused, fx.get('power')]), [true, 3]);
});

test('a wall that keys moved far aside can be moved back', async (t) => {
  const page = await focused(t, 'effect="xray" preset="classic"');
  const place = () => page.evaluate(() => fx.get('wall-position')[0]);
  await press(page, 'Shift+ArrowRight', 12);
  assert.ok((await place()) > 1.5);
  await press(page, 'Shift+ArrowLeft', 12);
  assert.ok(Math.abs(await place()) < 0.3);
  assert.equal((await state(page)).camera, undefined);
});

test('keys upend the bottle', async (t) => {
  const page = await focused(t, 'effect="liquid" preset="classic"');
  await press(page, 'Shift+ArrowDown', 12);
  assert.ok(Math.abs(await page.evaluate(() => fx.get('tilt'))) > 170);
});

test('keys aim a cursor that can be seen, click with it and draw with it', async (t) => {
  const page = await focused(t, 'effect="sweep" preset="radar" camera="0 90 1"');
  await press(page, 'd', 6);
  assert.ok(await page.locator('.cursor').isVisible());
  await press(page, 'Enter');
  assert.ok((await page.evaluate(() => fx.get('flow-origin')[0])) > 2);
  await page.evaluate(() => Object.assign(fx, { effect: 'crack' }).ready);
  await page.keyboard.down('Shift');
  await press(page, 'ArrowLeft', 5);
  await page.keyboard.up('Shift');
  const { strokes, camera } = await state(page);
  assert.deepEqual([strokes.length, strokes[0].length >= 6, camera], [1, true, [0, 90, 1]]);
});

test('the hint names the keys to a keyboard, and the zoom to a mouse', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="xray" preset="classic" resolution="0.2"', { size: [600, 338] });
  assert.match(await page.locator('.hint').innerText(), /^Drag.*zoom.*Keys/s);
  await page.keyboard.press('Tab');
  assert.match(await page.locator('.hint').innerText(), /^Shift.*Arrows orbit.*zoom/s);
});

test("at 640 px the showcase's focus never hides under the picture", async (t) => {
  const page = await site.visit(t, '/lib/index.html?paused&preset=classic&resolution=0.1', {
    viewport: { width: 640, height: 720 },
  });
  await page.locator('.about').first().waitFor();
  await page.locator('#controls input:enabled').last().focus();
  const hidden = [];
  for (let step = 0; step < 45; step++) {
    await page.keyboard.press('Shift+Tab');
    const covered = () => {
      const { x, y, width, height } = document.activeElement.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + height / 2);
      return document.activeElement.closest('.panel') && !top?.closest('.panel') && document.activeElement.outerHTML;
    };
    hidden.push(await page.evaluate(covered));
  }
  assert.deepEqual(hidden.filter(Boolean), []);
});
