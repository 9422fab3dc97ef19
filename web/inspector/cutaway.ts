// What lies over a cutaway: a drag moves the onlooker, or on the camera's own picture, the camera.

import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import { onlooker } from '../element/inspection.ts';
import { onArrows, onDrag, within } from './drag.ts';
import type { Piece } from './inspector.ts';

/** Degrees for a drag as long as the picture is high. */
const TURN = 150;

export function makeCutaway(embed: Embed): Piece {
  const handle = (name: string, label: string, move: (yaw: number, pitch: number, zoom: number) => void) => {
    const attributes = {
      class: `over ${name}`,
      role: 'application',
      tabindex: 0,
      'aria-label': `${label}: arrow keys, + and -`,
    };
    const element = make('div', attributes);
    onDrag(element, (now, last) => {
      const degrees = TURN / embed.shell.stage.clientHeight;
      move((last.clientX - now.clientX) * degrees, (now.clientY - last.clientY) * degrees, 1);
    });
    onArrows(element, (x, y) => move(x * -8, y * 5, 1));
    element.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
      if (/^[-+=]$/.test(key) && !ctrlKey && !metaKey) move(0, 0, key === '-' ? 1 / 0.9 : 0.9);
    });
    const zoom = (event: WheelEvent) => {
      if (!embed.host.engaged && !element.matches(':focus')) return;
      event.preventDefault();
      move(0, 0, Math.exp(within(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / 1000));
    };
    element.addEventListener('wheel', zoom, { passive: false });
    return element;
  };
  const outside = handle('onlooker', 'Move round the scene', (yaw, pitch, zoom) => {
    const from = onlooker(embed.settings.inspection.cutaway ?? []);
    const to = [(from[0] + yaw) % 360, within(from[1] + pitch, -89, 89), within(from[2] * zoom, 0.35, 2.5)];
    embed.inspect({ cutaway: to.map((part) => +part.toFixed(2)) });
    embed.picture.invalidate(true);
  });
  const inset = handle('inset', 'Move the camera', (...change) => embed.handle((view) => view.moveCamera(...change)));
  inset.append(make('span', {}, 'the camera sees'));
  const element = make('div', { class: 'cutaway' }, outside, inset);
  const update = () => {
    element.hidden = !embed.settings.inspection.cutaway;
  };
  return { element, update };
}
