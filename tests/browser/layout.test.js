// An embed in other people's layouts, on small screens and on paper.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { assertAccessible } from '../support/accessibility.js';
import { spyOnGpu } from '../support/gpu-spy.js';
import { BACKENDS, BARE, messageMatches, onScreen, snapshot, useSite } from '../support/pages.js';
import { assertDrawn, difference, png, rgbAt } from '../support/pixels.js';

const site = useSite();
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const VIEWPORT = '<meta name="viewport" content="width=device-width, initial-scale=1">';
const tag = (more = '', children = '') =>
  `<vitrine-fx paused effect="liquid" preset="classic" resolution="0.5" ${more}>${children}</vitrine-fx>`;
const box = (page, selector) => page.locator(selector).first().boundingBox();
const ready = (page) => page.evaluate(() => Promise.race([fx.ready.then(() => true), sleep(10_000)]));

test('it has a size, and fits a phone, in any parent', async (t) => {
  const parents = [
    'display:flex;justify-content:center',
    'display:flex;flex-direction:column;align-items:center',
    'display:grid;place-items:center',
    'display:inline-block',
    'display:table',
    'float:left',
  ];
  const body = parents.map((style) => `<div style="${style}">${tag()}</div>`).join('');
  const page = await site.open(t, `${VIEWPORT}${body}${tag('style="height:300px;clear:both"')}`, PHONE);
  assert.ok(await ready(page));
  const sizes = await page
    .locator('vitrine-fx')
    .evaluateAll((embeds) => embeds.map(({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight]));
  assert.deepEqual(sizes, [...parents.map(() => [344, 194]), [344, 300]]);
});

test('with controls, a short embed keeps over half of its height for the picture', async (t) => {
  const page = await site.open(t, tag('controls style="height:200px"'));
  assert.ok(await ready(page));
  const [stage, controls] = [await box(page, '.stage'), await box(page, '.controls')];
  assert.ok(stage.height >= 110 && controls.height >= 44 && stage.height + controls.height <= 200.5);
});

test('labels stand out from a background given alone', async (t) => {
  const themed = (page, own) =>
    `<div style="color:${page}">${tag(`controls="fill" style="width:280px;--vitrine-background:${own}"`)}</div>`;
  const page = await site.open(t, themed('#000', '#111') + themed('#fff', '#eee'));
  await page.locator('label').nth(1).waitFor();
  for (const label of await page.locator('label').all()) {
    const greens = (await onScreen(label)).data.filter((_, index) => index % 4 === 1);
    assert.ok(Math.max(...greens) - Math.min(...greens) > 150);
  }
  await assertAccessible(page, 'vitrine-fx');
});

test('on a phone the hint shows, and never covers much of the picture', async (t) => {
  for (const [width, height] of [
    [304, 171],
    [180, 320],
  ]) {
    const page = await site.open(t, VIEWPORT + tag(`style="width:${width}px;height:${height}px"`), PHONE);
    assert.ok(await ready(page));
    const hint = await box(page, '.hint');
    assert.ok(hint && hint.height < 60 && hint.width * hint.height < width * height * 0.17, JSON.stringify(hint));
    assert.equal(await page.locator('.hint').evaluate((hint) => getComputedStyle(hint).opacity), '1');
  }
});

test("on a phone the showcase's scrubber, inspector and values are whole", async (t) => {
  const page = await site.visit(t, '/lib/index.html?paused&effect=water&preset=classic&resolution=0.2', PHONE);
  await page.locator('.about').first().waitFor();
  assert.ok((await box(page, '#time')).width > 120);
  await page.evaluate(() => fx.set('uv-animation-1', [-0.125, -0.375]));
  const cut = (inputs) => inputs.filter((input) => input.scrollWidth > input.clientWidth).map(({ value }) => value);
  assert.deepEqual(await page.locator('.value').evaluateAll(cut), []);
  await page.locator('#inspect').click();
  await page.evaluate(() => fx.setAttribute('step', 1));
  const restore = await page.getByRole('button', { name: 'Restore' }).boundingBox();
  assert.ok(restore.x >= 0 && restore.x + restore.width <= 360);
});

test('the docs fit a phone, name each recipe’s file and list every page', async (t) => {
  const page = await site.visit(t, '/lib/docs/embedding.html', { ...PHONE, reducedMotion: 'reduce' });
  await page.getByText('theme/head.hbs').waitFor({ timeout: 2000 });
  const listed = await page.locator('nav a').evaluateAll((links) => links.map(({ href }) => href));
  const pages = [
    ...listed,
    ...listed.filter((url) => url.includes('/effects/')).map((url) => url.replace('.html', '.zh.html')),
  ];
  assert.equal(
    pages.length,
    readdirSync(new URL('../../dist/docs', import.meta.url), { recursive: true }).filter((file) =>
      file.endsWith('.html'),
    ).length,
  );
  await page.route('**/vitrine.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  for (const url of pages) {
    await page.goto(url);
    const overflowing = (all) => all.filter((part) => part.scrollWidth > Math.min(part.clientWidth, 360)).length;
    assert.equal(await page.locator('html, table').evaluateAll(overflowing), 0, url);
  }
});

/** The width, height and packed size of each image in a PDF. */
function imagesIn(pdf) {
  const pattern = /\/Subtype \/Image\s+\/Width (\d+)\s+\/Height (\d+)[^>]*?\/Length (\d+)/g;
  return [...pdf.toString('latin1').matchAll(pattern)].map((found) => found.slice(1).map(Number));
}

for (const backend of BACKENDS) {
  test(`it prints as its picture, even scrolled away or never seen, on ${backend}`, async (t) => {
    const embeds = [
      `backend="${backend}" style="width:320px"`,
      'id="second" style="width:240px"',
      'style="width:160px"',
    ].map((more) => tag(more).replace('0.5', 'auto'));
    const page = await site.open(t, embeds.join('<div style="height:1500px"></div>'));
    assert.ok(await ready(page));
    await page.evaluate(async () => {
      second.scrollIntoView();
      await second.ready;
      await sleep(200);
    });
    // A flat box packs into next to nothing.
    const drawn = imagesIn(await page.pdf()).filter(([, , bytes]) => bytes > 5000);
    assert.deepEqual(
      drawn.map(([width, height]) => [width, height]),
      [
        [640, 360],
        [480, 270],
        [320, 180],
      ],
    );
    assertDrawn(await onScreen(page.locator('#second')));
  });
}

test('one whose effect has never been fetched prints its poster', async (t) => {
  site.server.files.set(
    '/poster.png',
    png(48, 27, (u, v) => [u * 255, v * 255, 0, 255]),
  );
  const page = await site.open(t, `<div style="height:9000px"></div>${tag('poster="/poster.png"')}`);
  await page.evaluate(() => customElements.whenDefined('vitrine-fx').then(() => {}));
  assert.ok(imagesIn(await page.pdf()).some(([width, height]) => width === 48 && height === 27));
});

test("without a GPU the message leaves the author's fallback in view", async (t) => {
  const init = () => {
    delete Navigator.prototype.gpu;
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const page = await site.open(t, tag('style="width:320px"', '<p id="own">A bottle of red liquid.</p>'), { init });
  await messageMatches(page, /cannot draw/);
  const [own, message] = [await box(page, '#own'), await box(page, '.message')];
  assert.ok(own.y + own.height <= message.y || message.y + message.height <= own.y);
});

test('moved into an iframe and back, it keeps its size, its styles and its picture', async (t) => {
  const body = `${BARE}${tag('controls="fill" style="width:280px"')}<iframe width="400" height="260"></iframe>`;
  const page = await site.open(t, body);
  await page.locator('.control').waitFor();
  const before = [await box(page, 'vitrine-fx'), await snapshot(page)];
  const inFrame = await page.evaluate(async () => {
    const embed = fx;
    frames[0].document.body.append(embed);
    await embed.renderAt(0).then(() => sleep(300));
    const size = [embed.offsetWidth, embed.offsetHeight];
    document.body.prepend(embed);
    await embed.renderAt(0).then(() => sleep(300));
    return size;
  });
  assert.deepEqual([await box(page, 'vitrine-fx'), inFrame], [before[0], [280, Math.round(before[0].height)]]);
  assert.equal(difference(before[1], await snapshot(page)).mean, 0);
  assert.notDeepEqual(rgbAt(await onScreen(page.locator('.stage')), 140, 20), [20, 22, 28]);
});

test('inside a scrolling element it starts 200 px ahead', async (t) => {
  const page = await site.open(t, `<div style="height:200px;overflow:auto"><p style="height:300px"></p>${tag()}</div>`);
  await page.waitForTimeout(300);
  await page.evaluate(() => Object.assign(window, { late: fx.cloneNode() }).fx.replaceWith(late));
  assert.ok(await ready(page));
});

test('under visibility: hidden it draws nothing, and then goes on', async (t) => {
  const body = `<div id="around">${tag('style="width:64px"').replace('paused', '')}</div>`;
  const page = await site.open(t, body, { init: spyOnGpu });
  assert.ok(await ready(page));
  const drawsWhile = async (visibility) => {
    around.style.visibility = visibility;
    await sleep(400);
    const before = spy.draws;
    await sleep(400);
    return spy.draws > before;
  };
  assert.deepEqual([await page.evaluate(drawsWhile, 'hidden'), await page.evaluate(drawsWhile, '')], [false, true]);
});

test('it works without what its oldest browsers lack', async (t) => {
  const init = () => {
    const lacking = [
      [URL, 'canParse', 'parse'],
      [HTMLElement.prototype, 'togglePopover', 'showPopover', 'hidePopover'],
      [Element.prototype, 'checkVisibility'],
      [Promise, 'withResolvers', 'try'],
      [AbortSignal, 'any'],
      [Object, 'groupBy'],
      [Array, 'fromAsync'],
      [Set.prototype, 'union', 'difference', 'intersection'],
      [Iterator.prototype, 'map', 'filter', 'some', 'find', 'toArray', 'flatMap', 'forEach'],
      [Uint8Array, 'fromBase64'],
    ];
    for (const [owner, ...names] of lacking) for (const name of names) delete owner[name];
  };
  site.server.files.set('/a.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3');
  const page = await site.visit(t, '/lib/index.html?paused&preset=classic&resolution=0.2', { init });
  await page.evaluate(() => fx.loadModel('/a.obj'));
  await page.locator('#share').click();
  await page.locator('#copy-link').click();
  await page.locator('#notice').getByText(/./).waitFor();
  assertDrawn(await snapshot(page));
  for (const file of ['vitrine.js', 'panel.js', 'inspector.js', 'showcase.css', 'docs.css']) {
    const text = await (await fetch(`${site.server.origin}/lib/${file}`)).text();
    assert.doesNotMatch(text, /light-dark\(|(?<!-webkit-user-select:\w+;|-webkit-)user-select/, file);
  }
});
