// Pixel history, the touched view and the cutaway, each held to pixels whose story is known.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from '../support/accessibility.js';
import { BACKENDS, picture, snapshot, useSite } from '../support/pages.js';
import { difference, differing, rgbAt, where } from '../support/pixels.js';
import { mouseDrag } from '../support/pointer.js';

const site = useSite();
const UNLIT = 'preset="classic" bloom="0" tonemap="none"';
const CRACK = `effect="crack" ${UNLIT} color="lime" depth="0.1" intensity="40" camera="42 25 0.8"`;
const isGreen = ([r, g]) => g > r + 130;
const isAmber = ([r, g, b]) => r > 250 && g > 150 && b < 60;
const isBlue = ([r, , b]) => r < 60 && b > 250;

/** One of the pixels whose neighbours are all among them too. */
function inside(pixels) {
  const all = new Set(pixels.map(String));
  const deep = pixels.filter(([x, y]) =>
    [-1, 0, 1].every((i) => [-1, 0, 1].every((j) => all.has(`${[x + i, y + j]}`))),
  );
  assert.ok(deep.length, `none of ${pixels.length} pixels is inside the others`);
  return deep[deep.length >> 1];
}

const without = (pixels, others) => {
  const gone = new Set(others.map(String));
  return pixels.filter((pixel) => !gone.has(`${pixel}`));
};

/** By step name. */
async function historyAt(page, [x, y]) {
  const steps = await page.evaluate((at) => fx.probe(...at), [(x + 0.5) / 320, (y + 0.5) / 180]);
  return Object.fromEntries(steps.map((step) => [step.step, step]));
}

const outcomes = (history) => Object.fromEntries(Object.values(history).map(({ step, outcome }) => [step, outcome]));

/** The picture with that inspection. The embed is then put back. */
async function inspected(page, inspector) {
  const before = await page.evaluate(() => fx.state);
  await page.evaluate((state) => Object.assign(fx, { state }) && 0, { ...before, inspector });
  const image = await snapshot(page);
  await page.evaluate((state) => Object.assign(fx, { state }) && 0, before);
  return image;
}

for (const backend of BACKENDS) {
  test(`the crack's opening, a pillar before it, and the pit beside it have their histories on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, CRACK);
    const whole = await picture(page);
    const opening = where(whole, isGreen);
    const at = inside(opening);
    const { ground, mask, interior, 'depth-reset': reset } = await historyAt(page, at);
    assert.deepEqual(
      [ground, mask, reset, interior].map(({ outcome, stencil }) => `${outcome} ${stencil}`),
      ['drawn 0', 'drawn 1', 'drawn 1', 'drawn 1'],
    );
    assert.ok(ground.depth > 0.9 && mask.depth === ground.depth && reset.depth === 1, `${ground.depth} ${reset.depth}`);
    assert.ok(interior.depth > ground.depth && interior.depth < 1, `${interior.depth}`);
    assert.deepEqual([mask.color, reset.color], [ground.color, ground.color]);
    assert.equal(interior.color, `#${Buffer.from(rgbAt(whole, ...at)).toString('hex')}`);
    assert.equal(difference(whole, await snapshot(page)).mean, 0);

    const unhidden = where(await inspected(page, { edits: { pillars: false } }), isGreen);
    const pillar = await historyAt(page, inside(without(unhidden, opening)));
    assert.deepEqual(outcomes(pillar), {
      pillars: 'drawn',
      ground: 'depth',
      mask: 'depth',
      'depth-reset': 'stencil',
      interior: 'stencil',
    });
    assert.ok(pillar.interior.depth < ground.depth && pillar.interior.stencil === 0);

    const bare = { pillars: false, ground: false, interior: { stencilTest: 'always' } };
    const pit = without(where(await inspected(page, { edits: bare }), isGreen), unhidden);
    const beside = outcomes(await historyAt(page, inside(pit)));
    assert.deepEqual([beside.mask, beside.interior], [undefined, 'stencil']);

    await page.evaluate(
      () => Object.assign(fx, { state: { ...fx.state, inspector: { edits: { mask: { cull: 'front' } } } } }) && 0,
    );
    assert.equal((await historyAt(page, at)).mask.outcome, 'culled');
    for (const point of [
      [1.2, 0.5],
      [0.5, -0.01],
      [null, 0.5],
    ])
      assert.match(await page.evaluate((point) => failure(() => fx.probe(...point)), point), /outside the picture/);
  });

  test(`the liquid is discarded above its cut, and drawn below it, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `effect="liquid" ${UNLIT} sway="0" color="lime"`);
    const wet = async (fill) => where(await picture(page, { fill }), ([r, g]) => g > r + 60);
    const [full, low] = [await wet(0.95), await wet(0.3)];
    const [above, below] = [await historyAt(page, inside(without(full, low))), await historyAt(page, inside(low))];
    assert.deepEqual(
      [above.liquid.outcome, above.glass.outcome, below.liquid.outcome],
      ['discarded', 'drawn', 'drawn'],
    );
    assert.ok(above.glass.depth < above.liquid.depth && below.glass.depth < below.liquid.depth);
  });

  test(`the X-ray's hidden and seen body have their histories on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `effect="xray" ${UNLIT} camera="0 12 0.6"`);
    const parts = { hidden: [], seen: [] };
    for (let time = 0; time < 20 && !(parts.hidden.length > 150 && parts.seen.length > 150); time += 0.5) {
      await picture(page, {}, time);
      parts.hidden = where(await inspected(page, { view: 'stencil' }), isBlue);
      parts.seen = differing(await inspected(page, { step: 'body' }), await inspected(page, { step: 'sky' }), 8);
    }
    const [hidden, seen] = [await historyAt(page, inside(parts.hidden)), await historyAt(page, inside(parts.seen))];
    assert.deepEqual(
      ['occluders', 'body', 'mark-hidden', 'depth-reset', 'glow'].map(
        (name) => `${hidden[name].outcome} ${hidden[name].stencil}`,
      ),
      ['drawn 1', 'depth 1', 'drawn 2', 'drawn 2', 'drawn 2'],
    );
    assert.ok(hidden['depth-reset'].depth > 0.9999 && hidden.glow.depth > hidden.body.depth);
    assert.deepEqual(
      [seen.body.outcome, seen['mark-hidden'].outcome, seen.glow.outcome],
      ['drawn', 'stencil', 'stencil'],
    );
  });

  test(`the sweep lays its depth first, and the water covers its sky, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `effect="sweep" ${UNLIT}`);
    const city = differing(await inspected(page, { step: 'band' }), await inspected(page, { step: 'depth-first' }), 12);
    const { ground, band, 'depth-first': first } = await historyAt(page, inside(city));
    assert.deepEqual([first.outcome, band.outcome, band.depth], ['drawn', 'drawn', first.depth]);
    assert.ok(first.depth < ground.depth && first.color === ground.color && band.color !== first.color);

    await page.evaluate(() => Object.assign(fx, { state: { version: 1, effect: 'water', preset: 'full' } }).ready);
    const [sea, sky] = [await historyAt(page, [160, 170]), await historyAt(page, [160, 1])];
    assert.ok(sea.surface.outcome === 'drawn' && sea.surface.depth < 1 && !sea.sky && !sky.surface);
  });

  test(`the touched view tints just what a step drew, and a step is chosen by name, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, CRACK);
    const isTinted = ([r, g, b]) => Math.abs(r - g) > 25 || Math.abs(b - g) > 25;
    const opening = where(await inspected(page, { view: 'stencil' }), isAmber);
    for (const step of ['mask', 'depth-reset', 'interior']) {
      const tinted = where(await inspected(page, { view: 'touched', step }), isTinted);
      assert.ok(
        without(opening, tinted).length < 20 && tinted.length < opening.length * 1.6,
        `${step}: ${tinted.length} of ${opening.length}`,
      );
    }
    assert.equal(difference(await picture(page, { '@step': 'ground' }), await picture(page, { '@step': 2 })).mean, 0);
    await picture(page, { '@step': 'embers' });
    assert.match(await page.evaluate(() => message()), /Cannot stop at step embers: .* pillars, ground, sky, mask/);
  });

  test(`a cutaway shows the pit under the ground, beside the camera's own picture, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, CRACK, { size: [320, 180] });
    const small = await page.evaluate(async () => {
      const context = new OffscreenCanvas(96, 54).getContext('2d');
      context.drawImage(await createImageBitmap(await fx.snapshot({ width: 96, height: 54 })), 0, 0);
      return [...context.getImageData(0, 0, 96, 54).data];
    });
    const side = await picture(page, { '@cutaway': '-75 0' });
    assert.ok(small.every((byte, at) => Math.abs(byte - side.data[Math.floor(at / 384) * 1280 + (at % 384)]) <= 1));
    const outside = (image) => where(image, isGreen).filter(([x, y]) => x > 100 || y > 58);
    // Level with the ground, the pit hangs from about the picture's middle.
    assert.ok(outside(side).length > 300 && outside(side).every(([, y]) => y > 75), `${outside(side)[0]}`);
    assert.ok(
      where(side, ([r, g, b]) => r < g - 40 && b > 200).filter(([x, y]) => x > 100 || y > 58).length > 10,
      'the camera shows',
    );

    const camera = await page.evaluate(() => fx.state.camera);
    await page.locator('.onlooker').waitFor();
    await mouseDrag(page, [
      [220, 150],
      [220, 100],
    ]);
    const state = await page.evaluate(() => fx.state);
    assert.ok(state.inspector.cutaway[1] < -30 && `${state.camera}` === `${camera}`, JSON.stringify(state));
    assert.ok(outside(await snapshot(page)).length > 100, 'it shows from below');
    await picture(page, { '@cutaway': 'left' });
    assert.match(await page.evaluate(() => message()), /cutaway takes/);
  });
}

test('a click in the Pixel tab pauses, and lists what each step did there', async (t) => {
  const page = await site.embed(t, 'webgpu', `${CRACK} inspector`, { size: [600, 470] });
  const [x, y] = inside(where(await picture(page), isGreen));
  await page.evaluate(() => Object.assign(fx, { paused: false }) && 0);
  await page.getByRole('button', { name: 'Pixel' }).click();
  await page.mouse.click(x, y);
  await page.getByRole('row', { name: /interior drawn/ }).waitFor();
  assert.ok(await page.evaluate(() => fx.paused && !fx.state.strokes));
  await page.getByRole('button', { name: 'No stencil tests' }).click();
  await page.evaluate(
    () =>
      Object.assign(fx, { state: { ...fx.state, inspector: { open: true, edits: { 'depth-reset': false } } } }) && 0,
  );
  await page.getByRole('row', { name: /interior failed the depth test/ }).waitFor();
  await assertAccessible(page, 'vitrine-fx');
});
