// Each effect's code is a file of its own, which may come late, twice over, or not at all.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { brotliCompressSync } from 'node:zlib';
import { BACKENDS, EFFECTS, snapshot, useSite } from '../support/pages.js';
import { assertDrawn, difference } from '../support/pixels.js';

const site = useSite();
const STATE = JSON.parse(readFileSync(new URL('../fixtures/state-1.json', import.meta.url)));
const SMALL = { size: [128, 72] };

for (const backend of BACKENDS) {
  test(`state, parameters and the pointer work while an effect's code is on its way on ${backend}`, async (t) => {
    const state = { ...STATE, inspector: { edits: { rubble: false, interior: { cull: 'front' } } } };
    let arrive;
    const held = new Promise((resolve) => {
      arrive = resolve;
    });
    const prepare = (page) => page.route('**/crack-*.wasm', (route) => held.then(() => route.continue()));
    const page = await site.embed(t, backend, 'effect="xray" preset="classic"', { ...SMALL, prepare });
    const restore = (state) => {
      fx.state = state;
      fx.set('depth', 2);
      return fx.state;
    };
    const early = await page.evaluate(restore, state);
    assert.deepEqual([early.strokes, early.params.depth], [state.strokes, 2]);
    await page.mouse.click(64, 50);
    arrive();
    const late = await snapshot(page);
    assertDrawn(late);
    assert.deepEqual(await page.evaluate(restore, state), early);
    assert.equal(difference(late, await snapshot(page)).mean, 0);
  });
}

test("code from another build is refused by name, and the page's other effects go on", async (t) => {
  const [own, other] = BACKENDS.map((backend) =>
    readFileSync(new URL(`../../dist/water-${backend}.wasm`, import.meta.url)),
  );
  const buildOf = (part) =>
    WebAssembly.Module.imports(new WebAssembly.Module(part)).find(({ kind }) => kind === 'global').name;
  // The part fits in every way but for the name that marks its build.
  const body = Buffer.from(own.toString('latin1').replace(buildOf(own), buildOf(other)), 'latin1');
  const prepare = (page) => page.route('**/water-webgpu.wasm', (route) => route.fulfill({ body }));
  const page = await site.embed(t, 'webgpu', 'effect="xray" preset="classic"', { ...SMALL, prepare });
  const before = await snapshot(page);
  const show = (effect) => failure(() => Object.assign(fx, { effect }).ready);
  assert.match(await page.evaluate(show, 'water'), /water-webgpu\.wasm is damaged, or from another version/);
  assert.equal(await page.evaluate(show, 'xray'), undefined);
  assert.equal(difference(before, await snapshot(page)).mean, 0);
});

test('cutting the wasm saves at least 5% of what each effect downloads on WebGPU', () => {
  const read = (name) => readFileSync(new URL(`../../dist/${name}`, import.meta.url));
  // Compressed together, the code that parts have in common counts once, as it would in one piece.
  const size = (...names) => brotliCompressSync(Buffer.concat(names.map(read))).length;
  const whole = size('webgpu.wasm', ...EFFECTS.map((effect) => `${effect}-webgpu.wasm`));
  const [core, scripts] = [size('webgpu.wasm'), size('vitrine.js') + size('webgpu.js') + size('post-shaders.json')];
  for (const effect of EFFECTS) {
    const saved = whole - core - size(`${effect}-webgpu.wasm`);
    assert.ok(saved > 0.05 * (whole + scripts + size(`${effect}-shaders.json`)), `${effect} saves ${saved} bytes`);
  }
});
