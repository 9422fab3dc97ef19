// What readers do, timed until the GPU has finished the result.

import { launch } from '../support/browser.js';
import { glb, torus } from '../support/models.js';
import { figure, table } from './report.js';
import { openPage } from './site.js';

const CORNERS = Array.from({ length: 8 }, (_, at) => `v ${at & 1} ${(at >> 1) & 1} ${at >> 2}\n`);
const CUBE = `${CORNERS.join('')}f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6`;

/** In the page: each action's median time, by name. */
async function timeActions() {
  const embed = document.querySelector('vitrine-fx');
  const times = {};
  const time = async (name, act, runs = 3, embeds = [embed]) => {
    const samples = [];
    for (let run = 0; run < runs; run++) {
      const start = performance.now();
      await act(run);
      await Promise.all(embeds.map((each) => each.renderAt(run)));
      samples.push(performance.now() - start);
    }
    times[name] = samples.sort((a, b) => a - b)[runs >> 1];
  };
  const show = (effect, preset) => Object.assign(embed, { state: { version: 1, effect, preset } });
  const size = (width) => embed.setAttribute('style', `width:${width}px`);

  await time('A `full` crack frame, for scale', () => {});
  await time('Move a slider', (run) => embed.set('depth', 1 + run));
  await time('Redraw the crack', (run) => embed.set('seed', 10 + run));
  await time('Resize', (run) => size(950 + run * 5));
  await time('Switch to water, the first time', () => show('water'), 1);
  await time('A `full` water frame, for scale', () => {});
  await time('Orbit it, which redraws its reflection', (run) => embed.setAttribute('camera', `${run + 1} 17`));
  embed.removeAttribute('camera');
  await time('Switch between them again', (run) => show(run % 2 ? 'water' : 'crack'));
  await time('Open the inspector', () => embed.toggleAttribute('inspector'), 1);
  embed.inspector = false;
  await show('crack', 'full').renderAt(0);
  // A probe ends with a frame of its own.
  await time('Probe a pixel of the pit, the first time', () => embed.probe(0.5, 0.62), 1, []);
  await time('Probe another', (run) => embed.probe(0.45 + run / 20, 0.62), 3, []);
  await time('A cutaway, once it is open', () => embed.setAttribute('cutaway', ''));
  embed.removeAttribute('cutaway');
  const { shaderSource } = await embed.describe();
  const edit = (run) =>
    `// @param amount 0 1 0.5\n${shaderSource.replace('abs(y)', `abs(y) * params.amount * ${run + 1}.0`)}`;
  await time('Compile an edit', (run) => embed.setShader(edit(run)));
  await time('Move its own slider', (run) => embed.set('amount', run / 3));
  await embed.setShader(null);
  await time('A `full` crack with no scene', () => embed.set('scene', 'none'));
  await show('crack', 'classic').renderAt(0);
  await time('Export 3840x2160, `classic`', () => embed.snapshot({ width: 3840, height: 2160 }), 1);
  for (const width of [320, 960, 1920, 3840]) {
    size(width);
    await time(`A \`classic\` frame at ${width}x${(width * 9) / 16}`, () => {});
  }
  size(240);
  const embeds = [embed];
  for (const count of [1, 4, 16]) {
    while (embeds.length < count) embeds.push(Object.assign(embed.cloneNode(), { effect: 'crack', preset: 'classic' }));
    document.body.style.cssText += 'display:flex;flex-wrap:wrap';
    document.body.append(...embeds.slice(1));
    await Promise.all(embeds.map((each) => each.ready));
    await time(`${count} at 240x135`, () => {}, 3, embeds);
  }
  for (const other of embeds.slice(1)) other.remove();

  let [last, blocked] = [performance.now(), 0];
  await show('liquid', 'classic').renderAt(0);
  const pulse = setInterval(() => {
    blocked = Math.max(blocked, performance.now() - last);
    last = performance.now();
  });
  last = performance.now();
  await embed.loadModel('/ring.glb').then(() => embed.renderAt(0));
  clearInterval(pulse);
  times['Longest main-thread task while 200,000 triangles load and show'] = blocked;

  // Describing a frame solves its level without drawing it.
  for (const [name, url] of [
    ['200,000 triangles', '/ring.glb'],
    ['a cube', '/cube.obj'],
  ]) {
    await embed.loadModel(url).then(() => embed.renderAt(0));
    const start = performance.now();
    for (let run = 0; run < 200; run++) await embed.describe();
    times[`The liquid's level in ${name}`] = (performance.now() - start) / 200;
  }
  return times;
}

export async function actions(site) {
  site.files.set('/ring.glb', glb(torus(200_000)));
  site.files.set('/cube.obj', CUBE);
  const browser = await launch();
  const results = [];
  for (const backend of ['webgpu', 'webgl2']) {
    const { page } = await openPage(browser, site.url({ effect: 'crack', preset: 'full', backend }));
    results.push(await page.evaluate(timeActions));
    await page.close();
  }
  await browser.close();
  const rows = Object.keys(results[0]).map((name) => [name, ...results.map((times) => figure(times[name]))]);
  table('Actions in ms, with the frame that shows them; 960x540 unless said', ['Action', 'WebGPU', 'WebGL2'], rows);
}
