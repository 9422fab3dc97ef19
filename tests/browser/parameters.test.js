import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { generatedPages } from '../../scripts/lib/reference.js';
import { exportEffects } from '../../scripts/lib/rust.js';
import { EFFECTS, useSite } from '../support/pages.js';
import { png } from '../support/pixels.js';

const site = useSite();

/** In the page: the parameters that say they are enabled but change nothing, or the reverse. */
async function misreported() {
  const others = ({ type, min, max, options }, value) => {
    const far = (now) => (now - min > max - now ? min + (max - min) * 0.07 : max - (max - min) * 0.13);
    if (type === 'choice') return options.filter((option) => option !== value);
    if (type === 'number') return [far(value), min];
    return { vec2: () => [value.map(far)], color: () => ['#10e020c0'], texture: () => ['/stripes.png'] }[type]();
  };
  // At first the robot is only half hidden.
  const draw = () => fx.renderAt(fx.effect === 'xray' ? 0.1 : 0.4).then(() => pixels());
  const before = await draw();
  const wrong = [];
  for (const param of fx.params) {
    let changed = false;
    for (const value of others(param, fx.get(param.name))) {
      fx.set(param.name, value);
      changed = changedPixels(before, await draw()) > 0;
      if (changed) break;
    }
    fx.reset(param.name);
    if (changed !== param.enabled) wrong.push(param.name);
  }
  return wrong;
}

/** In the page: draws with every number at an end of its range, and counts the pixels that `pack` flagged. */
async function flaggedPixels(rounds) {
  let seed = 7;
  const pick = (options) => {
    seed = (seed * 48271) % 2147483647;
    return options[(seed >> 8) % options.length];
  };
  const flagged = [];
  for (let round = 0; round < rounds; round++) {
    for (const { name, type, min, max, options } of fx.params) {
      const end = () => [min, max][round] ?? pick([min, max, max]);
      if (type !== 'texture')
        fx.set(
          name,
          {
            number: end,
            vec2: () => [end(), end()],
            color: () => pick(['#000', '#fff', '#fff0']),
            choice: () => pick(options),
          }[type](),
        );
    }
    for (const [name, value] of Object.entries({ bloom: 0, exposure: 1, tonemap: 'none' })) fx.set(name, value);
    fx.setAttribute('camera', `${pick([0, 90, 200])} ${pick([-90, 0, 20, 90])} ${pick([0, 1, 9])}`);
    await fx.renderAt(pick([0, 3.3, 1e6]));
    const { data } = await pixels();
    if (
      data.some((red, at) => at % 4 === 0 && red > 200 && data[at + 1] < 40 && data[at + 2] > 200 && data[at + 3] > 200)
    )
      flagged.push(JSON.stringify(fx.state));
  }
  return flagged;
}

for (const [index, effect] of EFFECTS.entries()) {
  for (const [preset, backend] of [
    ['classic', 'webgl2'],
    ['full', 'webgpu'],
  ]) {
    test(`${effect} ${preset}: exactly the enabled parameters change the picture on ${backend}`, async (t) => {
      site.server.files.set(
        '/stripes.png',
        png(32, 32, (u, v) => [u * 255, v < 0.5 ? 60 : 200, 200, 255 - (Math.floor(u * 4) % 2) * 200]),
      );
      // The classic pit is so deep that its floor shows only from above.
      const camera = effect === 'crack' && preset === 'classic' ? 'camera="0 85"' : '';
      const page = await site.embed(t, backend, `effect="${effect}" preset="${preset}" ${camera}`, { size: [160, 90] });
      assert.deepEqual(await page.evaluate(misreported), []);
    });
  }

  const backend = index % 2 ? 'webgl2' : 'webgpu';
  test(`${effect}: no value in range gives NaN or a GPU error on ${backend}`, async (t) => {
    // A fixed-point target would swallow NaN, so this copy of the shader paints it magenta.
    const linked = JSON.parse(readFileSync(new URL(`../../dist/${effect}-shaders.json`, import.meta.url), 'utf8'));
    const at = linked.declarations.findIndex((text) => text.startsWith('fn pack('));
    linked.declarations[at] = `${linked.declarations[at].replace('fn pack(', 'fn pack_finite(')}
      fn pack(light: vec3f) -> vec4f {
      let broken = any((bitcast<vec3u>(light) & vec3u(0x7f800000u)) == vec3u(0x7f800000u));
      return select(pack_finite(light), vec4f(1, 0, 1, 1), broken); }`;
    const prepare = (page) => page.route(`**/${effect}-shaders.json`, (route) => route.fulfill({ json: linked }));
    const page = await site.embed(t, backend, `effect="${effect}"`, { size: [96, 54], prepare });
    assert.deepEqual(await page.evaluate(flaggedPixels, 24), []);
    assert.deepEqual(await page.evaluate(() => errorEvents), []);
  });
}

test('the reference in docs/ is what the tables say, and no parameter has the name of an attribute', async (t) => {
  const { effects } = exportEffects();
  for (const { path, present, wanted } of generatedPages(effects))
    assert.ok(present === wanted, `${path} is out of date: run npm run pictures`);
  const page = await site.open(t, '');
  const taken = await page.evaluate(() => {
    const names = [
      'class',
      'is',
      'controls',
      'camera',
      'resolution',
      'poster',
      'alt',
      'model',
      'shader',
      'inspector',
      'step',
      'view',
    ];
    const element = document.createElement('vitrine-fx');
    for (const name in element) names.push(name.toLowerCase());
    return [...names, ...Object.getOwnPropertyNames(element.constructor.prototype)];
  });
  assert.deepEqual(
    effects.flatMap(({ params }) => params.filter(({ name }) => taken.includes(name))),
    [],
  );
});
