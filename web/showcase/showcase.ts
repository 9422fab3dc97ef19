import { titles } from '#build/files';
import { connectAddress } from './address.ts';
import { connectOwnFiles } from './own-files.ts';
import { byId, embed } from './page.ts';
import { showPicker } from './picker.ts';
import { showSettings } from './settings.ts';
import { connectSharing } from './take-home.ts';
import { connectTransport } from './transport.ts';

// Only these come from the address: a link must never be able to name a file to fetch.
const query = new URLSearchParams(location.search);
embed.setAttribute('effect', [...titles.keys()][0] ?? '');
for (const name of ['effect', 'preset', 'backend', 'resolution', 'paused', 'time', 'camera']) {
  const value = query.get(name);
  if (value !== null) embed.setAttribute(name, value);
}

function connectInspectButton(): void {
  byId('inspect').onclick = () => {
    // Closing the inspector puts the frame back together.
    embed.state = { ...embed.state, inspector: embed.hasAttribute('inspector') ? {} : { open: true } };
  };
  byId('clear-cracks').onclick = () => {
    embed.state = { ...embed.state, strokes: [] };
  };
  const update = () => {
    byId('inspect').ariaPressed = `${embed.hasAttribute('inspector')}`;
    byId('clear-cracks').hidden = !embed.params.length || !embed.state.strokes;
  };
  embed.addEventListener('statechange', () => queueMicrotask(update));
}

customElements.whenDefined('vitrine-fx').then(() => {
  showPicker();
  showSettings();
  connectTransport();
  connectAddress();
  connectSharing();
  connectOwnFiles();
  connectInspectButton();
  embed.ready.catch(() => {
    byId('title').textContent = 'Nothing to show';
  });
});
