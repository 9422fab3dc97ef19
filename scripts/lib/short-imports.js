// wasm-bindgen ends each import's name with a hash, which compresses to nothing less and stands in both the wasm and
// its glue. wasm-opt can shorten them only together with the exports, whose names should stay.

import { readFileSync, writeFileSync } from 'node:fs';

const IMPORT_SECTION = 2;

function readLength(bytes, start) {
  let [value, at] = [0, start];
  do value |= (bytes[at] & 127) << (7 * (at - start));
  while (bytes[at++] & 128);
  return { value, end: at };
}

const lengthBytes = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...lengthBytes(value >> 7)]);
const asName = (name) => String.fromCharCode(...lengthBytes(name.length)) + name;

export function shortenImports(wasmPath, gluePath) {
  const wasm = readFileSync(wasmPath);
  let start = 8;
  let size = readLength(wasm, start + 1);
  while (wasm[start] !== IMPORT_SECTION) {
    start = size.end + size.value;
    size = readLength(wasm, start + 1);
  }
  let section = wasm.toString('latin1', size.end, size.end + size.value);
  let glue = readFileSync(gluePath, 'utf8');
  for (const [index, { name }] of WebAssembly.Module.imports(new WebAssembly.Module(wasm)).entries()) {
    const short = `_${index.toString(36)}`;
    section = section.replace(asName(name), asName(short));
    glue = glue.replace(`${name}:`, `${short}:`);
  }
  const imports = Buffer.from(section, 'latin1');
  writeFileSync(
    wasmPath,
    Buffer.concat([
      wasm.subarray(0, start + 1),
      Buffer.from(lengthBytes(imports.length)),
      imports,
      wasm.subarray(size.end + size.value),
    ]),
  );
  writeFileSync(gluePath, glue);
}
