// The inspector's toolbar: the view, the cutaway, the wipe, and ways to break a trick.

import { button, make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import type { StepState } from '../types.ts';
import type { Piece } from './inspector.ts';
import { ownState, withEdits } from './step-state.ts';

const VIEWS = ['color', 'touched', 'depth', 'stencil', 'normal', 'wireframe'] as const;

/** Each gives one part of the state another value, in every step that relies on it. */
const BREAKS: [label: string, key: keyof StepState, broken: string, isRelied: (own?: string) => boolean][] = [
  ['No stencil tests', 'stencilTest', 'always', (own = 'always') => own !== 'always'],
  ['No cut', 'blend', 'replace', (own) => own === 'coverage'],
];

function makeBreak(embed: Embed, [label, key, broken, isRelied]: (typeof BREAKS)[number]): Piece {
  const relying = () =>
    embed
      .require()
      .steps()
      .filter((step) => isRelied(ownState(step)[key]))
      .map(([name]) => name);
  const editOf = (name: string) => embed.settings.inspection.edits?.[name];
  const isBroken = () => relying().some((name) => ({ ...editOf(name) })[key] === broken);
  const element = button(label, () => {
    const value = isBroken() ? undefined : broken;
    const changed = (name: string) => {
      const parts = Object.entries({ ...editOf(name), [key]: value }).filter(([, part]) => part);
      return editOf(name) !== false && (parts.length ? Object.fromEntries(parts) : undefined);
    };
    embed.inspect(
      withEdits(
        embed.settings.inspection,
        relying().map((name) => [name, changed(name)]),
      ),
    );
  });
  const update = () => {
    element.hidden = !relying().length;
    element.ariaPressed = `${isBroken()}`;
  };
  return { element, update };
}

export function makeTools(embed: Embed): Piece {
  const now = () => embed.settings.inspection;
  const isChanged = () => !!embed.host.editedShader || embed.get('fault') !== 'none';
  const view = make('select', { 'aria-label': 'View' }, ...VIEWS.map((name) => make('option', {}, name)));
  view.onchange = () => embed.inspect({ view: view.selectedIndex ? VIEWS[view.selectedIndex] : undefined });
  const cutaway = button('Cutaway', () =>
    embed.inspect({ cutaway: now().cutaway ? undefined : [], wipe: undefined, against: undefined }),
  );
  const compare = button('Compare', () => {
    const against = !now().wipe && isChanged() ? 'original' : undefined;
    embed.inspect({ wipe: now().wipe ? undefined : 0.5, against, cutaway: undefined });
  });
  const options = ['classic', 'original'].map((value) => make('option', { value }, `with ${value}`));
  const other = make('select', { class: 'kept', 'aria-label': 'The other side' }, ...options);
  other.onchange = () => embed.inspect({ against: other.selectedIndex ? 'original' : undefined });
  compare.classList.add('kept');
  const restore = button('Restore', () =>
    embed.inspect({ edits: undefined, step: undefined, view: undefined, cutaway: undefined }),
  );
  const breaks = BREAKS.map((row) => makeBreak(embed, row));
  const element = make(
    'div',
    { class: 'tools' },
    view,
    cutaway,
    compare,
    other,
    ...breaks.map(({ element }) => element),
    restore,
  );

  const update = () => {
    const { step, view: buffer = 'color', wipe, against, cutaway: onlooker, edits = {} } = now();
    view.value = buffer;
    cutaway.ariaPressed = `${!!onlooker}`;
    compare.ariaPressed = `${!!wipe}`;
    other.hidden = !wipe || !(against || isChanged());
    other.value = against ?? 'classic';
    restore.disabled = step === undefined && buffer === 'color' && !onlooker && !Object.keys(edits).length;
    restore.classList.toggle('kept', !restore.disabled);
    for (const piece of breaks) piece.update();
  };
  return { element, update };
}
