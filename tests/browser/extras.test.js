// Extras outside their own preset and set, and cameras far from home.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BACKENDS, EFFECTS, picture, useSite } from '../support/pages.js';
import { differing, png, rgbAt, where } from '../support/pixels.js';

const site = useSite();
const isWhite = (rgb) => Math.min(...rgb) > 240;
/** What no step draws stays black. */
const isEmpty = (rgb) => Math.max(...rgb) === 0;

/** By the picture's size: views in which the near plane cut the scenery open, or the sky stopped short of it. */
const AWKWARD_VIEWS = [
  [[24, 192], 'water', 'choppy', '356 0 0.35'],
  [[24, 192], 'crack', 'classic', '0 3 0.6'],
  [[192, 24], 'crack', 'full', '170 3 2.5'],
];

for (const backend of BACKENDS) {
  test(`the liquid's surface mirrors the plain scene's sky, not the room, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, 'effect="liquid" scene="plain" camera="0 35 0.7"', { size: [120, 120] });
    assert.ok(where(await picture(page), isWhite).length < 60, 'full is burnt out');
    const classic = await picture(page, { '@preset': 'classic', '@surface': 1 });
    assert.ok(where(classic, isWhite).length < 60, 'classic is burnt out');
  });

  test(`a dive finds no hole in the seabed on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, 'effect="water" view="normal"', { size: [96, 54] });
    for (const camera of ['30 -20 0.8', '51 -10 1.2', '72 -10 0.55', '111 -10 1']) {
      const gaps = where(await picture(page, { '@camera': camera }), (rgb, _, y) => y > 48 && isEmpty(rgb));
      assert.equal(gaps.length, 0, `from ${camera}`);
    }
  });

  test(`no lens or low eye leaves a black band on ${backend}`, async (t) => {
    const banded = [];
    for (const [size, effect, preset, camera] of AWKWARD_VIEWS) {
      const look = `effect="${effect}" preset="${preset}" camera="${camera}" bloom="0" exposure="4" tonemap="none"`;
      const page = await site.embed(t, backend, look, { size });
      if (where(await picture(page), isEmpty).length > 2) banded.push(`${effect} from ${camera}`);
    }
    assert.deepEqual(banded, []);
  });

  test(`a flow map colours the band's front, trail, curtain and wake on ${backend}`, async (t) => {
    // Red in the middle and black at both ends, as most profiles are.
    site.server.files.set(
      '/red.png',
      png(16, 1, (u) => [Math.abs(u - 0.5) < 0.3 ? 255 : 0, 0, 0, 255]),
    );
    const off = { emission: 0, trail: 0, curtain: 0, wake: 0 };
    const page = await site.embed(t, backend, 'effect="sweep" flow-map="/red.png" windows="0" bloom="0"', {
      size: [160, 90],
    });
    const without = await picture(page, off);
    for (const name of Object.keys(off)) {
      const image = await picture(page, { ...off, [name]: 2 });
      const [red, green, blue] = [0, 1, 2].map((channel) =>
        differing(image, without).reduce(
          (sum, at) => sum + rgbAt(image, ...at)[channel] - rgbAt(without, ...at)[channel],
          0,
        ),
      );
      assert.ok(red > 1000 && red > 1.5 * Math.max(green, blue), `${name} adds ${[red, green, blue]}`);
    }
  });
}

/** In the page: draws each extra at its strongest, and names those that turn much of the picture white or black. */
async function spoilers() {
  const needs = { glow: ['translucency', 1], cork: ['container', 'flask'], refraction: ['clarity', 1] };
  needs.caustics = needs.refraction;
  const find = (wanted) => fx.params.find(({ name }) => name === wanted);
  const extremes = async () => {
    await fx.renderAt(1.5);
    const { data } = await pixels();
    const shares = { white: 0, black: 0 };
    for (let at = 0; at < data.length; at += 4) {
      const rgb = data.subarray(at, at + 3);
      shares.white += ((Math.min(...rgb) > 240) * 4) / data.length;
      shares.black += ((Math.max(...rgb) < 4) * 4) / data.length;
    }
    return shares;
  };
  const found = [];
  // The plain scene comes first, while the maps that only the dressed one draws are still blank.
  for (const scene of ['plain', 'dressed']) {
    let allowed;
    for (const preset of ['classic', 'full']) {
      fx.preset = preset;
      fx.set('scene', scene);
      allowed ??= await extremes();
      for (const { name, type, max, options } of fx.params.filter(({ group }) => group === 'Extras')) {
        const need = !find(name).enabled && find(needs[name]?.[0]) && needs[name];
        if (need) fx.set(...need);
        for (const value of { number: [max], choice: options?.slice(1) }[type] ?? []) {
          fx.set(name, value);
          for (const [kind, share] of Object.entries(await extremes())) {
            if (share > allowed[kind] + 0.04)
              found.push(`${preset} ${scene} ${name}=${value}: ${share.toFixed(2)} ${kind}`);
          }
        }
        fx.reset(name);
        if (need) fx.reset(need[0]);
      }
    }
  }
  return found;
}

for (const [index, effect] of EFFECTS.entries()) {
  const backend = BACKENDS[index % 2];
  test(`${effect}: no extra burns out or blacks out the picture in either scene on ${backend}`, async (t) => {
    // The liquid's surface is a sliver from the usual view.
    const camera = effect === 'liquid' ? 'camera="0 40 0.6"' : '';
    const page = await site.embed(t, backend, `effect="${effect}" preset="classic" ${camera}`, { size: [80, 60] });
    assert.deepEqual(await page.evaluate(spoilers), []);
  });

  test(`${effect}: the plain scene reads nothing that the dressed one draws on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `effect="${effect}" scene="plain"`, { size: [96, 72] });
    const first = await picture(page);
    await picture(page, { scene: 'dressed' });
    assert.equal(differing(first, await picture(page, { scene: 'plain' }), 1).length, 0);
  });
}
