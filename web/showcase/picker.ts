import { titles } from '#build/files';
import { gathered, make } from '../dom.ts';
import { linkLesson } from './language.ts';
import { attempt, byId, embed } from './page.ts';
import { savedState } from './sharing.ts';
import { work } from './work.ts';

/** Shows an effect as the reader left it. Choosing the present one again retries whatever it lacks. */
function pick(effect: string): void {
  if (effect === embed.effect) {
    embed.effect = effect;
    return;
  }
  if (embed.params.length) work.states[embed.effect ?? ''] = savedState(embed);
  // The pause and the inspector are the page's, and stay as they are.
  const { time = 0, inspector, ...next } = work.states[effect] ?? { version: 1, effect };
  embed.state = { ...next, inspector: embed.hasAttribute('inspector') ? { ...inspector, open: true } : {} };
  embed.time = time;
}

function mark(): void {
  for (const button of byId('effects').children)
    button.ariaPressed = `${button.getAttribute('data-effect') === embed.effect}`;
  const title = titles.get(embed.effect ?? '');
  byId('title').textContent = title ?? 'Nothing to show';
  if (title) linkLesson();
}

export function showPicker(): void {
  for (const [effect, title] of titles) {
    const thumbnail = make('img', { src: `docs/pictures/${effect}-small.webp`, alt: '', width: 48, height: 32 });
    const button = make('button', { type: 'button', 'data-effect': effect }, thumbnail, title);
    button.onclick = () => attempt(() => pick(effect)).then(mark);
    byId('effects').append(button);
  }
  embed.addEventListener('statechange', gathered(mark));
  mark();
}
