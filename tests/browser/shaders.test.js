import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertAccessible } from '../support/accessibility.js';
import { about, greenCrack } from '../support/effects.js';
import { spyOnGpu } from '../support/gpu-spy.js';
import { BACKENDS, picture, snapshot, useSite } from '../support/pages.js';
import { difference, where } from '../support/pixels.js';

const site = useSite();
const SOURCE = about('crack').shaderSource;
const GREEN = greenCrack();
const CRACK = 'effect="crack" preset="classic"';
const isGreen = async (page, selector) => where(await snapshot(page, selector), ([r, g]) => g > r + 60).length > 30;
const setShader = (page, wgsl) => page.evaluate((wgsl) => fx.setShader(wgsl), wgsl);

for (const backend of BACKENDS) {
  test(`setShader places errors, keeps the last good shader and affects one embed on ${backend}`, async (t) => {
    site.server.files.set('/green.wgsl', `\uFEFF${GREEN.replaceAll('\n', '\r\n')}`);
    const page = await site.embed(t, backend, CRACK);
    await page.evaluate(
      (crack) =>
        document.body.insertAdjacentHTML(
          'beforeend',
          `<vitrine-fx id="other" paused ${crack} style="margin-top:200px;width:160px"></vitrine-fx>`,
        ),
      CRACK,
    );
    const original = await picture(page);
    assert.deepEqual(await setShader(page, GREEN), []);
    assert.deepEqual([await isGreen(page), await isGreen(page, '#other')], [true, false]);

    const [error] = await setShader(page, `${SOURCE}// é🙂\nfn oops() -> f32 { /* é🙂 */ return nothing; }`);
    assert.deepEqual([error.line, error.column], [SOURCE.split('\n').length + 1, 37]);
    assert.match(error.message, /nothing/);
    assert.ok(await isGreen(page));
    await setShader(page, null);
    assert.equal(difference(original, await picture(page)).mean, 0);
    await picture(page, { '@shader': '/green.wgsl' });
    assert.deepEqual([await isGreen(page), await page.evaluate(() => errorEvents)], [true, []]);
  });
}

async function openEditor(page) {
  await page.getByRole('button', { name: 'Shader' }).click();
  await page.locator('.cm-line').first().waitFor();
}
const status = (page, text) => page.locator('.status', { hasText: text }).waitFor();

async function replaceSource(page, source) {
  await page.locator('.cm-content').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

test('an error is made and repaired in the editor; the draft survives, reverts, undoes and downloads', async (t) => {
  const page = await site.embed(t, 'webgpu', `${CRACK} inspector`, { size: [620, 440] });
  await openEditor(page);
  await replaceSource(page, GREEN);
  await status(page, 'Compiled');
  await page.keyboard.type('const a = b;');
  await status(page, /Line \d+, column 11: .*'b'/);
  assert.deepEqual([await page.locator('.cm-lintRange-error').textContent(), await isGreen(page)], ['b', true]);
  await assertAccessible(page, 'vitrine-fx');
  for (const key of ['Backspace', 'Backspace', '1', ';']) await page.keyboard.press(key);
  await status(page, 'Compiled');

  await picture(page, { '@effect': 'xray' });
  await page.getByText('shows through walls').waitFor();
  await picture(page, { '@effect': 'crack' });
  await status(page, 'Compiled');
  assert.ok(await isGreen(page));
  await page.reload();
  await openEditor(page);
  await status(page, 'Compiled');
  for (const [button, green] of [
    ['Revert', false],
    ['Undo', true],
  ]) {
    await page.getByRole('button', { name: button }).click();
    await page.waitForFunction((green) => 'shader' in fx.files === green, green);
    assert.equal(await isGreen(page), green);
  }
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  assert.deepEqual(
    [download.suggestedFilename(), readFileSync(await download.path(), 'utf8')],
    ['crack.wgsl', `${GREEN}const a = 1;`],
  );
});

test('a draft that was running when the device was lost is kept, and not run again by itself', async (t) => {
  const page = await site.embed(t, 'webgpu', `${CRACK} inspector`, { size: [620, 440], init: spyOnGpu });
  await openEditor(page);
  await replaceSource(page, GREEN);
  await status(page, 'Compiled');
  await page.evaluate(() => spy.devices[0].destroy());
  await status(page, 'not running');
  assert.equal(await isGreen(page), false);
  await page.reload();
  await openEditor(page);
  await status(page, 'not running');
  assert.equal(await isGreen(page), false);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await status(page, 'Compiled');
  assert.ok(await isGreen(page));
});

test('with storage blocked, editing goes on and the reader is told', async (t) => {
  const init = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    });
  const page = await site.embed(t, 'webgl2', `${CRACK} inspector`, { size: [620, 440], init });
  await openEditor(page);
  await replaceSource(page, GREEN);
  await status(page, /Unsaved.*Compiled/);
  assert.ok(await isGreen(page));
});

test('a draft from version 1 opens whole, says so, does not run, and downloads', async (t) => {
  const stored = readFileSync(new URL('../fixtures/draft-1.json', import.meta.url), 'utf8');
  const page = await site.embed(t, 'webgpu', `${CRACK} inspector id="own"`, { size: [620, 440] });
  const key = await page.evaluate(() => `vitrine-draft:${location.pathname}#own:crack`);
  await page.evaluate((entry) => localStorage.setItem(...entry), [key, stored]);
  await openEditor(page);
  await status(page, 'from an earlier version');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download', exact: true }).click(),
  ]);
  assert.equal(readFileSync(await download.path(), 'utf8'), JSON.parse(stored).source);
  await picture(page, { '@effect': 'xray' });
  assert.deepEqual(await page.evaluate((key) => [localStorage.getItem(key), fx.files], key), [stored, {}]);
});
