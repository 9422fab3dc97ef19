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

// With no backend at all, every figure has the same cause. Any other failure is shown in its own figure.
const tell = ({ target }: Event) => {
  const embed = target as VitrineFx;
  if (embed.localName !== 'vitrine-fx') return;
  find('.stills').hidden = !!embed.backend;
};
for (const type of ['error', 'statechange']) document.addEventListener(type, tell, true);
