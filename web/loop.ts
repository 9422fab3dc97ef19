import { Device } from './device.ts';
import type { Picture } from './picture.ts';
import type { Backend } from './types.ts';

/** The pictures that are in or near the viewport. Only these hold GPU memory. */
export const nearby = new Set<Picture>();

let opening: Promise<Device> | undefined;
/** The page's device, once it has opened. */
export let device: Device | undefined;

export const hasStarted = () => !!opening;

/** The first caller's backend decides for the page. After a failure, the next caller tries afresh. */
export function openDevice(backend: Backend | 'auto'): Promise<Device> {
  opening ??= Device.open(backend).then(
    (opened) => {
      opened.onLost.add(() => nearby.forEach((picture) => void picture.release()));
      opened.onRestored = redrawAll;
      document.addEventListener('visibilitychange', redrawAll);
      watchPixelRatio();
      device = opened;
      return opened;
    },
    (error) => {
      opening = undefined;
      throw error;
    },
  );
  return opening;
}

function redrawAll(): void {
  for (const picture of nearby) picture.wake();
}

function watchPixelRatio(): void {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchPixelRatio, { once: true });
  redrawAll();
}

let requested = false;
let inFlight = 0;
let gpuMilliseconds = 0;

/** Asks for a frame if any picture wants one. An idle page gets no animation-frame callbacks at all. */
export function schedule(): void {
  // A quick GPU may have two frames queued. A slow one gets one at a time, so that input never waits behind a backlog.
  const busy = inFlight >= (gpuMilliseconds < 30 ? 2 : 1);
  if (requested || busy || document.hidden || !device?.engine) return;
  requested = [...nearby].some((picture) => picture.wantsFrame);
  if (requested) requestAnimationFrame(tick);
}

function tick(now: number): void {
  requested = false;
  const started = performance.now();
  const drawn = [...nearby].filter((picture) => {
    // Setting up many pictures at once would block the page, so the rest wait for the next frame.
    const crowded = !picture.isSetUp && performance.now() - started > 30;
    return picture.wantsFrame && !crowded && picture.tick(now);
  });
  if (drawn.length) {
    inFlight++;
    device?.finished().then(() => {
      inFlight--;
      gpuMilliseconds = performance.now() - started;
      for (const picture of drawn) picture.onShown();
      schedule();
    });
  }
  schedule();
}
