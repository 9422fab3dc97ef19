// A recording's cost a frame, beside renderAt at the same size.

import { launch } from '../support/browser.js';
import { beside, figure, table } from './report.js';
import { openPage } from './site.js';

const CASES = [
  ['mp4', 'crack', 'full', 960],
  ['webm', 'crack', 'full', 960],
  ['mp4', 'xray', 'classic', 1920],
  ['webm', 'xray', 'classic', 1920],
  ['gif', 'water', 'full', 480],
  ['gif', 'liquid', 'classic', 480],
];

/** In the page: the time a frame of renderAt, and of a whole recording, with its setting up and finishing. */
async function timeBoth([format, width, frames]) {
  const embed = document.querySelector('vitrine-fx');
  const eachFrame = async (count, act) => {
    const start = performance.now();
    await act();
    return (performance.now() - start) / count;
  };
  await embed.renderAt(0);
  const drawn = await eachFrame(8, async () => {
    for (let frame = 1; frame <= 8; frame++) await embed.renderAt(frame / 20);
  });
  return [drawn, await eachFrame(frames, () => embed.record({ format, width, fps: 20, seconds: frames / 20 }))];
}

export async function recording(site) {
  const browser = await launch();
  const rows = [];
  for (const [format, effect, preset, width] of CASES) {
    const row = [`${format}, ${effect} \`${preset}\`, ${width}x${(width * 9) / 16}`];
    for (const backend of ['webgpu', 'webgl2']) {
      const { page } = await openPage(browser, site.url({ effect, preset, backend }), {
        width,
        height: (width * 9) / 16,
      });
      await page.evaluate(
        (format) => document.querySelector('vitrine-fx').record({ format, width: 32, seconds: 0.1 }),
        format,
      );
      const [drawn, recorded] = await page.evaluate(timeBoth, [format, width, format === 'gif' ? 80 : 40]);
      row.push(figure(drawn), beside(recorded, drawn));
      await page.close();
    }
    rows.push(row);
  }
  await browser.close();
  table('Recording in ms a frame', ['Clip', 'WebGPU renderAt', 'Recorded', 'WebGL2 renderAt', 'Recorded'], rows);
}
