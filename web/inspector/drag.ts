import { isSideways, isTouch } from '../element/pointers.ts';

/** Calls `move` as the element is dragged. A finger counts once it has shown that it is not scrolling the page. */
export function onDrag(
  element: HTMLElement,
  move: (now: PointerEvent, last: PointerEvent) => void,
  mayScroll = true,
): void {
  let last: PointerEvent | undefined;
  let isUndecided = false;
  element.addEventListener('pointerdown', (event) => {
    if (!event.isPrimary) return;
    element.setPointerCapture(event.pointerId);
    [last, isUndecided] = [event, mayScroll && isTouch(event)];
  });
  element.addEventListener('pointermove', (event) => {
    if (!last || !element.hasPointerCapture(event.pointerId)) return;
    isUndecided &&= !isSideways(last, event);
    if (isUndecided) return;
    move(event, last);
    last = event;
  });
}

/** Calls `move` with the way that an arrow key points, across and down. */
export function onArrows(element: HTMLElement, move: (x: number, y: number, event: KeyboardEvent) => void): void {
  element.addEventListener('keydown', (event) => {
    const [x, y] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
    if (x === undefined || y === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(x, y, event);
  });
}

export const within = (value: number, least: number, most: number) => Math.max(least, Math.min(value, most));
