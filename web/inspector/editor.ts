// The shader editor: compiles as the reader types, and keeps the draft.

import { isolateHistory, undo } from '@codemirror/commands';
import { EditorView } from '@codemirror/view';
import { about } from '../about.ts';
import { make, messageOf } from '../dom.ts';
import type { VitrineFx } from '../element.ts';
import { saveFile } from '../save-file.ts';
import { HALTED } from '../shaders.ts';
import type { ShaderMessage } from '../types.ts';
import { markErrors, newDocument, offsetOf } from './code.ts';
import { draftKey, readDraft, writeDraft } from './drafts.ts';
import type { Piece } from './inspector.ts';

class ShaderEditor implements Piece {
  readonly #code: EditorView;
  readonly #status = make('button', { class: 'status', 'aria-live': 'polite' });
  readonly #run = this.#button('Run', () => this.#compile());
  readonly element: HTMLElement;
  #effect?: string;
  #original = '';
  #key = '';
  #isSaved = true;
  #typing?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: VitrineFx,
    root: ShadowRoot,
  ) {
    this.#code = new EditorView({ root });
    const revert = () =>
      this.#code.dispatch({
        changes: { from: 0, to: this.#source.length, insert: this.#original },
        annotations: isolateHistory.of('full'),
      });
    const buttons = [
      this.#run,
      this.#button('Undo', () => undo(this.#code)),
      this.#button('Revert', revert),
      this.#button('Download', () => saveFile(`${this.#effect}.wgsl`, new Blob([this.#source]))),
    ];
    this.element = make(
      'div',
      { class: 'editor' },
      this.#code.dom,
      make('div', { class: 'foot' }, this.#status, ...buttons),
    );
    host.addEventListener('error', (event) => event.detail.message === HALTED && this.#halt());
    this.update();
  }

  get #source(): string {
    return this.#code.state.doc.toString();
  }

  #button(label: string, act: () => unknown): HTMLButtonElement {
    return Object.assign(make('button', { class: 'button' }, label), { onclick: act });
  }

  update(): void {
    const { effect = '' } = this.host;
    if (effect === this.#effect) return;
    this.#effect = effect;
    clearTimeout(this.#typing);
    this.#open(effect).catch((error) => this.#say(messageOf(error), true));
  }

  async #open(effect: string): Promise<void> {
    const { shaderSource } = await about(effect);
    if (effect !== this.#effect) return;
    [this.#original, this.#key] = [shaderSource, draftKey(this.host, effect)];
    const draft = readDraft(this.#key);
    this.#code.setState(newDocument(draft?.source ?? shaderSource, () => this.#edited()));
    if (draft?.halted) this.#halt();
    else if (draft) await this.#compile();
    else this.#say('Edit the shader: it recompiles as you type.');
  }

  #save(halted: boolean): void {
    const source = this.#source;
    this.#isSaved = writeDraft(
      this.#key,
      source === this.#original ? undefined : { version: 1, source, ...(halted && { halted }) },
    );
  }

  #edited(): void {
    this.#save(false);
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#compile(), 300);
  }

  async #compile(): Promise<void> {
    const [source, key] = [this.#source, this.#key];
    const isCurrent = () => source === this.#source && key === this.#key && this.#run.hidden;
    this.#say('Compiling…');
    this.#save(true);
    try {
      const messages = await this.host.setShader(source === this.#original ? null : source);
      if (messages[0]?.message === HALTED) this.#halt();
      if (!messages.length) await this.host.renderAt(this.host.time);
      if (!isCurrent()) return;
      this.#save(false);
      this.#show(messages);
    } catch (error) {
      if (isCurrent()) this.#say(messageOf(error), true);
    }
  }

  #show(messages: ShaderMessage[]): void {
    markErrors(this.#code, messages);
    const [first] = messages;
    this.#say(first ? `Line ${first.line}, column ${first.column}: ${first.message}` : 'Compiled.', !!first);
    if (!first) return;
    this.#status.onclick = () => {
      this.#code.dispatch({ selection: { anchor: offsetOf(this.#code, first) }, scrollIntoView: true });
      this.#code.focus();
    };
  }

  #halt(): void {
    clearTimeout(this.#typing);
    this.#save(true);
    this.#say('This draft may have stopped the GPU, so it is not running. Edit it, or press Run.', true);
    this.#run.hidden = false;
  }

  #say(message: string, isProblem = false): void {
    this.#status.textContent = (this.#isSaved ? '' : 'Unsaved: this browser’s storage is full or blocked. ') + message;
    this.#status.classList.toggle('problem', isProblem || !this.#isSaved);
    this.#status.onclick = null;
    this.#run.hidden = true;
  }
}

export const makeEditor = (host: VitrineFx, root: ShadowRoot): Piece => new ShaderEditor(host, root);
