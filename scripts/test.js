// npm test -- [words]. Words choose among "rust", "crates", "wasm" and the browser tests' file names; with none, all run.

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, say } from './lib/run.js';
import { BUILD } from './lib/rust.js';
import { setUpBrowser, setUpVulkan, WASM_TARGET } from './lib/setup.js';

await import('./build.js');
setUpBrowser();
const { FLAGS } = await import('../tests/support/browser.js');

const words = process.argv.slice(2);
const chosen = (name) => !words.length || words.some((word) => name.includes(word));

if (chosen('rust')) {
  say('Testing the Rust natively');
  setUpVulkan();
  run('cargo', ['test', '--quiet', '--locked', '--workspace', '--exclude', 'vitrine-wasm', '--features', 'export']);
}

if (chosen('crates')) {
  say('Packaging the native crates');
  const packages = ['--workspace', '--exclude', 'vitrine-wasm', '--exclude', 'vitrine-split'];
  run('cargo', ['package', '--quiet', '--locked', '--allow-dirty', ...packages]);
}

for (const backend of chosen('wasm') ? ['webgpu', 'webgl2'] : []) {
  say(`Testing the wasm in Chrome on ${backend}`);
  const webdriver = join(BUILD, 'webdriver.json');
  writeFileSync(webdriver, JSON.stringify({ 'goog:chromeOptions': { binary: process.env.CHROME, args: FLAGS } }));
  const env = {
    ...process.env,
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: 'wasm-bindgen-test-runner',
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: webdriver,
    WASM_BINDGEN_TEST_TIMEOUT: '180',
  };
  run('cargo', ['test', '--locked', '-p', 'vitrine-wasm', '--target', WASM_TARGET, '--features', backend], { env });
}

const files = readdirSync(join(ROOT, 'tests/browser')).filter((file) => file.endsWith('.test.js') && chosen(file));
if (files.length) {
  say('Testing the built site in Chrome');
  // Software rendering uses every core already.
  run(process.execPath, [
    '--test',
    '--test-force-exit',
    '--test-timeout=600000',
    '--test-concurrency=1',
    '--test-reporter=spec',
    ...files.map((file) => join('tests/browser', file)),
  ]);
}
