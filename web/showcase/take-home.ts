// The Share dialog: a link, embed code, a settings file, a picture, a clip and a site.

import { LARGEST, TOO_LARGE } from '../element/state.ts';
import { saveFile } from '../files/save-file.ts';
import { shareLink } from './address.ts';
import { connectClips, fillClips } from './clips.ts';
import { attempt, byId, embed, forgetProblem, notify } from './page.ts';
import { leftOut, savedState, snippet } from './sharing.ts';
import { siteZip } from './site.ts';

export async function openSettings(file: File, dialog?: HTMLDialogElement): Promise<void> {
  if (file.size > LARGEST) throw new Error(TOO_LARGE);
  embed.state = await file.text();
  dialog?.close();
  notify(`Opened ${file.name}.`);
}

async function fill(): Promise<void> {
  byId<HTMLInputElement>('link').value = await shareLink();
  byId<HTMLTextAreaElement>('snippet').value = snippet(embed, new URL('vitrine.js', location.href).href);
  const missing = leftOut(embed);
  byId('left-out').textContent = [
    embed.editedShader &&
      'The link carries your shader, for whoever opens it to read and run. A settings file does not.',
    missing && `A link or settings file holds no model or image.${missing}`,
    Object.keys(embed.files).length && 'Embed code names your files, for you to put beside your page.',
  ]
    .filter(Boolean)
    .join(' ');
  fillClips();
}

export function connectSharing(): void {
  const dialog = byId<HTMLDialogElement>('share-dialog');
  const copy = async (id: string, what: string, note = '') => {
    const field = byId<HTMLInputElement>(id);
    field.select();
    // Plain http has no clipboard, only the older command.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else if (!document.execCommand('copy'))
      throw new Error('This browser lets no page copy. The text is selected for you.');
    notify(`${what} copied.${note}`);
  };
  const actions: Record<string, () => unknown> = {
    async share() {
      await fill();
      dialog.showModal();
    },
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
    async 'save-site'() {
      notify('Gathering the files…');
      saveFile(`${embed.effect}-site.zip`, await siteZip(embed));
      notify('Saved. Unpack it onto any static host. A browser will not run it from a disk.');
    },
  };
  connectClips();
  for (const [id, act] of Object.entries(actions)) byId(id).onclick = () => attempt(act);
  const picker = byId<HTMLInputElement>('settings-file');
  picker.onchange = () =>
    attempt(async () => {
      const [file] = picker.files ?? [];
      picker.value = '';
      if (file) await openSettings(file, dialog);
    });
  dialog.onclose = forgetProblem;
}
