// The three layers of each effect's shaders, the library that they share, and a reader's edit of a technique.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { libraryOf } from '../../scripts/lib/library.js';
import { about, EFFECTS, sourcesOf } from '../support/effects.js';
import { BACKENDS, picture, useSite } from '../support/pages.js';
import { difference, differing } from '../support/pixels.js';

const site = useSite();
const STORED = new URL('../fixtures/shaders-1/', import.meta.url);
const setShader = (page, text) => page.evaluate((text) => fx.setShader(text), text);
const code = (text) => text.replace(/\/\/.*/g, '');

/** By layer, what it may import from its own effect. Any other file is part of a set. */
const LAYERS = {
  technique: [],
  maps: [],
  extras: ['technique', 'extras'],
  hook: ['technique', 'extras'],
  set: ['hook', 'set'],
};
const layerOf = (path) => Object.keys(LAYERS).find((layer) => path.split('::')[1] === layer) ?? 'set';

for (const effect of EFFECTS) {
  test(`${effect}'s imports are all used and run one way, and its technique is under 100 lines`, () => {
    const { modules, library } = sourcesOf(effect);
    assert.ok(about(effect).shaderSource.trimEnd().split('\n').length < 100);
    const graph = new Map();
    for (const [path, { file, text }] of Object.entries(modules)) {
      const imports = [...code(text).matchAll(/^import ([\w:]+)::\{?([^;}]+)\}?;/gm)];
      const rest = code(text).replace(/^import .*/gm, '');
      assert.doesNotMatch(rest, /::/, `${path} should import what it uses`);
      graph.set(
        path,
        imports.map(([, from]) => from),
      );
      for (const [from, name] of imports.flatMap(([, from, names]) => names.split(', ').map((name) => [from, name]))) {
        const told = `${path} imports ${from}::${name}`;
        if (file) assert.match(rest, new RegExp(`\\b${name}\\b`), `${told}, and does not use it`);
        if (from.startsWith('package::'))
          assert.ok(path.startsWith('package::') && LAYERS[layerOf(path)].includes(layerOf(from)), told);
        if (from === 'vitrine::packing') assert.equal(path, 'vitrine::picture', told);
        if (path === 'package::technique') assert.ok(from === 'effect' || library.includes(`${from}::${name}`), told);
      }
    }
    const walk = (path, trail) => {
      assert.ok(!trail.includes(path), `${[...trail, path].join(' > ')} is a circle`);
      for (const next of new Set(graph.get(path))) walk(next, [...trail, path]);
    };
    for (const path of graph.keys()) walk(path, []);
  });
}

for (const [index, effect] of EFFECTS.entries()) {
  const backend = BACKENDS[index % 2];
  test(`${effect}'s own technique gives the same picture, and an edit shows at classic and full, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `effect="${effect}" preset="classic"`, { size: [128, 72] });
    const both = async () => [
      await picture(page, { '@preset': 'classic' }),
      await picture(page, { '@preset': 'full' }),
    ];
    const original = await both();
    const { shaderSource, passes } = await page.evaluate(() => fx.describe());
    assert.ok(passes.length && passes.every(({ description, depthTest }) => description && depthTest));
    assert.deepEqual(await setShader(page, shaderSource), []);
    assert.deepEqual(
      (await both()).map((image, at) => difference(image, original[at]).mean),
      [0, 0],
    );
    assert.deepEqual(await setShader(page, shaderSource.replace(/\bparams\.\w*color\b/g, '$&.gbra')), []);
    for (const [at, image] of (await both()).entries())
      assert.ok(differing(image, original[at], 8).length > 40, `${at}`);
  });
}

for (const [index, file] of readdirSync(STORED).entries()) {
  const backend = BACKENDS[index % 2];
  test(`the stored ${file} compiles and draws on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `effect="${file.match(/^[a-z]+/)}" preset="classic"`, {
      size: [128, 72],
    });
    const original = await picture(page);
    assert.deepEqual(await setShader(page, readFileSync(new URL(file, STORED), 'utf8')), []);
    assert.ok(differing(original, await picture(page), 8).length > 40);
  });
}

test('between them, the stored shaders use every public name of the library', () => {
  const stored = readdirSync(STORED).map((file) =>
    code(readFileSync(new URL(file, STORED), 'utf8')).replace(/^import .*/gm, ''),
  );
  const names = libraryOf(sourcesOf(EFFECTS[0]).modules).flatMap(({ items }) =>
    items.flatMap(({ name, fields }) => [name, ...fields.map(({ signature }) => signature.match(/(\w+):/)[1])]),
  );
  assert.ok(names.length > 80);
  assert.deepEqual(
    names.filter((name) => !stored.some((text) => new RegExp(`\\b${name}\\b`).test(text))),
    [],
  );
});

const CRACK = about('crack').shaderSource;
const withImport = (line) => CRACK.replace('import vitrine::vertex', `${line}\n$&`);

test("the docs' example edit compiles and shows on webgl2", async (t) => {
  const [, example] = readFileSync(new URL('../../docs/shaders.md', import.meta.url), 'utf8').match(
    /```wgsl\n(.+?)```/s,
  );
  const [imports, entry] = example.split('\n\n');
  const edited = CRACK.replace(/import vitrine::surface.*/, imports).replace(/@fragment\nfn fs_pit.*/s, entry);
  const page = await site.embed(t, 'webgl2', 'effect="crack" preset="classic" intensity="0"', { size: [128, 72] });
  const original = await picture(page);
  assert.deepEqual(await setShader(page, edited), []);
  assert.ok(differing(original, await picture(page), 8).length > 40);
});

/** Each has ‸ where the error belongs. */
const FAULTY = [
  [withImport('import vitrine::noise::‸fbm;'), /Unknown import vitrine::noise::fbm/],
  [withImport('import vitrine::maths::{ease, ‸noise};'), /Add "import vitrine::noise::noise;"/],
  [withImport('import vitrine::packing::‸pack;'), /Unknown import/],
  [withImport('import https::example::‸thing;'), /Unknown import/],
  [withImport('import ‸package::extras::heat;'), /circular/],
  [withImport('import ‸package::technique::glow;'), /circular/],
  [CRACK.replace('return light *', 'return ‸package::extras::heat(1.0) *'), /circular/],
  [CRACK.replace('fn vs_mask', 'fn ‸vs_flat'), /vs_mask is missing.*entry point/],
  [CRACK.replace('fn deepened', 'fn ‸sunk'), /deepened is missing.*crack\/extras\.wesl/],
  [`${CRACK}fn ‸shade() {}`, /shade clashes with vitrine::surface::shade/],
  [`${CRACK}struct ‸Surface { a: f32 }`, /clashes/],
  [`${CRACK}fn ‸glow() {}`, /declared twice/],
  [CRACK.replace('abs(y)', '‸square(y)'), /Add "import vitrine::maths::square;"/],
  [CRACK.replace('abs(y) / depth;', 'abs(y) / ‸;'), /./],
  [CRACK.replace('params.intensity', 'params.‸intensty'), /intensty/, 'line'],
  [
    CRACK.replace('fn pit(height: f32)', 'fn ‸pit(height: f32, more: f32)').replace(
      '(in.world.y)',
      '(in.world.y, 1.0)',
    ),
    /crack\/extras\.wesl, line \d+, column \d+/,
  ],
  [
    CRACK.replace('fn fs_pit(in: Fragment)', 'fn ‸fs_pit(in: Fragment, @location(12) more: f32)'),
    /fs_pit no longer fits/,
  ],
  ['‸', /is missing/],
  [
    `‸${JSON.parse(readFileSync(new URL('../fixtures/draft-1.json', import.meta.url))).source}`,
    /earlier version/,
    'none',
  ],
];

for (const backend of BACKENDS) {
  test(`each fault is put on the reader's own line, and nothing is fetched for it, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, 'effect="crack" preset="classic"', { size: [64, 36] });
    // A name of the library's, or of WGSL's, is the reader's to take as long as they do not import it.
    assert.deepEqual(await setShader(page, `${CRACK}fn noise() {} fn fract() {} fn fs_stone() {}`), []);
    const [before, requests] = [await picture(page), page.requests.length];
    for (const [marked, cause, precision = 'column'] of FAULTY) {
      const lines = marked.split('‸')[0].split('\n');
      const [{ line, column, message } = {}] = await setShader(page, marked.replace('‸', ''));
      assert.match(`${message}`, cause);
      if (precision !== 'none') assert.equal(line, lines.length, message);
      if (precision === 'column') assert.equal(column, lines.at(-1).length + 1, message);
    }
    const [tooDeep] = await setShader(page, `${CRACK}const a = ${'('.repeat(50_000)}1${')'.repeat(50_000)};`);
    assert.ok(tooDeep.message);
    assert.deepEqual([difference(before, await picture(page)).mean, page.requests.length], [0, requests]);
  });
}
