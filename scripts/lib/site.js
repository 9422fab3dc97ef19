// Publishes docs/ in dist/docs/ as HTML. A comment that starts with "live:" holds markup for the site alone.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { Marked, Renderer } from 'marked';
import { highlighted, LANGUAGES, lessonBody, patchedFiles, typeset } from './lessons.js';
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
  credits: 'Credits',
};

const marked = new Marked({
  renderer: {
    /** A block's `title="…"` names the file that it goes in. */
    code(token) {
      if (token.lang === 'math') return typeset(token.text, true);
      if (token.lang?.startsWith('wgsl')) return highlighted(token.text);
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

/** A live figure replaces the picture on the line before it, which is its stand-in where Markdown is shown as it is. */
const guideBody = (markdown) => marked.parse(markdown.replace(/(?:^!\[.*\n)?^<!-- live:\n([\s\S]*?)\n-->/gm, '$1'));

const anchorOf = (heading) =>
  heading
    .replace(/<.+?>/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\d_]+/gu, '-');

/** `groups` are lists of a page's path, its title and perhaps its language. */
function page({ path, title, body, groups, language = 'en', isLesson = false }) {
  const up = dirname(path) === '.' ? '' : '../';
  const main = body
    .replace(/href="([^":]+)\.md(#.*?)?"/g, 'href="$1.html$2"')
    .replace(/<h([23])>(.+?)<\/h/g, (_, level, text) => `<h${level} id="${anchorOf(text)}">${text}</h`)
    .replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  const link = ([to, title, tag]) =>
    `<a href="${up}${to}.html"${to === path ? ' aria-current="page"' : ''}${tag ? ` lang="${tag}"` : ''}>${title}</a>`;
  const nav = ([name, pages]) => `<nav class="links" aria-label="${name}">${pages.map(link).join('')}</nav>`;
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Vitrine</title>
<link rel="icon" href="${up}../icon.svg">
<link rel="stylesheet" href="${up}../docs.css">
<script type="module" src="${up}../vitrine.js"></script>${isLesson ? '\n<script type="module" src="../../showcase-lesson.js"></script>' : ''}
${language === 'en' ? '' : '<link rel="modulepreload" href="../../chinese.js">\n'}<header>
<a class="brand" href="${up}../index.html"><img src="${up}../icon.svg" alt="" width="26" height="26"> Vitrine</a>
${Object.entries(groups).map(nav).join('\n')}
</header>
<main${isLesson ? ' class="lesson"' : ''}>
${main}</main>
`;
}

const read = (path) => readFileSync(join(DOCS, `${path}.md`), 'utf8').replaceAll('\r\n', '\n');
const titleOf = (path) => read(path).match(/^# (.+)/)[1];

function lessonPages(effect, effects) {
  return Object.entries(LANGUAGES).map(([ending, words]) => {
    const path = `effects/${effect.name}${ending}`;
    const lessons = effects.map(({ name }) => [`effects/${name}${ending}`, titleOf(`effects/${name}${ending}`)]);
    const others = Object.entries(LANGUAGES).filter(([other]) => other !== ending);
    const translations = others.map(([other, { name, tag }]) => [`effects/${effect.name}${other}`, name, tag]);
    const groups = { [words.lessons]: [...lessons, ['embedding', words.docs], ...translations] };
    return { path, body: lessonBody(read(path), effect, words, marked), groups, language: words.tag, isLesson: true };
  });
}

export function writeDocs(folder, effects) {
  cpSync(join(DOCS, 'pictures'), join(folder, 'pictures'), { recursive: true });
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  const [Lessons, Parameters] = ['effects', 'parameters'].map((part) =>
    effects.map(({ name, title }) => [`${part}/${name}`, title]),
  );
  const groups = { Lessons, Parameters, Guides: Object.entries(GUIDES) };
  const pages = [
    ...effects.flatMap((effect) => lessonPages(effect, effects)),
    ...[...Parameters, ...groups.Guides].map(([path]) => ({ path, body: guideBody(read(path)), groups })),
  ];
  for (const file of readdirSync(DOCS, { recursive: true }).filter((name) => name.endsWith('.md'))) {
    if (!pages.some(({ path }) => `${path}.md` === file.replaceAll(sep, '/')))
      stop(`docs/${file} is not in the navigation. Add it to GUIDES in scripts/lib/site.js.`);
  }
  for (const parts of pages) write(`${parts.path}.html`, page({ ...parts, title: titleOf(parts.path) }));
  for (const effect of effects)
    for (const [name, text] of patchedFiles(effect)) write(`effects/${effect.name}/${name}`, text);
}
