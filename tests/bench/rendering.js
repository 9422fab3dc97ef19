// Frame time, first-frame time and download, each beside the baseline's.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/lib/run.js';
import { launch } from '../support/browser.js';
import { countWork } from '../support/counts.js';
import { beside, figure, median, table } from './report.js';
import { downloadOf, openPage, openSite, VIEWPORT } from './site.js';

const SUBJECTS = [
  { name: 'three.js' },
  { name: 'WebGPU classic', backend: 'webgpu', preset: 'classic' },
  { name: 'WebGL2 classic', backend: 'webgl2', preset: 'classic' },
  { name: 'WebGPU full', backend: 'webgpu', preset: 'full' },
  { name: 'WebGL2 full', backend: 'webgl2', preset: 'full' },
];
const HEADER = ['Effect', ...SUBJECTS.map(({ name }) => name)];
const row = (effect, [baseline, ...ours]) => [
  effect,
  figure(baseline),
  ...ours.map((value) => beside(value, baseline)),
];

/** Runs `measure` on each subject in turn, `rounds` times over, so that drift falls on all alike. */
async function interleaved(rounds, measure) {
  const samples = SUBJECTS.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const index of SUBJECTS.keys()) samples[index].push(await measure(index, round));
  }
  return samples;
}

async function timeFrames(count) {
  const times = [];
  for (let index = 0; index <= count; index++) {
    window.clock = (window.clock ?? 1) + 1 / 60;
    const start = performance.now();
    const script = await window.frame(window.clock);
    times.push({ script, total: performance.now() - start });
  }
  // The first may have waited behind the last page's compositing.
  return times.slice(1);
}

/** With these, `performance.now()` counts in 5 µs and not in 100. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

/** A page after ten seconds' worth of frames. Until the JIT has seen those, the baseline's script is three times slower. */
async function warmPage(browser, url) {
  const { page } = await openPage(browser, url, { width: 32, height: 18 });
  await page.evaluate(async () => {
    for (let frame = 0; frame < 600; frame += 20)
      await Promise.all(Array.from({ length: 20 }, (_, index) => window.frame((frame + index) / 600)));
  });
  await page.setViewportSize(VIEWPORT);
  await page.evaluate(async () => {
    // Resize observers report between two animation frames.
    for (const _ of [0, 1]) await new Promise(requestAnimationFrame);
    await window.frame(1);
  });
  return page;
}

export async function frames(_, effects) {
  const [browser, site] = [await launch(), await openSite(ISOLATED)];
  const [totals, scripts] = [[], []];
  for (const effect of effects) {
    const pages = [];
    for (const subject of SUBJECTS) pages.push(await warmPage(browser, site.url({ ...subject, effect })));
    const samples = (await interleaved(8, (index) => pages[index].evaluate(timeFrames, 4))).map((rounds) =>
      rounds.flat(),
    );
    totals.push(
      row(
        effect,
        samples.map((times) => median(times.map(({ total }) => total))),
      ),
    );
    scripts.push(
      row(
        effect,
        samples.map((times) => median(times.map(({ script }) => script))),
      ),
    );
    for (const page of pages) await page.close();
  }
  await browser.close();
  site.close();
  table('Frame time in ms: 960x540, 4x MSAA, bloom, GPU finished', HEADER, totals);
  table('Main-thread time a frame in ms', HEADER, scripts);
}

async function throttle(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: 40,
    downloadThroughput: 1.25e6,
    uploadThroughput: 1.25e6,
  });
}

async function coldStart(url, viewport) {
  const browser = await launch();
  const { firstFrame } = await openPage(browser, url, viewport, throttle);
  await browser.close();
  return firstFrame;
}

export async function start(site, effects) {
  // Compressing on first use must not be timed.
  for (const file of site.files.values()) file.body;
  const rows = [];
  for (const effect of effects) {
    const samples = await interleaved(7, (index) => coldStart(site.url({ ...SUBJECTS[index], effect })));
    rows.push(row(effect, samples.map(median)));
  }
  table('Cold start to first finished frame in ms: a new browser, 10 Mbit/s, 40 ms', HEADER, rows);
}

/** A lesson's first figure is a `full` embed, of this size in a window of 1280x720. */
const FIGURE = { width: 1040, height: 504 };

export async function lessons(site, effects) {
  const rows = [];
  for (const effect of effects) {
    const paths = [`effects/${effect}.html`, `effects/${effect}.zh.html`];
    const stills = readdirSync(join(ROOT, 'docs/pictures', effect)).map((name) => `pictures/${effect}/${name}`);
    for (const path of [...paths, ...stills])
      site.add(`/lib/docs/${path}`, readFileSync(join(ROOT, 'dist/docs', path)));
    const pages = [
      [site.url({ effect, preset: 'full', backend: 'webgpu' }), FIGURE],
      ...paths.map((path) => [`${site.origin}/lib/docs/${path}`, { width: 1280, height: 720 }]),
    ];
    for (const file of site.files.values()) file.body;
    const samples = pages.map(() => []);
    for (let round = 0; round < 3; round++)
      for (const [index, [url, viewport]] of pages.entries()) samples[index].push(await coldStart(url, viewport));
    rows.push(row(effect, samples.map(median)));
  }
  table("Cold start of a lesson's first figure in ms, on WebGPU", ['Effect', 'One embed', 'English', 'Chinese'], rows);
}

export async function counts(site, effects) {
  const browser = await launch();
  const rows = [];
  for (const effect of effects) {
    const both = [];
    for (const preset of ['classic', 'full']) {
      const url = site.url({ effect, preset, backend: 'webgpu' });
      const { page } = await openPage(browser, url, undefined, (page) => page.addInitScript(countWork));
      both.push(await page.evaluate(() => window.countFrame()));
      await page.close();
    }
    rows.push([
      effect,
      ...Object.keys(both[0]).map((key) => both.map((counted) => Math.round(counted[key])).join('; ')),
    ]);
  }
  await browser.close();
  table(
    'Counts on WebGPU at 960x540: classic; full',
    ['Effect', 'Pipelines', 'Passes', 'Draws', 'Bind groups', 'MB'],
    rows,
  );
}

export async function download(site, effects) {
  const browser = await launch();
  const rows = [];
  for (const effect of effects) {
    rows.push(
      row(effect, (await interleaved(1, (index) => downloadOf(browser, site, { ...SUBJECTS[index], effect }))).flat()),
    );
  }
  await browser.close();
  table('Download for the first frame in bytes, brotli -11', HEADER, rows);
}
