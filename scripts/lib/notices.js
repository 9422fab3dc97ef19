// The licences of the crates and npm packages that are compiled into dist/. Most ask to be passed on with the code.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { output, ROOT, stop } from './run.js';
import { WASM_TARGET } from './setup.js';

const cargo = (...args) => output('cargo', [...args, '--locked', '--all-features']) ?? stop(`cargo ${args[0]} failed.`);

function crates() {
  const roots = ['-p', 'vitrine-wasm', '-p', 'vitrine-import', '-p', 'vitrine-ktx2'];
  const tree = cargo('tree', ...roots, '--target', WASM_TARGET, '--edges', 'normal,no-proc-macro', '--prefix', 'none');
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const { packages } = JSON.parse(cargo('metadata', '--format-version', '1', '--filter-platform', WASM_TARGET));
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function npmPackages(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...folders].sort().map((path) => {
    const folder = join(ROOT, path);
    return { ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')), folder };
  });
}

/** `inputs` are the paths that the bundler read. Each text stands once, under the libraries that it covers. */
export function notices(inputs) {
  const covered = new Map();
  for (const { name, version, license, authors = [], folder } of [...crates(), ...npmPackages(inputs)]) {
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name),
    );
    const texts = files.map((file) => readFileSync(join(folder, file.name), 'utf8').trim());
    if (!texts.length) texts.push(`It names its licence, and ships no text of it. ${authors.join(', ')}`.trim());
    for (const text of texts) covered.set(text, [...(covered.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...covered].map(([text, libraries]) => `${libraries.join('\n')}\n\n${text}\n`);
  return ['Vitrine includes code from these libraries.\n', ...sections].join(`\n${'='.repeat(80)}\n\n`);
}
