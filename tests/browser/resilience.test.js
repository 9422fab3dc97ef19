import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { spyOnGpu } from '../support/gpu-spy.js';
import { BACKENDS, onScreen, picture, snapshot, useSite } from '../support/pages.js';
import { assertDrawn, difference, png } from '../support/pixels.js';
import { serve } from '../support/server.js';

const site = useSite();
const tag = (backend, more = '') =>
  `<vitrine-fx paused backend="${backend}" effect="xray" preset="classic" ${more}></vitrine-fx>`;

/** In the page: adds, moves and removes embeds, some before they are ready and some after they have drawn. */
async function churn(count) {
  for (let index = 0; index < count; index++) {
    const embed = document.createElement('vitrine-fx');
    for (const [name, value] of Object.entries({
      effect: 'crack',
      preset: 'classic',
      controls: 'depth',
      style: 'width:32px',
    }))
      embed.setAttribute(name, value);
    document.body.append(embed);
    if (index % 50 === 0) await embed.renderAt(1);
    else if (index % 4 === 0) embed.set('depth', 2);
    document.body.prepend(embed);
    if (index % 10 === 0) await sleep(0);
    embed.remove();
    await undefined;
  }
  await fx.renderAt(0).then(() => sleep(200));
  await fx.renderAt(0);
  return { memory: spy.memories[0].buffer.byteLength, objects: spy.objects, listeners: spy.listeners };
}

for (const backend of BACKENDS) {
  test(`every embed comes back by itself, with its settings, after ${backend} is lost twice`, async (t) => {
    site.server.files.set(
      '/green.png',
      png(2, 2, () => [0, 255, 0, 255]),
    );
    const embeds =
      tag(backend, 'style="width:240px" body-map="/green.png" time="5"') + tag(backend, 'style="width:160px"');
    const page = await site.open(t, `<style>::part(toolbar){display:none}</style>${embeds}`, {
      init: spyOnGpu,
      allow: /CONTEXT_LOST/,
    });
    await page.evaluate(() => Promise.all([...document.querySelectorAll('vitrine-fx')].map((embed) => embed.ready)));
    await page.evaluate(() => [fx.set('body-color', 'white'), sleep(400)][1]);
    const before = await onScreen(page.locator('body'));
    for (const losses of [1, 2]) {
      await page.evaluate(() => [
        spy.devices.at(-1)?.destroy(),
        [...spy.contexts].at(-1)?.getExtension('WEBGL_lose_context').loseContext(),
        Object.assign(spy, { draws: 0 }).draws,
      ]);
      await page.waitForFunction((losses) => spy.devices.length + spy.contexts.size > losses && spy.draws > 1, losses);
      await page.evaluate(() => sleep(600));
      assert.equal(difference(before, await onScreen(page.locator('body'))).mean, 0);
    }
    assert.deepEqual(await page.evaluate(() => errorEvents), []);
  });

  test(`1,000 embeds added, moved and removed leak nothing on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, 'effect="crack" preset="classic"', { size: [32, 18], init: spyOnGpu });
    const warm = await page.evaluate(churn, 150);
    const after = await page.evaluate(churn, 1000);
    // A fragmented heap may grow once, for one of the crack's large grids. A leak would go on growing it.
    if (after.memory > warm.memory) assert.deepEqual(await page.evaluate(churn, 1000), after);
    assert.deepEqual({ ...after, memory: 0 }, { ...warm, memory: 0 });
  });

  test(`it draws from another origin, in an iframe, with a wrong wasm type and a strict policy on ${backend}`, async (t) => {
    const other = await serve({ prefix: '/deep/path', headers: { 'access-control-allow-origin': '*' } });
    t.after(other.close);
    other.files.set(`/deep/path/${backend}.wasm`, {
      body: readFileSync(new URL(`../../dist/${backend}.wasm`, import.meta.url)),
      headers: { 'content-type': 'text/plain' },
    });
    const viewport = { width: 320, height: 240 };
    assertDrawn(
      await snapshot(
        await site.open(t, tag(backend), { script: `${other.origin}/deep/path/vitrine.js`, allow: /MIME/, viewport }),
      ),
    );

    const headers = { 'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
    other.files.set('/inner.html', {
      body: `<!doctype html><script type="module" src="/deep/path/vitrine.js"></script>${tag(backend, 'controls')}`,
      headers,
    });
    const page = await site.open(t, `<iframe src="${other.origin}/inner.html"></iframe>`, { allow: /MIME/, viewport });
    assertDrawn(await snapshot(page.frameLocator('iframe')));
    assert.ok((await page.frameLocator('iframe').locator('.control').count()) > 10);
  });
}

test('an embed that is taken out and put back keeps its settings and image', async (t) => {
  site.server.files.set(
    '/green.png',
    png(2, 2, () => [0, 255, 0, 255]),
  );
  const page = await site.embed(t, 'webgpu', 'effect="xray" preset="classic" controls="power"');
  const before = await picture(page, { 'body-map': '/green.png', power: 2, '@camera': '30 20 1' }, 5);
  await page.evaluate(async () => {
    const embed = fx;
    embed.remove();
    await sleep(50);
    document.body.append(embed);
  });
  await page.locator('.control').waitFor();
  assert.equal(difference(before, await snapshot(page)).mean, 0);
});

test('loading the script twice is harmless', async (t) => {
  const page = await site.open(
    t,
    `<script type="module" src="/lib/vitrine.js?again"></script>${tag('webgpu', 'style="width:160px"')}`,
    { init: spyOnGpu },
  );
  assertDrawn(await snapshot(page));
  assert.equal(await page.evaluate(() => spy.memories.length), 1);
});

test('a missing file of our own is named, and affects only the embeds that need it', async (t) => {
  const prepare = (page) => page.route('**/water-shaders.json', (route) => route.fulfill({ status: 404 }));
  const page = await site.open(
    t,
    `<vitrine-fx effect="water" style="width:160px"></vitrine-fx>${tag('auto', 'id="good" style="width:160px"')}`,
    { prepare, allow: /404/ },
  );
  assert.match(await page.evaluate(() => failure(() => fx.ready)), /water-shaders\.json.*404/);
  assertDrawn(await snapshot(page, '#good'));
});
