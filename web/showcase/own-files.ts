// The reader's own model, textures and shader: picked or dropped.

import { effects } from '#build/files';
import { make } from '../dom.ts';
import { LONGEST_SHADER } from '../files/shaders/limits.ts';
import type { ModelFacts } from '../types.ts';
import { restoreImages, useImage } from './images.ts';
import { attempt, byId, embed } from './page.ts';
import { openSettings } from './take-home.ts';
import { keepFiles, ownFiles, recallFiles, saveWork, work } from './work.ts';

const POSE = ['up', 'clip'];
let loading: AbortController | undefined;

function showModel({ triangles, watertight, up, clips, clip, notices }: ModelFacts): void {
  const name = embed.files.model ?? '';
  byId('model-name').textContent =
    `${name}: ${triangles.toLocaleString('en')} triangles, ${watertight ? 'watertight' : 'not watertight'}`;
  byId('model-notices').textContent = notices.join(' ');
  byId<HTMLSelectElement>('up').value = up;
  const menu = byId<HTMLSelectElement>('clip');
  menu.replaceChildren(
    ...clips.map((name) => make('option', { value: name, selected: name === clip ? '' : undefined }, name)),
  );
  (menu.parentElement as HTMLElement).hidden = !clips.length;
  if (embed.getAttribute('clip') !== clip) embed.removeAttribute('clip');
}

function pose(name: string, value: string): void {
  byId<HTMLSelectElement>(name).value = value;
  embed.setAttribute(name, value);
  work.pose[name] = value;
  saveWork();
}

function restorePose(): void {
  for (const part of Object.entries(work.pose)) pose(...part);
}

/** Resolves to whether it loaded. If not, the embed shows why. */
async function loadModel(files: File[]): Promise<boolean> {
  const own = new AbortController();
  loading = own;
  byId('loading').hidden = false;
  for (const attribute of POSE) embed.removeAttribute(attribute);
  const facts = await embed.loadModel(files, own).catch(() => {});
  if (loading === own) byId('loading').hidden = true;
  return !!facts;
}

async function useModel(files: File[]): Promise<void> {
  if (!(await loadModel(files))) return byId('loading').hidden ? restorePose() : undefined;
  work.pose = {};
  embed.reset('turn');
  keepFiles('model', files);
}

async function restoreFiles(): Promise<void> {
  await recallFiles().catch(() => {});
  restoreImages();
  const files = ownFiles.get('model');
  if (files && !loading && (await loadModel(files))) restorePose();
}

/** An image goes to the map that it was dropped on, or else to the effect's first. */
function takeImage(file: File, target: EventTarget | null): Promise<void> {
  const aimed = (target as Element | null)?.closest?.('[data-type=texture]')?.getAttribute('data-name');
  const name = aimed ?? effects.get(embed.effect ?? '')?.maps[0];
  if (!name)
    throw new Error(
      `The ${embed.effect} effect has no map for ${file.name}. Drop a model with it, or pick another effect.`,
    );
  return useImage(name, file);
}

/** Download names a file for its effect, so such a name chooses the effect. */
async function takeShader(file: File): Promise<void> {
  if (file.size > LONGEST_SHADER) throw new Error(`${file.name} is over the limit of 1 MB for a shader.`);
  const source = await file.text();
  const named = file.name.toLowerCase().match(/^[a-z]+/)?.[0] ?? '';
  if (effects.has(named)) document.querySelector<HTMLElement>(`[data-effect=${named}]`)?.click();
  embed.openShader(source, { run: true });
}

function take(files: File[], target: EventTarget | null = null): unknown {
  const [only] = files.length === 1 ? files : [];
  if (only?.type.startsWith('image/')) return takeImage(only, target);
  if (only && /\.w[ge]sl(\.txt)?$/i.test(only.name)) return takeShader(only);
  return only && /\.json$/i.test(only.name) ? openSettings(only) : useModel(files);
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
    keepFiles('model', undefined);
  };
  for (const name of POSE) byId(name).onchange = () => pose(name, byId<HTMLSelectElement>(name).value);
  embed.addEventListener('statechange', () => {
    byId('model').hidden = !embed.files.model;
    restoreImages();
  });
  restoreFiles();
}
