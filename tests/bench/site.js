// Serves Vitrine and the three.js baseline alike: brotli at level 11, with nothing cached.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { ROOT } from '../../scripts/lib/run.js';
import { EFFECTS } from '../support/effects.js';
import { serve } from '../support/server.js';

/** Those that the baseline has too. */
export const COMPARED = EFFECTS.filter((effect) =>
  existsSync(join(ROOT, `tests/bench/baseline/src/effects/${effect}.js`)),
);
export const VIEWPORT = { width: 960, height: 540 };
const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
};

export function bundle(entry) {
  return buildSync({
    entryPoints: [join(ROOT, 'tests/bench', entry)],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  }).outputFiles[0].contents;
}

export async function openSite(headers) {
  const server = await serve({ prefix: '/plain', headers });
  const add = (path, bytes) => {
    let packed;
    const headers = { 'content-type': TYPES[extname(path)] ?? 'text/plain', 'content-encoding': 'br' };
    server.files.set(path, {
      headers,
      get body() {
        packed ??= brotliCompressSync(bytes);
        return packed;
      },
    });
  };
  for (const file of readdirSync(join(ROOT, 'dist'), { withFileTypes: true }).filter((entry) => entry.isFile())) {
    add(`/lib/${file.name}`, readFileSync(join(ROOT, 'dist', file.name)));
  }
  add('/baseline/index.html', readFileSync(join(ROOT, 'tests/bench/baseline/index.html')));
  add('/baseline/dist/main.js', bundle('baseline/src/main.js'));

  /** The address of a page with one paused embed that fills it. */
  const embed = ({ effect, preset, backend }) => {
    const path = `/${effect}-${preset}-${backend}.html`;
    const tag = `<vitrine-fx effect=${effect} preset=${preset} backend=${backend === 'webgpu' ? 'auto' : backend} resolution=1 paused></vitrine-fx>`;
    add(
      path,
      `<!doctype html><link rel=icon href=data:,><body style="margin:0;overflow:hidden"><script type=module src=/lib/vitrine.js></script>${tag}`,
    );
    return server.origin + path;
  };
  const url = (subject) =>
    subject.backend ? embed(subject) : `${server.origin}/baseline/index.html?manual&effect=${subject.effect}`;
  return { ...server, add, url };
}

/** In the page: defines `firstFrame`, a promise of when it was finished, and `frame(t)`, which returns the script's share. */
export function instrument() {
  window.firstFrame = new Promise((resolve, reject) =>
    addEventListener('DOMContentLoaded', () => {
      const embed = document.querySelector('vitrine-fx');
      if (embed) {
        window.frame = async (time) => {
          const start = performance.now();
          const finished = embed.renderAt(time);
          // Drawing happens in the microtasks that follow, and the next task comes after all of them.
          for (let turn = 0; turn < 20; turn++) await undefined;
          const script = performance.now() - start;
          await finished;
          return script;
        };
        const wanted = (embed.getAttribute('backend') ?? 'auto').replace('auto', 'webgpu');
        embed.ready.then(
          () => (embed.backend === wanted ? resolve(performance.now()) : reject(new Error(`${wanted} is missing`))),
          reject,
        );
        return;
      }
      const [viewer] = window.viewers;
      const gl = viewer.renderer.getContext();
      window.frame = (time) => {
        const start = performance.now();
        viewer.frame(time);
        const script = performance.now() - start;
        const pixel = new Uint8Array(4);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        if (!(pixel[0] + pixel[1] + pixel[2])) throw new Error('The baseline drew nothing.');
        return script;
      };
      window.frame(0);
      resolve(performance.now());
    }),
  );
}

export async function openPage(browser, url, viewport = VIEWPORT, prepare = () => {}) {
  const page = await browser.newPage({ viewport });
  page.on('pageerror', (error) => console.error(error));
  await page.addInitScript(instrument);
  await prepare(page);
  await page.goto(url);
  return { page, firstFrame: await page.evaluate(() => window.firstFrame) };
}

/** The bytes that a page fetches for its first frame, less its HTML. */
export async function downloadOf(browser, site, subject) {
  const paths = new Set();
  const note = (page) => page.on('request', (request) => paths.add(new URL(request.url()).pathname));
  const { page } = await openPage(browser, site.url(subject), { width: 160, height: 90 }, note);
  await page.close();
  return [...paths]
    .filter((path) => !path.endsWith('.html'))
    .reduce((sum, path) => sum + site.files.get(path).body.length, 0);
}
