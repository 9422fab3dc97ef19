import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { exportEffects } from '../../scripts/lib/rust.js';
import { messagesOf, wordsOf } from '../support/messages.js';
import { EFFECTS, messageMatches, useSite } from '../support/pages.js';

const site = useSite();
const FOLDER = new URL('../../web/language/zh/', import.meta.url);
const CATALOGUE = Object.assign(
  {},
  ...readdirSync(FOLDER).map((file) => JSON.parse(readFileSync(new URL(file, FOLDER)))),
);
const SHOWCASE = '/lib/index.html?paused&resolution=0.1';
const CHINESE = { locale: 'zh-CN', viewport: { width: 1100, height: 800 } };

test('every message is in both languages', () => {
  const { effects } = exportEffects();
  const keys = Object.keys(CATALOGUE);
  const pieces = (message) =>
    message
      .split(/\{w?\}|(?<=\.) /)
      .map((piece) => piece.replace(/^\W+|\W+$/g, ''))
      .filter(Boolean);
  const isKnown = (message) => pieces(message).every((piece) => keys.some((key) => key.includes(piece)));
  assert.deepEqual(
    messagesOf().filter((message) => !isKnown(message)),
    [],
  );
  assert.deepEqual(
    wordsOf(effects).filter((text) => !CATALOGUE[text]),
    [],
  );
  const slots = (text) => text.match(/\{[w\d]?\}/g)?.length;
  assert.deepEqual(
    keys.filter((key) => slots(key) !== slots(CATALOGUE[key])),
    [],
  );
});

/** In the page: the text and labels, in shadow trees too, that have no Chinese in them. */
function englishLeft() {
  const left = new Set();
  const walk = (node) => {
    const texts = [node.nodeValue, node.getAttribute?.('aria-label'), node.getAttribute?.('title')];
    for (const text of texts) if (/[a-z]{2,} [a-z]{2,}|^[A-Z][a-z]+$/.test(text ?? '')) left.add(text.trim());
    if (node.matches?.('code, script, textarea, input, [translate=no]')) return;
    for (const child of [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])]) walk(child);
  };
  walk(document.documentElement);
  return [...left].filter((text) => !/^(Vitrine|Godot|Unity|built in)$|^\d+ \S+$|^\S+ [xy]$/.test(text));
}

test("the showcase follows the browser's language, through every effect, step and dialog, and has a switch", async (t) => {
  const page = await site.visit(t, SHOWCASE, CHINESE);
  const assertChinese = async () => assert.deepEqual(await page.evaluate(englishLeft), []);
  await page.locator('.about').first().waitFor();
  await page.getByRole('button', { name: '检查' }).click();
  for (const effect of EFFECTS) {
    await page.locator(`[data-effect=${effect}]`).click();
    await page.evaluate(() => fx.ready);
    await page.locator('.about').first().waitFor();
    await page.locator('.technique').first().waitFor();
    for (const card of await page.locator('.strip [data-step]').all()) {
      await card.evaluate((card) => card.click());
      await assertChinese();
    }
    await page.locator('#export').click();
    await page.locator('#export-left-out li').first().waitFor();
    await assertChinese();
    await page.keyboard.press('Escape');
  }
  await page.locator('[data-name=xray-style] select').selectOption({ label: '描边' });
  assert.equal(await page.evaluate(() => fx.get('xray-style')), 'outline');
  await page.getByRole('button', { name: '像素' }).click();
  await page.locator('.picker').click();
  await page.locator('.history').waitFor();
  await page.getByRole('button', { name: '着色器' }).click();
  await page.locator('.cm-content').press('ControlOrMeta+End');
  await page.keyboard.insertText('// @param a 1 0 0');
  await page.locator('.status.problem').waitFor();
  await page.locator('#model-files').setInputFiles({ name: 'a.obj', mimeType: '', buffer: Buffer.from('BLENDER') });
  await messageMatches(page, /无法加载 a.obj：它是 Blender 文件/);
  await page.locator('#share').click();
  await page.locator('dialog[open]').waitFor();
  await assertChinese();
  await page.keyboard.press('Escape');
  assert.match(await page.locator('#how').getAttribute('href'), /xray\.zh\.html/);

  await page.getByRole('button', { name: 'English' }).click();
  await messageMatches(page, /Cannot load a.obj/);
  assert.doesNotMatch((await page.locator('main').ariaSnapshot()) + (await page.title()), /\p{Script=Han}/u);
  await page.reload();
  await page.getByRole('link', { name: 'How it works' }).waitFor();
});

test("an embed and its control follow their page's lang, and an unknown one gives English", async (t) => {
  const embed =
    '<vitrine-fx id="a" effect="liquid" preset="classic" fill="Run" paused controls="fill" style="width:200px"></vitrine-fx>';
  const page = await site.open(
    t,
    `<div lang="tlh">${embed}<vitrine-control for="a" name="tilt"></vitrine-control></div>`,
  );
  await page.getByRole('slider', { name: 'Fill level' }).waitFor();
  assert.deepEqual(
    page.requests.filter((url) => url.includes('chinese')),
    [],
  );
  await page.evaluate(() => document.querySelector('div').setAttribute('lang', 'ZH-tw'));
  for (const name of ['液量', '倾斜']) await page.getByRole('slider', { name }).waitFor();
  await messageMatches(page, /^无法把 fill 设为“Run”。它接受：0 到 1 之间的数/);
  assert.match((await page.evaluate(() => errorEvents)).join(), /^Cannot set fill/);
  await page.evaluate(() => fx.setAttribute('lang', 'en'));
  await page.getByRole('slider', { name: 'Fill level' }).waitFor();
  await page.getByRole('slider', { name: '倾斜' }).waitFor();
});
