// Publishes docs/ in dist/docs/ as HTML. A comment that starts with "live:" holds markup for the site alone.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { ROOT } from './run.js';

const DOCS = join(ROOT, 'docs');

function page(markdown, up, effects) {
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
  const links = [
    ...effects.map(({ name, title }) => [`effects/${name}`, title]),
    ['embedding', 'Embedding'],
    ['api', 'API'],
  ];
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
<nav class="links" aria-label="Pages">${links.map(([path, title]) => `<a href="${up}${path}.html">${title}</a>`).join('')}</nav>
</header>
<main>
${body}</main>
`;
}

export function writeDocs(folder, effects) {
  cpSync(join(DOCS, 'pictures'), join(folder, 'pictures'), { recursive: true });
  for (const file of readdirSync(DOCS, { recursive: true }).filter((name) => name.endsWith('.md'))) {
    const target = join(folder, file.replace(/md$/, 'html'));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, page(readFileSync(join(DOCS, file), 'utf8'), dirname(file) === '.' ? '' : '../', effects));
  }
}
