import type { View } from './device.ts';

export interface Handled {
  /** Runs `act` on the view, if there is one, and redraws. */
  handle(act: (view: View) => void): void;
  togglePause(): void;
  /** Whether a plain drag should orbit instead of doing the effect's own thing. */
  orbitsOnly(): boolean;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Connects the pointer and the keyboard to a view. The page scrolls as usual until the reader engages the surface. */
export function listen(surface: HTMLElement, target: Handled): void {
  const engage = engagement(surface, target);
  listenToPointers(surface, target, engage);
  listenToKeys(surface, target, engage);
}

function engagement(surface: HTMLElement, { handle }: Handled): (engaged: boolean) => void {
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    handle((view) =>
      view.moveCamera(0, 0, Math.exp(Math.max(-200, Math.min(pixels, 200)) * (event.ctrlKey ? 0.01 : 0.001))),
    );
  };
  const engage = (engaged: boolean) => {
    surface.classList.toggle('engaged', engaged);
    if (engaged) surface.addEventListener('wheel', zoom, { passive: false });
    else surface.removeEventListener('wheel', zoom);
  };
  surface.addEventListener('blur', () => engage(false));
  surface.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && engage(false));
  return engage;
}

function listenToPointers(
  surface: HTMLElement,
  { handle, orbitsOnly }: Handled,
  engage: (engaged: boolean) => void,
): void {
  const pointers = new Map<number, PointerEvent>();
  /** The middle of the fingers, as shares of the picture. */
  const centre = (): [number, number] => {
    const box = surface.getBoundingClientRect();
    const mean = (axis: 'clientX' | 'clientY') =>
      [...pointers.values()].reduce((sum, at) => sum + at[axis], 0) / pointers.size;
    return [(mean('clientX') - box.left) / box.width, (mean('clientY') - box.top) / box.height];
  };
  const spread = () => {
    const [a, b] = pointers.values();
    return a && b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) + 1 : 1;
  };

  surface.addEventListener('pointerdown', (event) => {
    pointers.set(event.pointerId, event);
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    handle((view) => view.press(...centre(), pointers.size > 1 || event.button > 0 || event.shiftKey || orbitsOnly()));
  });
  surface.addEventListener('pointermove', (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = spread();
    pointers.set(event.pointerId, event);
    handle((view) => {
      view.drag(...centre());
      if (pointers.size > 1) view.moveCamera(0, 0, before / spread());
    });
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    surface.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      handle((view) => {
        view.lift(type === 'pointercancel');
        if (pointers.size) view.press(...centre(), true);
      });
    });
  }
  // A click or a tap, unlike a swipe that happens to start here, is deliberate.
  surface.addEventListener('click', () => {
    surface.focus({ preventScroll: true });
    engage(true);
  });
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
}

function listenToKeys(
  surface: HTMLElement,
  { handle, togglePause }: Handled,
  engage: (engaged: boolean) => void,
): void {
  /** With Shift held, the arrows drag a pointer that starts in the middle. */
  let dragged: [number, number] | undefined;
  const drag = (view: View, [x, y]: [number, number]) => {
    if (!dragged) view.press(0.5, 0.55, false);
    const within = (share: number) => Math.max(0, Math.min(share, 1));
    dragged = [within((dragged?.[0] ?? 0.5) + x * 0.04), within((dragged?.[1] ?? 0.55) + y * 0.05)];
    view.drag(...dragged);
  };
  const drop = () => {
    if (dragged) handle((view) => view.lift(true));
    dragged = undefined;
  };
  const actions: Record<string, (view: View) => void> = {
    '+': (view) => view.moveCamera(0, 0, 0.9),
    '=': (view) => view.moveCamera(0, 0, 0.9),
    '-': (view) => view.moveCamera(0, 0, 1 / 0.9),
    Home: (view) => view.aim(''),
    Enter: (view) => {
      view.press(0.5, 0.6, false);
      view.lift(false);
    },
    Escape: () => engage(false),
    ' ': togglePause,
  };

  surface.addEventListener('keydown', (event) => {
    const arrow = ARROWS[event.key];
    const action = arrow
      ? (view: View) => (event.shiftKey ? drag(view, arrow) : view.moveCamera(arrow[0] * -8, arrow[1] * 5, 1))
      : actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    handle(action);
  });
  surface.addEventListener('keyup', (event) => event.key === 'Shift' && drop());
  surface.addEventListener('blur', drop);
}
