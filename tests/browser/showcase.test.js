import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from '../support/accessibility.js';
import { BACKENDS, EFFECTS, onScreen, snapshot, useSite } from '../support/pages.js';
import { assertDrawn, differing } from '../support/pixels.js';
import { mouseDrag } from '../support/pointer.js';

const site = useSite();

async function openShowcase(t, query, options) {
  const page = await site.visit(t, `/lib/index.html?paused&resolution=0.25&${query}`, {
    viewport: { width: 1200, height: 700 },
    ...options,
  });
  await page.locator('.about').first().waitFor();
  return page;
}

for (const backend of BACKENDS) {
  test(`real sliders call the named setters and change the picture on ${backend}`, async (t) => {
    const page = await openShowcase(t, `backend=${backend}&preset=classic&time=2`);
    assert.equal((await page.locator('#backend').textContent()).toLowerCase(), backend);
    await page.evaluate(() => {
      window.called = new Set();
      for (const name of ['setColor', 'setDepth', 'setFillLevel', 'setUvAnimation']) {
        const original = fx[name].bind(fx);
        fx[name] = (...args) => called.add(name) && original(...args);
      }
    });
    for (const [effect, name] of [
      ['crack', 'depth'],
      ['liquid', 'fill'],
      ['water', 'uv-animation-1'],
    ]) {
      await page.locator(`[data-effect=${effect}]`).click();
      await page.getByRole('button', { name: 'classic' }).click();
      await page.evaluate(() => fx.renderAt(2));
      const control = page.locator(`.control[data-name=${name}]`);
      await control.scrollIntoViewIfNeeded();
      const [before, value] = [await snapshot(page), await control.locator('.value').inputValue()];
      const { x, y, width, height } = await control.getByRole('slider').first().boundingBox();
      await mouseDrag(page, [
        [x + width / 2, y + height / 2],
        [x + width * 0.2, y + height / 2],
      ]);
      assert.ok(differing(before, await snapshot(page)).length > 100, name);
      assert.notEqual(await control.locator('.value').inputValue(), value);
      await page.getByRole('button', { name: `Reset ${name}`, exact: true }).click();
      assert.deepEqual(
        [differing(before, await snapshot(page)), await control.locator('.value').inputValue()],
        [[], value],
      );
    }
    await page.locator('#control-color').fill('#ff0000');
    assert.deepEqual(await page.evaluate(() => [fx.get('color'), ...called]), [
      '#ff0000',
      'setDepth',
      'setFillLevel',
      'setUvAnimation',
      'setColor',
    ]);
  });
}

test('the picker keeps each effect as it was left; the scrubber, play and disabled controls work', async (t) => {
  const page = await openShowcase(t, 'effect=liquid&preset=classic');
  assert.ok(await page.locator('#control-glow').isDisabled());
  await page.getByLabel('translucency value').fill('50%');
  await page.keyboard.press('Enter');
  assert.ok(await page.locator('#control-glow').isEnabled());
  assert.match(await page.locator('.control[data-name=fill]').textContent(), /volume.*_FillAmount/);
  await page.locator('[data-effect=sweep]').click();
  await page.getByRole('heading', { name: 'Light sweep' }).waitFor();
  await page.locator('[data-effect=liquid]').click();
  await page.locator('#time').fill('12');
  assert.deepEqual(await page.evaluate(() => [fx.preset, fx.get('translucency'), fx.time]), ['classic', 0.5, 12]);
  await page.locator('#play').click();
  await page.waitForFunction(() => Number(document.getElementById('time').value) > 12.2);
});

for (const [colorScheme, width] of [
  ['light', 1200],
  ['dark', 360],
]) {
  test(`the showcase is accessible and fits ${width} px in ${colorScheme}`, async (t) => {
    const page = await openShowcase(t, 'effect=liquid&preset=classic', {
      colorScheme,
      viewport: { width, height: 700 },
    });
    await assertAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  });
}

test('it links to effect pages that have live embeds and no dead links', async (t) => {
  const page = await openShowcase(t, 'effect=liquid&preset=classic', {
    reducedMotion: 'reduce',
    viewport: { width: 420, height: 700 },
  });
  await page.getByRole('link', { name: 'How it works' }).click();
  await page.getByRole('heading', { name: 'Liquid bottle' }).waitFor();
  await page
    .locator('vitrine-fx')
    .first()
    .evaluate((embed) => embed.ready);
  assertDrawn(await onScreen(page.locator('.stage').first()));
  await assertAccessible(page);
  const pending = new Set(EFFECTS.map((effect) => `${site.server.origin}/lib/docs/effects/${effect}.html`));
  for (const url of pending) {
    const response = await fetch(url);
    assert.ok(response.ok, url);
    const html =
      url.includes('/docs/') && url.endsWith('.html')
        ? (await response.text()).replace(/<code[\s\S]*?<\/code>/g, '')
        : '';
    for (const [, link] of html.matchAll(/ (?:href|src|poster)="([^"#:]+)["#]/g)) pending.add(new URL(link, url).href);
  }
});
