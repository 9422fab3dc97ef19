// Numbers that can be dragged and colours that can be picked, where they stand in the text.

import { Annotation, type Extension } from '@codemirror/state';
import { Decoration, EditorView, MatchDecorator, ViewPlugin, WidgetType } from '@codemirror/view';
import { make } from '../dom.ts';

/** Marks a change that is one of a stream, which is worth compiling before the stream ends. */
export const byHandle = Annotation.define<true>();

const NUMBER = /(?<![\w.#])\d+\.\d+(?![\w.])/g;
const UNIT = '(0\\.\\d+|1\\.0+)';
const COLOR = new RegExp(
  `(?<=@param\\s+\\S+\\s+)#[\\da-fA-F]{6}|(?<=vec[34]f\\()${UNIT},\\s*${UNIT},\\s*${UNIT}(?=[,)])`,
  'g',
);
/** The pixels of a drag for one step in the last digit, and before it counts as a drag. */
const STRIDE = 4;

function replace(editor: EditorView, from: number, old: string, insert: string): void {
  editor.dispatch({ changes: { from, to: from + old.length, insert }, annotations: byHandle.of(true) });
}

function scrub(down: PointerEvent, editor: EditorView): boolean {
  const target = (down.target as Element).closest('.scrub');
  if (!target || down.button || down.shiftKey || down.detail > 1) return false;
  const start = editor.posAtDOM(target);
  const before = editor.state.sliceDoc(Math.max(start - 12, 0), start);
  // A minus belongs to the number unless it subtracts.
  const from = /(^|[^\w\s)\]]|return)\s*-$/.test(before) ? start - 1 : start;
  let text = editor.state.sliceDoc(from, start + (target.textContent?.length ?? 0));
  const [first, pointer] = [Number(text), new AbortController()];
  const digits = Math.max(text.split('.')[1]?.length ?? 0, Math.abs(first) < 10 ? 2 : 1);
  const follows = before.endsWith('-') && from === start;
  const { dom } = editor;
  const { signal } = pointer;
  let hasMoved = false;
  dom.setPointerCapture(down.pointerId);
  const move = ({ clientX }: PointerEvent) => {
    const steps = Math.trunc((clientX - down.clientX) / STRIDE);
    hasMoved ||= steps !== 0;
    // Two minuses in a row would be another operator.
    const next = Math.max(first + steps / 10 ** digits, follows ? 0 : -Infinity).toFixed(digits);
    if (hasMoved && next !== text) replace(editor, from, text, next);
    if (hasMoved) text = next;
  };
  const end = ({ type }: Event) => {
    pointer.abort();
    if (type !== 'pointerup') return;
    editor.dispatch({ selection: { anchor: hasMoved ? from + text.length : (editor.posAtCoords(down) ?? from) } });
    if (!hasMoved || down.pointerType === 'mouse') editor.focus();
  };
  dom.addEventListener('pointermove', move, { signal });
  for (const type of ['pointerup', 'pointercancel']) dom.addEventListener(type, end, { signal });
  return true;
}

/** A shader's colours are linear, and a picker's are sRGB. */
const encoded = (light: number) => (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);
const linear = (srgb: number) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

class Swatch extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  toDOM(editor: EditorView): HTMLElement {
    const input = make('input', { type: 'color', 'aria-label': 'Pick this colour' });
    this.updateDOM(input, editor);
    return input;
  }

  /** The input stays, or its picker would close at the first change. */
  override updateDOM(dom: HTMLElement, editor: EditorView): boolean {
    const [input, { text }] = [dom as HTMLInputElement, this];
    const byte = (part: string) =>
      Math.round(encoded(Number(part)) * 255)
        .toString(16)
        .padStart(2, '0');
    input.value = text[0] === '#' ? text : `#${text.split(',').map(byte).join('')}`;
    input.oninput = () => {
      const parts = input.value.match(/\w\w/g)?.map((pair) => linear(Number.parseInt(pair, 16) / 255).toFixed(3));
      replace(editor, editor.posAtDOM(input), text, text[0] === '#' ? input.value : `${parts?.join(', ')}`);
    };
    return true;
  }
}

function decorating(matcher: MatchDecorator): Extension {
  return ViewPlugin.define(
    (editor) => ({
      marks: matcher.createDeco(editor),
      update(update) {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}

export const handles: Extension = [
  decorating(
    new MatchDecorator({
      regexp: NUMBER,
      decoration: (_, { state }, pos) =>
        state.sliceDoc(state.doc.lineAt(pos).from, pos).includes('//') ? null : Decoration.mark({ class: 'scrub' }),
    }),
  ),
  decorating(
    new MatchDecorator({
      regexp: COLOR,
      decorate: (add, from, _, [text]) => add(from, from, Decoration.widget({ widget: new Swatch(text), side: -1 })),
    }),
  ),
  EditorView.domEventHandlers({ pointerdown: scrub }),
];
