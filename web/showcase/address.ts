// The address bar holds the state, both ways.

import { titles } from '#build/files';
import { gathered } from '../dom.ts';
import { readState } from '../element/state.ts';
import { packShader, unpackShader } from './linked-shader.ts';
import { attempt, embed } from './page.ts';
import { linkText, savedState } from './sharing.ts';
import { saveWork, work } from './work.ts';

const SHADER = '&shader=';
const query = new URLSearchParams(location.search);
const address = () => location.search + location.hash;
const hasLink = () => location.hash.startsWith('#state=');

/** The state that the address stands for, as JSON. It is written only for a picture that differs. */
let written: string | undefined;
let writing: ReturnType<typeof setTimeout> | undefined;

/** The shader that the address came with, until the reader has made it their own or put it away. */
let carried: { effect?: string; text: string } | undefined;

export async function shareLink(): Promise<string> {
  const [state, source] = [savedState(embed), embed.editedShader];
  const shader = source ? SHADER + (await packShader(source)) : '';
  return `${location.origin}${location.pathname}#state=${linkText(state)}${shader}`;
}

/** It is only shown. Nothing runs it but the reader's own press on Run. */
async function offerLinkedShader(): Promise<void> {
  const [, text] = hasLink() ? location.hash.split(SHADER) : [];
  const own = text === undefined ? undefined : { effect: readState(location.hash).effect, text };
  carried = own;
  if (!own) return;
  const source = await unpackShader(own.text);
  if (carried !== own || own.effect !== embed.effect) return;
  await embed.openShader(source);
  if (carried !== own) return;
  [carried, written] = [undefined, ''];
  write();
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
    history.replaceState(
      null,
      '',
      `#state=${linkText(state)}${carried?.effect === state.effect ? SHADER + carried.text : ''}`,
    );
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
  addEventListener('hashchange', () =>
    attempt(() => {
      followAddress();
      return offerLinkedShader();
    }),
  );
  if (location.hash.includes(SHADER)) attempt(offerLinkedShader);
  embed.addEventListener('statechange', gathered(write));
}
