// The Pixel tab: choose a pixel, and read what each step did there.

import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import { isAbort, messageOf } from '../errors.ts';
import type { PixelStep } from '../types.ts';
import { onArrows, within } from './drag.ts';
import type { Piece } from './inspector.ts';
import { watchLooks } from './looks.ts';

const OUTCOMES: Record<PixelStep['outcome'], string> = {
  drawn: 'drawn',
  depth: 'failed the depth test',
  stencil: 'failed the stencil test',
  culled: 'culled',
  discarded: 'cut by its shader',
};
const COLUMNS = ['Step', 'Outcome', 'Colour', 'Depth', 'Stencil'];

function rowOf(now: PixelStep, before?: PixelStep): HTMLElement {
  const swatch = make('i', { class: 'swatch' });
  swatch.style.background = now.color;
  const cell = (key: 'color' | 'depth' | 'stencil', ...content: (Node | string)[]) =>
    make(
      'td',
      { class: now[key] === (before?.[key] ?? { depth: 1, stencil: 0 }[key as string]) ? 'same' : '' },
      ...content,
    );
  return make(
    'tr',
    { class: now.outcome === 'drawn' ? 'drawn' : 'stopped' },
    make('th', { scope: 'row', translate: 'no' }, now.step),
    make('td', {}, OUTCOMES[now.outcome]),
    cell('color', swatch, make('span', {}, now.color)),
    cell('depth', now.depth.toFixed(4)),
    cell('stencil', `${now.stencil}`),
  );
}

export function makePixel(embed: Embed): Piece & { overlay: HTMLElement } {
  const { host } = embed;
  const marker = make('div', { class: 'cursor', hidden: '' });
  const label = 'Choose a pixel: arrow keys move, and Shift moves further';
  const overlay = make('div', { class: 'over picker', role: 'application', tabindex: 0, 'aria-label': label }, marker);
  const status = make(
    'p',
    { class: 'note', role: 'status' },
    'Click or tap the picture, to list what each step did at that pixel.',
  );
  const rows = make('tbody');
  const heads = make('tr', {}, ...COLUMNS.map((name) => make('th', { scope: 'col' }, name)));
  const table = make('table', { class: 'history', hidden: '' }, make('thead', {}, heads), rows);
  const element = make(
    'div',
    { class: 'pane', tabindex: 0, role: 'group', 'aria-label': 'Pixel history' },
    status,
    table,
  );
  let point: [number, number] | undefined;
  let waiting: ReturnType<typeof setTimeout> | undefined;

  async function list(at: [number, number]): Promise<void> {
    const when = `At ${host.time.toFixed(2)} s`;
    const steps = await host
      .probe(...at)
      .catch((error) => void (isAbort(error) || status.replaceChildren(messageOf(error))));
    if (!steps || at !== point) return;
    status.textContent = `${when}, ${steps.length || 'no'} step${steps.length === 1 ? '' : 's'} covered this pixel. Values are those after each step; a depth of 1 is the far plane.`;
    rows.replaceChildren(...steps.map((step, index) => rowOf(step, steps[index - 1])));
    table.hidden = !steps.length;
  }
  const listSoon = (delay: number) => {
    clearTimeout(waiting);
    waiting = setTimeout(() => point && !element.hidden && list(point), delay);
  };
  const choose = (x: number, y: number, delay: number) => {
    point = [within(x, 0, 1), within(y, 0, 1)];
    Object.assign(marker.style, { left: `${point[0] * 100}%`, top: `${point[1] * 100}%` });
    marker.hidden = false;
    host.paused = true;
    hasNewLooks();
    listSoon(delay);
  };
  const hasNewLooks = watchLooks(embed, () => [host.time, host.paused]);
  overlay.onclick = ({ clientX, clientY }) => {
    const box = overlay.getBoundingClientRect();
    choose((clientX - box.left) / box.width, (clientY - box.top) / box.height, 30);
  };
  onArrows(overlay, (x, y, { shiftKey }) => {
    const [[left, top], stride] = [point ?? [0.5, 0.5], shiftKey ? 0.05 : 0.005];
    choose(left + x * stride, top + y * stride, 300);
  });

  const update = () => {
    overlay.hidden = !!element.hidden || !host.inspector || !!embed.settings.inspection.cutaway;
    if (!overlay.hidden && hasNewLooks() && host.paused) listSoon(300);
  };
  return { element, overlay, update };
}
