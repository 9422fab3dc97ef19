// passive, transition, turntable and <vitrine-control>.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from '../support/accessibility.js';
import { messageMatches, picture, snapshot, useSite } from '../support/pages.js';
import { difference, where } from '../support/pixels.js';
import { mouseDrag } from '../support/pointer.js';

const site = useSite();
const SMALL = { size: [160, 90] };
const BOTTLE = 'effect="liquid" preset="classic" sway="0"';
const reds = (image) => where(image, ([red, green]) => red > green + 60).length;

test('a passive embed has no toolbar, focus or gestures, until it is no longer passive', async (t) => {
  const page = await site.embed(t, 'webgpu', `${BOTTLE} passive`);
  const handled = async () => {
    await mouseDrag(page, [
      [20, 40],
      [90, 60],
    ]);
    await page.evaluate(() => fx.shadowRoot.querySelector('.surface').focus());
    const facts = await page.evaluate(() => [!!fx.state.camera, document.activeElement === fx]);
    return [...facts, await page.getByRole('button', { name: 'Play' }).isVisible()];
  };
  assert.deepEqual(await handled(), [false, false, false]);
  await assertAccessible(page, 'vitrine-fx');
  await page.evaluate(() => Object.assign(fx, { passive: false }) && 0);
  assert.deepEqual(await handled(), [true, true, true]);
});

test('a transition shows in the picture alone, and renderAt ends it, on webgl2', async (t) => {
  const page = await site.embed(t, 'webgl2', `${BOTTLE} fill="0.1"`, SMALL);
  const [high, low] = [await picture(page, { fill: 0.9 }), await picture(page, { fill: 0.1 })];
  await page.evaluate(() => {
    fx.setAttribute('transition', '60s');
    fx.setAttribute('fill', '0.9');
  });
  assert.deepEqual(await page.evaluate(() => [fx.get('fill'), fx.state.params.fill]), [0.9, 0.9]);
  assert.ok(reds(await snapshot(page)) < (reds(low) + reds(high)) / 2);
  assert.equal(difference(await picture(page), high).mean, 0);

  // Each look draws to order, which must not stall it.
  const changed = await page.evaluate(async () => {
    const before = await pixels();
    fx.setAttribute('transition', '200ms');
    fx.set('color', 'blue');
    for (let tries = 0; tries < 100 && changedPixels(before, await pixels(), 100) < 300; tries++) await sleep(50);
    fx.setAttribute('transition', 'slow');
    return changedPixels(before, await pixels(), 100);
  });
  assert.ok(changed >= 300, `${changed}`);
  await messageMatches(page, /transition to "slow"/);
});

test('under reduced motion a change is at once, and a turntable stands still', async (t) => {
  const body = `<vitrine-fx ${BOTTLE} fill="0.1" transition="60" turntable="2" passive style="width:160px"></vitrine-fx>`;
  const page = await site.open(t, body, { reducedMotion: 'reduce' });
  await page.evaluate(() => fx.ready.then(() => fx.set('fill', 0.9)).then(() => sleep(300)));
  assert.equal(difference(await snapshot(page), await picture(page)).mean, 0);
});

test('what a framework sets for a flag, or for a value that it no longer has, does no harm', async (t) => {
  const page = await site.embed(t, 'webgl2', `${BOTTLE} time="2" inspector engaged controls="true"`, SMALL);
  const facts = await page.evaluate(async () => {
    Object.assign(fx, { time: undefined, state: undefined, inspector: false, engaged: false, passive: '' });
    return [fx.time, ['inspector', 'engaged', 'passive'].map((name) => fx.hasAttribute(name)), message()];
  });
  assert.deepEqual(facts, [2, [false, false, true], '']);
});

test('a turntable gives the picture of a turned camera, on webgpu', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="xray" preset="classic" turntable="-8"', SMALL);
  const turned = await picture(page, {}, 1);
  assert.ok(difference(turned, await picture(page, { turntable: 0 }, 1)).mean > 2);
  assert.ok(difference(turned, await picture(page, { '@camera': '-45' }, 1)).mean < 0.05);
});

const embedTag = (more = '') => `<vitrine-fx id="b" ${BOTTLE} paused style="width:160px" ${more}></vitrine-fx>`;

test('a control in a sentence drives its embed and follows it, in a line of the same height', async (t) => {
  const controls = ['fill', 'color', 'container'].map(
    (name) => `<vitrine-control for="b" name="${name}"></vitrine-control>`,
  );
  const page = await site.open(t, `<p style="line-height:1.6">Fill ${controls.join(' ')} it.</p>${embedTag()}`, {
    viewport: { width: 900, height: 400 },
  });
  const slider = page.getByRole('slider', { name: 'Fill level' });
  await slider.press('End');
  await page.getByRole('combobox').selectOption('beer');
  assert.deepEqual(await page.evaluate(() => [fx.get('fill'), fx.get('container')]), [1, 'beer']);
  await page.evaluate(() => fx.set('fill', 0.25));
  assert.equal(await slider.inputValue(), '0.25');
  assert.ok((await page.locator('p').first().boundingBox()).height < 27);
  await assertAccessible(page, 'p');
});

test('a control starts an embed that is far away, finds one that comes later, and names what is wrong', async (t) => {
  const far = `<div style="height:5000px"></div>${embedTag('fill="0.3"')}`;
  const page = await site.open(t, `<vitrine-control for="b" name="fill"></vitrine-control>${far}`);
  const control = page.locator('vitrine-control');
  assert.equal(await page.getByRole('slider').inputValue(), '0.3');
  await control.evaluate((element) => element.setAttribute('name', '<b>depth'));
  await control.getByText('"<b>depth"').waitFor();
  await control.evaluate((element) => element.setAttribute('for', 'later'));
  await control.getByText('with the id "later"').waitFor();
  await control.evaluate((element) => {
    element.setAttribute('name', 'depth');
    element.insertAdjacentHTML(
      'afterend',
      '<vitrine-fx id="later" effect="crack" preset="classic" paused></vitrine-fx>',
    );
  });
  await page.getByRole('slider').press('Home');
  assert.equal(await page.evaluate(() => fx.get('depth')), 0.1);
});
