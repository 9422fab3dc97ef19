// Play and pause, the time scrubber, and the backend's name.

import { onSlide, slide } from '../controls/slider.ts';
import { gathered } from '../dom.ts';
import { byId, embed } from './page.ts';

const SPAN = 30;
const scrubber = byId<HTMLInputElement>('time');
let shownEffect: string | undefined;
let ticking: ReturnType<typeof setInterval> | undefined;

function showTime(): void {
  const { time, effect } = embed;
  // The clock runs on for ever, so the track grows to hold it. It never shrinks under the reader's hand.
  const [least, most] = effect === shownEffect ? [+scrubber.min, +scrubber.max] : [0, SPAN];
  shownEffect = effect;
  scrubber.min = `${Math.min(least, Math.floor(time / SPAN) * SPAN)}`;
  scrubber.max = `${Math.max(most, Math.ceil(time / SPAN) * SPAN)}`;
  slide(scrubber, time);
  byId('clock').textContent = `${time.toFixed(1)} s`;
}

function update(): void {
  byId('play').textContent = embed.paused ? 'Play' : 'Pause';
  byId('backend').textContent = { webgpu: 'WebGPU', webgl2: 'WebGL2', none: 'No GPU' }[embed.backend ?? 'none'];
  showTime();
  if (embed.paused || !embed.backend) ticking = void clearInterval(ticking);
  else ticking ??= setInterval(showTime, 100);
}

export function connectTransport(): void {
  byId('play').onclick = () => {
    embed.paused = !embed.paused;
  };
  byId('home').onclick = () => embed.setAttribute('camera', '');
  onSlide(scrubber, () => {
    const time = scrubber.valueAsNumber;
    embed.paused = true;
    embed.time = time;
  });
  for (const type of ['statechange', 'error'] as const) embed.addEventListener(type, gathered(update));
}
