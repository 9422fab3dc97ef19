// The reader's work in the showcase is never lost, and nothing is reported that did not happen.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { FLAGS } from '../support/browser.js';
import { about } from '../support/effects.js';
import { obj, torus } from '../support/models.js';
import { useSite } from '../support/pages.js';
import { png } from '../support/pixels.js';
import { middleOf, mouseDrag } from '../support/pointer.js';

const site = useSite({ flags: [...FLAGS, '--host-resolver-rules=MAP plain.test 127.0.0.1'] });
const SOURCE = about('crack').shaderSource;
const GREEN = png(2, 2, () => [0, 255, 0, 255]);
const RING = obj(torus(200));
const ADDRESS = '/lib/index.html?paused&resolution=0.15';

const settled = (page) => page.locator('.about').first().waitFor();
const pick = (page, effect) =>
  page
    .locator(`[data-effect=${effect}]`)
    .click()
    .then(() => page.evaluate(() => fx.ready));

async function openShowcase(t, query = '&preset=classic', options = {}, origin = '') {
  const page = await site.visit(t, origin + ADDRESS + query, { viewport: { width: 1100, height: 800 }, ...options });
  await settled(page);
  return page;
}

async function drop(t, page, locator, name, content) {
  const folder = mkdtempSync(join(tmpdir(), 'vitrine-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  const [session, [x, y]] = [await page.context().newCDPSession(page), await middleOf(locator)];
  const data = { items: [], files: [join(folder, name)], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x, y, data });
}

async function openEditor(page) {
  await settled(page);
  if (!(await page.evaluate(() => fx.hasAttribute('inspector')))) await page.locator('#inspect').click();
  await page.getByRole('button', { name: 'Shader' }).click();
  await page.locator('.cm-line').first().waitFor();
}

async function prepend(page, text) {
  await page.locator('.cm-line').first().click();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.insertText(`${text}\n`);
}

const firstLine = (page) => page.locator('.cm-line').first().textContent();
const status = (page, text) => page.locator('.status', { hasText: text }).waitFor({ timeout: 15_000 });

test('a model dropped on the editor loads, and is not pasted into the draft', async (t) => {
  const page = await openShowcase(t);
  await openEditor(page);
  await drop(t, page, page.locator('.cm-line').first(), 'ring.obj', RING);
  await page.getByText('ring.obj: ').waitFor();
  await page.waitForTimeout(400);
  assert.deepEqual([await firstLine(page), await page.evaluate(() => localStorage.length)], [SOURCE.split('\n')[0], 0]);
});

test("two tabs keep their own drafts, and each can reach the other's", async (t) => {
  const first = await openShowcase(t);
  const [second] = await Promise.all([
    first.waitForEvent('popup'),
    first.evaluate(() => void open(location.href, '', 'noopener,width=1100,height=800')),
  ]);
  for (const page of [first, second]) await openEditor(page);
  for (const [page, text] of [
    [first, '// first'],
    [second, '// second'],
  ]) {
    await prepend(page, text);
    await status(page, 'Compiled');
  }
  for (const page of [first, second]) await page.reload().then(() => openEditor(page));
  assert.deepEqual([await firstLine(first), await firstLine(second)], ['// first', '// second']);
  await second.getByRole('button', { name: 'Other draft' }).click();
  assert.equal(await firstLine(second), '// first');
});

test('a reload while compiling does not blame the draft', async (t) => {
  const page = await openShowcase(t);
  await openEditor(page);
  await page.evaluate(() => {
    GPUShaderModule.prototype.getCompilationInfo = () => new Promise(() => {});
  });
  await prepend(page, '// harmless');
  await status(page, 'Compiling');
  await page.reload();
  await openEditor(page);
  await status(page, 'Compiled');
});

test("each effect's settings and images, and the model, outlast a switch, a reload and Back", async (t) => {
  const page = await openShowcase(t, '&effect=xray&preset=classic', { reducedMotion: 'reduce' });
  await drop(t, page, page.locator('.stage'), 'green.png', GREEN);
  await page.getByText('green.png is now the body-map').waitFor();
  await page.evaluate(() => fx.set('power', 2));
  await page.locator('#model-files').setInputFiles({ name: 'ring.obj', mimeType: '', buffer: Buffer.from(RING) });
  await page.getByText('ring.obj: ').waitFor();
  await pick(page, 'liquid');
  await page.getByRole('button', { name: 'classic' }).click();
  await page.evaluate(() => fx.set('fill', 0.25));
  const leaveAndReturn = async () => {
    await page.getByRole('link', { name: 'How it works' }).click();
    await page.waitForURL(/docs/);
    await page.goBack();
  };
  for (const between of [() => {}, () => page.reload(), leaveAndReturn]) {
    await between();
    await settled(page);
    assert.deepEqual(await page.evaluate(() => [fx.effect, fx.get('fill')]), ['liquid', 0.25]);
    await pick(page, 'xray');
    assert.deepEqual(await page.evaluate(() => [fx.preset, fx.get('power')]), ['classic', 2]);
    await page.waitForFunction(() => fx.files['body-map'] === 'green.png' && fx.files.model === 'ring.obj', null, {
      timeout: 10_000,
    });
    await pick(page, 'liquid');
  }
});

test('a refused image is named, and not also announced as accepted', async (t) => {
  const page = await openShowcase(t, '&effect=xray&preset=classic');
  await page.locator('#notice').evaluate((notice) => {
    window.announced = [];
    const note = () => notice.matches('.problem, :empty') || announced.push(notice.textContent);
    new MutationObserver(note).observe(notice, { childList: true });
  });
  await drop(t, page, page.locator('.stage'), 'broken.png', 'junk');
  await page
    .getByText(/broken\.png is not/)
    .first()
    .waitFor();
  assert.deepEqual(await page.evaluate(() => announced), []);
});

test('a Cancel at any stage leaves the card and the model in agreement', async (t) => {
  const page = await openShowcase(t);
  const choose = (name) =>
    page.locator('#model-files').setInputFiles({ name, mimeType: '', buffer: Buffer.from(RING) });
  await choose('first.obj');
  await page.getByText('first.obj: ').waitFor();
  for (const stage of ['fetching', 'reading', 'measuring']) {
    await page.evaluate((stage) => {
      window.cancelled = new Promise((resolve) => {
        const cancel = ({ detail }) => detail.stage === stage && resolve(document.getElementById('cancel').click());
        fx.addEventListener('progress', cancel);
      });
    }, stage);
    await choose(`${stage}.obj`);
    await page.evaluate(() => cancelled.then(() => sleep(300)));
    assert.equal(await page.evaluate(() => fx.files.model), 'first.obj', stage);
    assert.ok(await page.getByText('first.obj: ').isVisible());
    await page.reload();
    await page.getByText('first.obj: ').waitFor({ timeout: 10_000 });
  }
});

test('past its first half minute the scrubber steps on from where it is', async (t) => {
  const page = await openShowcase(t, '&preset=classic&time=36.2');
  await page.locator('#time').focus();
  await page.keyboard.press('ArrowRight');
  assert.equal(await page.evaluate(() => fx.time), 36.21);
});

test('a change of speed or preset leaves the paused robot where it is', async (t) => {
  const page = await openShowcase(t, '&effect=xray&time=9');
  const look = () =>
    page.evaluate(() => [fx.setAttribute('view', 'normal'), pixels()][1].then(({ data }) => `${data}`));
  const before = await look();
  await page.getByLabel('speed value', { exact: true }).fill('1.7');
  await page.keyboard.press('Enter');
  assert.deepEqual([await page.evaluate(() => fx.get('speed')), (await look()) === before], [1.7, true]);
  await page.getByRole('button', { name: 'full' }).click();
  assert.deepEqual([await page.evaluate(() => fx.get('speed')), (await look()) === before], [1, true]);
});

test('Back from a pasted link returns to the plain address and its effect', async (t) => {
  const page = await openShowcase(t);
  const link = Buffer.from('{"version":1,"effect":"liquid","preset":"classic"}').toString('base64url');
  await page.evaluate((link) => location.assign(`#state=${link}`), link);
  await page.getByRole('heading', { name: 'Liquid bottle' }).waitFor();
  await page.evaluate(() => history.back());
  await page.waitForFunction(() => !location.hash && fx.effect === 'crack', null, { timeout: 5000 });
});

test('when there is no room for more cracks it says so, until they are cleared', async (t) => {
  const page = await openShowcase(t, '');
  const stroke = Array.from({ length: 598 }, (_, at) => [Math.cos(at / 20) * 2, Math.sin(at / 20) * 2]).flat();
  await page.evaluate((stroke) => Object.assign(fx, { state: { ...fx.state, strokes: [stroke] } }).ready, stroke);
  const [x, y] = await middleOf(page.locator('.stage'));
  await mouseDrag(
    page,
    [-200, -100, 0, 100, 200].map((across) => [x + across, y + 120]),
  );
  await page.getByText('600 points').waitFor({ timeout: 5000 });
  await page.locator('#clear-cracks').click();
  assert.equal(await page.getByText('600 points').count(), 0);
});

test('on plain http, Copy copies, and the dialog says to host the files', async (t) => {
  const page = await openShowcase(t, '&preset=classic', {}, site.server.origin.replace('127.0.0.1', 'plain.test'));
  await page.evaluate(() => addEventListener('copy', ({ target }) => Object.assign(window, { copied: target.id })));
  await page.locator('#share').click();
  await page.locator('#copy-snippet').click();
  assert.equal(await page.locator('#notice').textContent(), 'Embed code copied.');
  assert.deepEqual(await page.evaluate(() => [isSecureContext, copied]), [false, 'snippet']);
  assert.match(await page.locator('dialog[open]').textContent(), /put the files on your own/);
});
