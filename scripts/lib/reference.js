// The parameter reference: the end of each effect's page in docs/, generated from its Rust table.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.js';

const HEADING = '\n## Parameters\n';

const code = (text) => (text ? `\`${text}\`` : '');
const row = (cells) => `| ${cells.join(' | ')} |`;

function accepted({ type, range, options }) {
  const span = range?.join(' to ');
  return {
    number: span,
    vec2: `two, ${span}`,
    color: 'colour',
    texture: 'image URL',
    choice: options?.map(code).join(', '),
  }[type];
}

function section({ presets, params }) {
  const groups = [...new Set(params.map(({ group }) => group))];
  const tables = [...groups.slice(1), groups[0]].map((group) => {
    const rows = params
      .filter((param) => param.group === group)
      .map((param) =>
        row([
          code(param.name),
          accepted(param),
          code(param.classic),
          code(param.full),
          code(param.unityName),
          param.description,
        ]),
      );
    return `### ${group}\n\n${[row(['Name', 'Takes', 'Classic', 'Full', 'In Unity', 'Meaning']), row(Array(6).fill('---')), ...rows].join('\n')}\n`;
  });
  return `${HEADING}\n<!-- Generated from the effect's table.rs by \`npm run pictures\`. -->\n\nPresets: ${presets.map(code).join(', ')}.\n\n${tables.join('\n')}`;
}

/** An effect's page as it is, and as its table says it should be. */
export function referencePage(effect) {
  const path = join(ROOT, 'docs', 'effects', `${effect.name}.md`);
  const present = readFileSync(path, 'utf8');
  return { path, present, wanted: present.split(HEADING)[0] + section(effect) };
}

export function writeReference(effects) {
  for (const { path, wanted } of effects.map(referencePage)) writeFileSync(path, wanted);
}
