// All five effects in Firefox, on both backends, against the same references as in Chromium, and playing.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { onPath, stop } from '../../scripts/lib/run.js';
import { aptInstall } from '../../scripts/lib/setup.js';
import { BACKENDS, EFFECTS } from '../support/pages.js';
import { difference } from '../support/pixels.js';
import { serve } from '../support/server.js';

let [browser, server, display] = [];

before(async () => {
  const find = () => process.env.FIREFOX ?? onPath('firefox-esr', 'firefox');
  const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY;
  if (!find() || (needsDisplay && !onPath('Xvfb')))
    aptInstall(['firefox-esr', 'xvfb', 'mesa-vulkan-drivers', 'libgl1-mesa-dri', 'libegl1']);
  if (!find()) stop('Cannot install Firefox. Install it, or set FIREFOX to its path.');
  if (needsDisplay) {
    display = spawn('Xvfb', ['-displayfd', '1'], { stdio: ['ignore', 'pipe', 'ignore'] });
    process.env.DISPLAY = `:${`${await once(display.stdout, 'data')}`.trim()}`;
  }
  const extraPrefsFirefox = {
    'dom.webgpu.enabled': true,
    'gfx.webgpu.ignore-blocklist': true,
    'webgl.force-enabled': true,
  };
  browser = await puppeteer.launch({ browser: 'firefox', executablePath: find(), headless: false, extraPrefsFirefox });
  server = await serve();
});

after(async () => {
  await browser?.close();
  server?.close();
  display?.kill();
});

async function open(t, backend, attributes) {
  const tag = `<vitrine-fx backend="${backend}" ${attributes}></vitrine-fx>`;
  server.files.set('/index.html', `<script type="module" src="/lib/vitrine.js"></script>${tag}`);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${server.origin}/index.html`);
  const embed = await page.$('vitrine-fx');
  assert.equal(await embed.evaluate((embed) => embed.ready.then(() => embed.backend)), backend);
  return embed;
}

/** In the page: over three seconds, the browser's frames, those in which the clock moved, and the narrowest canvas. */
async function watchPlayback(embed) {
  const seen = { frames: 0, drawn: 0, narrowest: Infinity };
  await new Promise((resolve) => setTimeout(resolve, 3000));
  for (let [end, last] = [performance.now() + 3000, embed.time]; performance.now() < end; last = embed.time) {
    await new Promise(requestAnimationFrame);
    seen.frames++;
    seen.drawn += embed.time > last;
    seen.narrowest = Math.min(seen.narrowest, embed.shadowRoot.querySelector('canvas').width);
  }
  return { ...seen, message: embed.shadowRoot.querySelector('.message').textContent };
}

for (const backend of BACKENDS) {
  test(`a small picture plays sharp, in most of Firefox's frames, on ${backend}`, async (t) => {
    const embed = await open(t, backend, 'effect="liquid" preset="classic" style="width:160px"');
    const { frames, drawn, narrowest, message } = await embed.evaluate(watchPlayback);
    t.diagnostic(`${drawn} of ${frames} frames were drawn, ${narrowest} px wide at the least`);
    assert.deepEqual([message, narrowest], ['', 160]);
    assert.ok(drawn > frames * 0.7);
  });

  test(`every effect draws in Firefox on ${backend}`, async (t) => {
    const embed = await open(t, backend, 'paused effect="crack" resolution="1" style="width:320px;height:180px"');
    for (const effect of EFFECTS) {
      for (const preset of ['classic', 'full']) {
        const draw = async (embed, state) => {
          embed.state = state;
          await embed.renderAt(0.25);
          return [...new Uint8Array(await (await embed.snapshot()).arrayBuffer())];
        };
        const image = PNG.sync.read(Buffer.from(await embed.evaluate(draw, { version: 1, effect, preset })));
        const { mean } = difference(
          image,
          PNG.sync.read(readFileSync(new URL(`../references/${effect}-${preset}.png`, import.meta.url))),
        );
        t.diagnostic(`${effect} ${preset}: ${mean.toFixed(2)}/255 from the reference`);
        assert.ok(mean < 3, `${effect} ${preset} differs by ${mean}`);
      }
    }
    const colour = await embed.evaluate((embed) => [embed.setColor('oklch(1 0 0)'), embed.get('color')][1]);
    assert.equal(colour, '#ffffff');
  });
}
