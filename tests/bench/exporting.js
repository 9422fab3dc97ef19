// An export's time, in a page that has made none: it fetches the module and bakes every texture.

import { launch } from '../support/browser.js';
import { glb, torus } from '../support/models.js';
import { png } from '../support/pixels.js';
import { figure, table } from './report.js';
import { openPage } from './site.js';

const ENGINES = ['godot', 'three', 'unity'];

/** In the page. */
async function timeExport([engine, attributes]) {
  const embed = document.querySelector('vitrine-fx');
  for (const [name, value] of Object.entries(attributes)) embed.setAttribute(name, value);
  await embed.renderAt(0);
  const start = performance.now();
  const { size } = await embed.exportTo(engine);
  return [performance.now() - start, size];
}

export async function exporting(site, effects) {
  site.files.set('/ring.glb', glb(torus(200_000)));
  site.files.set(
    '/large.png',
    png(4096, 4096, (u, v) => [u * 9000, v * 7000, u * v * 255, 255]),
  );
  const scribble = Array.from({ length: 600 }, (_, at) =>
    [Math.cos(at / 12), Math.sin(at / 12)].map((part) => part * (1 + at / 140)),
  );
  const cases = [
    ...effects.map((effect) => [effect, effect, {}]),
    [
      'crack, with the longest stroke',
      'crack',
      { state: JSON.stringify({ version: 1, effect: 'crack', strokes: [scribble.flat()] }) },
    ],
    [
      'liquid, with 200,000 triangles and a 4096x4096 label',
      'liquid',
      { model: '/ring.glb', 'label-map': '/large.png' },
    ],
  ];
  const browser = await launch();
  const rows = [];
  for (const [name, effect, attributes] of cases) {
    const row = [name];
    for (const engine of ENGINES) {
      const { page } = await openPage(browser, site.url({ effect, preset: 'full', backend: 'webgpu' }), {
        width: 160,
        height: 90,
      });
      const [time, bytes] = await page.evaluate(timeExport, [engine, attributes]);
      row.push(`${figure(time)} (${(bytes / 1e6).toFixed(1)} MB)`);
      await page.close();
    }
    rows.push(row);
  }
  await browser.close();
  table('Export in ms', ['Effect', 'Godot', 'three.js', 'Unity'], rows);
}
