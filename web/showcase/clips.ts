// The Share dialog's video and GIF.

import { saveFile } from '../files/save-file.ts';
import type { RecordOptions } from '../types.ts';
import { attempt, byId, embed, notify } from './page.ts';

const SIZES = { gif: ['480x270', '640x360', '960x540'], video: ['1280x720', '1920x1080', '1080x1920', '3840x2160'] };

const field = (id: string) => byId<HTMLInputElement>(`clip-${id}`);
let recording: AbortController | undefined;

function offerSizes(): void {
  const sizes = SIZES[field('format').value === 'gif' ? 'gif' : 'video'];
  const chosen = field('size').value;
  field('size').replaceChildren(...sizes.map((size) => new Option(size, size, false, size === chosen)));
}

function showRecording(controller?: AbortController): void {
  recording = controller;
  byId('record').textContent = recording ? 'Cancel' : 'Record';
  Object.assign(byId('clip-progress'), { hidden: !recording, value: 0 });
}

async function record(): Promise<void> {
  const [width, height] = field('size').value.split('x').map(Number);
  const format = field('format').value as RecordOptions['format'];
  const [seconds, loop, background] = [+field('seconds').value, field('loop').checked, field('background').value];
  const [name, controller] = [`${embed.effect}.${format}`, new AbortController()];
  showRecording(controller);
  try {
    saveFile(name, await embed.record({ format, seconds, width, height, loop, background, signal: controller.signal }));
    notify(`Saved ${name}.`);
  } finally {
    showRecording();
  }
}

/** Only a picture with no scene has anything for a background to show through. */
export function fillClips(): void {
  (field('background').parentElement as HTMLElement).hidden = embed.get('scene') !== 'none';
}

export function connectClips(): void {
  offerSizes();
  field('format').onchange = offerSizes;
  byId('record').onclick = () => (recording ? recording.abort() : attempt(record));
  embed.addEventListener('progress', ({ detail }) => {
    if (detail.stage === 'recording') byId<HTMLProgressElement>('clip-progress').value = detail.share;
  });
}
