// Shares the room between the picture and the panel: side by side for the editor in a wide embed, else one over the other.

import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import { onArrows, onDrag, within } from './drag.ts';
import type { Piece } from './inspector.ts';

const NARROWEST_BESIDE = 760;

export function makeDivider({ host, shell }: Embed, isEditing: () => boolean): Piece {
  const frame = shell.stage.parentElement as HTMLElement;
  const element = make('div', { class: 'divider', role: 'separator', tabindex: 0, 'aria-label': 'Size of the panel' });
  const isBeside = () => frame.classList.contains('beside');
  const shareOf = () =>
    isBeside() ? shell.inspector.offsetWidth / frame.offsetWidth : shell.inspector.offsetHeight / frame.offsetHeight;
  const grow = (across: number, down: number) => {
    const { offsetWidth, offsetHeight } = shell.inspector;
    const share = within((offsetWidth - across) / frame.offsetWidth, 0.3, 0.8);
    const height = within(offsetHeight - down, 120, innerHeight * 0.8);
    if (isBeside()) frame.style.setProperty('--editor-width', `${share * 100}%`);
    else frame.style.setProperty('--vitrine-inspector-height', `${height}px`);
    update();
  };
  onDrag(element, (now, last) => grow(now.clientX - last.clientX, now.clientY - last.clientY), false);
  onArrows(element, (x, y) => grow(x * 32, y * 32));
  const update = () => {
    frame.classList.toggle('beside', host.inspector && isEditing() && host.offsetWidth >= NARROWEST_BESIDE);
    element.ariaOrientation = isBeside() ? 'vertical' : 'horizontal';
    element.ariaValueNow = `${Math.round(shareOf() * 100) || 0}`;
  };
  // A change of layout inside the observer's own callback would be reported as a loop.
  new ResizeObserver(() => requestAnimationFrame(update)).observe(host);
  return { element, update };
}
