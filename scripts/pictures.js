// Regenerates what the docs show of the effects: their pictures and their tables, and the shader library's reference.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, say } from './lib/run.js';
import { exportEffects } from './lib/rust.js';

await import('./build.js');
const { writeReference } = await import('./lib/reference.js');
const { writePosters } = await import('./lib/posters.js');
const { launch } = await import('../tests/support/browser.js');
const { serve } = await import('../tests/support/server.js');

const FOLDER = join(ROOT, 'docs', 'pictures');

/** In the page: each picture's bytes, by file name. */
async function photograph(effects) {
  const embed = document.querySelector('vitrine-fx');
  const shoot = async (effect, preset, width, height) => {
    embed.state = { version: 1, effect, preset };
    await embed.renderAt(0);
    return createImageBitmap(await embed.snapshot({ width, height }));
  };
  const encode = async (width, height, quality, ...draws) => {
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.imageSmoothingQuality = 'high';
    for (const draw of draws) context.drawImage(...draw);
    return [
      ...new Uint8Array(await (await context.canvas.convertToBlob({ type: 'image/webp', quality })).arrayBuffer()),
    ];
  };
  await embed.ready;
  const [files, banner] = [{}, []];
  for (const [index, effect] of effects.entries()) {
    const full = await shoot(effect, 'full', 1280, 720);
    files[`${effect}.webp`] = await encode(960, 540, 0.8, [full, 0, 0, 960, 540]);
    files[`${effect}-small.webp`] = await encode(144, 96, 0.8, [full, 190, 60, 900, 600, 0, 0, 144, 96]);
    // Two large ones, and the rest in a row under them.
    const share = 1284 / (effects.length - 2);
    const crop = ((share - 4) / 283) * 720;
    const small = [full, 640 - crop / 2, 0, crop, 720, (index - 2) * share, 363, share - 4, 283];
    banner.push(index < 2 ? [full, index * 642, 0, 638, 359] : small);
  }
  embed.state = { version: 1, effect: 'liquid' };
  embed.time = 0;
  const gif = await embed.record({ format: 'gif', seconds: 5, fps: 16, loop: true });
  files['bottle.gif'] = [...new Uint8Array(await gif.arrayBuffer())];
  return { ...files, 'all.webp': await encode(1280, 646, 0.82, ...banner) };
}

say('Writing docs/pictures and the parameter tables');
const { effects } = exportEffects();
writeReference(effects);
const [browser, server] = await Promise.all([launch(), serve()]);
server.files.set(
  '/index.html',
  `<script type="module" src="/lib/vitrine.js"></script><vitrine-fx effect="${effects[0].name}" preset="classic" paused style="width:64px"></vitrine-fx>`,
);
const page = await browser.newPage();
await page.goto(`${server.origin}/index.html`);
const files = await page.evaluate(
  photograph,
  effects.map(({ name }) => name),
);
mkdirSync(FOLDER, { recursive: true });
for (const [name, bytes] of Object.entries(files)) writeFileSync(join(FOLDER, name), Buffer.from(bytes));
for (const { name } of effects) await writePosters(page, server, name);
await browser.close();
server.close();
