// Builds the recipes in docs/embedding.md with the real tools, and installs the package from git.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CACHE, onPath, ROOT, run, say } from '../../scripts/lib/run.js';
import {
  APP,
  assertDraws,
  assertEmbedDraws,
  assertWorksEverywhere,
  makeProject,
  TAG,
  usesEveryFile,
} from '../support/consumer.js';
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

/** Each bundler in the oldest version that the guide names, and in its latest. */
function forVersionsOf(name, check) {
  const [, oldest] = GUIDE.match(new RegExp(`\\| ${name} \\| ([\\d.]+) \\|`));
  for (const version of [`~${oldest}`, 'latest']) test(`${name} ${version}`, (t) => check(t, version));
}

const pageWith = (script) => `<!doctype html><link rel="icon" href="data:,"><script ${script}></script>${TAG}`;

forVersionsOf('Vite', async (t, version) => {
  const config = version === 'latest' ? '' : GUIDE.match(/`(optimizeDeps: .+)`/)[1];
  const project = makeProject(t, { ...APP, 'vite.config.js': `export default { base: './', ${config} };` });
  project.install(project.tarball(), `vite@${version}`);
  project.run('npx', 'vite', 'build');
  await usesEveryFile(await assertDraws(t, site, join(project.folder, 'dist'), 'index.html'));
  const args = ['node_modules/vite/bin/vite.js', '--host', '127.0.0.1'];
  const dev = spawn(process.execPath, args, { cwd: project.folder, env: { ...process.env, NO_COLOR: '1' } });
  t.after(() => dev.kill());
  const address = await new Promise((resolve) =>
    dev.stdout.on('data', (text) => /http:/.test(text) && resolve(`${text}`.match(/http:\S+/)[0])),
  );
  const page = await site.visit(t, address);
  await assertEmbedDraws(page);
  await usesEveryFile(page);
});

forVersionsOf('webpack', async (t, version) => {
  const project = makeProject(t, { 'src/index.js': APP['main.js'], 'index.html': pageWith('src="dist/main.js"') });
  project.install(project.tarball(), `webpack@${version}`, `webpack-cli@${version === 'latest' ? version : 5}`);
  project.run('npx', 'webpack', '--mode', 'production');
  await usesEveryFile(await assertDraws(t, site, project.folder, 'index.html'));
});

forVersionsOf('Next.js', async (t, version) => {
  const project = recipe(t, 'Next.js', {
    'next.config.js': "export default { output: 'export', basePath: '/site' };",
    'app/layout.jsx': 'export default ({ children }) => <html lang="en"><body>{children}</body></html>;',
    'app/page.jsx': `import Effect from './effect';
      export default () => <Effect effect="liquid" preset="classic" controls="fill" fill="0.3" paused />;`,
  });
  project.install(`next@${version}`, 'react', 'react-dom');
  project.run('npx', 'next', 'build');
  await usesEveryFile(await assertDraws(t, site, join(project.folder, 'out'), 'index.html'));
});

forVersionsOf('esbuild', async (t, version) => {
  const files = { 'main.js': APP['main.js'], 'out/index.html': pageWith('type="module" src="main.js"') };
  const project = recipe(t, 'esbuild', files);
  project.install(`esbuild@${version}`);
  project.run('node', 'build.js');
  await usesEveryFile(await assertDraws(t, site, join(project.folder, 'out'), 'index.html'));
  const plain = project.run('npx', 'esbuild', 'main.js', '--bundle');
  assert.throws(() => new Function(plain)(), /bundle it as an ES module/);
});

test('the last commit, installed from a git URL by pnpm', async (t) => {
  const source = `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`;
  const project = makeProject(t, { ...APP, 'pnpm-workspace.yaml': 'dangerouslyAllowAllBuilds: true' });
  project.run('npx', '--yes', 'pnpm@10', 'add', source);
  await usesEveryFile(await assertDraws(t, site, project.folder, 'plain.html'));
});

test('the last commit, installed from a git URL', async (t) => {
  const project = makeProject(t, APP);
  project.install(`git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`);
  await assertWorksEverywhere(t, site, project);
});
