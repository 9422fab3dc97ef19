// An embed's manners on someone else's page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from '../support/accessibility.js';
import { spyOnGpu } from '../support/gpu-spy.js';
import { BACKENDS, EFFECTS, onScreen, snapshot, useSite } from '../support/pages.js';
import { assertDrawn, difference, png, rgbAt } from '../support/pixels.js';
import { touchDrag } from '../support/pointer.js';

const site = useSite();
const CRACK = 'effect="crack" preset="classic"';
const GAP = '<div style="height:3000px"></div>';
const activity = (page) =>
  page.evaluate(async () => {
    await sleep(500);
    const before = spy.callbacks + spy.draws;
    await sleep(400);
    return spy.callbacks + spy.draws - before;
  });

for (const backend of BACKENDS) {
  test(`100 embeds share one device and all draw, holding memory only while near, on ${backend}`, async (t) => {
    const tag = (_, index) =>
      `<vitrine-fx paused backend="${backend}" effect="${EFFECTS[index % EFFECTS.length]}" preset="classic" time="${index}" exposure="${1 + index / 100}" style="width:${90 + (index % 7) * 4}px"></vitrine-fx>`;
    const row = (_, index) =>
      `<div style="display:flex;align-items:start;height:480px">${Array.from({ length: 5 }, (_, column) => tag(_, index * 5 + column)).join('')}</div>`;
    const page = await site.open(
      t,
      `<style>::part(toolbar){display:none}</style>${Array.from({ length: 20 }, row).join('')}`,
      { init: spyOnGpu },
    );
    const held = [];
    for (const index of [...Array(20).keys(), 0]) {
      const embeds = page.locator('body > div').nth(index).locator('vitrine-fx');
      await embeds.evaluateAll(
        (embeds) => [embeds[0].scrollIntoView(), Promise.all(embeds.map((embed) => embed.ready))][1],
      );
      held.push(await page.evaluate(() => spy.objects));
      if (index % 19 === 0) {
        await page.waitForTimeout(400);
        const shown = await onScreen(embeds.nth(3));
        assertDrawn(shown);
        assert.ok(shown.width < 130);
      }
    }
    assert.ok(Math.max(...held) < held[1] * 2.2, `${held}`);
    assert.deepEqual(
      await page.evaluate(() => [spy.devices.length + spy.contexts.size, spy.memories.length, errorEvents]),
      [1, 1, []],
    );
  });

  test(`embeds of different sizes each show their own picture on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, CRACK, { size: [200, 100] });
    await page.addStyleTag({ content: '::part(toolbar){display:none}' });
    await page.evaluate(() => {
      document.body.insertAdjacentHTML(
        'beforeend',
        '<vitrine-fx id="b" paused effect="liquid" preset="classic" style="margin-top:120px;width:120px;height:240px"></vitrine-fx>',
      );
      return document.getElementById('b').ready;
    });
    for (const selector of ['vitrine-fx:not(#b)', '#b']) {
      assert.ok(
        difference(await onScreen(page.locator(selector)), await snapshot(page, selector)).mean < 0.1,
        selector,
      );
    }
  });

  test(`it is idle when off screen, hidden, or paused and unchanged, on ${backend}`, async (t) => {
    const page = await site.open(
      t,
      `<vitrine-fx ${CRACK} backend="${backend}" style="width:160px"></vitrine-fx>${GAP}`,
      { init: spyOnGpu },
    );
    await page.evaluate(() => fx.ready);
    const hide = (hidden) =>
      `Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true }).dispatchEvent(new Event('visibilitychange'))`;
    for (const [step, busy] of [
      ['scrollTo(0, 150)', false],
      ['scrollTo(0, 0)', true],
      [hide(true), false],
      [hide(false), true],
      ['fx.paused = true', false],
    ]) {
      await page.evaluate(step);
      assert.equal((await activity(page)) > 0, busy, step);
    }
  });
}

test('no wasm is fetched until it nears the viewport; the poster shows meanwhile and nothing shifts', async (t) => {
  site.server.files.set(
    '/poster.png',
    png(16, 9, () => [0, 200, 0, 255]),
  );
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const prepare = (page) => page.route('**/*.wasm', (route) => held.then(() => route.continue()));
  const page = await site.open(
    t,
    `${GAP}<vitrine-fx paused ${CRACK} poster="/poster.png" controls="color depth open"></vitrine-fx><p>After`,
    { prepare },
  );
  await page.waitForTimeout(400);
  assert.deepEqual(
    page.requests.filter((url) => /wasm|json|webgpu|poster-never/.test(url)),
    [],
  );
  const embed = page.locator('vitrine-fx');
  await embed.scrollIntoViewIfNeeded();
  await page.waitForTimeout(200);
  const box = await embed.boundingBox();
  assert.deepEqual(rgbAt(await onScreen(embed), 50, 50), [0, 200, 0]);
  release();
  await page.evaluate(() => fx.ready);
  assertDrawn(await onScreen(page.locator('.stage')));
  assert.deepEqual([await embed.boundingBox(), await page.locator('.control').count()], [box, 3]);
});

test('without JavaScript the children show', async (t) => {
  const page = await site.open(t, `<vitrine-fx ${CRACK}>A crack</vitrine-fx>`, { javaScriptEnabled: false });
  assert.ok(await page.getByText('A crack').isVisible());
});

test('resolution="auto" drops under load and is sharp at rest', async (t) => {
  const page = await site.open(t, `<body style="margin:0"><vitrine-fx ${CRACK}></vitrine-fx>`);
  await page.evaluate(() => {
    // A page that keeps its main thread busy is load on any machine.
    window.load = setInterval(() => {
      for (const end = performance.now() + 50; performance.now() < end; );
    });
  });
  await page.waitForFunction(
    () => fx.shadowRoot.querySelector('canvas').width > 1 && fx.shadowRoot.querySelector('canvas').width < 500,
  );
  await page.evaluate(() => [clearInterval(window.load), fx.setAttribute('paused', '')]);
  await page.waitForFunction(() => fx.shadowRoot.querySelector('canvas').width === 640);
});

test('the wheel and a vertical swipe scroll the page until the reader engages the embed', async (t) => {
  const page = await site.open(t, `<vitrine-fx paused ${CRACK} resolution="0.25"></vitrine-fx>${GAP}`, {
    hasTouch: true,
  });
  await page.evaluate(() => fx.ready);
  const scrolls = async (gesture) => {
    await gesture();
    await page.waitForTimeout(500);
    return page.evaluate(() => [scrollY > 0, scrollTo(0, 0)][0]);
  };
  const wheel = () => page.mouse.move(300, 100).then(() => page.mouse.wheel(0, 60));
  const swipe = () =>
    touchDrag(
      page,
      [
        [300, 250],
        [300, 220],
        [300, 190],
        [300, 190],
      ],
      80,
    );
  assert.deepEqual([await scrolls(wheel), await scrolls(swipe)], [true, true]);
  await page.mouse.click(300, 100);
  assert.deepEqual([await scrolls(wheel), await scrolls(swipe)], [false, false]);
  assert.ok(await page.evaluate(() => fx.state.camera[2] > 1));
  await page.keyboard.press('Escape');
  assert.ok(await scrolls(wheel));
});

for (const [theme, colours] of [
  ['light', 'background:#fff;color:#222'],
  ['dark', 'background:#111;color:#ddd'],
]) {
  test(`in a 320 px ${theme} column it is accessible, fits, follows the theme and keeps styles apart`, async (t) => {
    const hostile = `<style>body{${colours}} label,input,div,canvas{font-size:40px;letter-spacing:9px} main{font:italic 30px serif;text-transform:uppercase}</style>`;
    const body = `${hostile}<main><h1>Page</h1><vitrine-fx effect="sweep" preset="classic" alt="A city" controls fil="1"></vitrine-fx><p class="message">Text</main>`;
    const page = await site.open(t, body, { viewport: { width: 320, height: 700 }, reducedMotion: 'reduce' });
    await page.evaluate(() => fx.ready);
    assert.ok(
      (await page.getByRole('img', { name: 'A city' }).isVisible()) &&
        (await page.getByRole('button', { name: 'Play' }).isVisible()),
    );
    await assertAccessible(page, 'vitrine-fx');
    const style = (selector, ...names) =>
      page
        .locator(selector)
        .first()
        .evaluate((element, names) => names.map((name) => getComputedStyle(element)[name]), names);
    assert.deepEqual(await style('label', 'fontSize', 'fontStyle', 'letterSpacing', 'textTransform'), [
      '13px',
      'normal',
      'normal',
      'none',
    ]);
    assert.deepEqual(await style('main > .message', 'position'), ['static']);
    assert.ok(
      await page
        .locator('.controls')
        .evaluate((panel) => panel.scrollWidth <= panel.clientWidth && document.documentElement.scrollWidth <= 320),
    );
    assert.equal(rgbAt(await onScreen(page.locator('.controls')), 3, 3)[0] > 128, theme === 'light');
    await page.addStyleTag({
      content: 'vitrine-fx{--vitrine-background:rgb(1,2,3)} vitrine-fx::part(label){font-weight:900}',
    });
    assert.deepEqual(
      [await style('.controls', 'backgroundColor'), await style('label', 'fontWeight')],
      [['rgb(1, 2, 3)'], ['900']],
    );
  });
}
