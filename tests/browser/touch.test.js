// Fingers on a page that scrolls, with the browser's own touch events.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EFFECTS, useSite } from '../support/pages.js';
import { middleOf, swipe, touchDrag } from '../support/pointer.js';

const site = useSite();
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const FILLER = '<p style="height:250px">Text</p>';

async function openArticle(t, attributes) {
  const tag = `<vitrine-fx paused resolution="0.2" ${attributes}></vitrine-fx>`;
  const head = '<meta name="viewport" content="width=device-width, initial-scale=1">';
  const page = await site.open(t, `${head}${FILLER}${tag}${FILLER.repeat(8)}`, PHONE);
  await page.evaluate(async () => {
    await fx.ready;
    window.events = [];
    for (const type of ['change', 'statechange']) fx.addEventListener(type, () => events.push(type));
  });
  return page;
}

const state = (page) => page.evaluate(() => fx.state);
const hint = (page) => page.locator('.hint').innerText();

/** Returns how far the page scrolled, and puts it back. */
async function scrolledBy(page, gesture) {
  await page.evaluate(() => scrollTo(0, 100));
  await page.waitForTimeout(100);
  await gesture();
  return page.evaluate(() => scrollY - 100);
}

for (const [index, effect] of EFFECTS.entries()) {
  const backend = index % 2 ? 'webgl2' : 'webgpu';
  test(`swipes that scroll the page change nothing of the ${effect} on ${backend}`, async (t) => {
    const page = await openArticle(t, `effect="${effect}" backend="${backend}"`);
    const before = await page.evaluate(async () => {
      window.before = await pixels();
      return fx.state;
    });
    // A thumb wanders, and its first few pixels may even go sideways.
    for (const by of [
      [0, -90],
      [35, -90],
      [-40, 80],
    ]) {
      const distance = await scrolledBy(page, async () => swipe(page, await middleOf(page.locator('.surface')), by));
      assert.ok(Math.abs(distance) > 40, `a swipe by ${by} scrolled ${distance} px`);
    }
    assert.deepEqual(await page.evaluate(() => [fx.state, events]), [before, []]);
    assert.equal(await page.evaluate(async () => changedPixels(before, await pixels(), 1)), 0);
  });
}

test('a scrolling swipe leaves a slider alone; a tap and a sideways drag set it', async (t) => {
  const page = await openArticle(t, 'effect="liquid" preset="classic" controls="fill"');
  const slider = page.getByRole('slider');
  const read = async () => [await page.evaluate(() => fx.get('fill')), +(await slider.inputValue())];
  const distance = await scrolledBy(page, async () => swipe(page, await middleOf(slider, 0.15), [6, -100]));
  assert.ok(distance > 40);
  assert.deepEqual([await read(), await page.evaluate(() => events)], [[0.55, 0.55], []]);
  await touchDrag(page, [await middleOf(slider, 0.15)]);
  assert.ok((await read()).every((fill) => fill < 0.2));
  await swipe(page, await middleOf(slider, 0.15), [90, 6]);
  assert.ok((await read()).every((fill) => fill > 0.7));
});

test("a scrolling swipe leaves the showcase's sliders and scrubber alone", async (t) => {
  const page = await site.visit(t, '/lib/index.html?effect=liquid&preset=classic&resolution=0.2&paused', PHONE);
  await page.locator('.about').first().waitFor();
  const before = await page.evaluate(() => [fx.state, fx.time]);
  for (const slider of [page.locator('#time'), page.locator('#control-fill')]) {
    await slider.evaluate((input) => input.id === 'time' || input.scrollIntoView({ block: 'end' }));
    await swipe(page, await middleOf(slider, 0.8), [0, -100]);
  }
  assert.deepEqual(await page.evaluate(() => [fx.state, fx.time]), before);
});

test('the hint says to tap first; then an upright drag dives, until a tap elsewhere', async (t) => {
  const page = await openArticle(t, 'effect="water" preset="classic"');
  const surface = page.locator('.surface');
  const up = async () => swipe(page, await middleOf(surface), [0, -80]);
  assert.match(await hint(page), /^Tap/);
  assert.doesNotMatch(await hint(page), /click|scroll|drag up/i);
  await touchDrag(page, [await middleOf(surface)]);
  assert.equal(await scrolledBy(page, up), 0);
  const dived = await state(page);
  assert.ok(dived.camera[1] < 0);
  await touchDrag(page, [[100, 600]]);
  assert.ok((await scrolledBy(page, up)) > 40);
  assert.deepEqual(await state(page), dived);
});

test('a pinch zooms the camera and not the page, with no tap first', async (t) => {
  const page = await openArticle(t, 'effect="liquid" preset="classic"');
  const [x, y] = await middleOf(page.locator('.surface'));
  const spread = [20, 30, 45, 60, 75, 90].map((half) => [x - half, y, x + half, y]);
  await touchDrag(page, spread, 20);
  assert.ok((await state(page)).camera[2] < 0.7);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
});

test('in the showcase the wheel zooms with no click first', async (t) => {
  const page = await site.visit(t, '/lib/index.html?preset=classic&resolution=0.2&paused');
  await page.evaluate(() => fx.ready);
  await page.mouse.move(...(await middleOf(page.locator('.surface'))));
  await page.mouse.wheel(0, -200);
  await page.waitForFunction(() => fx.state.camera?.[2] < 1, null, { timeout: 3000 });
});

test('the Orbit switch does not outlast its effect', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="crack" resolution="0.2"');
  await page.getByRole('button', { name: 'Orbit' }).click();
  await page.evaluate(() => Object.assign(fx, { effect: 'sweep', preset: 'radar' }).ready);
  await page.mouse.click(220, 120);
  assert.ok((await state(page)).params?.['flow-origin']);
  await page.evaluate(() => Object.assign(fx, { effect: 'crack' }).ready);
  assert.equal(await page.getByRole('button', { name: 'Orbit' }).getAttribute('aria-pressed'), 'false');
});
