// The editor's two documents: the reader's technique, and whichever other file they are reading.

import { EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { make } from '../dom.ts';
import { TECHNIQUE } from '../files/shaders/modules.ts';
import { newDocument, select } from './code.ts';
import { handles } from './handles.ts';
import { help, type Place } from './help.ts';
import type { Name, Names } from './names.ts';

export class Files {
  readonly own: EditorView;
  readonly element = make('div', { class: 'code' });
  readonly menu = make('select', { 'aria-label': 'File' });
  readonly #other: EditorView;
  #names?: Names;
  readonly #place: Place = { names: () => this.#names, technique: () => this.source, goTo: (name) => this.#goTo(name) };

  constructor(root: ShadowRoot) {
    [this.own, this.#other] = [new EditorView({ root }), new EditorView({ root })];
    this.menu.onchange = () => this.show(this.menu.value);
  }

  get source(): string {
    return this.own.state.doc.toString();
  }

  get names(): Names | undefined {
    return this.#names;
  }

  set names(names: Names | undefined) {
    this.#names = names;
    const option = (value: string, label: string) => make('option', { value }, label);
    const others = Object.keys(names?.sources.modules ?? {}).filter((module) =>
      /^(vitrine|package|effect)\b/.test(module),
    );
    const readable = others.filter((module) => module !== TECHNIQUE).map((module) => option(module, module));
    this.menu.replaceChildren(option(TECHNIQUE, 'technique'), make('optgroup', { label: 'Read only' }, ...readable));
    this.show(TECHNIQUE);
  }

  /** Starts the technique afresh. Without `onEdit` it can only be read. */
  open(source: string, onEdit?: Extension): void {
    this.own.setState(
      newDocument(source, help(this.#place, TECHNIQUE), onEdit ? [onEdit, handles] : EditorState.readOnly.of(true)),
    );
    this.show(TECHNIQUE);
  }

  show(module: string): EditorView {
    const editor = module === TECHNIQUE ? this.own : this.#other;
    const text = this.#names?.sources.modules[module]?.text ?? '';
    if (editor !== this.own)
      editor.setState(newDocument(text, help(this.#place, module), EditorState.readOnly.of(true)));
    if (![...this.menu.options].some(({ value }) => value === module)) this.menu.append(make('option', {}, module));
    this.menu.value = module;
    if (this.element.firstChild !== editor.dom) this.element.replaceChildren(editor.dom);
    return editor;
  }

  /** Shows the first of these entry points that the technique has, or else the first. Returns whether it could. */
  showEntries(entries: string[]): boolean {
    const { entries: modules = {} } = this.#names?.sources ?? {};
    const [first = '', second = ''] = entries;
    const entry = entries.find((name) => modules[name] === TECHNIQUE) ?? (first === 'fs_nothing' ? second : first);
    const found = this.#names?.find(entry, modules[entry] ?? '', this.source);
    if (found) this.#goTo(found);
    return !!this.#names;
  }

  #goTo({ module, offset, name }: Name): void {
    select(this.show(module), offset, offset + name.length);
  }
}
