// All five effects in Firefox, on both backends, against the same references as in Chromium.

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

for (const backend of BACKENDS) {
  test(`every effect draws in Firefox on ${backend}`, async (t) => {
    const tag = `<vitrine-fx paused effect="crack" backend="${backend}" resolution="1" style="width:320px;height:180px"></vitrine-fx>`;
    server.files.set(
      '/index.html',
      `<script type="module" src="/lib/vitrine.js"></script><style>::part(toolbar){display:none}</style>${tag}`,
    );
    const page = await browser.newPage();
    await page.goto(`${server.origin}/index.html`);
    const embed = await page.$('vitrine-fx');
    assert.equal(await embed.evaluate((embed) => embed.ready.then(() => embed.backend)), backend);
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
