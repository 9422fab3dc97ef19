// Needs a build first: the TypeScript imports the wasm's generated types.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, say } from './lib/run.js';
import { BUILD } from './lib/rust.js';
import { setUp, WASM_TARGET } from './lib/setup.js';

if (existsSync(join(BUILD, 'files.ts'))) setUp();
else await import('./build.js');

const clippy = (...args) => run('cargo', ['clippy', '--quiet', '--locked', ...args, '--', '-D', 'warnings']);

say('rustfmt');
run('cargo', ['fmt', '--all', '--check']);
// cargo fmt does not follow the modules that `effects!` declares.
const effects = JSON.parse(readFileSync(join(BUILD, 'effects.json'), 'utf8'));
run('rustfmt', ['--check', '--edition', '2024', ...effects.map((name) => `crates/effects/src/${name}/mod.rs`)]);
say('clippy');
clippy('--all-targets', '--workspace', '--features', 'export');
for (const backend of ['webgpu', 'webgl2'])
  clippy('--all-targets', '-p', 'vitrine-wasm', '--target', WASM_TARGET, '--features', `${backend},split`);
clippy('-p', 'vitrine-import', '-p', 'vitrine-ktx2', '--target', WASM_TARGET, '--lib');
say('Biome');
run('npx', ['biome', 'ci', '--error-on-warnings']);
say('tsc');
run('npx', ['tsc']);
