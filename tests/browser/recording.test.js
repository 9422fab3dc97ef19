import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clipReader } from '../support/clips.js';
import { spyOnGpu } from '../support/gpu-spy.js';
import { glb, torus } from '../support/models.js';
import { BACKENDS, EFFECTS, useSite } from '../support/pages.js';

const site = useSite();
const SMALL = { size: [160, 90], init: clipReader };
const TYPES = { mp4: 'video/mp4', webm: 'video/webm', gif: 'image/gif' };

for (const backend of BACKENDS) {
  test(`each format holds the frames that renderAt draws, with the reader's model, on ${backend}`, async (t) => {
    site.server.files.set('/ring.glb', glb(torus(400)));
    const attributes = 'effect="xray" preset="classic" time="3" turntable="4" body-color="teal" model="/ring.glb"';
    const page = await site.embed(t, backend, attributes, SMALL);
    const clips = await page.evaluate(async (formats) => {
      const [clips, shares] = [{}, []];
      fx.addEventListener('progress', ({ detail }) => detail.stage === 'recording' && shares.push(detail.share));
      for (const format of formats) {
        const blob = await fx.record({ format, seconds: 1, fps: 12, width: 160, height: 90 });
        clips[format] = { ...(await decode(blob, 12)), type: blob.type, shares: shares.splice(0), time: fx.time };
      }
      const moments = [];
      for (let frame = 0; frame < 12; frame++) moments.push(await fx.renderAt(3 + frame / 12).then(() => pixels()));
      for (const clip of Object.values(clips)) {
        const distances = clip.frames.map((frame) => moments.map((moment) => apart(frame, moment)));
        clip.worst = Math.max(...distances.map((row) => Math.min(...row)));
        clip.frames = distances.map((row) => row.indexOf(Math.min(...row)));
      }
      return clips;
    }, Object.keys(TYPES));
    for (const [format, { type, frames, seconds, worst, shares, time }] of Object.entries(clips)) {
      assert.deepEqual(
        [type, frames, shares.length, shares.at(-1), time],
        [TYPES[format], [...Array(12).keys()], 12, 1, 3],
      );
      assert.ok(Math.abs(seconds - 1) < 0.02 && worst < 3.5, `${format} lasts ${seconds} s and is off by ${worst}`);
    }
  });

  test(`a recording makes its targets once, and a cancelled one leaves nothing, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, 'effect="liquid" preset="classic" time="2"', {
      ...SMALL,
      init: spyOnGpu,
    });
    const facts = await page.evaluate(async () => {
      const [state, before, objects] = [fx.state, await pixels(), spy.objects];
      const [controller, during] = [new AbortController(), new Set()];
      fx.addEventListener('progress', ({ detail }) => {
        during.add(spy.objects);
        if (detail.share > 0.5) controller.abort();
      });
      const options = { format: 'webm', seconds: 1, width: 64, signal: controller.signal };
      const name = await fx.record(options).catch((error) => error.name);
      const isSame = JSON.stringify(state) === JSON.stringify(fx.state) && !changedPixels(before, await pixels(), 1);
      return [name, during.size, isSame, fx.time, spy.objects <= objects + 1, errorEvents];
    });
    assert.deepEqual(facts, ['AbortError', 1, true, 2, true, []]);
  });
}

for (const [index, effect] of EFFECTS.entries()) {
  const format = Object.keys(TYPES)[index % 3];
  test(`a looping ${format} of ${effect} has no seam, with a turntable or without, on webgpu`, async (t) => {
    const page = await site.embed(t, 'webgpu', `effect="${effect}" preset="classic" time="1"`, SMALL);
    const jumps = await page.evaluate(async (format) => {
      // The step from the last frame to the first, as a multiple of the largest other one, or of coding noise.
      const jumpOf = async (loop) => {
        const { frames } = await decode(await fx.record({ format, seconds: 1.5, fps: 20, width: 96, loop }), 20);
        const [seam, ...steps] = frames.map((frame, at) => apart(frame, frames.at(at - 1)));
        return seam / Math.max(...steps, 2);
      };
      const still = await jumpOf(true);
      fx.set('turntable', 4);
      return [still, await jumpOf(true), await jumpOf(false)];
    }, format);
    assert.ok(jumps[0] < 1.3 && jumps[1] < 1.2 && jumps[2] > jumps[1] * 1.3, `${jumps}`);
  });
}

test('an odd size works, a cut-out lies on its background, and later changes stay out, on webgl2', async (t) => {
  const page = await site.embed(t, 'webgl2', 'effect="liquid" preset="classic" scene="none"', SMALL);
  const facts = await page.evaluate(async (formats) => {
    const facts = [];
    for (const format of formats) {
      fx.set('scene', 'none');
      fx.addEventListener('progress', () => fx.set('scene', 'plain'), { once: true });
      const blob = await fx.record({ format, seconds: 0.3, fps: 10, width: 101, height: 57, background: 'lime' });
      const { width, height, data } = (await decode(blob, 10)).frames.at(-1);
      facts.push([width, height, data[0] < 30 && data[1] > 200]);
    }
    return facts;
  }, Object.keys(TYPES));
  assert.deepEqual(facts, [
    [102, 58, true],
    [101, 57, true],
    [101, 57, true],
  ]);
});

test('a GIF of the busiest picture keeps to its bytes a pixel, and repeats, on webgpu', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="water" turntable="10"', SMALL);
  const [size, repeats, off] = await page.evaluate(async () => {
    const blob = await fx.record({ format: 'gif', seconds: 2, width: 160 });
    const { frames, repeats } = await decode(blob);
    return [blob.size, `${repeats}`, apart(frames[20], await fx.renderAt(1).then(() => pixels()))];
  });
  assert.ok(size < (4e6 * (160 * 90 * 2)) / (480 * 270 * 4) && off < 11, `${size} bytes, off by ${off}`);
  assert.equal(repeats, 'Infinity');
});

test('what cannot be recorded is refused before a frame is drawn, with what would work', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="liquid" preset="classic"', {
    ...SMALL,
    init: `(${spyOnGpu})(); delete window.VideoEncoder`,
  });
  const draws = await page.evaluate(() => sleep(300).then(() => spy.draws));
  for (const [options, pattern] of [
    [{ format: 'avi' }, /"avi".*mp4, webm, gif/],
    [{ seconds: 61 }, /61 seconds.*up to 60/],
    [{ seconds: 'long' }, /long seconds/],
    [{ fps: 0 }, /from 1 to 60/],
    [{ width: 4000 }, /4000 by 2250.*3840 by 2160/],
    [{ width: 100.5, height: 50 }, /whole numbers/],
    [{ format: 'gif', width: 1920 }, /1280 by 720.*Video can be larger/],
    [{ background: 'nope' }, /"nope".*CSS colour/],
    [{ format: 'MP4' }, /cannot encode mp4.*It can record gif/],
  ])
    assert.match(await page.evaluate((options) => failure(() => fx.record(options)), options), pattern);
  assert.deepEqual(await page.evaluate(() => [spy.draws, errorEvents]), [draws, []]);
});

test('a lost device fails the recording and not the embed, on webgpu', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="liquid" preset="classic" fill="0.3"', {
    ...SMALL,
    init: spyOnGpu,
  });
  const [reason, changed] = await page.evaluate(async () => {
    const before = await pixels();
    fx.addEventListener('progress', () => spy.devices[0].destroy(), { once: true });
    const reason = await failure(() => fx.record({ format: 'gif', width: 64 }));
    return [reason, changedPixels(before, await pixels())];
  });
  assert.match(reason, /GPU failed during the recording/);
  assert.equal(changed, 0);
});
