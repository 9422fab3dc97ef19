// The reader's own model and textures: picked or dropped.

import { make } from '../dom.ts';
import type { ModelFacts } from '../types.ts';
import { attempt, byId, embed, notify } from './page.ts';
import { openSettings } from './take-home.ts';

let loading: AbortController | undefined;

function showModel({ triangles, watertight, clips, notices }: ModelFacts): void {
  const name = embed.files.model ?? '';
  byId('model').hidden = false;
  byId('model-name').textContent =
    `${name}: ${triangles.toLocaleString('en')} triangles, ${watertight ? 'watertight' : 'not watertight'}`;
  byId('model-notices').textContent = notices.join(' ');
  const [up, clip] = [byId<HTMLSelectElement>('up'), byId<HTMLSelectElement>('clip')];
  up.value = /\.stl$/i.test(name) ? 'z' : 'y';
  clip.replaceChildren(
    ...clips.map((name) => make('option', { value: name, selected: /walk/i.test(name) ? '' : undefined }, name)),
  );
  (clip.parentElement as HTMLElement).hidden = !clips.length;
  for (const attribute of ['up', 'clip']) embed.removeAttribute(attribute);
}

async function loadModel(files: File[]): Promise<void> {
  const own = new AbortController();
  loading = own;
  byId('loading').hidden = false;
  // The embed shows a failure in place.
  await embed.loadModel(files, own).catch(() => {});
  if (loading === own) byId('loading').hidden = true;
}

/** An image goes to the map that it was dropped on, or else to the effect's first. */
function useImage(file: File, target: EventTarget | null): void {
  const aimed = (target as Element | null)?.closest?.('[data-type=texture]')?.getAttribute('data-name');
  const name = aimed ?? embed.params.find(({ type }) => type === 'texture')?.name;
  if (!name)
    throw new Error(
      `The ${embed.effect} effect has no map for ${file.name}. Drop a model with it, or pick another effect.`,
    );
  embed.set(name, file);
  notify(`${file.name} goes to ${name}.`);
}

function take(files: File[], target: EventTarget | null = null): unknown {
  const [only] = files.length === 1 ? files : [];
  if (only?.type.startsWith('image/')) return useImage(only, target);
  return only && /\.json$/i.test(only.name) ? openSettings(only) : loadModel(files);
}

/** Every file in a dropped file or folder, named by its path. */
async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1), file)];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

export function connectOwnFiles(): void {
  const picker = byId<HTMLInputElement>('model-files');
  byId('pick-model').onclick = () => picker.click();
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = '';
    if (files.length) attempt(() => take(files));
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type !== 'drop') return;
      const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
      const plain = [...event.dataTransfer.files];
      const folders = entries.some((entry) => entry?.isDirectory);
      attempt(async () =>
        take(
          folders ? (await Promise.all(entries.map((entry) => (entry ? filesIn(entry) : [])))).flat() : plain,
          event.target,
        ),
      );
    });
  }

  embed.addEventListener('model', (event) => showModel(event.detail));
  embed.addEventListener('progress', (event) => {
    byId<HTMLProgressElement>('progress').value = event.detail.share;
  });
  byId('cancel').onclick = () => loading?.abort();
  byId('remove-model').onclick = () => {
    embed.removeModel();
    byId('model').hidden = true;
  };
  for (const name of ['up', 'clip'])
    byId(name).onchange = () => embed.setAttribute(name, byId<HTMLSelectElement>(name).value);
}
