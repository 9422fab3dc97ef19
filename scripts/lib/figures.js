// A lesson's figures. docs/architecture.md says how `figures.yaml` describes them; each language gives only captions.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT } from './run.js';

export const POSTER = { width: 1040, height: 520 };

/** A file in the folder beside an effect's lesson. */
export const lessonFile = (effect, name) => readFileSync(join(ROOT, 'docs/effects', effect, name), 'utf8');

export const figuresOf = (effect) => parse(lessonFile(effect, 'figures.yaml'), { merge: true });

export const escaped = (text) => `${text}`.replace(/[&"<>]/g, (letter) => `&#${letter.charCodeAt(0)};`);

export const linkText = (state) => Buffer.from(JSON.stringify({ version: 1, ...state })).toString('base64url');

/** The embed's attributes, for a page in docs/effects. */
export function attributesOf(effect, { preset = 'classic', playing, edits, strokes, patch, ...own }) {
  const inspector = { edits: edits ?? undefined, ...(own.fault && { wipe: 0.5, against: 'original' }) };
  const all = {
    ...(edits || strokes || own.fault
      ? { state: linkText({ effect, preset, strokes, inspector }) }
      : { effect, preset }),
    ...(!playing && { paused: '' }),
    ...(patch && { shader: `${effect}/${patch}.wesl` }),
    ...own,
  };
  return Object.entries(all)
    .map(([name, value]) => `${name}="${escaped(value)}"`)
    .join(' ');
}
