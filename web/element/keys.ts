// The keyboard does whatever a pointer can. Where the place matters, it has a cursor of its own.

import type { View } from '../gpu/core.ts';
import type { Embed } from './embed.ts';

type Point = [x: number, y: number];

const DIRECTIONS: Point[] = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
const ARROWS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
/** By their places, whatever the layout prints on them. */
const AIMS = ['KeyA', 'KeyD', 'KeyW', 'KeyS'];

export function listenToKeys(embed: Embed, togglePause: () => void): void {
  const { shell } = embed;
  const { surface, cursor } = shell;
  let at: Point = [0.5, 0.6];
  /** Shift is held on something. */
  let isHolding = false;

  const aim = ([x, y]: Point) => {
    const within = (share: number) => Math.max(0.02, Math.min(share, 0.98));
    at = [within(at[0] + x * 0.04), within(at[1] + y * 0.05)];
    Object.assign(cursor.style, { left: `${at[0] * 100}%`, top: `${at[1] * 100}%` });
    cursor.hidden = false;
  };
  const drag = (view: View, arrow: Point) => {
    const wasHolding = isHolding;
    isHolding = true;
    if (view.nudge(...arrow)) return;
    if (!wasHolding) view.press(...at, false);
    aim(arrow);
    view.drag(...at);
  };
  const drop = () => {
    if (isHolding) embed.handle((view) => view.lift(true), true);
    isHolding = false;
  };
  const actions: Record<string, (view: View) => void> = {
    '+': (view) => view.moveCamera(0, 0, 0.9),
    '=': (view) => view.moveCamera(0, 0, 0.9),
    '-': (view) => view.moveCamera(0, 0, 1 / 0.9),
    Home: (view) => view.aim(''),
    Enter: (view) => {
      if (view.interaction[0] === false) aim([0, 0]);
      view.press(...at, false);
      view.lift(false);
    },
  };

  surface.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || embed.phase !== 'drawn') return;
    const [arrow, aimed] = [DIRECTIONS[ARROWS.indexOf(event.key)], DIRECTIONS[AIMS.indexOf(event.code)]];
    const action = actions[event.key];
    // Shift and a drag is the mouse's way to orbit.
    if (event.key !== 'Shift') shell.use('keys');
    if (event.key === 'Escape') return shell.engage(false);
    if (event.key === ' ') togglePause();
    else if (aimed) aim(aimed);
    else if (arrow && event.shiftKey) embed.handle((view) => drag(view, arrow), true);
    else if (arrow) embed.handle((view) => view.moveCamera(arrow[0] * -8, arrow[1] * 5, 1));
    else if (action) embed.handle(action);
    else return;
    event.preventDefault();
  });
  surface.addEventListener('keyup', (event) => event.key === 'Shift' && drop());
  surface.addEventListener('focus', () => surface.matches(':focus-visible') && shell.use('keys'));
  surface.addEventListener('pointerdown', () => Object.assign(cursor, { hidden: true }));
  surface.addEventListener('blur', () => {
    drop();
    cursor.hidden = true;
    shell.use(matchMedia('(pointer: coarse)').matches ? 'touch' : 'mouse');
  });
}
