// Builds the recipes in docs/embedding.md with the real generators, and installs the package from git.

import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CACHE, onPath, ROOT, run, say } from '../../scripts/lib/run.js';
import { APP, assertDraws, assertEmbedDraws, assertWorksEverywhere, makeProject } from '../support/consumer.js';
import { useSite } from '../support/pages.js';

const site = useSite();
const GUIDE = readFileSync(join(ROOT, 'docs/embedding.md'), 'utf8');
const PAGE = '# Bottle\n\n<vitrine-fx effect="liquid" preset="classic" fill="0.6" controls="fill"></vitrine-fx>\n';

/** A project made of the guide's code blocks under a heading, each of which names its file. */
function recipe(t, heading, more, copyTo) {
  const section = GUIDE.split(`### ${heading}\n`)[1].split('\n#')[0];
  const files = [...section.matchAll(/```\w+ title="(.+)"\n([\s\S]*?)```/g)].map(([, path, text]) => [path, text]);
  assert.ok(files.length, heading);
  const project = makeProject(t, { ...Object.fromEntries(files), ...more });
  project.install(project.tarball());
  if (copyTo) {
    assert.ok(section.includes(`\`${copyTo}\``), `the guide should say to copy to ${copyTo}`);
    cpSync(join(project.folder, 'node_modules/vitrine-fx/dist'), join(project.folder, copyTo), { recursive: true });
  }
  return project;
}

/** A generator from PATH, or else installed once into the cache. */
function tool(name, install) {
  const folder = join(CACHE, name);
  const path = onPath(name) ?? join(folder, 'bin', name);
  if (!existsSync(path)) {
    say(`Installing ${name}`);
    install(folder);
  }
  return path;
}

test('plain HTML', async (t) => {
  await assertDraws(t, site, recipe(t, 'Plain HTML', {}, 'vitrine').folder, 'index.html');
});

test('mdBook', async (t) => {
  const mdbook = tool('mdbook', (folder) =>
    run('cargo', ['install', 'mdbook', '--locked', '--debug', '--root', folder]),
  );
  const project = recipe(
    t,
    'mdBook',
    { 'book.toml': '', 'src/SUMMARY.md': '- [Bottle](deep/bottle.md)', 'src/deep/bottle.md': PAGE },
    'src/vitrine',
  );
  project.run(mdbook, 'build');
  await assertDraws(t, site, join(project.folder, 'book'), 'deep/bottle.html');
});

test('MkDocs Material, with instant navigation', async (t) => {
  const mkdocs = tool('mkdocs', (folder) => {
    run('python3', ['-m', 'venv', folder]);
    run(join(folder, 'bin', 'pip'), ['install', '--quiet', 'mkdocs-material']);
  });
  const pages = {
    'docs/index.md': `${PAGE}\n[Onward](wall.md)`,
    'docs/wall.md': `${PAGE.replace(/effect=.*"/, 'effect="xray" preset="classic"')}\n[Return](index.md)`,
  };
  const project = recipe(t, 'MkDocs Material', pages, 'docs/vitrine');
  project.run(mkdocs, 'build');
  // Instant navigation follows the sitemap, which has the site's public address.
  const prepare = (page) =>
    page.route('**/sitemap.xml', (route) => {
      const sitemap = readFileSync(join(project.folder, 'site/sitemap.xml'), 'utf8');
      route.fulfill({
        contentType: 'text/xml',
        body: sitemap.replaceAll('https://example.com/', new URL('.', route.request().url()).href),
      });
    });
  const page = await assertDraws(t, site, join(project.folder, 'site'), '', { prepare });
  await page.evaluate(() => Object.assign(window, { neverReloaded: true }).length);
  for (const [link, effect] of [
    ['Onward', 'xray'],
    ['Return', 'liquid'],
  ]) {
    await page.getByRole('link', { name: link }).click();
    await page.locator(`vitrine-fx[effect=${effect}]`).waitFor();
    await assertEmbedDraws(page);
  }
  assert.ok(await page.evaluate(() => window.neverReloaded));
});

test('VitePress', async (t) => {
  const project = recipe(t, 'VitePress', { 'index.md': PAGE });
  project.install('vitepress@1');
  project.run('npx', 'vitepress', 'build', '--base', '/site/');
  await assertDraws(t, site, join(project.folder, '.vitepress/dist'), 'index.html');
});

test('the last commit, installed from a git URL', async (t) => {
  const project = makeProject(t, APP);
  project.install(`git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`);
  await assertWorksEverywhere(t, site, project);
});
