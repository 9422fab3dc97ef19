import type { VitrineFx } from '../element/element.ts';
import { isAbort, messageOf } from '../errors.ts';

export const byId = <Type extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as Type;

export const embed = byId<VitrineFx>('fx');

const notice = byId('notice');
let hiding: ReturnType<typeof setTimeout> | undefined;

/** Tells the reader something. A problem stays until it is clicked, or the reader has gone on to something else. */
export function notify(message: string, isProblem = false): void {
  // An open dialog lies above everything that is not in it.
  const parent = document.querySelector('dialog[open]') ?? document.body;
  if (notice.parentNode !== parent) parent.append(notice);
  notice.textContent = message;
  notice.classList.toggle('problem', isProblem);
  clearTimeout(hiding);
  if (message && !isProblem) hiding = setTimeout(() => notify(''), 3000 + message.length * 40);
}

export function forgetProblem(): void {
  if (notice.classList.contains('problem')) notify('');
}

notice.onclick = () => notify('');
addEventListener('keydown', ({ key }) => key === 'Escape' && forgetProblem());

/** Runs what a button does, and shows why if it fails. */
export async function attempt(act: () => unknown): Promise<void> {
  forgetProblem();
  try {
    await act();
  } catch (error) {
    if (!isAbort(error)) notify(messageOf(error), true);
  }
}
