// Reference pictures. To approve new ones, run this with APPROVE=1 and look at each before committing it.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { BACKENDS, EFFECTS, picture, useSite } from '../support/pages.js';
import { assertDrawn, difference, where } from '../support/pixels.js';

const site = useSite();
const RESULTS = new URL('../../test-results/', import.meta.url);

function assertAlike(actual, expected, name, limits) {
  const { mean, worst, image } = difference(actual, expected);
  if (mean < limits.mean && worst <= limits.worst) return;
  mkdirSync(RESULTS, { recursive: true });
  writeFileSync(new URL(`${name}.png`, RESULTS), PNG.sync.write(actual));
  writeFileSync(new URL(`${name}-difference.png`, RESULTS), PNG.sync.write(image));
  assert.fail(
    `${name} differs by ${mean.toFixed(2)}/255 on average and ${worst} at the 99th percentile; see test-results/`,
  );
}

for (const effect of EFFECTS) {
  test(`${effect} matches its references on webgpu and webgl2, whatever was drawn before`, async (t) => {
    const drawn = {};
    for (const backend of BACKENDS) {
      const page = await site.embed(t, backend, `effect="${effect}" preset="classic"`);
      for (const preset of ['classic', 'full']) {
        const image = await picture(page, { '@preset': preset }, 0.25);
        const path = new URL(`../references/${effect}-${preset}.png`, import.meta.url);
        if (process.env.APPROVE && backend === 'webgpu') writeFileSync(path, PNG.sync.write(image, { colorType: 2 }));
        assertDrawn(image);
        assertAlike(image, PNG.sync.read(readFileSync(path)), `${effect}-${preset}-${backend}`, { mean: 1, worst: 12 });
        drawn[preset] ??= image;
        assertAlike(image, drawn[preset], `${effect}-${preset}-backends`, { mean: 1.5, worst: 12 });
      }
      if (backend === 'webgl2') continue;

      // The shaders' clock wraps at every 1,000 s, a million among them.
      const [before, after] = [await picture(page, {}, 1e6 - 0.001), await picture(page, {}, 1e6 + 0.001)];
      assertAlike(before, after, `${effect}-late`, { mean: 0.5, worst: 8 });
      assert.ok(difference(after, await picture(page, {}, 1e6 + 0.5)).mean > 0.2, 'it should still move');
      for (const preset of (await page.evaluate(() => fx.presets)).slice(2)) {
        assert.ok(
          difference(await picture(page, { '@preset': preset }, 0.25), drawn.full).mean > 0.15,
          `${preset} looks like full`,
        );
      }
      await picture(page, { '@camera': '100 -20 2' }, 7);
      assertAlike(await picture(page, { '@camera': '', '@preset': 'full' }, 0.25), drawn.full, `${effect}-again`, {
        mean: 1e-9,
        worst: 0,
      });
    }
  });
}

test('no orbit shows a gap between the scenery and the sky, on webgpu', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="crack" bloom="0" exposure="4" tonemap="none"', {
    size: [96, 128],
  });
  for (const effect of EFFECTS) {
    for (const camera of ['0 -60 1', '40 0 0.35', '100 0 2.5', '170 14 1.3', '225 30 2.5', '300 55 2.5', '0 90 2.5']) {
      const image = await picture(page, { '@effect': effect, '@camera': camera });
      // What no step draws stays black. A few pixels of deep shadow may be too.
      const black = where(image, (rgb) => Math.max(...rgb) === 0).length;
      assert.ok(black < 12, `${effect} from ${camera} has ${black} black pixels`);
    }
  }
});
