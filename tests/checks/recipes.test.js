// Builds the recipes in docs/embedding.md and docs/frameworks.md with the real tools, and installs the package from git.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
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
import { onScreen, useSite } from '../support/pages.js';
import { differing } from '../support/pixels.js';

const site = useSite();
const GUIDE = ['embedding', 'frameworks'].map((name) => readFileSync(join(ROOT, `docs/${name}.md`), 'utf8')).join('');
const PAGE = '# Bottle\n\n<vitrine-fx effect="liquid" preset="classic" fill="0.6" controls="fill"></vitrine-fx>\n';

/** A project made of the guide's code blocks under a heading, each of which names its file. */
function recipe(t, heading, more, copyTo) {
  const section = GUIDE.split(`## ${heading}\n`)[1].split('\n#')[0];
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

/** The checker passes the recipe. With more tags put in, one to a line, it refuses just the bad ones. */
function assertTyped(project, path, command, { good, bad }) {
  const file = join(project.folder, path);
  const source = readFileSync(file, 'utf8');
  const check = (tags) => {
    const text = source.replace(/^ *<input/m, (input) => `${tags.join('\n')}\n${input}`);
    writeFileSync(file, text);
    try {
      project.run('npx', ...command.split(' '));
      return [];
    } catch (error) {
      const lines = [...error.stdout.matchAll(/(?:\(|ERROR ".+?" )(\d+)[,:]\d+/g)].map(([, line]) => line - 1);
      assert.ok(lines.length, error.stdout + error.stderr);
      if (!tags.length) assert.fail(error.stdout);
      return [...new Set(lines)].sort((a, b) => a - b).map((line) => text.split('\n')[line]);
    } finally {
      writeFileSync(file, source);
    }
  };
  assert.deepEqual(check([]), []);
  assert.deepEqual(check([...GOOD_TAGS, ...good, ...BAD_TAGS, ...bad]), [...BAD_TAGS, ...bad]);
}

const fxWith = (...attributes) => attributes.map((text) => `<vitrine-fx ${text}></vitrine-fx>`);
const GOOD_TAGS = [
  ...fxWith(
    'effect="water" preset="lagoon" uv-animation-1="0.5, 1" deep-color="teal" light="storm" id="pool"',
    'fill="60%" tilt="30deg" time="2" transition="0.5" resolution="auto" aria-label="A bottle" paused passive',
  ),
  '<vitrine-control for="pool" name="fill"></vitrine-control>',
];
const BAD_TAGS = fxWith(
  'effect="lava"',
  'preset="cider"',
  'container="mug"',
  'level-space="moon"',
  'uv-animation-1="fast"',
  'fill="half"',
  'transition="slow"',
);

const TSCONFIG = {
  strict: true,
  noEmit: true,
  target: 'es2022',
  module: 'preserve',
  moduleResolution: 'bundler',
  verbatimModuleSyntax: true,
  types: [],
};

/** Each recipe binds `fill` both ways, between its state, a slider of its own and the embed. */
const FRAMEWORKS = {
  React: {
    component: 'src/Bottle.tsx',
    packages: ['react@19', 'react-dom@19', '@types/react@19', 'typescript'],
    main: `import { createElement, StrictMode } from 'react';
      import { createRoot } from 'react-dom/client';
      import Bottle from './src/Bottle.tsx';
      createRoot(document.querySelector('main')).render(createElement(StrictMode, null, createElement(Bottle)));`,
    options: { jsx: 'react-jsx' },
    checker: 'tsc',
    good: fxWith('controls inspector={false} className="wide" onerror={(event) => event.detail.message.length}'),
    bad: [
      ...fxWith('fill={[]}', 'onChange={() => {}}', 'onmodel={(event) => event.detail.corners}'),
      ...fxWith('ref={(element) => element?.setFillLevel("half")}'),
      '<vitrine-control htmlFor="pool" name="fill"></vitrine-control>',
    ],
  },
  Vue: {
    component: 'src/Bottle.vue',
    // vue-tsc needs the compiler's JavaScript API.
    packages: ['vue@3', '@vitejs/plugin-vue', 'vue-tsc', 'typescript@6'],
    main: `import { createApp } from 'vue';
      import Bottle from './src/Bottle.vue';
      createApp(Bottle).mount('main');`,
    options: { jsx: 'preserve' },
    checker: 'vue-tsc',
    good: fxWith('controls :inspector="false" class="wide" @error="(event) => event.detail.message.length"'),
    bad: [
      ...fxWith(':fill="[]"', ':inspector="3"', '@model="(event) => event.detail.corners"'),
      '<vitrine-control :for="1" name="fill"></vitrine-control>',
      '<p>{{ embed?.setFillLevel("half") }}</p>',
    ],
  },
  Svelte: {
    component: 'src/Bottle.svelte',
    packages: ['svelte@5', '@sveltejs/vite-plugin-svelte', 'svelte-check', 'typescript@6'],
    files: {
      'vite.config.js': `import { svelte } from '@sveltejs/vite-plugin-svelte';
        export default { plugins: [svelte()] };`,
      'svelte.config.js': 'export default {};',
    },
    main: `import { mount } from 'svelte';
      import Bottle from './src/Bottle.svelte';
      mount(Bottle, { target: document.querySelector('main') });`,
    checker: 'svelte-check --output machine',
    good: fxWith('controls inspector={false} class="wide" onerror={(event) => event.detail.message.length}'),
    bad: [
      ...fxWith('fill={[]}', 'inspector={3}', 'onchange={() => {}}'),
      ...fxWith('onmodel={(event) => event.detail.corners}'),
      '<vitrine-control for={1} name="fill"></vitrine-control>',
    ],
  },
};

for (const [name, { component, packages, files, main, options, checker, ...tags }] of Object.entries(FRAMEWORKS))
  test(`${name}, typed and bound to state`, async (t) => {
    const project = recipe(t, name, {
      'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script><main>',
      'main.js': main,
      'tsconfig.json': JSON.stringify({ compilerOptions: { ...TSCONFIG, ...options }, include: ['src'] }),
      ...files,
    });
    project.install('vite', ...packages);
    assertTyped(project, component, checker, tags);
    project.run('npx', 'vite', 'build', '--base', './');
    const page = await assertDraws(t, site, join(project.folder, 'dist'), 'index.html');
    const slider = page.getByLabel('Level', { exact: true });
    await slider.fill('0.25');
    await page.waitForFunction(() => fx.get('fill') === 0.25);
    await page.evaluate(() => fx.set('fill', 0.75));
    await page.waitForFunction((input) => input.value === '0.75', await slider.elementHandle());
    await page.evaluate(() => fx.renderAt(3));
    await page.getByRole('button', { name: 'Rewind' }).click();
    await page.waitForFunction(() => fx.time === 0);
    await usesEveryFile(page);
    assert.deepEqual(await page.evaluate(() => errorEvents), []);
  });

test('Docusaurus, from page to page', async (t) => {
  const project = recipe(t, 'Docusaurus', {
    'package.json': '{ "private": true }',
    'src/pages/index.md': '# Home',
    'docs/wall.mdx': '# Wall\n\n<vitrine-fx effect="xray" preset="classic"></vitrine-fx>\n',
  });
  project.install('@docusaurus/core@3', '@docusaurus/preset-classic@3', 'react@19', 'react-dom@19');
  const config = join(project.folder, 'docusaurus.config.js');
  writeFileSync(config, readFileSync(config, 'utf8').replace("baseUrl: '/'", "baseUrl: '/site/'"));
  project.run('npx', 'docusaurus', 'build');
  const page = await assertDraws(t, site, join(project.folder, 'build'), 'docs/bottle');
  await usesEveryFile(page);
  await page.evaluate(() => Object.assign(window, { neverReloaded: true }).length);
  await page.getByRole('link', { name: 'Next Wall' }).click();
  await page.locator('vitrine-fx[effect=xray]').waitFor();
  await assertEmbedDraws(page);
  assert.ok(await page.evaluate(() => window.neverReloaded));
});

for (const driven of ['fill', 'time'])
  test(`scrolling drives a figure's ${driven}`, async (t) => {
    const { folder } = recipe(t, 'Scrolling', {}, 'vitrine');
    if (driven === 'time') {
      const file = join(folder, 'index.html');
      writeFileSync(file, readFileSync(file, 'utf8').replace(/figure\.set.+/, GUIDE.match(/`(figure\.time.+?)`/)[1]));
    }
    const page = await assertDraws(t, site, folder, 'index.html');
    const scrolledTo = async (share) => {
      await page.evaluate((share) => {
        const { offsetTop, offsetHeight } = document.querySelector('section');
        scrollTo(0, offsetTop + share * (offsetHeight - innerHeight));
      }, share);
      const hasFollowed = ([driven, share]) =>
        Math.abs((driven === 'time' ? fx.time / 10 : fx.get('fill')) - share) < 0.01;
      await page.waitForFunction(hasFollowed, [driven, share]);
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      return onScreen(page.locator('vitrine-fx'));
    };
    const [early, late, earlyAgain] = [await scrolledTo(0.25), await scrolledTo(0.75), await scrolledTo(0.25)];
    assert.ok(differing(early, late, 20).length > 1000);
    assert.equal(differing(early, earlyAgain, 20).length, 0);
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
