/** On a server there is no DOM, and importing an element's class must still be harmless. */
export const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/** Makes an element. Strings become text nodes, so nothing passed here is ever parsed as markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number | undefined> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, `${value}`);
  }
  element.append(...children);
  return element;
}

export function button(label: string, act: () => unknown): HTMLButtonElement {
  return Object.assign(make('button', { class: 'button' }, label), { onclick: act });
}

/** As it was given. What the element shows may have been translated since. */
const written = new WeakMap<Element, string>();

/** Writes text only if it is new, so that a screen reader does not say it again and a selection stays. */
export function setText(element: Element, text: string): void {
  if (written.get(element) !== text) element.textContent = text;
  written.set(element, text);
}

/** Runs `act` once, after the present task's other changes, however often it is asked for. */
export function gathered(act: () => void): () => void {
  let isQueued = false;
  return () => {
    if (isQueued) return;
    isQueued = true;
    queueMicrotask(() => {
      isQueued = false;
      act();
    });
  };
}

export const delay = (milliseconds: number) => new Promise<void>((resolve) => setTimeout(resolve, milliseconds));
