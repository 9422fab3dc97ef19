// The mouse, fingers and the wheel. Nothing acts until it is known to be meant for the picture and not for the page.

import type { Embed } from './embed.ts';

/** Pixels that a finger travels before its direction counts. */
const SLOP = 8;

export const isTouch = ({ pointerType }: PointerEvent) => pointerType === 'touch' || pointerType === 'pen';

/** Whether a finger on something that lets the page scroll up and down has shown that it is not scrolling. */
export function isSideways(from: PointerEvent, to: PointerEvent): boolean {
  const across = Math.abs(to.clientX - from.clientX);
  return across > SLOP && across > Math.abs(to.clientY - from.clientY);
}

/** The page keeps the wheel and upright swipes until the reader clicks or taps, and gets them back when they leave. */
function listenToEngagement(embed: Embed): void {
  const { shell, host } = embed;
  const { surface } = shell;
  const leave = () => shell.engage(false);
  const zoom = (event: WheelEvent) => {
    if (!shell.hints.isEngaged || embed.phase !== 'drawn') return;
    event.preventDefault();
    const pixels = Math.max(-200, Math.min(event.deltaY * (event.deltaMode ? 30 : 1), 200));
    embed.handle((view) => view.moveCamera(0, 0, Math.exp(pixels * (event.ctrlKey ? 0.01 : 0.001))));
  };
  // On a phone, a tap elsewhere need not take the focus away.
  const leaveIfOutside = (event: Event) => {
    if (event.composedPath().includes(shell.stage)) return;
    host.ownerDocument.removeEventListener('pointerdown', leaveIfOutside, true);
    leave();
  };
  surface.addEventListener('wheel', zoom, { passive: false });
  surface.addEventListener('blur', (event) => shell.stage.contains(event.relatedTarget as Node) || leave());
  shell.stage.addEventListener('pointerleave', (event) => isTouch(event) || leave());
  surface.addEventListener('click', () => {
    surface.focus({ preventScroll: true });
    shell.engage(true);
    host.ownerDocument.addEventListener('pointerdown', leaveIfOutside, true);
  });
}

export function listenToPointers(embed: Embed): void {
  const { shell } = embed;
  const { surface, hints } = shell;
  const pointers = new Map<number, PointerEvent>();
  /** A finger that may yet turn out to be scrolling, or tapping. */
  let undecided: PointerEvent | undefined;
  /** For a browser that starts to scroll after all. */
  let undo: (() => void) | undefined;

  /** The middle of the fingers, as shares of the picture. */
  const centre = (among: Iterable<PointerEvent> = pointers.values()): [number, number] => {
    const [all, box] = [[...among], surface.getBoundingClientRect()];
    const mean = (axis: 'clientX' | 'clientY') => all.reduce((sum, at) => sum + at[axis], 0) / all.length;
    return [(mean('clientX') - box.left) / box.width, (mean('clientY') - box.top) / box.height];
  };
  const spread = () => {
    const [a, b] = pointers.values();
    return a && b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) + 1 : 1;
  };
  const press = (event: PointerEvent, among?: PointerEvent[]) => {
    const orbits = pointers.size > 1 || event.button > 0 || event.shiftKey || hints.orbitsOnly;
    undecided = undefined;
    embed.handle((view) => view.press(...centre(among), orbits));
  };

  surface.addEventListener('pointerdown', (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    if (pointers.size > 1) return press(event);
    const mayScroll = isTouch(event) && !hints.isEngaged;
    undo = mayScroll ? embed.wanted.checkpoint() : undefined;
    if (mayScroll) undecided = event;
    else press(event);
  });
  surface.addEventListener('pointermove', (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = spread();
    pointers.set(event.pointerId, event);
    if (undecided && isSideways(undecided, event)) press(undecided, [undecided]);
    if (undecided) return;
    embed.handle((view) => {
      view.drag(...centre());
      if (pointers.size > 1) view.moveCamera(0, 0, before / spread());
    });
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    surface.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      const isCancelled = type === 'pointercancel';
      if (undecided) {
        if (isCancelled) undecided = undefined;
        return;
      }
      embed.handle((view) => {
        view.lift(isCancelled);
        if (pointers.size) view.press(...centre(), true);
      }, true);
      if (!isCancelled || !undo) return;
      undo();
      embed.update();
    });
  }
  // The browser knows a tap from a swipe, and from a touch that only stops a scroll.
  surface.addEventListener('click', () => {
    if (!undecided) return;
    press(undecided, [undecided]);
    embed.handle((view) => view.lift(false), true);
  });
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  for (const type of ['pointerdown', 'pointermove'] as const)
    shell.stage.addEventListener(type, (event) => shell.use(isTouch(event) ? 'touch' : 'mouse'), true);
  listenToEngagement(embed);
}
