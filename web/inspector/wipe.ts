import { make, setText } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import { onArrows, onDrag, within } from './drag.ts';
import type { Piece } from './inspector.ts';

/** The handle between `classic` or the original shader on the left, and the present picture on the right. */
export function makeWipe(embed: Embed): Piece {
  const [left, right] = [make('span'), make('span')];
  const element = make(
    'div',
    { class: 'wipe', part: 'wipe', role: 'slider', 'aria-label': 'Wipe between the two', tabindex: 0 },
    left,
    right,
  );
  const move = (share: number) => {
    embed.inspect({ wipe: within(Math.round(share * 1000) / 1000, 0.01, 0.99) });
    embed.picture.invalidate(true);
  };
  onDrag(element, ({ clientX }) => {
    const box = embed.shell.stage.getBoundingClientRect();
    move((clientX - box.left) / box.width);
  });
  onArrows(element, (x) => move((embed.settings.inspection.wipe ?? 0) + x * 0.04));
  const update = () => {
    const { wipe = 0, against = 'classic', cutaway } = embed.settings.inspection;
    element.hidden = !wipe || !!cutaway;
    element.style.left = `${wipe * 100}%`;
    element.ariaValueNow = `${Math.round(wipe * 100)}`;
    const hasFault = against === 'original' && embed.get('fault') !== 'none';
    setText(left, hasFault ? 'the fix' : against);
    setText(right, hasFault ? 'the fault' : 'yours');
  };
  return { element, update };
}
