import { titles } from '#build/files';
import { byId, embed } from './page.ts';
import { showPicker } from './picker.ts';
import { showSettings } from './settings.ts';
import { connectTransport } from './transport.ts';

// Only these come from the address: a link must never be able to name a file to fetch.
const query = new URLSearchParams(location.search);
embed.setAttribute('effect', [...titles.keys()][0] ?? '');
for (const name of ['effect', 'preset', 'backend', 'resolution', 'paused', 'time', 'camera']) {
  const value = query.get(name);
  if (value !== null) embed.setAttribute(name, value);
}

customElements.whenDefined('vitrine-fx').then(() => {
  showPicker();
  showSettings();
  connectTransport();
  embed.ready.catch(() => {
    byId('title').textContent = 'Nothing to show';
  });
});
