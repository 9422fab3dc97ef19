// ZIP archives, as model sites deliver them. Each file is inflated only when the model asks for it.

import { amongEntries, type Entry, isArchive, isModel, type ModelFiles } from './files.ts';
import type { Importer } from './importer.ts';

/** Sketchfab puts the author's own archive inside its own. */
const DEEPEST = 3;

const startsAsZip = async (file: Blob) => /^PK[^\w\s]/.test(await file.slice(0, 3).text());

/** The files that a model is among, once any archive has been opened. */
export async function unpacked(given: ModelFiles, importer: Importer): Promise<ModelFiles> {
  let [files, entries]: [ModelFiles, Entry[]] = [given, []];
  for (let depth = 0; await startsAsZip(files.main); depth++) {
    if (depth === DEEPEST) throw new Error(`Cannot load ${given.name}: its archives are more than three deep.`);
    const { archive, files: listed } = await importer.call('unzip', { name: files.name, file: files.main });
    const own = listed.map((file, index) => ({ ...file, read: () => importer.call('extract', { archive, index }) }));
    if (!own.some((entry) => isModel(entry) || isArchive(entry))) {
      const names = own.slice(0, 3).map(({ path }) => path.split('/').pop());
      const instead = names.length ? `, only ${names.join(', ')}${own.length > 3 ? ' and others' : ''}` : '';
      throw new Error(`Cannot load ${given.name}: the archive has no GLB, glTF, OBJ or STL file${instead}.`);
    }
    entries = [...own, ...entries.filter((entry) => !isArchive(entry))];
    files = await amongEntries(entries, files.spend);
  }
  return files;
}
