// Turns a lesson's Markdown into its page's: live figures, controls in the prose, formulas and exercises.

import { deflateSync } from 'node:zlib';
import temml from 'temml';
import { attributesOf, escaped, figuresOf, lessonFile, linkText, POSTER } from './figures.js';
import { patched, prepared, quoted } from './patches.js';
import { stop } from './run.js';
import { TOKENS } from './shaders.js';

/** By the ending of a lesson's file name. */
export const LANGUAGES = {
  '': {
    tag: 'en',
    name: 'English',
    lessons: 'Lessons',
    docs: 'Docs',
    start: 'Open it in the editor',
    solution: 'A solution',
    run: 'Open the solution in the editor',
    fault: 'Fault:',
    still: 'The figures cannot be drawn here, so they are stills.',
  },
  '.zh': {
    tag: 'zh-Hans',
    name: '中文',
    lessons: '教程',
    docs: '文档（英文）',
    start: '在编辑器中打开',
    solution: '参考答案',
    run: '在编辑器中打开答案',
    fault: '错误：',
    still: '这里无法实时绘制，所以下面都是静态图片。',
    origin: '本页的中文由模型撰写。',
  },
};

export const FIGURE = /^!\[\]\(\.\.\/pictures\/\w+\/([\w-]+)\.webp\)\n\*(.+)\*$/gm;
export const CONTROL = /<!--control ([\w-]+)-->/g;
export const SOLUTION = /\[[^\]]+\]\(\w+\/([\w-]+)\.wesl\)/g;
const QUOTE = /^(```wgsl quote="([\w ]+)"\n)[\s\S]*?^```/gm;

const techniqueOf = (effect) => effect.shaders.modules['package::technique'].text;

/** With each quotation as the technique now has it. */
export const requoted = (markdown, effect) =>
  markdown.replace(QUOTE, (_, fence, names) => `${fence}${quoted(techniqueOf(effect), names.split(' '))}\`\`\``);

export function highlighted(code) {
  let html = '';
  for (let rest = code; rest; ) {
    const [pattern, kind] = TOKENS.find(([pattern]) => pattern.test(rest)) ?? [/^[\s\S]/];
    const [text] = rest.match(pattern);
    html += kind && kind !== 'variableName' ? `<span class="tok-${kind}">${escaped(text)}</span>` : escaped(text);
    rest = rest.slice(text.length);
  }
  return `<pre><code>${html}</code></pre>`;
}

export const typeset = (tex, displayMode) => temml.renderToString(tex, { displayMode, throwOnError: true });

/** The techniques that figures load, by their file names. */
export function patchedFiles(effect) {
  const names = Object.values(figuresOf(effect.name)).flatMap(({ patch }) => (patch ? `${patch}.wesl` : []));
  return names.map((name) => [name, patched(techniqueOf(effect), lessonFile(effect.name, name))]);
}

function figure(effect, name, caption, words) {
  const own = figuresOf(effect)[name] ?? stop(`docs/effects/${effect}/figures.yaml has no figure ${name}.`);
  const [poster, alt] = [
    `../pictures/${effect}/${name}.webp`,
    escaped(caption.replace(/<.+?>/g, '').replaceAll('&#39;', "'").replaceAll('&quot;', '"')),
  ];
  const still = `<img src="${poster}" alt="${alt}" width="${POSTER.width}" height="${POSTER.height}" loading="lazy">`;
  const choice = own.fault ? ` <span class="fault">${words.fault} ${control(name, 'fault')}</span>` : '';
  const embed = `<vitrine-fx id="figure-${name}" ${attributesOf(effect, own)} poster="${poster}" alt="${alt}">${still}</vitrine-fx>`;
  return `<figure class="live">${embed}<figcaption>${caption}${choice}</figcaption></figure>`;
}

const control = (figure, name) => `<vitrine-control for="figure-${figure}" name="${name}"></vitrine-control>`;

function exercise(effect, name, words) {
  const patch = lessonFile(effect.name, `${name}.wesl`);
  const link = (source, label) => {
    const state = linkText({ effect: effect.name, preset: 'classic' });
    const address = `../../index.html?lang=${words.tag}#state=${state}&amp;shader=${deflateSync(source).toString('base64url')}`;
    return `<a href="${address}">${label}</a>`;
  };
  const [start, solved] = [prepared, patched].map((make) => make(techniqueOf(effect), patch));
  const shown = highlighted(patch) + link(solved, words.run);
  return `${link(start, words.start)}<details><summary>${words.solution}</summary>${shown}</details>`;
}

const ENGINES = { godot: 'Godot', three: 'three.js', unity: 'Unity' };

/** `marked` knows the formulas and the code. */
export function lessonBody(markdown, effect, words, marked) {
  // Finished HTML waits outside the Markdown, which would read its blank lines and underscores.
  const kept = [];
  const keep = (html) => `@@${kept.push(html) - 1}@@`;
  const nextFigure = (text, offset) => [...text.slice(offset).matchAll(FIGURE)][0]?.[1];
  const buttons = Object.entries(ENGINES).map(
    ([engine, name]) => `<button type="button" value="${engine}">${name}</button>`,
  );
  const marks = requoted(markdown, effect)
    .replace(CONTROL, (_, name, offset, text) => keep(control(nextFigure(text, offset), name)))
    .replace(FIGURE, (_, name, caption) => keep(figure(effect.name, name, marked.parseInline(caption), words)))
    .replace(SOLUTION, (_, name) => keep(exercise(effect, name, words)))
    .replace(/\$([^$\n]+)\$/g, (_, tex) => keep(typeset(tex, false)))
    .replace('<!--export-->', () => keep(`<span class="exports" hidden>${buttons.join('')}<output></output></span>`));
  const notes = `<p class="stills" hidden>${words.still}</p>${words.origin ? `<p class="origin">${words.origin}</p>` : ''}`;
  return marked
    .parse(marks)
    .replace(/<p>(@@\d+@@)<\/p>/g, '$1')
    .replace(/@@(\d+)@@/g, (_, index) => kept[index])
    .replace('</h1>', `</h1>${notes}`);
}
