// The address bar holds the state, both ways.

import { attempt, embed } from './page.ts';
import { linkText, savedState } from './sharing.ts';

export function shareLink(): string {
  return `${location.origin}${location.pathname}#state=${linkText(savedState(embed))}`;
}

function readAddress(): void {
  if (!location.hash.startsWith('#state=')) return;
  embed.state = location.hash;
}

export async function connectAddress(): Promise<void> {
  await attempt(async () => {
    // Waiting for the wasm lets a bad link be refused whole, with the usual picture behind its message.
    await new Promise((resolve) => embed.addEventListener('statechange', resolve, { once: true }));
    readAddress();
  });
  addEventListener('hashchange', () => attempt(readAddress));

  let isDue = false;
  let written = JSON.stringify(savedState(embed));
  // Replacing the entry keeps the history as long as it was; the delay keeps within browsers' rate limits.
  const write = () => {
    isDue = false;
    const state = savedState(embed);
    if (JSON.stringify(state) !== written) history.replaceState(null, '', `#state=${linkText(state)}`);
    written = JSON.stringify(state);
  };
  embed.addEventListener('statechange', () => {
    if (!isDue) setTimeout(write, 400);
    isDue = true;
  });
}
