// What the npm package has besides the code: type declarations and the custom-elements manifest.

import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './run.js';
import { BUILD } from './rust.js';

export function describePackage(dist) {
  const declarations = join(BUILD, 'types');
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
  mkdirSync(join(dist, 'types', 'element'), { recursive: true });
  for (const name of ['vitrine', 'element/element', 'element/control', 'dom', 'types'])
    copyFileSync(join(declarations, 'web', `${name}.d.ts`), join(dist, 'types', `${name}.d.ts`));
  run('npx', ['cem', 'analyze', '--quiet', '--config', 'scripts/lib/manifest.config.js'], { cwd: ROOT });
}
