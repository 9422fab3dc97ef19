import { gpu } from './page.ts';
import type { Picture } from './picture.ts';

/** The pictures that are in or near the viewport. Only these hold GPU memory for long. */
export const nearby = new Set<Picture>();

let isRequested = false;
let isListening = false;

function redrawAll(): void {
  for (const picture of nearby) picture.wake();
}

function watchPixelRatio(): void {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchPixelRatio, { once: true });
  redrawAll();
}

/** Asks for a frame if any picture wants one. An idle page gets no animation-frame callbacks at all. */
export function schedule(): void {
  if (!gpu.device) return;
  if (!isListening) {
    isListening = true;
    document.addEventListener('visibilitychange', redrawAll);
    watchPixelRatio();
  }
  if (isRequested || document.hidden || !gpu.device.backlog.hasRoom) return;
  isRequested = [...nearby].some((picture) => picture.wantsFrame);
  if (isRequested) requestAnimationFrame(tick);
}

function tick(now: number): void {
  const { device } = gpu;
  const started = performance.now();
  const drawn = [...nearby].filter((picture) => {
    // Setting up many pictures at once would block the page, so the rest wait for the next frame.
    const isCrowded = !picture.isSetUp && performance.now() - started > 30;
    return picture.wantsFrame && !isCrowded && picture.tick(now);
  });
  if (device && drawn.length) {
    const finished = device.backlog.add();
    for (const picture of drawn) picture.confirm(finished);
    finished.then(schedule);
  }
  isRequested = false;
  schedule();
}
