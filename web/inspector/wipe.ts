import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import { isSideways, isTouch } from '../element/pointers.ts';
import type { Piece } from './inspector.ts';

/** The handle between `classic` on the left and the present settings on the right. */
export function makeWipe(embed: Embed): Piece {
  const labels = ['classic', 'yours'].map((label) => make('span', {}, label));
  const element = make(
    'div',
    { class: 'wipe', part: 'wipe', role: 'slider', tabindex: 0, 'aria-label': 'Wipe from classic' },
    ...labels,
  );
  const move = (share: number) => {
    embed.inspect({ wipe: Math.max(0.01, Math.min(Math.round(share * 1000) / 1000, 0.99)) });
    embed.picture.invalidate(true);
  };
  /** A finger that may yet be scrolling the page. */
  let undecided: PointerEvent | undefined;
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    undecided = isTouch(event) ? event : undefined;
  };
  element.onpointermove = (event) => {
    const box = element.parentElement?.getBoundingClientRect();
    if (undecided && isSideways(undecided, event)) undecided = undefined;
    if (box && !undecided && element.hasPointerCapture(event.pointerId)) move((event.clientX - box.left) / box.width);
  };
  element.onkeydown = (event) => {
    const step = { ArrowLeft: -0.04, ArrowRight: 0.04 }[event.key];
    if (step) move((embed.settings.inspection.wipe ?? 0) + step);
  };
  const update = () => {
    const { wipe = 0 } = embed.settings.inspection;
    element.hidden = !wipe;
    element.style.left = `${wipe * 100}%`;
    element.ariaValueNow = `${Math.round(wipe * 100)}`;
  };
  return { element, update };
}
