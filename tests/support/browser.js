import { chromium } from 'playwright-core';
import { setUpBrowser } from '../../scripts/lib/setup.js';

const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // This takes the place of Playwright's own list, so it repeats what matters of that.
  '--disable-features=AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,' +
    'NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,SkipListAccountsWithoutGaiaCookies,' +
    // Each of these starts another process for every page, which is a third of a short test's time.
    'SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup',
];
export const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
/** Without the two Vulkan flags there is an adapter, no error, and a blank canvas. */
export const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

export const FLAGS = [...QUIET, ...SOFTWARE_WEBGL, ...SOFTWARE_WEBGPU];

/** Chromium with software rendering, so that pictures are the same on every machine. Each launch has empty caches. */
export function launch(flags = FLAGS) {
  setUpBrowser();
  // In the plain C locale, Chromium cannot open a file whose name is not ASCII.
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };
  return chromium.launch({ env, executablePath: process.env.CHROME, args: [...new Set([...QUIET, ...flags])] });
}
