import { gathered } from '../dom.ts';
import { DraftStore } from '../editor/drafts.ts';
import { connectAddress, openAddress } from './address.ts';
import { connectExporting } from './exporting.ts';
import { connectLanguage } from './language.ts';
import { connectOwnFiles } from './own-files.ts';
import { attempt, byId, embed, forgetProblem } from './page.ts';
import { showPicker } from './picker.ts';
import { showSettings } from './settings.ts';
import { connectSharing } from './take-home.ts';
import { connectTransport } from './transport.ts';

function connectButtons(): void {
  const change = (changes: object) => attempt(() => Object.assign(embed, { state: { ...embed.state, ...changes } }));
  // Closing the inspector puts the frame back together.
  byId('inspect').onclick = () => change({ inspector: embed.hasAttribute('inspector') ? {} : { open: true } });
  byId('clear-cracks').onclick = () => change({ strokes: [] });
  const update = () => {
    byId('inspect').ariaPressed = `${embed.hasAttribute('inspector')}`;
    const hasDraft = !!new DraftStore(embed, embed.effect ?? '').draft;
    byId('inspect').classList.toggle('drafted', hasDraft);
    byId('inspect').title = hasDraft ? 'You have a draft of this shader, in the Shader tab.' : '';
    byId('clear-cracks').hidden = !embed.params.length || !embed.state.strokes;
  };
  embed.addEventListener('statechange', gathered(update));
  embed.addEventListener('change', forgetProblem);
}

openAddress();
connectLanguage();
customElements.whenDefined('vitrine-fx').then(() => {
  showPicker();
  showSettings();
  connectTransport();
  connectAddress();
  connectSharing();
  connectExporting();
  connectOwnFiles();
  connectButtons();
});
