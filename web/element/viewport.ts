/** What an embed wants to know about its place on the page, and about the page. */
export interface Watcher {
  near(isNear: boolean): void;
  visible(isVisible: boolean): void;
  resized(): void;
  printing(isPrinting: boolean): void;
  online(): void;
}

const MARGIN = 200;
const watchers = new Map<Element, Watcher & { intersects?: boolean }>();
let observers: (IntersectionObserver | ResizeObserver)[] | undefined;

function tellVisible(target: Element): void {
  const watcher = watchers.get(target);
  watcher?.visible(!!watcher.intersects && getComputedStyle(target).visibility === 'visible');
}

function observe(): (IntersectionObserver | ResizeObserver)[] {
  const tellAll = (tell: (watcher: Watcher) => void) => () => [...watchers.values()].forEach(tell);
  addEventListener(
    'online',
    tellAll((watcher) => watcher.online()),
  );
  addEventListener(
    'beforeprint',
    tellAll((watcher) => watcher.printing(true)),
  );
  addEventListener(
    'afterprint',
    tellAll((watcher) => watcher.printing(false)),
  );
  // The second margin reaches into scrolling elements, which the first does not.
  const margins = { rootMargin: `${MARGIN}px`, scrollMargin: `${MARGIN}px` };
  return [
    new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) watchers.get(target)?.near(isIntersecting);
    }, margins),
    new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        Object.assign(watchers.get(target) ?? {}, { intersects: isIntersecting });
        tellVisible(target);
      }
    }),
    new ResizeObserver((entries) => entries.forEach(({ target }) => void watchers.get(target)?.resized())),
  ];
}

/** Three observers serve every embed on the page. */
export function watch(element: HTMLElement, watcher: Watcher): void {
  observers ??= observe();
  watchers.set(element, watcher);
  for (const observer of observers) observer.observe(element);
  // Nothing observes `visibility`, but the style sheet gives it a transition.
  element.ontransitionend = () => tellVisible(element);
}

let reducedMotion: MediaQueryList | undefined;

export function wantsStillness(): boolean {
  reducedMotion ??= matchMedia('(prefers-reduced-motion: reduce)');
  return reducedMotion.matches;
}

/** Answers at once, but only for the top-level page: a frame cannot tell where it is itself. */
export function isNearViewport(element: Element): boolean {
  const { top, bottom, width } = element.getBoundingClientRect();
  return window.top === window && width > 0 && bottom > -MARGIN && top < innerHeight + MARGIN;
}

export function unwatch(element: Element): void {
  watchers.delete(element);
  for (const observer of observers ?? []) observer.unobserve(element);
}
