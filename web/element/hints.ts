import { make, setText } from '../dom.ts';
import type { View } from '../gpu/core.ts';

export type Input = 'mouse' | 'touch' | 'keys';

/** What the reader can do with the picture, said for the input in use and for how things stand now. */
export class Hints {
  /** In order of importance: a small picture shows only the first. */
  readonly #lines = ['main', 'further', 'camera'].map((name) => make('span', { class: name }));
  readonly element = make('p', { class: 'hint', part: 'hint' }, ...this.#lines);
  readonly description = make('p', { id: 'keys', hidden: '' });
  input: Input = matchMedia('(pointer: coarse)').matches ? 'touch' : 'mouse';
  /** The wheel and every swipe are the picture's. */
  isEngaged = false;
  orbitsOnly = false;
  interaction: View['interaction'] = [];
  /** A hint that has been followed is not shown again. */
  readonly #followed = new Set<string>();
  #shown = '';

  noteUse(): void {
    if (this.input !== 'keys') this.#followed.add(this.#shown);
  }

  show(): void {
    const { input, isEngaged } = this;
    const [drags, own, further, keys] = this.interaction;
    const forKeys = [
      keys ?? 'Arrow keys orbit',
      '',
      `${keys ? 'Arrows orbit · ' : ''}+ − zoom · Home resets · Space pauses`,
    ];
    const pointer = this.orbitsOnly ? undefined : own;
    const isTouch = input === 'touch';
    // Until a tap, a swipe that starts upwards or downwards scrolls the page.
    const needsTap = isTouch && !isEngaged;
    const drag = needsTap ? 'Tap, then drag' : 'Drag';
    const forPointer = [
      pointer ? `${drags ? drag : isTouch ? 'Tap' : 'Click'} ${pointer}` : `${drag} to orbit`,
      pointer && further ? `, ${needsTap && !drags ? 'then' : 'or'} ${further}` : '',
      isTouch ? 'Pinch to zoom' : `${isEngaged ? 'Scroll' : 'Click, then scroll'} to zoom · Keys work too`,
    ];
    const texts = input === 'keys' ? forKeys : forPointer;
    this.#lines.forEach((line, index) => void setText(line, texts[index] ?? ''));
    setText(this.description, `${forKeys[0]}. ${forKeys[2]}`);
    this.#shown = `${texts[0]}`;
    this.element.dataset.input = input;
    this.element.classList.toggle('followed', this.#followed.has(this.#shown));
    this.element.classList.toggle('modest', !own);
  }
}
