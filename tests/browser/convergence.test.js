// Whatever an embed has been through, it ends as a fresh one given the same final values. SEEDS=200 tries more.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { greenCrack } from '../support/effects.js';
import { GPU_COMPLAINTS, injectGpuFaults } from '../support/gpu-faults.js';
import { glb, obj, torus } from '../support/models.js';
import { BACKENDS, recovery, snapshot, useSite } from '../support/pages.js';
import { assertDrawn, difference, png } from '../support/pixels.js';
import { makeStory } from '../support/stories.js';

const site = useSite();
const allow = new RegExp(`${GPU_COMPLAINTS.source}|404`, 'i');

function stock() {
  const files = {
    '/ring.obj': obj(torus(200)),
    '/spin.glb': glb(torus(200, 0.2), { spin: true }),
    '/green.png': png(2, 2, () => [0, 255, 0, 255]),
    '/blue.png': png(2, 2, () => [0, 0, 255, 255]),
    '/junk.bin': 'junk',
    '/green.wgsl': greenCrack(),
  };
  for (const [path, body] of Object.entries(files)) site.server.files.set(path, body);
}

/** In the page: plays steps without waiting for their results, and then lets the network and the GPU be. */
async function play(steps) {
  window.embed ??= fx;
  const realFetch = fetch;
  let failedFetches = 0;
  window.fetch = async (...request) =>
    failedFetches-- > 0 ? new Response('', { status: 503 }) : realFetch(...request);
  const loads = new Map();
  const load = (key, call) => loads.set(key, [call, call().catch((error) => error)]);
  const acts = {
    attribute: (name, value) => (value === null ? embed.removeAttribute(name) : embed.setAttribute(name, value)),
    set: (name, value) => (value === null ? embed.reset(name) : embed.set(name, value)),
    time: (time) => Object.assign(embed, { time }),
    model: (url) => (url ? load('model', () => embed.loadModel(url)) : embed.removeModel()),
    refused: () => embed.isConnected && embed.params.length && failure(() => embed.set('exposure', 'junk')),
    ask: (method) => failure(() => embed[method]()),
    detach: () => embed.remove(),
    attach: () => document.body.append(embed),
    failFetches: (count) => {
      failedFetches = count;
    },
    breakGpu: (kind) => (kind === 'loss' ? lose() : Object.assign(faults, { [kind]: 1 })),
  };
  for (const [kind, ...given] of steps) {
    if (kind === 'wait') await sleep(...given);
    else acts[kind](...given);
  }
  window.fetch = realFetch;
  Object.assign(faults, { throwingPasses: 0, refusedPipelines: 0 });
  // A call that an outage refused is for its caller to repeat.
  for (const [call, outcome] of loads.values()) if ((await outcome).mayPass) await call();
  dispatchEvent(new Event('online'));
}

const open = (t, backend, attributes) => {
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
  const tag = `<vitrine-fx paused backend="${backend}" style="width:96px" ${written.join(' ')}></vitrine-fx>`;
  return site.open(t, tag, { init: injectGpuFaults, allow });
};

/** In the page: its messages once they are `expected`, or after a long wait. With none given, once all has come. */
async function settledMessages(expected) {
  for (const end = performance.now() + 20_000; performance.now() < end; await sleep(100)) {
    await failure(() => fx.snapshot());
    if (message() === (expected ?? message())) break;
  }
  return message();
}

async function outcome(page) {
  await recovery(page);
  const image = await snapshot(page);
  const read = () => ({
    state: fx.state,
    files: fx.files,
    time: fx.time,
    controls: [...fx.shadowRoot.querySelectorAll('.control .value')].map(({ value }) => value),
  });
  return [image, await page.evaluate(read)];
}

for (let seed = 1; seed <= (process.env.SEEDS ?? 6); seed++) {
  const backend = BACKENDS[seed % 2];
  test(`story ${seed} ends as a fresh embed does, on ${backend}`, async (t) => {
    stock();
    const { opening, steps, spoilt, mending, mended } = makeStory(seed);
    const told = JSON.stringify([opening, steps, mending]);
    const freshWith = async ({ attributes, calls }) => {
      const page = await open(t, backend, attributes);
      await page.evaluate(play, calls);
      return page;
    };
    const page = await open(t, backend, opening);
    await page.evaluate(play, steps);
    const expected = await (await freshWith(spoilt)).evaluate(settledMessages);
    assert.equal(await page.evaluate(settledMessages, expected), expected, told);

    await page.evaluate(play, mending);
    const [[image, facts], [freshImage, freshFacts]] = [await outcome(page), await outcome(await freshWith(mended))];
    assert.deepEqual(facts, freshFacts, `${JSON.stringify([facts, freshFacts])} after ${told}`);
    if (!facts.state.inspector) assertDrawn(image);
    assert.equal(difference(image, freshImage).mean, 0, told);
  });
}
