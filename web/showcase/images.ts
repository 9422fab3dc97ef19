// The reader's own images. Each stays with its effect's map until it is reset, whatever presets come and go.

import { isAbort } from '../errors.ts';
import { embed, notify } from './page.ts';
import { keepFiles, ownFiles } from './work.ts';

const useOf = (map: string) => `${embed.effect} ${map}`;
/** The uses whose images are on their way to the embed. */
const arriving = new Map<string, File>();

/** Resolves to whether the embed took it. If not, the embed shows why. */
async function send(map: string, file: File): Promise<boolean> {
  const use = useOf(map);
  arriving.set(use, file);
  try {
    await embed.set(map, file);
    return true;
  } catch (error) {
    if (!isAbort(error) && ownFiles.get(use)?.[0] === file) keepFiles(use, undefined);
    return false;
  } finally {
    if (arriving.get(use) === file) arriving.delete(use);
  }
}

export async function useImage(map: string, file: File): Promise<void> {
  const use = useOf(map);
  if (!(await send(map, file))) return;
  keepFiles(use, [file]);
  notify(`${file.name} is now the ${map}.`);
}

export function forgetImage(map: string): void {
  if (ownFiles.has(useOf(map))) keepFiles(useOf(map), undefined);
}

export function restoreImages(): void {
  for (const [use, [file]] of ownFiles) {
    const [effect, map = ''] = use.split(' ');
    if (file && effect === embed.effect && !embed.files[map] && !arriving.has(use)) send(map, file);
  }
}
