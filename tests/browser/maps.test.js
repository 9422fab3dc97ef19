// Every map, in every image format.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BACKENDS, picture, useSite } from '../support/pages.js';
import { difference } from '../support/pixels.js';

const site = useSite();

/** In the page: gives a map an image of 512 by 512 texels, in two colours that alternate at each one. */
async function setMap([name, format, colours]) {
  const context = new OffscreenCanvas(512, 512).getContext('2d');
  const image = context.createImageData(512, 512);
  for (let at = 0; at < 512 * 512; at++) image.data.set(colours[(at + (at >> 9)) % colours.length], at * 4);
  context.putImageData(image, 0, 0);
  const blob = await context.canvas.convertToBlob({ type: `image/${format}`, quality: 1 });
  if (blob.type !== `image/${format}`) throw new Error(`This browser cannot write ${format}.`);
  fx.set(name, blob);
}

const grey = (byte) => [byte, byte, byte, 255];
const MAPS = [
  ['sweep', 'flow-map', [200, 40, 90, 255], { 'flow-width': 4 }],
  ['sweep', 'normal-map', [170, 90, 240, 255], {}],
  ['sweep', 'line-map', [255, 255, 255, 100], {}],
  ['water', 'normal-map', [170, 90, 240, 255], {}],
  ['xray', 'body-map', [40, 120, 220, 255], { 'wall-position': '0 -4', '@camera': '-30 10 0.5' }],
];

for (const backend of BACKENDS) {
  const open = async (t, effect, settings) => {
    const page = await site.embed(t, backend, `effect="${effect}" preset="classic"`, { size: [128, 72] });
    const plain = await picture(page, settings);
    return { page, plain, shown: (...map) => page.evaluate(setMap, map).then(() => picture(page)) };
  };

  test(`every map looks the same from PNG, JPEG and WebP on ${backend}`, async (t) => {
    for (const [effect, name, texel, settings] of MAPS) {
      const { plain, shown } = await open(t, effect, settings);
      const png = await shown(name, 'png', [texel]);
      const change = difference(png, plain).mean;
      assert.ok(change > 0.5, `${name} changes nothing`);
      for (const format of ['jpeg', 'webp']) {
        const opaque = format === 'jpeg' && texel[3] < 255 ? grey(texel[3]) : texel;
        assert.ok(difference(await shown(name, format, [opaque]), png).mean < change / 10, `${name} from ${format}`);
      }
    }
  });

  test(`colour maps are sRGB and data maps linear, down their mipmaps, on ${backend}`, async (t) => {
    const [effect, name, , settings] = MAPS[4];
    const body = await open(t, effect, settings);
    // Half of white's light is 188 in sRGB.
    const chequered = await body.shown(name, 'png', [grey(0), grey(255)]);
    assert.ok(difference(chequered, await body.shown(name, 'png', [grey(188)])).worst <= 3);
    assert.ok(difference(chequered, await body.shown(name, 'png', [grey(128)])).worst > 15);

    const bumps = await open(t, 'sweep', {});
    const opposite = [
      [0, 0, 255, 255],
      [255, 255, 255, 255],
    ];
    assert.ok(difference(await bumps.shown('normal-map', 'png', opposite), bumps.plain).worst <= 3);
  });
}
