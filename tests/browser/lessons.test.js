// The five lessons, in both languages, and the faults that they show.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { attributesOf, figuresOf } from '../../scripts/lib/figures.js';
import { CONTROL, FIGURE, LANGUAGES, SOLUTION } from '../../scripts/lib/lessons.js';
import { assertAccessible } from '../support/accessibility.js';
import { about } from '../support/effects.js';
import { spyOnGpu } from '../support/gpu-spy.js';
import { BACKENDS, EFFECTS, picture, snapshot, useSite } from '../support/pages.js';
import { differing } from '../support/pixels.js';

const site = useSite();
const pathOf = (path) => new URL(`../../${path}`, import.meta.url);
const read = (path) => readFileSync(pathOf(path), 'utf8');
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const STILL = { reducedMotion: 'reduce', viewport: { width: 360, height: 500 } };

/** In the page: draws a figure small, and returns what is wrong with it. */
async function tryFigure([attributes, controls]) {
  document.body.innerHTML = `<vitrine-fx paused ${attributes} style="width:192px;height:96px"></vitrine-fx>`;
  fx.setAttribute('resolution', 1);
  const before = await pixels();
  const wrong = new Set(new Uint32Array(before.data.buffer)).size < 8 ? ['it is blank'] : [];
  if (fx.get('fault') !== 'none') {
    const { state } = fx;
    fx.state = { ...state, inspector: { ...state.inspector, wipe: 0.99 } };
    // A fault of motion may agree with its fix for a moment.
    if (changedPixels(before, await pixels(), 6) < 4 && fx.get('fault') !== 'jumps') wrong.push('its sides are alike');
  }
  for (const name of controls)
    if (!fx.params.find((param) => param.name === name)?.enabled) wrong.push(`${name} is idle`);
  return message() ? [...wrong, message()] : wrong;
}

for (const [index, effect] of EFFECTS.entries()) {
  const [english, ...others] = Object.keys(LANGUAGES).map((ending) => read(`docs/effects/${effect}${ending}.md`));
  const figures = figuresOf(effect);
  const backend = BACKENDS[index % 2];

  test(`the ${effect} lesson has the same figures, controls, code and exercises in each language`, () => {
    const names = Object.keys(figures);
    assert.deepEqual(found(english, FIGURE), names);
    assert.ok(names.indexOf('classic') >= 8 && names.indexOf('classic') <= 12, 'it reaches classic in 8 to 12 figures');
    for (const name of names) assert.ok(existsSync(pathOf(`docs/pictures/${effect}/${name}.webp`)), name);
    const parts = new RegExp(
      [/!\[.*\]\((.+)\)/, CONTROL, SOLUTION, /^```(\w[\s\S]+?)^```/, /^(#+) /].map(({ source }) => source).join('|'),
      'gm',
    );
    const outline = (text) => [...text.matchAll(parts)].map((match) => match.slice(1).find(Boolean));
    for (const other of others) {
      assert.deepEqual(outline(other), outline(english));
      for (const [, , caption] of other.matchAll(FIGURE)) assert.match(caption, /\p{Script=Han}/u);
    }
  });

  test(`every figure of the ${effect} lesson draws, and each fault differs from its fix, on ${backend}`, async (t) => {
    const page = await site.embed(t, backend, `effect="${effect}" preset="classic"`, { size: [32, 18] });
    const { options } = await page.evaluate(() => fx.params.at(-1));
    assert.deepEqual(['none', ...Object.values(figures).flatMap(({ fault }) => fault ?? [])], options);
    await page.evaluate(() => document.head.insertAdjacentHTML('beforeend', '<base href="/lib/docs/effects/">'));
    const passages = english.split(FIGURE).filter((_, at) => at % 3 === 0);
    for (const [at, [name, figure]] of Object.entries(figures).entries()) {
      const given = [attributesOf(effect, figure), found(passages[at], CONTROL)];
      assert.deepEqual(await page.evaluate(tryFigure, given), [], name);
    }
  });

  const other = BACKENDS[(index + 1) % 2];
  test(`each exercise of the ${effect} lesson starts sound, and its solution compiles and shows, on ${other}`, async (t) => {
    const links = found(read(`dist/docs/effects/${effect}.html`), /shader=([\w-]+)"/g);
    assert.ok([4, 6].includes(links.length));
    const page = await site.embed(t, other, `effect="${effect}" preset="classic" time="1.6"`, { size: [160, 90] });
    const original = await snapshot(page);
    for (const [at, link] of links.entries()) {
      const source = inflateSync(Buffer.from(link, 'base64url')).toString();
      // A start is the technique with the solution's own declarations, so the first stands for the rest.
      if (at % 2 === 0 && at > 0) continue;
      assert.deepEqual(await page.evaluate((source) => fx.setShader(source), source), []);
      assert.equal(differing(original, await snapshot(page), 6).length > 20, at % 2 === 1, `link ${at}`);
    }
  });
}

test('a fault is fetched only when it is switched on, and is in no technique or export', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="water" preset="classic"', { size: [96, 54] });
  const sound = await picture(page);
  assert.deepEqual(
    page.requests.filter((url) => /faults|inspector|chinese/.test(url)),
    [],
  );
  assert.ok(differing(sound, await picture(page, { fault: 'compass' })).length > 1000);
  assert.match((await page.evaluate(() => fx.leftOutOfExport())).join(), /fault/);
  assert.equal(differing(sound, await picture(page, { fault: 'none' })).length, 0);
  for (const effect of EFFECTS) assert.doesNotMatch(about(effect).shaderSource, /\bfault/i);
});

test('a lesson works only on the figures in view, and its controls, exercises and export work', async (t) => {
  const page = await site.visit(t, '/lib/docs/effects/liquid.html', { ...STILL, init: spyOnGpu });
  const started = () =>
    page.locator('vitrine-fx').evaluateAll((all) => all.filter(({ params }) => params.length).length);
  await page.evaluate(() => fx.ready);
  assert.ok((await started()) <= 2);
  assert.ok((await page.locator('math').count()) > 5 && (await page.locator('pre .tok-keyword').count()) > 5);
  const fill = page.locator('[for=figure-cut]').getByRole('slider');
  await page.locator('[for=figure-cut]').scrollIntoViewIfNeeded();
  await fill.press('End');
  assert.equal(await page.locator('#figure-cut').evaluate((embed) => embed.get('fill')), 1);
  assert.ok((await started()) <= 7);
  await assertAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'three.js' }).click(),
  ]);
  assert.equal(download.suggestedFilename(), 'vitrine-liquid-three.zip');
  await page.getByRole('link', { name: 'Open it in the editor' }).first().click();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByRole('slider', { name: /Waves/ }).waitFor();
});

for (const [without, options] of Object.entries({
  JavaScript: { javaScriptEnabled: false },
  'a GPU': {
    init: () => {
      delete Navigator.prototype.gpu;
      HTMLCanvasElement.prototype.getContext = () => null;
    },
  },
})) {
  test(`without ${without}, and in print, every figure has its picture and caption`, async (t) => {
    const page = await site.visit(t, '/lib/docs/effects/xray.zh.html', { ...STILL, ...options });
    const count = Object.keys(figuresOf('xray')).length;
    const pdf = (await page.pdf()).toString('latin1');
    assert.ok(found(pdf, /\/Subtype \/Image\s+\/Width (1040)/g).length >= count);
    if (options.init) await page.locator('.stills').waitFor();
    for (const figure of await page.locator('figure').all()) {
      await figure.scrollIntoViewIfNeeded();
      await figure.locator('img:visible').waitFor();
      assert.match(await figure.locator('figcaption').innerText(), /\p{Script=Han}/u);
    }
    assert.equal(await page.locator('.message:visible').count(), options.init ? 1 : 0);
  });
}
