// Builds what comes from Rust into build/: the wasm with its glue, and each effect's WGSL and prose.

import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { split } from './parts.js';
import { binaryen, output, ROOT, run, say, stop } from './run.js';
import { WASM_TARGET } from './setup.js';

export const BUILD = join(ROOT, 'build');
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');

/** Builds one crate's wasm as build/<name>/<name>_bg.wasm, with its glue and, given the `split` feature, its parts. */
export function buildWasm(name, crate, { features = [], profile = 'web', optimise, simd } = {}) {
  say(`Building the ${name} wasm`);
  const folder = join(BUILD, name);
  // Panic messages name source files; this keeps the builder's own folders out of them.
  const cargoHome = process.env.CARGO_HOME ?? join(process.env.HOME ?? process.env.USERPROFILE, '.cargo');
  const registry = join(cargoHome, 'registry', 'src');
  const sources = [
    cargoHome,
    ...(existsSync(registry) ? readdirSync(registry).map((index) => join(registry, index)) : []),
  ];
  const env = {
    ...process.env,
    CARGO_ENCODED_RUSTFLAGS: [
      ...sources.map((path) => `--remap-path-prefix=${path}=`),
      ...(simd ? ['-Ctarget-feature=+simd128'] : []),
    ].join('\x1f'),
  };
  const flags = [
    '--target',
    WASM_TARGET,
    '--profile',
    profile,
    '--features',
    features.join(),
    '--target-dir',
    join(TARGET, name),
  ];
  const inParts = features.includes('split');
  if (inParts) flags.push('--', '-Clink-arg=--emit-relocs');
  // A first build takes minutes, so a person at a terminal sees Cargo's progress.
  if (!process.stderr.isTTY) flags.unshift('--quiet');
  run('cargo', ['rustc', '--locked', '-p', crate, '--lib', '--crate-type', 'cdylib', ...flags], { env });

  const compiled = join(TARGET, name, WASM_TARGET, profile, `${crate.replaceAll('-', '_')}.wasm`);
  const bound = join(folder, `${name}_bg.wasm`);
  if (existsSync(bound) && statSync(bound).mtimeMs > statSync(compiled).mtimeMs) return;
  mkdirSync(folder, { recursive: true });
  const { core, parts } = inParts ? split(compiled, folder) : { core: compiled, parts: [] };
  const trim = ['--omit-default-module-path', '--remove-name-section', '--remove-producers-section'];
  if (inParts) trim.push('--keep-lld-exports');
  run('wasm-bindgen', [core, '--target', 'web', '--out-dir', folder, '--out-name', name, ...trim]);
  for (const wasm of optimise ? [bound, ...parts] : []) binaryen('wasm-opt', ...optimise, wasm, '-o', wasm);
}

/** Every effect's shader, prose and parameter table. */
export function exportEffects() {
  const args = ['run', '--quiet', '--locked', '-p', 'vitrine-effects', '--features', 'export', '--bin', 'export'];
  return JSON.parse(
    output('cargo', args, { stdio: ['ignore', 'pipe', 'inherit'] }) ?? stop('The effects could not be exported.'),
  );
}
