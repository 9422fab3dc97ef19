// The address bar holds the state, both ways.

import { titles } from '#build/files';
import { gathered } from '../dom.ts';
import { readState } from '../element/state.ts';
import { attempt, embed } from './page.ts';
import { linkText, savedState } from './sharing.ts';
import { saveWork, work } from './work.ts';

const query = new URLSearchParams(location.search);
const address = () => location.search + location.hash;
const hasLink = () => location.hash.startsWith('#state=');

/** The state that the address stands for, as JSON. It is written only for a picture that differs. */
let written: string | undefined;
let writing: ReturnType<typeof setTimeout> | undefined;

export function shareLink(): string {
  return `${location.origin}${location.pathname}#state=${linkText(savedState(embed))}`;
}

/** Only these come from the address: a link must never be able to name a file to fetch. */
function readQuery(): void {
  embed.setAttribute('effect', [...titles.keys()][0] ?? '');
  for (const name of ['effect', 'preset', 'backend', 'resolution', 'paused', 'time', 'camera']) {
    const value = query.get(name);
    if (value !== null) embed.setAttribute(name, value);
  }
}

/** It runs before the element is defined, so that only the effect that will show is fetched. */
export function openAddress(): void {
  readQuery();
  const isReturning = work.last?.address === address();
  const isPlain = !hasLink() && !['preset', 'time', 'camera'].some((name) => query.has(name));
  const kept = work.states[(isReturning ? work.last?.effect : isPlain && embed.getAttribute('effect')) || ''];
  if (kept && (isReturning ? work.last?.isAhead : true)) written = '';
  attempt(() => {
    if (kept || hasLink()) embed.state = readState(kept ?? location.hash);
  });
}

function followAddress(): void {
  clearTimeout(writing);
  writing = undefined;
  if (hasLink()) embed.state = location.hash;
  else {
    embed.state = { version: 1, effect: embed.effect ?? '' };
    if (!query.has('paused')) embed.paused = false;
    readQuery();
  }
  write(true);
}

/** Notes the picture at once, and writes the address at a rate that browsers allow. Replacing it adds no history. */
function write(isRead = false): void {
  if (!embed.params.length) return;
  const state = savedState(embed);
  const json = JSON.stringify(state);
  if (isRead) written = json;
  written ??= json;
  if (json !== written && !writing) {
    history.replaceState(null, '', `#state=${linkText(state)}`);
    written = json;
    writing = setTimeout(() => {
      writing = undefined;
      write();
    }, 400);
  }
  work.states[state.effect] = state;
  work.last = { effect: state.effect, address: address(), isAhead: json !== written };
  saveWork();
}

export function connectAddress(): void {
  addEventListener('hashchange', () => attempt(followAddress));
  embed.addEventListener('statechange', gathered(write));
}
