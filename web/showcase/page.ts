import { messageOf } from '../dom.ts';
import type { VitrineFx } from '../element.ts';

export const byId = <Type extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as Type;

export const embed = byId<VitrineFx>('fx');

let hiding: ReturnType<typeof setTimeout> | undefined;

/** Tells the reader something. A problem stays until it is clicked or replaced. */
export function notify(message: string, isProblem = false): void {
  const notice = byId('notice');
  const hide = () => notice.togglePopover(false);
  // Shown afresh, so that it lies above a dialog opened since.
  hide();
  notice.togglePopover(true);
  notice.textContent = message;
  notice.classList.toggle('problem', isProblem);
  notice.onclick = hide;
  clearTimeout(hiding);
  if (!isProblem) hiding = setTimeout(hide, 3000 + message.length * 40);
}

/** Runs what a button does, and shows why if it fails. */
export async function attempt(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) notify(messageOf(error), true);
  }
}
