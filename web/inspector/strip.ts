// The strip of a frame's steps. The technique's stand out, and each run of the set's folds into one card.

import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import type { Inspection } from '../types.ts';
import type { Piece } from './inspector.ts';
import { watchLooks } from './looks.ts';
import { chosenIndex, fixedState, type Step, viewFor } from './step-state.ts';
import { drawThumbnails, THUMBNAIL } from './thumbnails.ts';

interface Card {
  element: HTMLButtonElement;
  canvas: HTMLCanvasElement;
  /** The positions of the steps that it stands for. */
  first: number;
  last: number;
}

function makeCard(first: number, last: number, label: string): Card {
  const [width, height] = THUMBNAIL;
  const canvas = make('canvas', { width, height });
  return { element: make('button', {}, canvas, label), canvas, first, last };
}

export function makeStrip(embed: Embed): Piece {
  const element = make('div', { class: 'strip', role: 'group', 'aria-label': 'Steps of the frame' });
  let [steps, cards, folds]: [Step[], Card[], Card[]] = [[], [], []];
  let [listed, lastChosen, isPictured] = ['', -1, false];
  let isUnfolded = false;
  let redraw: ReturnType<typeof setTimeout> | undefined;

  /** The view that the reader has picked, unless it is just the one that suits the step. */
  const pickedView = () => {
    const { inspection } = embed.settings;
    const { view = 'color' } = inspection;
    return view === viewFor(steps[chosenIndex(steps, inspection)]) ? undefined : view;
  };
  const choose = (index: number, suited = viewFor(steps[index])) => {
    const [name] = steps[index] ?? [];
    const step = steps.findIndex((other) => other[0] === name) === index ? name : index + 1;
    const view = pickedView() ?? suited;
    embed.inspect({ step: index + 1 < steps.length ? step : undefined, view: view === 'color' ? undefined : view });
  };

  function list(technique: string[]): void {
    cards = steps.map(([name], index) => {
      const card = makeCard(index, index, `${index + 1} ${name}`);
      card.element.dataset.step = name;
      card.element.classList.toggle('technique', technique.includes(name));
      card.element.onclick = () => choose(index);
      return card;
    });
    const end = steps.findLastIndex(([name]) => technique.includes(name));
    const isOwn = (step: Step, index: number) =>
      technique.includes(step[0]) || (index > end && !fixedState(step).isScenery);
    const own = steps.flatMap((step, index) => (end >= 0 && isOwn(step, index) ? [index] : []));
    const runs = own.map((index, at) => [(own[at - 1] ?? -1) + 1, index - 1] as const);
    folds = runs
      .filter(([first, last]) => last > first)
      .map(([first, last]) => makeCard(first, last, `${first + 1}–${last + 1} the set`));
    for (const fold of folds) {
      fold.element.className = 'fold';
      fold.element.onclick = () => {
        isUnfolded = fold.element.ariaExpanded !== 'true';
        if (isUnfolded) update();
        else choose(steps.length - 1);
      };
    }
    const withFold = (card: Card) => [...folds.filter(({ first }) => first === card.first), card];
    element.replaceChildren(...cards.flatMap(withFold).map((card) => card.element));
    isPictured = false;
  }

  const hasNewLooks = watchLooks(embed, () => [pickedView(), cards.map((card) => card.element.hidden)]);
  /** Thumbnails wait until changes have stopped. */
  function refreshThumbnails(): void {
    if (hasNewLooks()) isPictured = false;
    if (isPictured) return;
    clearTimeout(redraw);
    redraw = setTimeout(() => {
      const shown = (card: Card): [HTMLCanvasElement, Inspection] => {
        const view = pickedView() ?? (folds.includes(card) ? 'color' : viewFor(steps[card.last]));
        return [card.canvas, { step: card.last + 1, view }];
      };
      isPictured = drawThumbnails(embed, [...folds, ...cards].filter((card) => !card.element.hidden).map(shown));
    }, 300);
  }

  function update(): void {
    const { inspection } = embed.settings;
    const technique = embed.about?.passes.map(({ name }) => name) ?? [];
    steps = embed.require().steps();
    const names = `${steps.map(([name]) => name)} ${technique}`;
    if (names !== listed) list(technique);
    listed = names;
    const chosen = chosenIndex(steps, inspection);
    const editOf = (index: number) => inspection.edits?.[steps[index]?.[0] ?? ''];
    for (const { element, first } of cards) {
      element.ariaPressed = `${first === chosen}`;
      element.classList.toggle('off', editOf(first) === false);
      element.classList.toggle('edited', !!editOf(first));
    }
    for (const { element, first, last } of folds) {
      const inside = cards.slice(first, last + 1);
      const isOpen = isUnfolded || (chosen >= first && chosen <= last);
      element.ariaExpanded = `${isOpen}`;
      element.classList.toggle(
        'edited',
        inside.some((card) => editOf(card.first) !== undefined),
      );
      for (const card of inside) card.element.hidden = !isOpen;
    }
    const card = inspection.step === undefined ? undefined : cards[chosen]?.element;
    if (card && chosen !== lastChosen)
      element.scrollLeft = card.offsetLeft - element.offsetLeft - (element.clientWidth - card.offsetWidth) / 2;
    lastChosen = chosen;
    refreshThumbnails();
  }

  return { element, update };
}
