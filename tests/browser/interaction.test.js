// Each effect's interaction, and the camera, with real mouse and touch events.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { picture, snapshot, useSite } from '../support/pages.js';
import { difference, differing } from '../support/pixels.js';
import { mouseDrag, touchDrag } from '../support/pointer.js';

const site = useSite();
const state = (page) => page.evaluate(() => fx.state);
const changedBy = async (page, before) => differing(before, await snapshot(page), 12).length;

for (const [device, backend, drag] of [
  ['mouse', 'webgpu', mouseDrag],
  ['touch', 'webgl2', touchDrag],
]) {
  const open = async (t, attributes) => {
    const page = await site.embed(t, backend, attributes, { hasTouch: device === 'touch' });
    return [page, await picture(page)];
  };

  test(`a ${device} stroke draws a crack that follows it on ${backend}`, async (t) => {
    const [page, before] = await open(t, 'effect="crack" embers="0"');
    assert.match(await page.locator('.hint').textContent(), /draw a crack/);
    await drag(page, [
      [70, 135],
      [110, 132],
      [200, 135],
      [250, 140],
    ]);
    const after = await picture(page);
    assert.ok(
      differing(before, after, 40).filter(([x, y]) => x > 205 && x < 240 && Math.abs(y - 138) < 8).length > 100,
    );
    assert.deepEqual([(await state(page)).strokes.length, (await state(page)).camera], [1, undefined]);
    await page.getByRole('button', { name: 'Orbit' }).click();
    await drag(page, [
      [100, 100],
      [160, 100],
    ]);
    assert.ok((await state(page)).camera[0] < -30 && (await state(page)).strokes.length === 1);
  });

  for (const effect of ['sweep', 'water']) {
    test(`a ${device} click disturbs the ${effect}, which renderAt clears, on ${backend}`, async (t) => {
      const [page, before] = await open(t, `effect="${effect}"`);
      await drag(page, [[170, 115]]);
      await page.waitForTimeout(600);
      assert.ok((await changedBy(page, before)) > 200);
      assert.equal(difference(before, await picture(page)).mean, 0);
    });
  }

  test(`the ${device} shakes the bottle and upends it on ${backend}`, async (t) => {
    const [page, before] = await open(t, 'effect="liquid" sway="0"');
    await drag(
      page,
      [
        [160, 120],
        [210, 120],
        [110, 115],
        [210, 125],
        [160, 120],
      ],
      120,
    );
    assert.ok((await changedBy(page, before)) > 300);
    assert.equal(difference(before, await picture(page)).mean, 0);
    await drag(page, [
      [160, 35],
      [200, 45],
      [230, 100],
      [200, 155],
      [162, 165],
    ]);
    assert.ok(Math.abs(await page.evaluate(() => fx.get('tilt'))) > 170);
    assert.equal((await state(page)).camera, undefined);
  });

  test(`the ${device} drags the wall, and orbits elsewhere, on ${backend}`, async (t) => {
    const [page, before] = await open(t, 'effect="xray"');
    await drag(page, [
      [170, 80],
      [200, 80],
      [230, 80],
    ]);
    const [x] = await page.evaluate(() => fx.get('wall-position'));
    assert.ok(x > 1 && x < 1.6 && (await changedBy(page, before)) > 3000, `${x}`);
    await drag(page, [
      [20, 20],
      [60, 30],
      [100, 40],
    ]);
    const [yaw, pitch] = (await state(page)).camera;
    assert.ok(yaw < -40 && pitch > 20);
  });
}

test('a click moves the ring to where it was', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="sweep" preset="radar" camera="0 90 1"');
  await page.mouse.click(240, 90);
  const [x, z] = await page.evaluate(() => fx.get('flow-origin'));
  assert.ok(x > 2.5 && x < 3.5 && Math.abs(z) < 0.1, `${x} ${z}`);
});

test('two fingers zoom', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="liquid" preset="classic"', { hasTouch: true });
  await touchDrag(page, [[20, 20]]);
  await touchDrag(page, [
    [130, 90, 190, 90],
    [115, 90, 205, 90],
    [100, 90, 220, 90],
  ]);
  assert.ok((await state(page)).camera[2] < 0.7);
});
