// Makes exports in a page, and unpacks them.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, unzipSync } from 'fflate';
import { parseTar } from 'nanotar';
import { PNG } from 'pngjs';
import { ROOT } from '../../scripts/lib/run.js';
import { picture } from '../support/pages.js';
import { png } from '../support/pixels.js';

const stripes = png(64, 32, (u, v) => [u * 255, v < 0.5 ? 220 : 40, 60, (u * 8) % 1 < 0.3 ? 255 : 90]);

const stroke = Array.from({ length: 24 }, (_, at) => [at / 4 - 3, 2.4 + Math.sin(at / 4) / 2]);

/** Values of the reader's own, with a map where the effect takes one, and a drawn crack. */
const CHANGES = {
  crack: `state='{"version":1,"effect":"crack","strokes":[[${stroke}]]}' color="#30ff70" seed="9" pit-depth="3"`,
  sweep:
    'preset="radar" flow-map="/own.png" line-tiling="2 3" line-offset="0.1 0.2" flow-origin="1 2" base-color="#305070c0"',
  liquid: 'preset="beer" tilt="25" fill="0.5" label-map="/own.png"',
  water: 'preset="choppy" color="#c06030" uv-space="object" uv-animation-1="2 -1"',
  xray: 'preset="outline" body-map="/own.png" wall-position="0.3 0.5"',
};

/** The attributes of each case. `classic` is raw, so that its pixels can be compared with ours. */
export const CASES = {
  classic: () => 'preset="classic" bloom="0" tonemap="none"',
  full: () => '',
  changed: (effect) => CHANGES[effect],
};

export function openCase(t, site, effect, name) {
  site.server.files.set('/own.png', stripes);
  return site.embed(t, 'webgpu', `effect="${effect}" ${CASES[name](effect)}`, { size: [64, 36] });
}

/** An export's files by their paths. Unity's have their `.meta` files beside them. */
export async function exported(page, engine) {
  const encoded = await page.evaluate(
    async (engine) => new Uint8Array(await (await fx.exportTo(engine)).arrayBuffer()).toBase64(),
    engine,
  );
  const bytes = Buffer.from(encoded, 'base64');
  if (engine !== 'unity')
    return new Map(Object.entries(unzipSync(bytes)).map(([path, data]) => [path, Buffer.from(data)]));
  const entries = new Map(parseTar(gunzipSync(bytes)).map(({ name, data }) => [name, data && Buffer.from(data)]));
  const files = new Map();
  for (const [name, path] of entries) {
    const [, guid] = name.match(/^([\da-f]{32})\/pathname$/) ?? [];
    if (!guid) continue;
    if (!`${entries.get(`${guid}/asset.meta`)}`.includes(`\nguid: ${guid}\n`))
      throw new Error(`${path} is under another GUID.`);
    files.set(`${path}.meta`, entries.get(`${guid}/asset.meta`));
    if (entries.has(`${guid}/asset`)) files.set(`${path}`, entries.get(`${guid}/asset`));
  }
  return files;
}

export function writeFiles(folder, files) {
  for (const [path, data] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
}

/** Leaves pictures where they can be looked at. */
export function keep(prefix, pictures) {
  const files = Object.entries(pictures).map(([name, picture]) => [`${prefix}-${name}.png`, PNG.sync.write(picture)]);
  writeFiles(join(ROOT, 'test-results/engines'), files);
}

/** The embed's own picture at time 0, at the size of a demo's. */
export async function ourCrack(page, [width, height]) {
  await page.evaluate((size) => Object.assign(fx.style, size), { width: `${width}px`, height: `${height}px` });
  return picture(page);
}

/** With APPROVE=1, a demo's picture goes into the docs. */
export async function illustrate(page, name, picture) {
  if (!process.env.APPROVE) return;
  const webp = await page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
    const canvas = new OffscreenCanvas(image.width, image.height);
    canvas.getContext('2d').drawImage(image, 0, 0);
    return new Uint8Array(
      await (await canvas.convertToBlob({ type: 'image/webp', quality: 0.85 })).arrayBuffer(),
    ).toBase64();
  }, PNG.sync.write(picture).toString('base64'));
  writeFileSync(join(ROOT, 'docs/pictures', `${name}.webp`), Buffer.from(webp, 'base64'));
}
