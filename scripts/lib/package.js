// What the npm package has besides the code: type declarations and the custom-elements manifest.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, run } from './run.js';
import { BUILD } from './rust.js';

const TYPES = { number: 'Numeric', vec2: 'Pair', color: 'string', texture: 'string' };

const union = (members) => [...new Set(members)].join(' | ');
const quoted = (word) => `'${word}'`;

/** A parameter may wait for another effect, so a name takes what any effect accepts for it. */
function effectTypes(effects) {
  const uses = effects.flatMap((effect) => effect.params.map((param) => ({ ...param, effect: effect.name })));
  const member = (name) => {
    const own = uses.filter((use) => use.name === name);
    const meaning = ({ description, range }) => `${description}${range ? ` From ${range.join(' to ')}.` : ''}`;
    const lines = [...new Set(own.map(meaning))].map((text) => {
      const names = own.filter((use) => meaning(use) === text).map(({ effect }) => effect);
      return `   * - ${names.join(', ')}: ${text}\n`;
    });
    const types = own.flatMap(({ type, options }) => (type === 'choice' ? options.map(quoted) : TYPES[type]));
    return `  /**\n${lines.join('')}   */\n  ${quoted(name)}: ${union(types)};\n`;
  };
  return `// Written by the build.
import type { Numeric, Pair } from './attributes.js';
export type Effect = ${union(effects.map(({ name }) => quoted(name)))};
export type Preset = ${union(effects.flatMap(({ presets }) => presets.map(quoted)))};
export interface EffectParameters {
${[...new Set(uses.map(({ name }) => name))].map(member).join('')}}
`;
}

/** Copies the entry's declarations, and those that they import. */
function copyDeclarations(from, to) {
  const names = new Set(['vitrine']);
  for (const name of names) {
    const file = `${name}.d.ts`;
    cpSync(join(from, file), join(to, file));
    for (const [, path] of readFileSync(join(from, file), 'utf8').matchAll(/['"](\.\.?\/[^'"]+)\.ts['"]/g))
      names.add(join(dirname(name), path));
  }
}

export function describePackage(dist, effects) {
  run('npx', [
    'tsc',
    '--noEmit',
    'false',
    '--noCheck',
    '--emitDeclarationOnly',
    '--declaration',
    '--stripInternal',
    '--rootDir',
    '.',
    '--outDir',
    'build/types',
  ]);
  const types = join(dist, 'types');
  copyDeclarations(join(BUILD, 'types', 'web'), types);
  cpSync(join(ROOT, 'scripts/lib/types'), types, { recursive: true });
  writeFileSync(join(types, 'effects.d.ts'), effectTypes(effects));
  run('npx', ['cem', 'analyze', '--quiet', '--config', 'scripts/lib/manifest.config.js'], { cwd: ROOT });
}
