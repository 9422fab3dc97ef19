import type { VitrineFx } from '../element/element.ts';
import { saveFile } from '../files/save-file.ts';
import type { Engine } from '../types.ts';

/** Resolves to the file's name. */
export async function saveExport(embed: VitrineFx, engine: Engine): Promise<string> {
  const name = `vitrine-${embed.effect}${engine === 'unity' ? '.unitypackage' : `-${engine}.zip`}`;
  saveFile(name, await embed.exportTo(engine));
  return name;
}
