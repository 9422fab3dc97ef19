// The Share dialog: a link, embed code, a settings file, a picture and a table for Unity.

import { make } from '../dom.ts';
import { saveFile } from '../save-file.ts';
import { LARGEST, TOO_LARGE } from '../state.ts';
import { shareLink } from './address.ts';
import { attempt, byId, embed, notify } from './page.ts';
import { leftOut, savedState, snippet } from './sharing.ts';

export async function openSettings(file: File): Promise<void> {
  if (file.size > LARGEST) throw new Error(TOO_LARGE);
  embed.state = await file.text();
  notify(`Opened ${file.name}.`);
}

async function fillUnityTable(): Promise<void> {
  const { params } = await embed.describe();
  const rows = params
    .filter(({ unityName }) => unityName)
    .map(({ name, unityName, description }) => {
      const difference = description.match(/Unity's.*/)?.[0] ?? '';
      const value = [embed.get(name)].flat().join(', ') || 'built in';
      return make(
        'tr',
        {},
        make('td', {}, make('code', {}, unityName)),
        make('td', {}, value),
        make('td', {}, difference && `Ours is ${name}. ${difference}`),
      );
    });
  byId('unity').replaceChildren(...rows);
}

function fill(): Promise<void> {
  byId<HTMLInputElement>('link').value = shareLink();
  byId<HTMLTextAreaElement>('snippet').value = snippet(embed, new URL('vitrine.js', location.href).href);
  const missing = leftOut(embed);
  byId('left-out').textContent =
    missing &&
    `A link or settings file holds no other files.${missing} Embed code names them, for you to put beside your page.`;
  return fillUnityTable();
}

export function connectSharing(): void {
  const dialog = byId<HTMLDialogElement>('share-dialog');
  const copy = async (id: string, what: string, note = '') => {
    const field = byId<HTMLInputElement>(id);
    field.select();
    await navigator.clipboard.writeText(field.value);
    notify(`${what} copied.${note}`);
  };
  const actions: Record<string, () => unknown> = {
    share: () => fill().then(() => dialog.showModal()),
    'copy-link': () => copy('link', 'Link', leftOut(embed)),
    'copy-snippet': () => copy('snippet', 'Embed code'),
    'save-settings': () => saveFile(`${embed.effect}.json`, new Blob([JSON.stringify(savedState(embed), null, 2)])),
    'open-settings': () => byId('settings-file').click(),
    async 'save-png'() {
      const [width = 0, height = 0] = byId<HTMLSelectElement>('png-size').value.split('x').map(Number);
      notify('Drawing the picture…');
      saveFile(`${embed.effect}.png`, await embed.snapshot({ width, height }));
      notify('Saved. It can be an embed’s poster too.');
    },
  };
  for (const [id, act] of Object.entries(actions)) byId(id).onclick = () => attempt(act);
  const picker = byId<HTMLInputElement>('settings-file');
  picker.onchange = () =>
    attempt(async () => {
      const [file] = picker.files ?? [];
      picker.value = '';
      if (file) await openSettings(file);
      dialog.close();
    });
}
