// A project outside the checkout that installs the package, as a user's would.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../../scripts/lib/run.js';
import { snapshot } from './pages.js';
import { assertDrawn } from './pixels.js';
import { serve } from './server.js';

export function makeProject(test, files) {
  const folder = mkdtempSync(join(tmpdir(), 'vitrine-'));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, text] of Object.entries({ 'package.json': '{ "type": "module", "private": true }', ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  // The variables that npm sets for our own scripts would point its next run back at the checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|command|config_(local_)?prefix)/.test(name),
    ),
  );
  env.NEXT_TELEMETRY_DISABLED = '1';
  const run = (command, ...args) =>
    execFileSync(command, args, {
      cwd: folder,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
      shell: process.platform === 'win32',
    });
  const install = (...packages) => run('npm', 'install', '--no-audit', '--no-fund', ...packages);
  /** Packs dist/ as it stands. */
  const tarball = () => join(folder, run('npm', 'pack', '--ignore-scripts', '--silent', ROOT).trim().split('\n').pop());
  return { folder, run, install, tarball };
}

/** Serves a folder under a sub-path, opens a page of it and checks that its embed draws. */
export async function assertDraws(test, site, folder, path, options) {
  const server = await serve({ folder, prefix: '/site' });
  test.after(server.close);
  const page = await site.visit(test, `${server.origin}/site/${path}`, { reducedMotion: 'reduce', ...options });
  await assertEmbedDraws(page);
  return page;
}

export async function assertEmbedDraws(page) {
  await page.waitForFunction(() => fx?.ready);
  assertDrawn(await snapshot(page));
  assert.deepEqual(await page.evaluate(() => errorEvents), []);
}

export const TAG =
  '<vitrine-fx effect="liquid" preset="classic" controls="fill" paused style="width:240px"></vitrine-fx>';
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3';

export const APP = {
  'plain.html': `<!doctype html><script type="module" src="node_modules/vitrine-fx/dist/vitrine.js"></script>${TAG}`,
  'index.html': `<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>${TAG}`,
  'main.js': "import 'vitrine-fx';",
};

/** Calls for each kind of file that loads on demand. */
export async function usesEveryFile(page) {
  const load = async (text) => {
    await fx.setShader((await fx.describe()).shaderSource);
    return fx.loadModel([new File([text], 'a.obj')]);
  };
  assert.equal((await page.evaluate(load, TRIANGLE)).triangles, 1);
  await page.locator('.control').waitFor();
}

/** The installed package draws in a plain page and in Vite, both served and built, with no configuration. */
export async function assertWorksEverywhere(test, site, { folder }) {
  const { build, createServer } = await import('vite');
  await usesEveryFile(await assertDraws(test, site, folder, 'plain.html'));

  const dev = await (await createServer({ root: folder, logLevel: 'error', server: { host: '127.0.0.1' } })).listen();
  test.after(() => dev.close());
  const page = await site.visit(test, dev.resolvedUrls.local[0]);
  await assertEmbedDraws(page);
  await usesEveryFile(page);

  await build({ root: folder, base: './', logLevel: 'error' });
  await usesEveryFile(await assertDraws(test, site, join(folder, 'dist'), 'index.html'));
}
