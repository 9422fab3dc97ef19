// The importer beside three.js's loaders.

import { readFileSync } from 'node:fs';
import { launch } from '../support/browser.js';
import { dracoGlb, meshoptGlb } from '../support/compressed.js';
import { binaryStl, glb, obj, textStl, torus } from '../support/models.js';
import { beside, figure, median, table } from './report.js';
import { bundle, openPage } from './site.js';

const FORMATS = {
  OBJ: [obj, 'a.obj'],
  'STL, text': [textStl, 'a.stl'],
  'STL, binary': [binaryStl, 'a.stl'],
  GLB: [glb, 'a.glb'],
  'GLB, meshopt': [meshoptGlb, 'a.glb'],
  'GLB, Draco': [dracoGlb, 'a.glb'],
};

/** In the page: one load by each. Ours is drawable when it starts measuring. */
async function race(name) {
  const embed = document.querySelector('vitrine-fx');
  window.file ??= new File([await (await fetch('/model')).arrayBuffer()], name);
  let start = performance.now();
  await window.loadWithThree(window.file);
  const three = performance.now() - start;
  await new Promise((resolve) => setTimeout(resolve, 50));

  let [drawable, last, blocked] = [0, performance.now(), 0];
  const pulse = setInterval(() => {
    blocked = Math.max(blocked, performance.now() - last);
    last = performance.now();
  });
  embed.onprogress = ({ detail }) => {
    if (detail.stage === 'measuring') drawable = performance.now() - start;
  };
  start = performance.now();
  await embed.loadModel(window.file);
  const whole = performance.now() - start;
  clearInterval(pulse);
  embed.removeModel();
  return { three, drawable, whole, blocked };
}

export async function importing(site) {
  site.add('/three-loaders.js', bundle('three-loaders.js'));
  for (const file of ['draco_decoder.wasm', 'draco_wasm_wrapper.js'])
    site.files.set(
      `/draco/${file}`,
      readFileSync(new URL(import.meta.resolve(`three/addons/libs/draco/gltf/${file}`))),
    );
  const browser = await launch();
  const rows = [];
  for (const triangles of [10_000, 200_000, 2_000_000]) {
    const mesh = torus(triangles);
    for (const [format, [write, name]] of Object.entries(FORMATS)) {
      const label = [format, triangles.toLocaleString('en')];
      if (write === textStl && triangles > 1e6) {
        rows.push([...label, 'over the 256 MB limit', '', '', '']);
        continue;
      }
      site.files.set('/model', await write(mesh));
      const { page } = await openPage(browser, site.url({ effect: 'liquid', preset: 'classic', backend: 'webgpu' }), {
        width: 64,
        height: 36,
      });
      await page.addScriptTag({ url: '/three-loaders.js', type: 'module' });
      // Hidden, so that drawing two million triangles in software does not take the loaders' cores.
      await page.addStyleTag({ content: 'vitrine-fx { display: none }' });
      const runs = [];
      for (let run = 0; run < (triangles > 1e6 ? 3 : 5); run++) runs.push(await page.evaluate(race, name));
      const [three, drawable, whole, blocked] = ['three', 'drawable', 'whole', 'blocked'].map((key) =>
        median(runs.map((run) => run[key])),
      );
      rows.push([...label, figure(three), beside(drawable, three), figure(whole), figure(blocked)]);
      await page.close();
    }
  }
  site.files.delete('/model');
  await browser.close();
  table(
    'Import in ms, from bytes',
    ['Format', 'Triangles', 'three.js', 'Drawable', 'Also measured and surveyed', 'Longest main-thread task'],
    rows,
  );
}
