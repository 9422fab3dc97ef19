// The formulas, evaluated by the GPU on the WGSL that ships, and then seen whole in pixels on both backends.

import { readFileSync } from 'node:fs';
import { test } from 'node:test';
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

function swept(x, position, width) {
  const u = `profile_position(${x - position}, ${width})`;
  const band = `clipped_to_band(vec4f(vec3f(${u}), 1.0 - ${u} / 2.0), ${u}, 0.001)`;
  const surface = `composite(vec4f(0.1, 0.2, 0.3, 0.8), ${band}, vec3f(0.0, 0.25, 0.5), vec3f())`;
  // The answers are for a light of 0.6 and a background of 0.2. The pixel tests below cover the library's own.
  return `mix(vec3f(0.2), ${surface}.albedo * 0.6 + ${surface}.emission, ${surface}.opacity)`;
}

const ANSWERS = {
  crack: [
    ['glow(vec3f(1), 0, 5, 0.3, 1)', 0],
    ['glow(vec3f(1), -5, 5, 0.3, 0)', 0.7],
    [`glow(vec3f(1), -10, 5, 0.3, ${PI / 2})`, 2],
    [`glow(vec3f(1), -2.5, 5, 0.3, ${1.5 * PI})`, 0.2],
    ['glow(vec3f(4, 1, 0.25), -3, 5, 0.3, 1)', [2.2859, 0.57146, 0.14287]],
  ],
  sweep: [
    ['unpack_normal(vec2f(0.6, 0.45), 2)', [0.4, -0.2, 0.89443]],
    [swept(0, 0, 1), [0.296, 0.482, 0.668]],
    [swept(0.25, 0, 1), [0.355, 0.51, 0.665]],
    [swept(0.6, 0, 1), [0.088, 0.336, 0.584]],
    [swept(1.9, 2, 0.4), [0.207, 0.424, 0.641]],
  ],
  liquid: [
    ['rim_factor(0.5, 2)', 0.5],
    ['rim_factor(0.2, 1)', 0.648],
    ['rim_factor(0.8, 5)', 0.27446],
    ['glint(0.95, 32)', 0.19371],
  ],
  water: [
    ['layer_uv(vec2f(3, -4), 0.5, 10, vec2f(0.25, 0.5)), 0', [0.4, 0.3]],
    ['layer_uv(vec2f(3, -4), 0.5, 10, vec2f(0.5, 0.25)), 0', [0.65, 0.05]],
    ['blended_normal(vec2f(0.6, 0.45), vec2f(0.3, 0.7), vec2f(1), 0.5)', [-0.1, 0.15, 0.89965]],
    ['fresnel_tint(vec3f(0, 1, 0), vec3f(0, 1, 0), 1.336)', 0],
    ...[0, 2, 4].map((heading) => [
      `fresnel_tint(vec3f(0, 1, 0), vec3f(0.866025 * cos(${heading}), 0.5, 0.866025 * sin(${heading})), 1.336)`,
      0.39612,
    ]),
  ],
  xray: [
    ['rim_factor(1, 1)', 0],
    ['rim_factor(0, 1)', 1],
    ['rim_factor(0.5, 0.5)', 0.25],
    ['rim_factor(0.5, 3)', 0.7937],
    ['rim_factor(0.9, 3)', 0.46416],
    ['rim_factor(0.2, 2)', 0.89443],
  ],
};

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
