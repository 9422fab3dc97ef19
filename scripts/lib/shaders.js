// Links the built-in shaders, with the same code that the editor links a reader's with.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { publicNames } from './library.js';
import { patched } from './patches.js';
import { ROOT, stop } from './run.js';
import { BUILD } from './rust.js';

const outfile = join(BUILD, 'linker.js');
const contents = [
  'files/shaders/linker',
  'files/shaders/modules',
  'files/shaders/technique',
  'gpu/linked',
  'editor/tokens',
]
  .map((path) => `export * from './web/${path}.ts';`)
  .join('\n');
await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, format: 'esm', outfile });
const { Linker, TECHNIQUE, TOKENS, declarationsIn, keyOf, placeOf } = await import(pathToFileURL(outfile));

export { TOKENS };

/** The inspector draws any mesh again with one of its own fragment shaders, and covers the screen with others. */
function inspectorUses({ uses, entries }) {
  const own = Object.keys(entries).filter((entry) =>
    /^common::(inspect|show_maps|probe|cutaway)$/.test(entries[entry]),
  );
  const ways = new Map(uses.map(([variant, isModel]) => [`${variant}${isModel}`, [variant, isModel]]));
  return [...ways.values()].flatMap((way) => [...own, 'vs_screen', 'fs_nothing'].map((entry) => [...way, entry]));
}

function refuse({ debugFilePath, src }, offset, message) {
  const { line, column } = placeOf(src, offset);
  stop(`shaders/${debugFilePath}:${line}:${column}: ${message}`);
}

/** Returns a `Linked`, and the entry points that use the technique. */
function linkAll(sources, wanted) {
  const linker = new Linker(sources);
  for (const path of Object.keys(sources.modules)) {
    const { diagnostics, srcModule } = linker.resolveModule(path);
    for (const { start, message } of diagnostics) refuse(srcModule, start, message);
  }
  const [indices, uses, affected] = [new Map(), {}, new Set()];
  for (const [variant, isModel, entry] of wanted) {
    if (!sources.entries[entry]) stop(`No shader has the entry point ${entry}.`);
    const asked = [[linker.pathOf(entry)], linker.conditionsOf(variant, isModel)];
    const { modules, unbound } = linker.trace(...asked);
    for (const { srcModule, start, path } of unbound) refuse(srcModule, start, `Unknown name ${path.join('::')}.`);
    if (modules.has(TECHNIQUE)) affected.add(entry);
    const indexOf = (text) => indices.get(text) ?? indices.set(text, indices.size).get(text);
    uses[keyOf(variant, entry)] = declarationsIn(linker.link(...asked).dest.text)
      .map(indexOf)
      .sort((a, b) => a - b);
  }
  return [{ declarations: [...indices.keys()], uses }, [...affected]];
}

/** What a first frame needs, what a model does, what the inspector does, and what the editor does. */
export function linkEffect(sources) {
  const withoutAndWithModel = (uses) =>
    [false, true].map((isModel) =>
      linkAll(
        sources,
        uses.filter((use) => use[1] === isModel),
      ),
    );
  const [[linked, own], [forModel, more]] = withoutAndWithModel(sources.uses);
  const forInspector = withoutAndWithModel(inspectorUses(sources)).map(([linked]) => linked);
  const affected = [...new Set([...own, ...more])];
  return { linked, forModel, forInspector, editable: { ...sources, affected, library: publicNames(sources.modules) } };
}

/** For each fault of the shader: the entry points that it changes, without a model and with one. */
export function linkFaults(effect, { modules, affected, ...sources }) {
  const folder = join(ROOT, 'shaders/faults', effect);
  const link = (file) => {
    const text = patched(modules[TECHNIQUE].text, readFileSync(join(folder, file), 'utf8'));
    const spoilt = { ...sources, modules: { ...modules, [TECHNIQUE]: { file: `faults/${effect}/${file}`, text } } };
    const uses = (isModel) => sources.uses.filter((use) => use[1] === isModel && affected.includes(use[2]));
    return [basename(file, '.wesl'), [false, true].map((isModel) => linkAll(spoilt, uses(isModel))[0])];
  };
  return Object.fromEntries(existsSync(folder) ? readdirSync(folder).map(link) : []);
}

export function linkPost(sources) {
  return linkAll(
    sources,
    Object.keys(sources.entries).map((entry) => [0, false, entry]),
  )[0];
}
