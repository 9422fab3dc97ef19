// The shader editor: compiles as the reader types, and keeps the draft.

import { isolateHistory, undo } from '@codemirror/commands';
import { EditorView } from '@codemirror/view';
import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import { isAbort, messageOf } from '../errors.ts';
import { saveFile } from '../files/save-file.ts';
import type { ShaderMessage } from '../types.ts';
import { markErrors, newDocument, offsetOf } from './code.ts';
import { type Draft, DraftStore } from './drafts.ts';
import type { Piece } from './inspector.ts';

/** A draft that has run for this long without finishing a frame may be why the reader is leaving. */
const SUSPICIOUS_MILLISECONDS = 8000;
const EARLIER =
  'This draft is from an earlier version of Vitrine, so it is not running. Download it, then Revert and carry your changes over.';

class ShaderEditor implements Piece {
  readonly #code: EditorView;
  readonly #status = make('button', { class: 'status', 'aria-live': 'polite' });
  readonly #run = this.#button('Run', () => this.#compile());
  readonly #other = this.#button('Other tab’s draft', () => this.#takeOther());
  readonly element: HTMLElement;
  readonly #stores = new Map<string, DraftStore>();
  #store?: DraftStore;
  #styles?: string;
  #effect?: string;
  #original = '';
  #isSaved = true;
  #typing?: ReturnType<typeof setTimeout>;
  /** Aborted when the present compile ends, or something takes its place. */
  #compiling?: AbortController;

  constructor(private readonly embed: Embed) {
    this.#code = new EditorView({ root: embed.shell.root });
    const buttons = [
      this.#run,
      this.#other,
      this.#button('Undo', () => undo(this.#code)),
      this.#button('Revert', () => this.#replace(this.#original)),
      this.#button('Download', () => saveFile(`${this.#effect}.wgsl`, new Blob([this.#source]))),
    ];
    this.element = make(
      'div',
      { class: 'editor' },
      this.#code.dom,
      make('div', { class: 'foot' }, this.#status, ...buttons),
    );
    embed.panels.onDraftHalted = () => this.#halt();
  }

  get #source(): string {
    return this.#code.state.doc.toString();
  }

  #button(label: string, act: () => unknown): HTMLButtonElement {
    return Object.assign(make('button', { class: 'button' }, label), { onclick: act });
  }

  update(): void {
    const { about, host, settings, shell } = this.embed;
    const { effect } = settings;
    if (effect === this.#effect) return;
    this.#stop();
    this.#effect = about && effect;
    this.element.hidden = !about;
    if (!about) return;
    this.#original = about.shaderSource;
    this.#store = this.#stores.get(effect) ?? new DraftStore(host, effect);
    this.#stores.set(effect, this.#store);
    const { draft } = this.#store;
    this.#code.setState(newDocument(draft?.source ?? this.#original, () => this.#edited()));
    // CodeMirror's own sheet, which it puts first, would not follow the element to another document.
    this.#styles ??= [...(shell.root.adoptedStyleSheets[0]?.cssRules ?? [])].map(({ cssText }) => cssText).join('');
    shell.addStyles(this.#styles);
    if (draft) this.#open(draft);
    else this.#say('Edit the shader: it recompiles as you type.');
  }

  #replace(source: string): void {
    this.#code.dispatch({
      changes: { from: 0, to: this.#source.length, insert: source },
      annotations: isolateHistory.of('full'),
    });
  }

  #takeOther(): void {
    const [other] = this.#store?.others ?? [];
    if (!other) return;
    this.#store?.swap(other);
    this.#replace(other.source);
    this.#stop();
    this.#store?.save(other);
    this.#open(other);
  }

  #open({ version, halted }: Draft): void {
    if (version === 1) this.#offerToRun(EARLIER);
    else if (halted) this.#halt();
    else this.#compile();
  }

  #save(halted: boolean): void {
    const source = this.#source;
    const draft = source === this.#original ? undefined : ({ version: 2, source, ...(halted && { halted }) } as const);
    this.#isSaved = !!this.#store?.save(draft);
  }

  /** Ends the wait for the reader to stop typing, and the wait for a compile, which has then done no harm. */
  #stop(): void {
    clearTimeout(this.#typing);
    if (this.#compiling) this.#save(false);
    this.#compiling?.abort();
    this.#compiling = undefined;
  }

  #edited(): void {
    this.#stop();
    this.#save(false);
    this.#typing = setTimeout(() => this.#compile(), 300);
  }

  async #compile(): Promise<void> {
    const { host, panels } = this.embed;
    const source = this.#source;
    this.#stop();
    this.#compiling = new AbortController();
    const [{ signal }, started] = [this.#compiling, performance.now()];
    this.#save(true);
    this.#say('Compiling…');
    // A crash gives no such notice.
    const leave = () => performance.now() - started < SUSPICIOUS_MILLISECONDS && this.#save(false);
    addEventListener('pagehide', leave, { signal });
    try {
      const messages = await panels.runDraft(source === this.#original ? null : source);
      if (!messages.length && !signal.aborted) await host.renderAt(host.time);
      if (signal.aborted) return;
      this.#stop();
      this.#show(messages);
    } catch (error) {
      if (signal.aborted) return;
      this.#stop();
      this.#offerToRun(isAbort(error) ? 'Another shader has taken this draft’s place.' : messageOf(error));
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
    this.#stop();
    this.#save(true);
    this.#offerToRun('This draft may have stopped the GPU, so it is not running. Edit it, or press Run.');
  }

  #offerToRun(problem: string): void {
    this.#say(problem, true);
    this.#run.hidden = false;
  }

  #say(message: string, isProblem = false): void {
    this.#status.textContent = (this.#isSaved ? '' : 'Unsaved: this browser’s storage is full or blocked. ') + message;
    this.#status.classList.toggle('problem', isProblem || !this.#isSaved);
    this.#status.onclick = null;
    this.#run.hidden = true;
    this.#other.hidden = !this.#store?.others.length;
  }
}

export const makeEditor = (embed: Embed): Piece => new ShaderEditor(embed);
