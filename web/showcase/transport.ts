// Play and pause, the time scrubber, and the backend's name.

import { slide } from '../controls/row.ts';
import { byId, embed } from './page.ts';

const scrubber = byId<HTMLInputElement>('time');
let ticking: ReturnType<typeof setInterval> | undefined;

function showTime(): void {
  const span = Number(scrubber.max);
  // The clock runs on for ever; the scrubber shows where it is within each span.
  slide(scrubber, embed.time > span ? embed.time % span : embed.time);
  byId('clock').textContent = `${embed.time.toFixed(1)} s`;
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
  scrubber.oninput = () => {
    const time = scrubber.valueAsNumber;
    embed.paused = true;
    embed.time = time;
  };
  embed.addEventListener('statechange', () => queueMicrotask(update));
  embed.ready.then(update, update);
}
