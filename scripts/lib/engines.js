// build/engines.ts: what an export is made from. It has the files in engines/, and each effect's kit and tables.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { ROOT } from './run.js';

const FOLDER = join(ROOT, 'engines');

const read = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

/** In an engine, no colour follows another. */
const inEngine = (description) => description.replace(/It follows \S+ until it is set\./, '').trimEnd();

export function enginesModule(effects) {
  const paths = readdirSync(FOLDER, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort();
  const files = Object.fromEntries(paths.map((path) => [relative(FOLDER, path).replaceAll(sep, '/'), read(path)]));
  files.LICENSE = read(join(ROOT, 'LICENSE-MIT'));
  const names = effects.map(({ name }) => name).filter((name) => existsSync(join(ROOT, `web/export/kits/${name}.ts`)));
  const tables = effects.map(({ name, title, summary, params, maps, passes }) => {
    const described = params.map(({ name, label, description, unityName, unityNote }) => [
      name,
      { label, description: inEngine(description.replace(unityNote, '')), unityName },
    ]);
    return [name, { title, summary, params: Object.fromEntries(described), maps, passes }];
  });
  const { devDependencies } = JSON.parse(read(join(ROOT, 'package.json')));
  return `// Written by the build.
import type { Kit, Table } from '../web/export/kit.ts';
${names.map((name) => `import ${name} from '../web/export/kits/${name}.ts';`).join('\n')}
export const kits: Record<string, Kit> = { ${names.join(', ')} };
export const tables: Record<string, Table> = ${JSON.stringify(Object.fromEntries(tables))};
export const files: Record<string, string> = ${JSON.stringify(files)};
export const threeVersion = '${devDependencies.three}';
`;
}
