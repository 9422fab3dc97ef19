// The usual faults of each technique, looked for in pixels.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { glb, torus } from '../support/models.js';
import { BACKENDS, picture, useSite } from '../support/pages.js';
import { assertDrawn, differing, linear, png, rgbAt, where } from '../support/pixels.js';

const site = useSite();
const RAW = 'preset="classic" bloom="0" tonemap="none"';
const PLAIN_LIQUID = `effect="liquid" ${RAW} color="red" top-color="blue" foam-width="0" rim-intensity="0" glass-color="transparent" sway="0" camera="0 0 1"`;
const isRed = ([r, g, b]) => r > 240 && g < 20 && b < 20;
const rows = (points) => points.map(([, y]) => y);
const span = (values) => [Math.min(...values), Math.max(...values)];

for (const backend of BACKENDS) {
  test(`the pit shows through the ground, a pillar hides it, and alpha stays 1 on ${backend}`, async (t) => {
    const page = await site.embed(
      t,
      backend,
      `effect="crack" ${RAW} color="lime" intensity="40" depth="0.1" camera="42.6 20 0.7"`,
    );
    const [lit, shut] = [await picture(page), await picture(page, { open: 0 })];
    const crack = differing(lit, shut, 30);
    assert.ok(crack.length > 1500, 'the ground covers the pit');
    // From here the pillar stands in the middle of the picture, across the crack's widest part.
    const level = crack.filter(([, y]) => y > 88 && y < 100).map(([x]) => x);
    assert.ok(level.some((x) => x < 140) && level.some((x) => x > 180), 'the crack should pass behind the pillar');
    assert.deepEqual(
      level.filter((x) => Math.abs(x - 160) < 10),
      [],
    );
    assert.ok(lit.data.every((byte, at) => at % 4 !== 3 || byte === 255));
  });

  test(`crossing cracks show no wall inside each other on ${backend}`, async (t) => {
    const page = await site.embed(
      t,
      backend,
      `effect="crack" ${RAW} color="white" intensity="1" pit-depth="0.2" depth="0.2" camera="0 80 0.35"`,
    );
    const line = (point) => Array.from({ length: 31 }, (_, step) => point((step - 15) * 0.26)).flat();
    await page.evaluate(
      (strokes) => Object.assign(fx, { state: { ...fx.state, strokes } }) && 0,
      [line((s) => [s, 0]), line((s) => [0, s])],
    );
    // The floor is 0.7 everywhere, and any wall darker.
    const image = await picture(page);
    assert.deepEqual(
      where(image, ([r], x, y) => Math.hypot(x - 160, y - 92) < 20 && Math.abs(linear(r) - 0.7) > 0.02),
      [],
    );
  });

  test(`the sweep's far faces never show through its near ones on ${backend}`, async (t) => {
    site.server.files.set(
      '/solid.png',
      png(1, 1, () => [255, 255, 255, 255]),
    );
    const look =
      'base-color="#00000080" line-map="/solid.png" line-color="red" line-intensity="1" color="black" camera="24 8 0.6"';
    const image = await picture(await site.embed(t, backend, `effect="sweep" ${RAW} ${look}`));
    // One half-transparent layer adds 0.5 of red, two would add 0.75.
    assert.ok(where(image, ([r]) => linear(r) > 0.5).length > 10_000);
    assert.deepEqual(
      where(image, ([r]) => linear(r) > 0.68),
      [],
    );
  });

  test(`the band's edge is antialiased and its profile does not wrap on ${backend}`, async (t) => {
    site.server.files.set(
      '/ends.png',
      png(8, 1, (u) => (u < 0.5 ? [255, 0, 0, 255] : [0, 0, 255, 255])),
    );
    const look =
      'base-color="black" line-intensity="0" color="white" flow-map="/ends.png" flow-position="0" flow-width="4" flow-angle="20"';
    const image = await picture(await site.embed(t, backend, `effect="sweep" ${RAW} ${look} camera="0 90 1"`));
    assert.deepEqual(
      where(image, ([r, g, b], x) => Math.abs(x - 160) > 48 && r > g + 40 && b > g + 40),
      [],
    );
    const edge = where(
      image,
      ([r, g], x, y) => g < 4 && r > 30 && r < 180 && x < 130 && rgbAt(image, x - 2, y).every((value) => value < 4),
    );
    assert.ok(edge.length > 15, `only ${edge.length} pixels are partly in the band`);
  });

  test(`upended liquid falls to the neck, unless its level is the object's, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `${PLAIN_LIQUID} container="conical" fill="0.04"`);
    const size = (image) => ({
      width: span(where(image, isRed).map(([x]) => x)).reduce((a, b) => b - a),
      top: span(rows(where(image, isRed)))[0],
    });
    const [upright, upended] = [size(await picture(page)), size(await picture(page, { tilt: 180 }))];
    assert.ok(upright.width > 45 && upended.width < 25 && upended.top > 85, JSON.stringify({ upright, upended }));
    assert.ok(size(await picture(page, { 'level-space': 'object' })).top < 45);
  });

  test(`the liquid's cut is level and antialiased, with the top colour behind it, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `${PLAIN_LIQUID} tilt="50" fill="0.52"`);
    const tilted = await picture(page);
    const tops = [140, 160, 180].map((column) => span(rows(where(tilted, (rgb, x) => x === column && isRed(rgb))))[0]);
    assert.ok(span(tops)[1] - span(tops)[0] <= 1, `${tops}`);
    const above = await picture(page, { '@camera': '0 30 1' });
    assert.ok(where(above, ([r, , b]) => b > 240 && r < 20).length > 500);
    assert.ok(where(above, ([r, g, b]) => g < 10 && r > 40 && b > 40).length > 20, 'no pixel is partly cut');
    assert.deepEqual(
      where(await picture(page, { fill: 0 }), ([r, g, b]) => Math.max(r, b) > g + 60),
      [],
    );
  });

  test(`glass is as thick at its sides as at its ends on ${backend}`, async (t) => {
    const page = await site.embed(
      t,
      backend,
      `${PLAIN_LIQUID.replace('transparent', 'lime')} glass-specular-color="black"`,
    );
    const size = async (thickness) => {
      const glass = where(await picture(page, { 'glass-thickness': thickness }), ([r, g]) => g > 240 && r < 20);
      return [0, 1].map((axis) => span(glass.map((point) => point[axis])).reduce((a, b) => b - a));
    };
    const [thin, thick] = [await size(0.01), await size(0.3)];
    assert.ok(
      thick[0] - thin[0] > 28 && Math.abs(thick[0] - thin[0] - (thick[1] - thin[1])) <= 2,
      `${thin} to ${thick}`,
    );
  });

  test(`water is visible from below, repeats exactly when late, and its glints bloom on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, 'effect="water" preset="classic"');
    const early = await picture(page, {}, 1);
    assert.equal(differing(early, await picture(page, {}, 1e9 + 1), 2).length, 0);
    assert.ok(differing(early, await picture(page, { bloom: 0 }, 1)).length > 1000);
    assertDrawn(await picture(page, { '@camera': '0 -30 1' }));
  });

  test(`a visible character has no X-ray pixels, and hidden layers do not stack, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `effect="xray" ${RAW} power="3"`);
    const glow = async (settings, time) => [
      await picture(page, { ...settings, color: '#bc0000' }, time),
      await picture(page, { color: 'black' }, time),
    ];
    for (const time of [0, 3, 5.5])
      assert.deepEqual(differing(...(await glow({ 'wall-position': [0, -4], '@camera': '0 3 1' }, time)), 1), []);
    const [lit, dark] = await glow({ 'wall-position': [0, 2], '@camera': '0 11 1' }, 1.6);
    const added = differing(lit, dark).map(([x, y]) => linear(rgbAt(lit, x, y)[0]) - linear(rgbAt(dark, x, y)[0]));
    assert.ok(
      added.length > 1000 && span(added)[1] > 0.4 && span(added)[1] < 0.52,
      `${added.length} pixels gain up to ${span(added)[1]}`,
    );
  });

  test(`what has sunk into the floor does not glow on ${backend}`, async (t) => {
    // A ring that lies flat and tips up, half of it through the floor.
    site.server.files.set('/ring.glb', glb(torus(400), { spin: true }));
    const page = await site.embed(
      t,
      backend,
      `effect="xray" ${RAW} power="3" model="/ring.glb" up="z" camera="0 11 1"`,
    );
    const glowing = async (wall) =>
      differing(
        await picture(page, { 'wall-position': wall, color: 'red' }, 2.95),
        await picture(page, { color: 'black' }, 2.95),
      );
    assert.deepEqual(await glowing([0, -4]), []);
    // The floor under the ring's centre is on row 124.
    const [top, bottom] = span(rows(await glowing([0, 2])));
    assert.ok(bottom - top > 20 && bottom < 130, `rows ${top} to ${bottom} glow`);
  });

  test(`the visible body is lit by N.L on ${backend}`, async (t) => {
    site.server.files.set(
      '/solid.png',
      png(1, 1, () => [255, 255, 255, 255]),
    );
    const page = await site.embed(
      t,
      backend,
      `effect="xray" ${RAW} body-color="red" body-map="/solid.png" wall-position="0 -4" camera="-40 10 0.6"`,
    );
    const image = await picture(page, {}, 6);
    const [darkest, brightest] = span(
      where(image, ([r, g, b]) => r > 0 && g + b < 3).map(([x, y]) => linear(rgbAt(image, x, y)[0])),
    );
    assert.ok(brightest > darkest * 5);
  });
}
