import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EFFECTS, picture, useSite } from '../support/pages.js';
import { difference } from '../support/pixels.js';

const site = useSite();
const SMALL = { size: [160, 90] };

test('every control has a plain label and its name, and the few that matter come first', async (t) => {
  const page = await site.embed(t, 'webgl2', 'effect="crack" preset="classic" controls', SMALL);
  const first = { crack: 'depth', liquid: 'fill', water: 'uv-animation-2', sweep: 'color', xray: 'color' };
  for (const effect of EFFECTS) {
    await picture(page, { '@effect': effect });
    const count = await page.evaluate(() => fx.params.length);
    await page.waitForFunction((count) => fx.shadowRoot.querySelectorAll('.control').length === count, count);
    const rows = await page
      .locator('.control')
      .evaluateAll((rows) => rows.map((row) => [row.dataset.name, row.querySelector('label').textContent]));
    for (const [name, label] of rows) assert.match(label, new RegExp(`^[A-Z].* ${name}$`));
    assert.equal(new Set(rows.map(([name, label]) => label.slice(0, -name.length))).size, rows.length, effect);
    if (first[effect]) assert.ok(rows.findIndex(([name]) => name === first[effect]) < 5, effect);
  }
});

test('equal steps of the depth slider multiply it equally, and it says its real value', async (t) => {
  const page = await site.embed(t, 'webgl2', 'effect="crack" preset="classic" controls="depth"', SMALL);
  const { min, max } = await page.evaluate(() => fx.params.find(({ name }) => name === 'depth'));
  const slider = page.getByRole('slider');
  for (const share of [0, 0.25, 0.5, 1]) {
    await slider.fill(`${share}`);
    const depth = await page.evaluate(() => fx.get('depth'));
    assert.ok(Math.abs(depth / (min * (max / min) ** share) - 1) < 0.01, `${depth} at ${share}`);
    await page.locator(`[aria-valuetext="${depth}"]`).waitFor({ state: 'attached', timeout: 5000 });
  }
});

for (const [effect, name] of [
  ['crack', 'depth'],
  ['liquid', 'fill'],
  ['water', 'uv-animation-1'],
  ['water', 'uv-animation-2'],
]) {
  test(`${name} changes the full picture along every tenth of its track, on webgpu`, async (t) => {
    const page = await site.embed(t, 'webgpu', `effect="${effect}" controls="${name}"`, SMALL);
    const slider = page.getByRole('slider').first();
    const [min, max] = await slider.evaluate(({ min, max }) => [+min, +max]);
    const changes = [];
    let last;
    for (let tenth = 0; tenth <= 10; tenth++) {
      await picture(page);
      await slider.fill(`${+(min + ((max - min) * tenth) / 10).toFixed(3)}`);
      const image = await picture(page, {}, 0.5);
      if (last) changes.push(difference(last, image).worst);
      last = image;
    }
    assert.ok(Math.min(...changes) >= 6, `${changes}`);
  });
}
