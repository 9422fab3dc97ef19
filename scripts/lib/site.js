// Publishes docs/ in dist/docs/ as HTML. A comment that starts with "live:" holds markup for the site alone.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { Marked, Renderer } from 'marked';
import { ROOT, stop } from './run.js';

const DOCS = join(ROOT, 'docs');

/** The pages besides the effects', in the navigation's order. The build stops if one is missing here. */
const GUIDES = {
  embedding: 'Embedding',
  placing: 'On the page',
  sharing: 'Video and sites',
  frameworks: 'Frameworks',
  engines: 'Game engines',
  api: 'API',
  models: 'Models',
  inspector: 'Inspector',
  shaders: 'Shaders',
  library: 'Library',
  state: 'State',
  performance: 'Performance',
  architecture: 'Architecture',
  releasing: 'Releasing',
};

const marked = new Marked({
  renderer: {
    /** A block's `title="…"` names the file that it goes in. */
    code(token) {
      const [html, file] = [Renderer.prototype.code.call(this, token), token.lang?.match(/title="(.+)"/)?.[1]];
      return file ? `<figure class="file"><figcaption>${file}</figcaption>${html}</figure>` : html;
    },
    /** Each cell carries its column's name, for a phone, where a row is a card. */
    table(token) {
      const names = token.header.map(({ text }) => text.replace(/[`"]/g, ''));
      let cell = 0;
      return Renderer.prototype.table
        .call(this, token)
        .replaceAll('<td', () => `<td data-column="${names[cell++ % names.length]}"`);
    },
  },
});

function page(markdown, path, groups) {
  const up = dirname(path) === '.' ? '' : '../';
  // A live figure replaces the picture on the line before it, which is its stand-in where Markdown is shown as it is.
  const live = markdown.replace(/(?:^!\[.*\n)?^<!-- live:\n([\s\S]*?)\n-->/gm, '$1');
  const body = marked
    .parse(live)
    .replace(/href="([^":]+)\.md(#.*?)?"/g, 'href="$1.html$2"')
    .replace(
      /<h([23])>(.+?)<\/h/g,
      (_, level, text) => `<h${level} id="${text.replace(/<.+?>/g, '').toLowerCase().replace(/\W+/g, '-')}">${text}</h`,
    )
    .replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  const link = ([to, title]) => `<a href="${up}${to}.html"${to === path ? ' aria-current="page"' : ''}>${title}</a>`;
  const nav = ([name, pages]) => `<nav class="links" aria-label="${name}">${pages.map(link).join('')}</nav>`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${markdown.match(/^# (.+)/)[1]} · Vitrine</title>
<link rel="icon" href="${up}../icon.svg">
<link rel="stylesheet" href="${up}../docs.css">
<script type="module" src="${up}../vitrine.js"></script>
<header>
<a class="brand" href="${up}../index.html"><img src="${up}../icon.svg" alt="" width="26" height="26"> Vitrine</a>
${Object.entries(groups).map(nav).join('\n')}
</header>
<main>
${body}</main>
`;
}

export function writeDocs(folder, effects) {
  cpSync(join(DOCS, 'pictures'), join(folder, 'pictures'), { recursive: true });
  const groups = {
    Effects: effects.map(({ name, title }) => [`effects/${name}`, title]),
    Guides: Object.entries(GUIDES),
  };
  const listed = Object.values(groups).flatMap((pages) => pages.map(([path]) => path));
  for (const file of readdirSync(DOCS, { recursive: true }).filter((name) => name.endsWith('.md'))) {
    const path = file.replace(/\.md$/, '').replaceAll(sep, '/');
    if (!listed.includes(path)) stop(`docs/${file} is not in the navigation. Add it to GUIDES in scripts/lib/site.js.`);
    const target = join(folder, `${path}.html`);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, page(readFileSync(join(DOCS, file), 'utf8'), path, groups));
  }
}
