import { isSideways, isTouch } from '../element/pointers.ts';

/** The value that each slider was last given, to go back to. */
const shown = new WeakMap<HTMLInputElement, number>();

/** Moves a slider, and tells CSS how much of its track to fill. */
export function slide(input: HTMLInputElement, value: number): void {
  shown.set(input, value);
  input.valueAsNumber = value;
  input.style.setProperty('--filled', `${((input.valueAsNumber - +input.min) / (+input.max - +input.min)) * 100}%`);
}

/**
 * Calls `act` when the reader moves a slider. A browser moves it as soon as a finger lands, though that finger may be
 * about to scroll, so the move is held back until the finger goes sideways or lifts.
 */
export function onSlide(input: HTMLInputElement, act: () => void): void {
  let touch:
    | { start: PointerEvent; from: number; held?: number; state: 'undecided' | 'sliding' | 'scrolling' }
    | undefined;
  const claim = () => {
    if (touch?.state !== 'undecided') return;
    touch.state = 'sliding';
    if (touch.held === undefined) return;
    input.valueAsNumber = touch.held;
    act();
  };
  input.addEventListener('pointerdown', (start) => {
    touch = isTouch(start) ? { start, from: input.valueAsNumber, state: 'undecided' } : undefined;
  });
  input.addEventListener('pointermove', (event) => touch && isSideways(touch.start, event) && claim());
  input.addEventListener('pointerup', claim);
  input.addEventListener('pointercancel', () => {
    if (touch?.state === 'sliding') {
      input.valueAsNumber = touch.from;
      act();
    }
    if (touch) touch.state = 'scrolling';
  });
  for (const type of ['touchend', 'touchcancel', 'keydown']) {
    const end = () => {
      touch = undefined;
    };
    input.addEventListener(type, end, { passive: true });
  }
  input.addEventListener('input', () => {
    if (!touch || touch.state === 'sliding') return act();
    touch.held = input.valueAsNumber;
    input.valueAsNumber = shown.get(input) ?? touch.from;
  });
}
