// Draws each figure of a lesson once, for the repository, for print and for a reader without a GPU.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attributesOf, figuresOf, POSTER } from './figures.js';
import { ROOT, stop } from './run.js';

/** In the page. */
async function photograph([attributes, { width, height }]) {
  document.body.innerHTML = `<vitrine-fx paused ${attributes} style="width:64px"></vitrine-fx>`;
  const embed = document.body.firstChild;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  const share = Number(embed.getAttribute('resolution') ?? 1);
  const drawn = await embed.snapshot({ width: width * share, height: height * share });
  context.imageSmoothingEnabled = false;
  context.drawImage(await createImageBitmap(drawn), 0, 0, width, height);
  context.fillStyle = '#fff';
  if (embed.state.inspector?.wipe) context.fillRect(width / 2 - 1, 0, 2, height);
  const blob = await context.canvas.convertToBlob({ type: 'image/webp', quality: 0.72 });
  return [[...new Uint8Array(await blob.arrayBuffer())], embed.shadowRoot.querySelector('.message').textContent];
}

export async function writePosters(page, server, effect) {
  const folder = join(ROOT, 'docs/pictures', effect);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  server.files.set(
    '/blank.html',
    '<base href="/lib/docs/effects/"><script type="module" src="/lib/vitrine.js"></script><body>',
  );
  await page.goto(`${server.origin}/blank.html`);
  for (const [name, figure] of Object.entries(figuresOf(effect))) {
    const [bytes, problem] = await page.evaluate(photograph, [attributesOf(effect, figure), POSTER]);
    if (problem) stop(`The figure ${name} of ${effect}: ${problem}`);
    writeFileSync(join(folder, `${name}.webp`), Buffer.from(bytes));
  }
}
