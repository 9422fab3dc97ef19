// Obtains whatever is missing, says so, and names what it cannot install. This runs before npm's packages are there.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, onPath, output, prependPath, ROOT, run, say, stop, tryRun } from './run.js';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const CONDA_RUST = '1.96.0';

export function setUp() {
  npmPackages();
  wasmTarget();
  wasmBindgen();
}

function npmPackages() {
  const installed = join(ROOT, 'node_modules', '.package-lock.json');
  const changed = (file) => statSync(file).mtimeMs;
  if (existsSync(installed) && changed(installed) >= changed(join(ROOT, 'package-lock.json')) - 5000) return;
  say('Installing the npm packages');
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}

function wasmTarget() {
  const present = () => existsSync(output('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]) ?? '');
  if (present()) return;
  const toolchain = join(CACHE, `rust-${CONDA_RUST}`);
  if (!existsSync(join(toolchain, 'lib', 'rustlib', WASM_TARGET))) {
    if (!onPath('cargo')) stop('Rust is not installed. Get it from https://rustup.rs and run this again.');
    say(`Adding Rust's ${WASM_TARGET} target`);
    if (onPath('rustup') && tryRun('rustup', ['target', 'add', WASM_TARGET]) && present()) return;
    if (onPath('micromamba')) {
      say(`rustup could not, so installing Rust ${CONDA_RUST} with that target from conda-forge`);
      const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
      tryRun('micromamba', ['create', '-y', '-q', '-p', toolchain, '-c', 'conda-forge', ...packages]);
    }
  }
  prependPath(join(toolchain, 'bin'));
  if (!present())
    stop(`Cannot install Rust's ${WASM_TARGET} target. Install it, as with "rustup target add ${WASM_TARGET}".`);
}

/** The CLI must be the very version of the library in Cargo.lock. */
function wasmBindgen() {
  const [, version] = readFileSync(join(ROOT, 'Cargo.lock'), 'utf8').match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  const folder = join(CACHE, `wasm-bindgen-${version}`);
  prependPath(join(folder, 'bin'));
  if (output('wasm-bindgen', ['--version'])?.split(' ')[1] === version) return;
  say(`Building wasm-bindgen ${version}, which takes a few minutes, once`);
  if (
    !tryRun('cargo', ['install', 'wasm-bindgen-cli', '--version', version, '--locked', '--debug', '--root', folder])
  ) {
    stop(`Cannot install wasm-bindgen-cli ${version}. Install it with cargo and run this again.`);
  }
}

/** Installs Debian packages where apt is there and may be used without a password. */
export function aptInstall(packages) {
  if (!onPath('apt-get')) return false;
  say(`Installing ${packages.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const apt = (...args) =>
    process.getuid() === 0 ? tryRun('apt-get', args, { env }) : tryRun('sudo', ['-n', 'apt-get', ...args], { env });
  return apt('update', '-qq') && apt('install', '-y', '-qq', ...packages);
}

/** On Linux the native picture tests draw on lavapipe, Mesa's software Vulkan. */
export function setUpVulkan() {
  const drivers = '/usr/share/vulkan/icd.d';
  const hasLavapipe = existsSync(drivers) && readdirSync(drivers).some((file) => file.startsWith('lvp_'));
  if (process.platform === 'linux' && !hasLavapipe) aptInstall(['mesa-vulkan-drivers', 'libvulkan1']);
}

const INSTALLED_CHROME = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  join(process.env.PROGRAMFILES ?? '', 'Google', 'Chrome', 'Application', 'chrome.exe'),
];

/** Sets CHROME and CHROMEDRIVER, unless they are set already. */
export function setUpBrowser() {
  const find = () => {
    const chrome =
      process.env.CHROME ??
      onPath('chromium', 'chromium-browser', 'google-chrome') ??
      INSTALLED_CHROME.find(existsSync);
    const driver = process.env.CHROMEDRIVER ?? onPath('chromedriver');
    return chrome && driver ? Object.assign(process.env, { CHROME: chrome, CHROMEDRIVER: driver }) : undefined;
  };
  if (find() || (aptInstall(['chromium', 'chromium-driver']) && find())) return;
  say('Fetching Chrome for Testing and its driver');
  const fetch = (name) =>
    output('npx', [
      '--yes',
      '@puppeteer/browsers@2',
      'install',
      `${name}@stable`,
      '--path',
      join(CACHE, 'browsers'),
    ])?.match(/^\S+ (.+)$/m)?.[1];
  const [chrome, driver] = [fetch('chrome'), fetch('chromedriver')];
  if (!chrome || !driver)
    stop('Cannot install Chromium and chromedriver. Install both, or set CHROME and CHROMEDRIVER to their paths.');
  Object.assign(process.env, { CHROME: chrome, CHROMEDRIVER: driver });
}
