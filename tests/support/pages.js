// Opens pages with embeds on them, and reads their pixels.

import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { PNG } from 'pngjs';
import { launch } from './browser.js';
import { serve } from './server.js';

export { EFFECTS } from './effects.js';
export const BACKENDS = ['webgpu', 'webgl2'];

/** In the page: `fx` is the first embed, and `pixels(embed)` its picture as `{ width, height, data }`. */
function helpers() {
  Object.defineProperty(window, 'fx', { get: () => document.querySelector('vitrine-fx'), set() {} });
  window.pixels = async (embed = window.fx) => {
    const bitmap = await createImageBitmap(await embed.snapshot());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, bitmap.width, bitmap.height);
  };
  window.changedPixels = (a, b, least = 2) => {
    let count = 0;
    for (let at = 0; at < a.data.length; at += 4) {
      count += [0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) >= least);
    }
    return count;
  };
  window.failure = async (act) => {
    try {
      await act();
    } catch (error) {
      return error.message;
    }
  };
  window.sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  window.message = (embed = window.fx) => embed.shadowRoot.querySelector('.message').textContent;
  window.errorEvents = [];
  addEventListener('error', (event) => event.detail && window.errorEvents.push(event.detail.message), true);
}

/** Starts a browser and a server for one test file. */
export function useSite({ flags, ...serverOptions } = {}) {
  const site = { pages: 0 };
  before(async () => {
    [site.browser, site.server] = await Promise.all([launch(flags), serve(serverOptions)]);
  });
  after(async () => {
    await site.browser?.close();
    site.server?.close();
  });

  /** Opens an address. The test fails on any uncaught error, panic or GPU complaint that `allow` does not match. */
  site.visit = async (test, url, { init, allow = /^$/, prepare, ...context } = {}) => {
    const page = await site.browser.newPage({ viewport: { width: 640, height: 480 }, ...context });
    const complaints = [];
    page.requests = [];
    page.on('request', (request) => page.requests.push(request.url()));
    page.on('pageerror', (error) => complaints.push(error.stack));
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
    test.after(async () => {
      await page.context().close();
      assert.deepEqual(
        complaints.filter((text) => !allow.test(text) && !/ReadPixels|willReadFrequently/.test(text)),
        [],
      );
    });
    await page.addInitScript(helpers);
    if (init) await page.addInitScript(init);
    await prepare?.(page);
    await page.goto(new URL(url, site.server.origin).href);
    return page;
  };

  site.open = (test, body, { script = '/lib/vitrine.js', headers, ...options } = {}) => {
    const path = `/page-${site.pages++}.html`;
    const head = `<!doctype html><html lang="en"><title>Test</title><script type="module" src="${script}"></script>`;
    site.server.files.set(path, { body: `${head}<body>${body}`, headers });
    return site.visit(test, path, options);
  };

  /** A page with one paused embed, drawn on the backend named. */
  site.embed = async (test, backend, attributes, { size = [320, 180], ...options } = {}) => {
    const style = `position:absolute;left:0;top:0;width:${size[0]}px;height:${size[1]}px`;
    const page = await site.open(
      test,
      `<vitrine-fx paused resolution="1" backend="${backend}" style="${style}" ${attributes}></vitrine-fx>`,
      options,
    );
    assert.equal(await page.evaluate(() => fx.ready.then(() => fx.backend)), backend);
    return page;
  };
  return site;
}

/** The embed's snapshot, as pngjs reads it. */
export async function snapshot(page, selector = 'vitrine-fx') {
  const base64 = await page
    .locator(selector)
    .first()
    .evaluate(async (embed) => {
      const bytes = new Uint8Array(await (await embed.snapshot()).arrayBuffer());
      return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    });
  return PNG.sync.read(Buffer.from(base64, 'base64'));
}

/** Sets parameters and attributes (those with a leading @), draws a moment and returns the picture. */
export async function picture(page, settings = {}, time = 0) {
  await page.evaluate(
    ([settings, time]) => {
      for (const [name, value] of Object.entries(settings)) {
        if (name.startsWith('@')) fx.setAttribute(name.slice(1), value);
        else fx.set(name, value);
      }
      return fx.renderAt(time);
    },
    [settings, time],
  );
  return snapshot(page);
}

/** Waits until the embed's messages match. */
export function messageMatches(page, pattern, selector = 'vitrine-fx') {
  const matches = ([source, selector]) => new RegExp(source).test(message(document.querySelector(selector)));
  return page.waitForFunction(matches, [pattern.source, selector], { polling: 50, timeout: 20_000 });
}

/** Waits until the embed has stopped failing and has drawn. */
export function recovery(page, selector = 'vitrine-fx') {
  const waitOut = async (embed) => {
    for (const end = performance.now() + 20_000; performance.now() < end; await sleep(50))
      if (
        !message(embed) &&
        (await Promise.race([
          embed.ready.then(
            () => true,
            () => false,
          ),
          sleep(50),
        ]))
      )
        return;
    throw new Error(`It did not recover: ${message(embed)}`);
  };
  return page.locator(selector).first().evaluate(waitOut);
}

/** Hides what lies over the picture, for tests that compare the screen. */
export const BARE = '<style>::part(toolbar){display:none}</style>';

/** What the screen shows of an element. */
export async function onScreen(locator) {
  return PNG.sync.read(await locator.screenshot());
}
