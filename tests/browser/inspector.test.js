import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from '../support/accessibility.js';
import { about } from '../support/effects.js';
import { BACKENDS, EFFECTS, picture, snapshot, useSite } from '../support/pages.js';
import { assertNear, difference, differing, rgbAt, where } from '../support/pixels.js';
import { mouseDrag } from '../support/pointer.js';

const site = useSite();

/** In the page: how many pixels each step changes from the one before. */
async function changesByStep() {
  const { steps } = await fx.describe();
  const changes = {};
  let last;
  for (let step = 0; step <= steps.length; step++) {
    fx.setAttribute('step', step);
    const now = await pixels();
    if (step) changes[steps[step - 1].name] = changedPixels(last, now);
    last = now;
  }
  fx.removeAttribute('step');
  return { changes, fromWhole: changedPixels(last, await pixels()) };
}

for (const [index, backend] of BACKENDS.entries()) {
  for (const [number, effect] of EFFECTS.entries()) {
    const preset = (index + number) % 2 ? 'classic' : 'full';
    test(`each step of ${effect} ${preset} shows, and the last is the whole frame, on ${backend}`, async (t) => {
      const page = await site.embed(t, backend, `effect="${effect}" preset="${preset}" bloom-threshold="0.1"`, {
        size: [120, 120],
      });
      const { changes, fromWhole } = await page.evaluate(changesByStep);
      const unseen = Object.keys(changes).filter((name) => !changes[name]);
      assert.deepEqual(
        [unseen, fromWhole],
        [
          Object.keys(changes).filter((name) =>
            about(effect).passes.some((pass) => pass.name === name && pass.blend === 'no-color'),
          ),
          0,
        ],
      );
    });
  }

  test(`the stencil view is the crack's opening, and the other views are the frame's, on ${backend}`, async (t) => {
    const page = await site.embed(
      t,
      backend,
      'effect="crack" preset="classic" bloom="0" tonemap="none" color="lime" depth="0.1" intensity="40" camera="42 25 0.8"',
    );
    const opening = new Set(where(await picture(page), ([r, g]) => g > r + 130).map(String));
    const marked = async (settings) =>
      where(await picture(page, settings), ([r, , b]) => r > 250 && b < 60).map(String);
    const stencil = await marked({ '@view': 'stencil' });
    assert.ok(
      stencil.length > 1500 &&
        stencil.filter((pixel) => !opening.has(pixel)).length < 8 &&
        stencil.length > opening.size * 0.7,
      `${stencil.length} of ${opening.size}`,
    );
    assert.deepEqual([await marked({ '@step': 3 }), await marked({ '@step': 4 })], [[], stencil]);
    assert.match(await page.locator('.legend').textContent(), /stencil012/);

    const [x, y] = stencil[stencil.length >> 1].split(',').map(Number);
    const depths = [];
    for (const step of [4, 5, 6]) depths.push(rgbAt(await picture(page, { '@view': 'depth', '@step': step }), x, y)[0]);
    assert.ok(depths[0] > depths[2] && depths[2] > 60 && depths[1] < 3, `ground, reset and pit have depths ${depths}`);
    assertNear(rgbAt(await picture(page, { '@view': 'normal' }), 5, 175), [128, 255, 128], 3);
    const edges = where(await picture(page, { '@view': 'wireframe' }), ([r, g]) => g > r + 40).length;
    assert.ok(edges > 1500 && edges < 15_000, `${edges}`);
  });

  test(`tricks break and are restored from the panel on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, 'effect="crack" preset="classic" bloom="0" inspector', {
      size: [600, 460],
    });
    const whole = await picture(page);
    const press = (name) => page.getByRole('button', { name }).click();
    await press('6 interior');
    assert.match(await page.locator('.state').textContent(), /Stencil test \(1, then keep\)/);
    assert.deepEqual(await page.locator('.state select').evaluateAll((selects) => selects.map(({ value }) => value)), [
      'less',
      'on',
      'equal',
      'back',
      'replace',
    ]);
    await page.getByText('brighter the deeper').waitFor();
    await page.getByText('where the stencil is 1 and they are nearer than the stored depth').waitFor();
    const shown = () => page.evaluate(() => [fx.state.inspector.step, fx.state.inspector.view]);
    assert.deepEqual(await shown(), ['interior', 'touched']);
    await page.getByLabel('Cull').selectOption('none');
    for (const checked of [false, true]) await page.getByRole('checkbox').setChecked(checked);
    assert.equal(await page.getByLabel('Cull').inputValue(), 'none');
    await press('4 mask');
    assert.deepEqual(await shown(), ['mask', 'stencil']);
    await press('5 depth-reset');
    assert.deepEqual(await shown(), ['depth-reset', 'depth']);
    await page.getByRole('checkbox').uncheck();
    await press('tone-map');
    const orange = (image) => where(image, ([r, , b]) => r > b + 60).length;
    assert.ok(orange(await snapshot(page)) < orange(whole) / 20, 'without the reset the ground hides the pit');
    await press('Restore');
    await press('No stencil tests');
    await page.getByRole('button', { name: 'No stencil tests', pressed: true }).waitFor();
    assert.ok(orange(await snapshot(page)) > orange(whole) * 1.5, 'without the stencil the whole pit shows');
    await press('Restore');
    assert.equal(difference(whole, await snapshot(page)).mean, 0);
    assert.equal(await page.getByRole('button', { name: '2 ground' }).count(), 0);
    await press('1–3 the set');
    await page.waitForFunction(() =>
      [...fx.shadowRoot.querySelectorAll('.strip canvas')].every(
        (canvas) => canvas.getContext('2d').getImageData(0, 0, 1, 1).data[3],
      ),
    );
    await assertAccessible(page, 'vitrine-fx');

    await picture(page, { '@effect': 'liquid' });
    const reds = async () => where(await snapshot(page), ([r, g]) => r > g + 25).length;
    const cut = await reds();
    await press('No cut');
    assert.ok((await reds()) > cut * 1.3, 'without the cut the bottle is solid');
  });

  test(`the wipe shows classic on the left, and can be dragged, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, 'effect="liquid" preset="classic" inspector', { size: [400, 420] });
    const [classic, changed] = [await picture(page), await picture(page, { exposure: 3 })];
    await page.getByRole('button', { name: 'Compare' }).click();
    await mouseDrag(page, [
      [200, 80],
      [100, 80],
    ]);
    const wiped = await snapshot(page);
    assert.ok(
      differing(wiped, classic, 1).every(([x]) => x >= 100) && differing(wiped, changed, 1).every(([x]) => x < 100),
    );
  });
}
