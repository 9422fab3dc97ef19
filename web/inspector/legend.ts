import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import type { Piece } from './inspector.ts';
import { chosenIndex } from './step-state.ts';

/** The colours of `shaders/common/inspect.wesl`. */
const KEYS: Record<string, Record<string, string>> = {
  touched: { 'by this step': '#e0609f' },
  depth: { near: '#fff', middle: '#808080', far: '#000' },
  stencil: { '0': '#1c1f24', '1': '#ffb833', '2': '#2680ff' },
  normal: { '+X': '#ff8080', '+Y': '#80ff80', '+Z': '#8080ff' },
  wireframe: { 'triangle edges': '#73f2cc' },
  'shadow-map': { 'near the sun': '#fff', far: '#141414' },
};
const CHANNELS = ['#f33', '#3f3', '#46f'];

export function makeLegend(embed: Embed): Piece {
  const element = make('p', { class: 'legend', part: 'legend' });
  const update = () => {
    const { inspection } = embed.settings;
    const steps = inspection.step ? embed.require().steps() : [];
    const [, target] = steps[chosenIndex(steps, inspection)] ?? [];
    const { view = 'color' } = inspection;
    const shown = target && target !== 'scene' ? target : view === 'touched' && !target ? '' : view;
    const channels = embed.about?.mapKeys[shown]?.map((label, index) => [label, CHANNELS[index] ?? ''] as const);
    const keys = (channels ?? Object.entries(KEYS[shown] ?? {}))
      .filter(([label]) => label)
      .map(([label, color]) => {
        const key = make('span', {}, label);
        key.style.setProperty('--key', color);
        return key;
      });
    element.hidden = !keys.length;
    element.replaceChildren(make('b', {}, shown), ...keys);
  };
  return { element, update };
}
