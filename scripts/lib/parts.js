// Cuts a wasm into the core that every embed needs and a part for each effect, the inspector and the faults.
// crates/core/src/parts.rs marks the cuts.

import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { binaryen, output, stop } from './run.js';

const STACK_POINTER = '__wasm_split_shared0';

/** Writes `<part>.wasm` for each part into `folder`. Returns their paths, and the core's. */
export function split(wasm, folder) {
  const piece = (name) => join(folder, 'pieces', `${name}.wasm`);
  rmSync(join(folder, 'pieces'), { recursive: true, force: true });
  const args = ['run', '--quiet', '--locked', '-p', 'vitrine-split', '--', wasm, join(folder, 'pieces')];
  const needs = output('cargo', args, { stdio: ['ignore', 'pipe', 'inherit'] }) ?? stop('The wasm could not be split.');
  const core = piece('main');
  const parts = Object.entries(JSON.parse(needs)).map(([effect, names]) =>
    joinPieces(names.map(piece), join(folder, `${effect}.wasm`)),
  );
  tieTogether([core, ...parts]);
  return { core, parts };
}

/** What several effects use comes in further pieces. Each effect gets its own copy, so that it takes one request. */
function joinPieces(pieces, part) {
  // Every piece imports the core's memory, table and stack pointer. A relay in the core's place imports them once.
  const imports = [
    ...binaryen('wasm-dis', pieces.at(-1)).matchAll(/\(import "__wasm_split" ("\w+") (\((\w+) (\S+).*)/g),
  ];
  const relay = [
    ...imports.map(([, name, declaration]) => `(import "core" ${name} ${declaration}`),
    ...imports.map(([, name, , kind, id]) => `(export ${name} (${kind} ${id}))`),
  ];
  writeFileSync(part, `(module ${relay.join('\n')})`);
  const named = pieces.flatMap((piece, index) => [piece, `piece${index}`]);
  binaryen('wasm-merge', ...named, part, '__wasm_split', '--debuginfo', '-o', part);
  if (/\(data \$\.(data|bss)\S* \(.*\) "[^"]/.test(binaryen('wasm-dis', part)))
    stop(`${part} holds a mutable static, which another part's arrival could reset. Use it from the core too.`);
  return part;
}

/** A part of another build would write over the core's memory. With a hash for an import's name, it fails to link. */
function tieTogether(paths) {
  const files = paths.map((path) => readFileSync(path, 'latin1'));
  const name = createHash('sha256').update(files.toSorted().join()).digest('hex').slice(0, STACK_POINTER.length);
  for (const [index, path] of paths.entries()) {
    const bytes = Buffer.from(files[index].replaceAll(STACK_POINTER, name), 'latin1');
    if (!bytes.includes(name) || !WebAssembly.validate(bytes)) stop(`${path} could not be marked with its build.`);
    writeFileSync(path, bytes);
  }
}
