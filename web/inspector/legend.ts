import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import type { Piece } from './inspector.ts';

/** The colours of `shaders/common/inspect.wesl`. */
const KEYS: Record<string, Record<string, string>> = {
  depth: { near: '#fff', middle: '#808080', far: '#000' },
  stencil: { '0': '#1c1f24', '1': '#ffb833', '2': '#2680ff' },
  normal: { '+X': '#ff8080', '+Y': '#80ff80', '+Z': '#8080ff' },
  wireframe: { 'triangle edges': '#73f2cc' },
};

export function makeLegend(embed: Embed): Piece {
  const element = make('p', { class: 'legend', part: 'legend' });
  const update = () => {
    const { view = 'color' } = embed.settings.inspection;
    const keys = Object.entries(KEYS[view] ?? {}).map(([label, color]) => {
      const key = make('span', {}, label);
      key.style.setProperty('--key', color);
      return key;
    });
    element.hidden = !keys.length;
    element.replaceChildren(make('b', {}, view), ...keys);
  };
  return { element, update };
}
