// The formulas, evaluated by the GPU on the WGSL that ships, and then seen whole in pixels on both backends.

import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ANSWERS } from '../support/answers.js';
import { BACKENDS, picture, useSite } from '../support/pages.js';
import { assertNear, lightAt, png } from '../support/pixels.js';

const site = useSite();
const { PI } = Math;

/** In the page: appends a compute entry point to some WGSL and returns each expression's value. */
async function evaluate([wgsl, expressions]) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const probe = `
    @group(0) @binding(30) var<storage, read_write> answers: array<vec3f>;
    @compute @workgroup_size(1) fn probe() { ${expressions.map((call, index) => `answers[${index}] = vec3f(${call});`).join('')} }`;
  const module = device.createShaderModule({ code: wgsl + probe });
  const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module } });
  const [buffer, copy] = [
    GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
    GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  ].map((usage) => device.createBuffer({ size: expressions.length * 16, usage }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(
    0,
    device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: [{ binding: 30, resource: { buffer } }],
    }),
  );
  pass.dispatchWorkgroups(1);
  pass.end();
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  const floats = new Float32Array(copy.getMappedRange());
  return expressions.map((_, index) => [...floats.subarray(index * 4, index * 4 + 3)]);
}

for (const [effect, answers] of Object.entries(ANSWERS)) {
  test(`${effect}'s formulas on webgpu`, async (t) => {
    const page = await site.open(t, '');
    // All that `classic` draws with, as it ships.
    const { declarations, uses } = JSON.parse(
      readFileSync(new URL(`../../dist/${effect}-shaders.json`, import.meta.url)),
    );
    const used = new Set(Object.entries(uses).flatMap(([key, indices]) => (/^0\w/.test(key) ? indices : [])));
    const wgsl = [...used].map((index) => declarations[index]).join('\n');
    const values = await page.evaluate(evaluate, [wgsl, answers.map(([call]) => call)]);
    for (const [index, [call, expected]] of answers.entries()) assertNear(values[index], expected, 3e-4, call);
  });
}

const RAW = 'preset="classic" bloom="0" tonemap="none"';

for (const backend of BACKENDS) {
  test(`the pit's floor has the formula's colour, also above 1, on ${backend}`, async (t) => {
    const page = await site.embed(
      t,
      backend,
      `effect="crack" ${RAW} camera="0 90 1" color="white" intensity="1" exposure="0.25"`,
    );
    for (const [y, time, expected] of [
      [5, 0, 0.7],
      [10, PI / 2, 2],
      [2.5, 1.5 * PI + 2e5 * PI, 0.2],
    ]) {
      assertNear(lightAt(await picture(page, { 'pit-depth': y }, time))[0] * 4, expected, expected * 0.015);
    }
  });

  test(`the sweep blends with its background in linear light on ${backend}`, async (t) => {
    site.server.files.set(
      '/profile.png',
      png(4, 2, (_, v) => (v < 0.5 ? [255, 0, 0, 128] : [0, 255, 0, 255])),
    );
    const page = await site.embed(
      t,
      backend,
      `effect="sweep" ${RAW} line-intensity="0" flow-speed="0" flow-position="8" flow-map="/profile.png"`,
    );
    const at = async (settings) => lightAt(await picture(page, settings), 0.5, 0.6);
    const [background, solid, half] = [
      await at({ 'base-color': '#fff0' }),
      await at({ 'base-color': '#fff' }),
      await at({ 'base-color': '#ffffff80' }),
    ];
    assertNear(
      half,
      solid.map((value, channel) => (value + background[channel]) / 2),
      0.008,
    );
    const banded = await at({ 'base-color': 'black', color: 'white', 'flow-position': 0, 'flow-width': 4 });
    assertNear(
      banded,
      [(solid[0] + background[0]) / 2, background[1] / 2, background[2] / 2],
      0.008,
      "the map's top row, with its alpha:",
    );
  });

  test(`calm water's tint follows the eye's height, from every heading, on ${backend}`, async (t) => {
    const page = await site.embed(
      t,
      backend,
      `effect="water" ${RAW} normal-strength-1="0" normal-strength-2="0" deep-color="black" exposure="0.5"`,
    );
    // Subtracting a black sea leaves the tint alone, without the sky and the sun.
    const tint = async (camera, colours) => {
      const lit = lightAt(await picture(page, { '@camera': camera, ...colours }))[0];
      return lit - lightAt(await picture(page, { color: 'black', 'deep-color': 'black' }))[0];
    };
    assertNear(await tint('0 90 1', { color: 'white' }), 0, 0.002);
    for (const heading of [-100, 90, 180]) {
      const [shallow, deep] = [
        await tint(`${heading} 30 1`, { color: 'white' }),
        await tint(`${heading} 30 1`, { 'deep-color': 'white' }),
      ];
      assertNear(shallow / (shallow + deep), 0.39612, 0.01, `heading ${heading}:`);
    }
  });
}
