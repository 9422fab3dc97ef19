// What a lesson's page does besides its figures: it says once that they cannot be drawn, and exports the last of them.

import type { VitrineFx } from '../element/element.ts';
import { messageOf } from '../errors.ts';
import type { Engine } from '../types.ts';
import { saveExport } from './save-export.ts';

const find = <Found extends HTMLElement>(selector: string) => document.querySelector(selector) as Found;

const [exports, outcome] = [find('.exports'), find('.exports output')];
exports.hidden = false;
for (const button of exports.querySelectorAll('button')) {
  button.onclick = async () => {
    outcome.textContent = '…';
    outcome.textContent = await saveExport(find<VitrineFx>('#figure-full'), button.value as Engine).catch(messageOf);
  };
}

// With no backend at all, every figure has the same cause, and only the first names it.
customElements.whenDefined('vitrine-fx').then(() => {
  for (const embed of document.querySelectorAll('vitrine-fx')) {
    const tell = () => Object.assign(find('.stills'), { hidden: !!embed.backend });
    embed.ready.catch(tell);
    embed.addEventListener('statechange', tell);
  }
});
