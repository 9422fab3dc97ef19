import { titles } from '#build/files';
import { make } from '../dom.ts';
import type { State } from '../types.ts';
import { attempt, byId, embed } from './page.ts';

/** Each effect as the reader left it, so that looking at another loses nothing. */
const left = new Map<string, State>();

function pick(effect: string): void {
  if (effect === embed.effect) return;
  if (!embed.params.length) {
    embed.effect = effect;
    return;
  }
  const { state } = embed;
  left.set(state.effect, state);
  const next = left.get(effect) ?? { version: 1, effect };
  embed.state = { ...next, inspector: state.inspector?.open ? { ...next.inspector, open: true } : {} };
  embed.time = 0;
}

function mark(): void {
  for (const button of byId('effects').children)
    button.ariaPressed = `${button.getAttribute('data-effect') === embed.effect}`;
  byId<HTMLAnchorElement>('how').href = `docs/effects/${embed.effect}.html`;
}

export function showPicker(): void {
  for (const [effect, title] of titles) {
    const thumbnail = make('img', { src: `docs/pictures/${effect}-small.webp`, alt: '', width: 48, height: 32 });
    const button = make('button', { type: 'button', 'data-effect': effect }, thumbnail, title);
    button.onclick = () => attempt(() => pick(effect)).then(mark);
    byId('effects').append(button);
  }
  embed.addEventListener('statechange', () => queueMicrotask(mark));
  mark();
}
