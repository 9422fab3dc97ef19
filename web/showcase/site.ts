// The present picture as a site of its own: a page, its poster, the reader's files, and as much of Vitrine as they need.

import { effects, titles } from '#build/files';
import { make } from '../dom.ts';
import type { VitrineFx } from '../element/element.ts';
import { download } from '../files/download.ts';
import { snippet } from './sharing.ts';
import { ownFiles } from './work.ts';

type Files = Record<string, Uint8Array<ArrayBuffer>>;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
const extensionOf = ({ name }: File) => name.match(/\.[a-z\d]{1,5}$/i)?.[0].toLowerCase() ?? '';

/** Whether it has a KTX2 image's signature, or is an archive, which might hold one. */
function mayHoldKtx2(bytes: Uint8Array): boolean {
  const startsAt = (at: number, text: string) => [...text].every((letter, i) => bytes[at + i] === letter.charCodeAt(0));
  for (let at = bytes.indexOf(0xab); at >= 0; at = bytes.indexOf(0xab, at + 1))
    if (startsAt(at + 1, 'KTX 20')) return true;
  return startsAt(0, 'PK') || (startsAt(0, '{') && new TextDecoder().decode(bytes).includes('KHR_texture_basisu'));
}

function neededFiles({ effect = '', files, state }: VitrineFx, own: Files): string[] {
  const hasMaps = effects.get(effect)?.maps.some((map) => files[map]);
  const hasKtx2 = Object.values(own).some(mayHoldKtx2);
  const { open: _, ...inspection } = state.inspector ?? {};
  const needs = [
    ['vitrine.js', 'post-shaders.json', `${effect}-shaders.json`, 'third-party-licenses.txt'],
    ...['webgpu', 'webgl2'].map((backend) => [`${backend}.js`, `${backend}.wasm`, `${effect}-${backend}.wasm`]),
    hasMaps && ['images.js', 'importer.js'],
    files.model && ['models.js', 'importer.js', 'importer.wasm', 'model-shaders.json'],
    hasKtx2 && ['ktx2.wasm'],
    !!state.params?.fault && [`${effect}-faults.json`, 'faults-webgpu.wasm', 'faults-webgl2.wasm'],
    Object.keys(inspection).length > 0 &&
      ['.js', '-shaders.json', '-webgpu.wasm', '-webgl2.wasm'].map((end) => `inspector${end}`),
    files.shader && ['shaders.js', `${effect}-sources.json`],
  ];
  return [...new Set(needs.flatMap((names) => names || []))];
}

async function posterOf(embed: VitrineFx): Promise<Blob> {
  const [width, height] = [1280, 720];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.drawImage(await createImageBitmap(await embed.snapshot({ width, height })), 0, 0);
  return canvas.convertToBlob({ type: 'image/webp', quality: 0.85 });
}

function pageOf(embed: VitrineFx, files: Record<string, string>): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
${make('title', {}, titles.get(embed.effect ?? '') ?? '').outerHTML}
<style>body { margin: 0 } vitrine-fx { height: 100dvh }</style>
${snippet(embed, 'vitrine/vitrine.js', files)}
`;
}

/** The reader's files take plain names, so that none can leave the folder or mean something else in a URL. */
export async function siteZip(embed: VitrineFx): Promise<Blob> {
  const { zipSync }: typeof import('./zip.ts') = await import(`${new URL('showcase-zip.js', import.meta.url)}`);
  const [files, named]: [Files, Record<string, string>] = [{}, {}];
  const add = (use: string, extension: string, bytes: Files[string]) => {
    named[use] = use + extension;
    files[use + extension] = bytes;
  };
  for (const use of Object.keys(embed.files).filter((use) => use !== 'shader')) {
    const given = ownFiles.get(use === 'model' ? use : `${embed.effect} ${use}`) ?? [];
    const entries = await Promise.all(given.map(async (file) => [file.name, await bytesOf(file)] as const));
    const [[only], [first]] = [given, entries];
    if (!only || !first) throw new Error(`The ${use} is still loading. Try again in a moment.`);
    // In an archive, a model finds its other files by their names alone, as it did when they were picked.
    if (given.length > 1) add(use, '.zip', zipSync(Object.fromEntries(entries), { level: 0 }));
    else add(use, extensionOf(only), first[1]);
  }
  const needed = neededFiles(embed, files);
  if (embed.editedShader) add('shader', '.wesl', new TextEncoder().encode(embed.editedShader));
  const poster = await posterOf(embed);
  add('poster', poster.type.replace('image/', '.'), await bytesOf(poster));
  files['index.html'] = new TextEncoder().encode(pageOf(embed, named));
  const fetching = needed.map(async (name) => {
    files[`vitrine/${name}`] = await download(new URL(name, import.meta.url), (response) =>
      response.blob().then(bytesOf),
    );
  });
  await Promise.all(fetching);
  // Compressing would hold the page up for seconds over a large model.
  return new Blob([zipSync(files, { level: 0 })], { type: 'application/zip' });
}
