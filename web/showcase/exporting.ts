// The Export dialog: the effect as files for a game engine.

import { make } from '../dom.ts';
import type { Engine } from '../types.ts';
import { attempt, byId, embed, forgetProblem, notify } from './page.ts';
import { saveExport } from './save-export.ts';

async function listLeftOut(): Promise<void> {
  const list = byId('export-left-out');
  list.replaceChildren();
  list.replaceChildren(...(await embed.leftOutOfExport()).map((item) => make('li', {}, item)));
}

async function save(engine: Engine): Promise<void> {
  notify('Making the files…');
  const name = await saveExport(embed, engine);
  notify(`Saved ${name}. Its README says how to put the effect on your own mesh.`);
}

export function connectExporting(): void {
  const dialog = byId<HTMLDialogElement>('export-dialog');
  byId('export').onclick = () => {
    dialog.showModal();
    attempt(listLeftOut);
  };
  for (const button of dialog.querySelectorAll<HTMLButtonElement>('button[value]'))
    button.onclick = () => attempt(() => save(button.value as Engine));
  dialog.onclose = forgetProblem;
}
