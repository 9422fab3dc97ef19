/** What an embed wants to know about its place on the page. */
export interface Watcher {
  near(near: boolean): void;
  visible(visible: boolean): void;
  resized(): void;
}

const MARGIN = 200;
const watchers = new WeakMap<Element, Watcher>();
let observers: (IntersectionObserver | ResizeObserver)[] | undefined;

function intersections(event: 'near' | 'visible', margin: number): IntersectionObserver {
  const report = (entries: IntersectionObserverEntry[]) => {
    for (const { target, isIntersecting } of entries) watchers.get(target)?.[event](isIntersecting);
  };
  return new IntersectionObserver(report, { rootMargin: `${margin}px` });
}

/** Three observers serve every embed on the page. */
export function watch(element: Element, watcher: Watcher): void {
  observers ??= [
    intersections('near', MARGIN),
    intersections('visible', 0),
    new ResizeObserver((entries) => entries.forEach(({ target }) => void watchers.get(target)?.resized())),
  ];
  watchers.set(element, watcher);
  for (const observer of observers) observer.observe(element);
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
