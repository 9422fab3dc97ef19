// Everything that a reader may be shown, gathered from where it is written.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync, Visitor } from 'vite';
import { ROOT } from '../../scripts/lib/run.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
    .filter((path) => pattern.test(path));

/** Two words in a row, or one that starts a label. */
const isProse = (text) => /[A-Za-z]{2,}[,:]? (?:[a-z]{2,}|\{\})|^[A-Z][a-z]+(…|\.)?$/.test(text.trim());

/** A string's text, with `{}` for each thing that is put into it. */
function stringsInScript(path) {
  const found = [];
  new Visitor({
    Literal: ({ value }) => typeof value === 'string' && found.push(value),
    TemplateLiteral: ({ quasis }) => found.push(quasis.map(({ value }) => value.cooked).join('{}')),
  }).visit(parseSync(path, read(path)).program);
  return found;
}

function stringsInRust(path) {
  const code = read(path).replace(/^\s*\/\/.*|\.expect\(".*"\)|'"'/gm, '');
  return [...code.matchAll(/"((?:[^"\\]|\\[\s\S])*)"/g)].map(([, text]) =>
    text
      .replace(/\\\n\s*/g, '')
      .replaceAll('\\"', '"')
      .replace(/\{[^}]*\}/g, '{}'),
  );
}

function stringsInPage(path) {
  const html = read(path);
  return [...html.matchAll(/>([^<>]+)<|(?:aria-label|title)="([^"]+)"/g)].map(([, text, label]) => text ?? label);
}

function stringsOfEffect({ title, summary, presets, params, steps, mapKeys }) {
  const ofParams = params.flatMap(({ label, group, description, options }) => [
    label,
    group,
    description,
    options ?? [],
  ]);
  return [title, summary, presets, ofParams, Object.values(steps), Object.values(mapKeys)].flat(3);
}

/** What goes into an exported project is English, as code is. */
const NOT_SHOWN = /\.d\.ts$|^web\/(language|export\/(translate|unity|kits|godot|three|text|glb|baker|drawn|mesh))/;
/** Code, keys and names that only look like prose, and what only an exported project or a programmer sees. */
const NOT_MESSAGES = new RegExp(
  [
    /^(sources|about|effect|faults|import|over|clip|const) \{\}|^(abs acos|effect preset|fn |button |over |input,|end solid|version https)/,
    /^[(<[.\\]|^(English|Params|Shift|Escape|Enter|Engine|Files|None|Kd|Ke|Tr|Ns|Pr|Pm|Vitrine|Godot|Unity)$/,
    /^(Your shader declares|On your mesh|Own materials|Whether the effect|Size of a unit|How many of your|This job has)/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
const RUST =
  /^crates\/(import\/src\/|ktx2\/src\/|core\/src\/error|wasm\/src\/(lib|engine|shader)|effects\/src\/\w+\/(mod|strokes))/;

/** Each effect's labels, choices and notes. */
export const wordsOf = (effects) => [...new Set(effects.flatMap(stringsOfEffect))].filter(Boolean);

export function messagesOf() {
  const written = [
    ...filesIn('web', /\.ts$/)
      .filter((path) => !NOT_SHOWN.test(path))
      .flatMap(stringsInScript),
    ...filesIn('web/export/kits', /\.ts$/).flatMap((path) =>
      read(path)
        .match(/leftOut: \[[^\]]*\]/)[0]
        .match(/(?<=(['"]))(?![,\]]).+?(?=\1[,\]])/g),
    ),
    ...['import', 'ktx2', 'core', 'wasm', 'effects']
      .flatMap((name) => filesIn(`crates/${name}/src`, /\.rs$/))
      .filter((path) => RUST.test(path))
      .flatMap(stringsInRust),
    ...stringsInPage('index.html'),
  ];
  return [...new Set(written.map((text) => text.trim()))].filter((text) => isProse(text) && !NOT_MESSAGES.test(text));
}
