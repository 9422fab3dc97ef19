// A model's materials, motion and cavity, as they are drawn.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BACKENDS, EFFECTS, picture, useSite } from '../support/pages.js';
import { assertNear, difference, differing, lightAt, png, where } from '../support/pixels.js';
import { card, scene, spun } from '../support/scenes.js';

const site = useSite();
const SIZE = { size: [160, 160] };
/** The model face on, in its own colours, with no band or lines. */
const STUDIO =
  'effect="sweep" preset="classic" model-color="1" color="black" base-color="black" line-intensity="0" bloom="0" tonemap="none" camera="0 6 1"';
const LIQUID =
  'effect="liquid" preset="classic" sway="0" camera="0 0 1" color="red" top-color="red" rim-intensity="0" foam-width="0" bloom="0" tonemap="none" glass-color="transparent"';

const texture = (index = 0) => ({ index });
const matt = (rgba, rest) => ({ pbrMetallicRoughness: { baseColorFactor: rgba, metallicFactor: 0, ...rest } });
const mapped = (rest) => matt([1, 1, 1, 1], { baseColorTexture: texture(), ...rest });
const [RED, GREEN] = [matt([1, 0, 0, 1]), matt([0, 1, 0, 1])];
const halves = (left, right, side = 16) => png(side, side, (u) => (u < 0.5 ? left : right));
const count = (image, channel) =>
  where(image, (rgb) => rgb.every((value, at) => at === channel || rgb[channel] > value * 1.8 + 20)).length;
const [reds, greens] = [0, 1].map((channel) => (image) => count(image, channel));
const sides = (image) => [lightAt(image, 0.35), lightAt(image, 0.65)];

let serial = 0;
function load(page, parts, rest) {
  const url = `/m/${serial++}.glb`;
  site.server.files.set(url, scene(parts, rest));
  return page.evaluate((url) => fx.loadModel(url), url);
}

for (const backend of BACKENDS) {
  test(`each of a material's maps and factors shows on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, STUDIO, SIZE);
    const show = (material, image, rest) =>
      load(page, [{ ...card(), material }], { images: image && [image], ...rest }).then(() => picture(page));
    const grey = [0.4, 0.4, 0.4, 1];

    const glowing = { ...matt([0, 0, 0, 1]), emissiveFactor: [0.5, 0.5, 0.5], emissiveTexture: texture() };
    assertNear(
      sides(await show(glowing, halves([255, 0, 0, 255], [0, 0, 255, 255]))).flat(),
      [0.5, 0, 0, 0, 0, 0.5],
      0.03,
    );
    const unlit = { ...matt([0.2, 0.4, 0.6, 1]), extensions: { KHR_materials_unlit: {} } };
    assertNear(lightAt(await show(unlit)), [0.2, 0.4, 0.6], 0.015);

    const [closed, open] = sides(
      await show({ ...matt(grey), occlusionTexture: texture() }, halves([0, 0, 0, 255], [255, 0, 0, 255])),
    );
    assert.ok(open[2] > closed[2] * 1.2, `occlusion: ${closed} and ${open}`);
    // The sun is to the right and above, and a normal map's green points up.
    for (const [away, towards] of [
      [
        [40, 128, 220, 255],
        [215, 128, 220, 255],
      ],
      [
        [128, 40, 220, 255],
        [128, 215, 220, 255],
      ],
    ]) {
      const [dark, bright] = sides(await show({ ...matt(grey), normalTexture: texture() }, halves(away, towards)));
      assert.ok(bright[0] > dark[0] * 3, `normals: ${dark} and ${bright}`);
    }
    const finish = matt([1, 0.7, 0.2, 1], { metallicFactor: 1, metallicRoughnessTexture: texture() });
    const [plastic, mirror] = sides(await show(finish, halves([0, 20, 0, 255], [0, 20, 255, 255])));
    const [rough] = sides(await show(finish, halves([0, 255, 255, 255], [0, 255, 255, 255])));
    assert.ok(plastic[0] > mirror[0] * 1.2 && Math.abs(rough[0] - mirror[0]) > 0.03, `${plastic}; ${mirror}; ${rough}`);
  });

  test(`each texture has its own sampler on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, STUDIO, SIZE);
    const show = async (sampler, repeats) => {
      const rest = { images: [halves([255, 0, 0, 255], [0, 255, 0, 255], 2)], samplers: [sampler] };
      await load(page, [{ ...card({ repeats }), material: mapped() }], {
        ...rest,
        textures: [{ source: 0, sampler: 0 }],
      });
      return picture(page);
    };
    const mixed = (image) => where(image, ([red, green, blue]) => red > 100 && green > 100 && blue < 50).length;
    assert.ok(mixed(await show({}, 1)) > 2000 && mixed(await show({ magFilter: 9728 }, 1)) < 50);
    const quarters = async (wrapS) => {
      const image = await show({ magFilter: 9728, wrapS }, 2);
      return [0.3, 0.44, 0.56, 0.7].map((across) => (lightAt(image, across)[0] > 0.1 ? 'r' : 'g')).join('');
    };
    assert.deepEqual([await quarters(10497), await quarters(33071), await quarters(33648)], ['rgrg', 'rggg', 'rggr']);
  });

  test(`masks, blends, glass and sides, and turn, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, STUDIO, SIZE);
    const images = [halves([0, 255, 0, 0], [0, 255, 0, 255])];
    const beforeRed = (material) =>
      load(
        page,
        [
          { ...card({ z: 0.1 }), material },
          { ...card(), material: RED },
        ],
        { images },
      ).then(() => picture(page));
    const hues = (image) =>
      sides(image).map(([red, green]) => (red > green * 8 ? 'red' : green > red * 8 ? 'green' : 'both'));
    assert.deepEqual(hues(await beforeRed(mapped())), ['green', 'green']);
    assert.deepEqual(hues(await beforeRed({ ...mapped(), alphaMode: 'MASK' })), ['red', 'green']);
    assert.deepEqual(hues(await beforeRed({ ...mapped(), alphaMode: 'BLEND' })), ['red', 'green']);
    assert.deepEqual(hues(await beforeRed({ ...matt([0, 1, 0, 0.5]), alphaMode: 'BLEND' })), ['both', 'both']);
    const clear = { ...matt([1, 1, 1, 1]), extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } };
    assert.deepEqual(hues(await beforeRed(clear)), ['red', 'red']);

    for (const doubleSided of [false, true]) {
      await load(page, [{ ...card(), material: { ...GREEN, doubleSided } }]);
      const [front, back] = [
        greens(await picture(page, { turn: 0 })),
        greens(await picture(page, { '@turn': `${180 - doubleSided}deg` })),
      ];
      assert.ok(front > 5000 && (doubleSided ? back > 5000 : back === 0), `${front} and ${back}`);
    }
  });
}

for (const [index, effect] of EFFECTS.entries()) {
  const backend = BACKENDS[index % 2];
  test(`what is in a glass case shows in ${effect} on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `effect="${effect}" fill="0.1"`, { size: [240, 135] });
    const figure = {
      ...spun([
        [0, 0.2],
        [0.4, 0.2],
        [0.4, 1.7],
        [0, 1.7],
      ]),
      material: { ...GREEN, emissiveFactor: [0, 0.5, 0] },
    };
    const inCase = async (alpha, alphaMode) => {
      const material = { ...matt([0.8, 0.1, 0.8, alpha]), alphaMode, doubleSided: true };
      await load(page, [
        figure,
        {
          ...spun([
            [0, 0],
            [0.6, 0],
            [0.6, 2],
            [0, 2],
          ]),
          material,
        },
      ]);
      return greens(await picture(page, {}, 5));
    };
    const [behindGlass, hidden] = [await inCase(0.08, 'BLEND'), await inCase(0.08, 'OPAQUE')];
    assert.ok(behindGlass > hidden + 100, `${behindGlass} and ${hidden}`);
  });
}

test('a cut-out casts the shadow of what is left of it, on webgl2', async (t) => {
  const page = await site.embed(t, 'webgl2', 'effect="water" clarity="1"', { size: [240, 135] });
  const withAlpha = async (alpha) => {
    const material = { ...mapped(), alphaMode: 'MASK', doubleSided: true };
    await load(page, [{ ...card(), material }], { images: [png(1, 1, () => [255, 255, 255, alpha])] });
    const step = await page.evaluate(
      async () => (await fx.describe()).steps.findIndex(({ name }) => name === 'shadow') + 1,
    );
    return picture(page, { '@step': step });
  };
  const [solid, gone] = [await withAlpha(255), await withAlpha(0)];
  await page.evaluate(() => fx.removeModel());
  const none = await picture(page);
  assert.ok(differing(solid, none, 8).length > 20 && difference(gone, none).mean === 0);
});

for (const backend of BACKENDS) {
  test(`a morph target plays, and each moment is the same whatever came before, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, 'effect="xray" preset="classic" wall-position="0 -4"', SIZE);
    const pillar = spun([
      [0, 0],
      [0.3, 0],
      [0.3, 1],
      [0, 1],
    ]);
    const morph = pillar.POSITION.map((value, at) => (at % 3 === 1 ? value * 2 : 0));
    assert.equal((await load(page, [{ ...pillar, morph, material: GREEN }])).clip, 'Grow');
    const [short, tall] = [await picture(page, {}, 2.01), await picture(page, {}, 1.99)];
    assertNear(greens(tall) / greens(short), 3, 0.5);
    assert.equal(difference(short, await picture(page, {}, 2.01)).mean, 0);
  });
}

const BOWL = [
  [0.45, 2],
  [0.45, 1.1],
  [0, 1.1],
];
const GOBLET = spun([[0, 0], [0.45, 0], [0.45, 0.1], [0.08, 0.15], [0.08, 0.95], [0.55, 1], [0.55, 2], ...BOWL]);

for (const backend of BACKENDS) {
  test(`a goblet holds its drink in its bowl, however the embed came to show it, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `${LIQUID} fill="1"`, SIZE);
    assertNear((await load(page, [GOBLET])).capacity / (Math.PI * 0.45 ** 2 * 0.9), 1, 0.03);
    const full = await picture(page);
    const wet = where(full, ([red, green]) => red > 240 && green < 60);
    const extent = (axis) => Math.max(...wet.map((at) => at[axis])) - Math.min(...wet.map((at) => at[axis]));
    assertNear(extent(1) / extent(0), 1, 0.15);

    await picture(page, { '@effect': 'crack' });
    assert.equal((await load(page, [GOBLET])).capacity, null, 'only an effect that fills it has it surveyed');
    assert.equal(difference(full, await picture(page, { '@effect': 'liquid' })).mean, 0);
    assert.ok(differing(full, await picture(page, { '@up': 'z' })).length > 500);
    assert.equal(difference(full, await picture(page, { '@up': 'y' })).mean, 0);
  });
}

test("a glass bottle's cap keeps its look, and an opaque bottle is all glass, on webgpu", async (t) => {
  const page = await site.embed(t, 'webgpu', LIQUID, SIZE);
  const cap = {
    ...spun([
      [0.32, 1.5],
      [0.32, 1.9],
      [0, 1.9],
    ]),
    material: GREEN,
  };
  for (const alphaMode of ['BLEND', 'OPAQUE']) {
    await load(page, [
      cap,
      {
        ...spun([
          [0, 0],
          [0.5, 0],
          [0.5, 1.2],
          [0.3, 1.6],
        ]),
        material: { ...matt([1, 1, 1, 0.1]), alphaMode },
      },
    ]);
    const image = await picture(page);
    assert.ok(
      reds(image) > 1000 && greens(image) > 200 === (alphaMode === 'BLEND'),
      `${reds(image)} and ${greens(image)}`,
    );
  }
});
