// The shader editor: compiles as the reader types, and keeps the draft.

import { isolateHistory, undo } from '@codemirror/commands';
import { EditorView } from '@codemirror/view';
import { button, make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import type { Offer } from '../element/panels.ts';
import { isAbort, messageOf } from '../errors.ts';
import type { Loaded } from '../files/loaded.ts';
import { saveFile } from '../files/save-file.ts';
import { TECHNIQUE } from '../files/shaders/modules.ts';
import type { Editable } from '../files/shaders/technique.ts';
import type { ShaderMessage } from '../types.ts';
import { markErrors, offsetOf, select } from './code.ts';
import { type Draft, DraftStore } from './drafts.ts';
import css from './editor.css';
import { Files } from './files.ts';
import { byHandle } from './handles.ts';
import { Names } from './names.ts';

/** A draft that has run for this long without finishing a frame may be why the reader is leaving. */
const SUSPICIOUS_MILLISECONDS = 8000;
const EARLIER =
  'This draft is from an earlier version of Vitrine, so it is not running. Download it, then Revert and carry your changes over.';
const INVITATION = 'It recompiles as you type. For a slider, add "// @param amount 0 1 0.5" and use params.amount.';

export class Editor {
  readonly #files: Files;
  readonly #status = make('button', { class: 'status', 'aria-live': 'polite' });
  readonly #banner = make('p', { class: 'offer', hidden: '' });
  readonly #run = button('Run', () => this.#pressRun());
  readonly #decline = button('Close it', () => this.#putOfferAway());
  readonly #other = button('Other draft', () => this.#takeOther());
  readonly #revert = button('Revert', () => this.#replace(this.#original));
  readonly element: HTMLElement;
  readonly #stores = new Map<string, DraftStore>();
  /** By effect. While there is one, the text is not the reader's, and nothing is saved. */
  readonly #offers = new Map<string, Offer>();
  readonly #onEdit = EditorView.updateListener.of(({ docChanged, transactions }) => {
    if (docChanged) this.#edited(transactions.some((change) => change.annotation(byHandle)));
  });
  #store?: DraftStore;
  #styles?: string;
  #effect = '';
  /** What runs without a draft: the page's own shader, or the built-in one. */
  #original = '';
  #isSaved = true;
  #typing?: ReturnType<typeof setTimeout>;
  /** Aborted when the present compile ends, or something takes its place. */
  #compiling?: AbortController;

  constructor(private readonly embed: Embed) {
    this.#files = new Files(embed.shell.root);
    const buttons = [
      this.#run,
      this.#decline,
      this.#other,
      button('Undo', () => undo(this.#files.show(TECHNIQUE))),
      this.#revert,
      button('Download', () => saveFile(`${this.#effect}.wgsl`, new Blob([this.#source]))),
    ];
    const foot = make('div', { class: 'foot' }, this.#status, ...buttons, this.#files.menu);
    this.element = make('div', { class: 'editor' }, this.#banner, this.#files.element, foot);
    embed.panels.onDraftHalted = () => this.#halt();
  }

  get #source(): string {
    return this.#files.source;
  }

  showEntries(entries: string[]): boolean {
    return this.#files.showEntries(entries);
  }

  update(): void {
    const { about, host, panels, settings, shell, supplies } = this.embed;
    const { effect } = settings;
    const isNew = effect !== this.#effect;
    if (isNew) this.#stop();
    this.element.hidden = !about;
    this.#effect = about ? effect : '';
    if (!about) return;
    const sources = supplies.value<Editable>(`sources ${effect}`);
    if (isNew || sources !== this.#files.names?.sources)
      this.#files.names = sources && new Names(sources, about.params);
    this.#store = this.#stores.get(effect) ?? new DraftStore(host, effect);
    this.#stores.set(effect, this.#store);

    const [running, before] = [supplies.value<Loaded>('shader'), this.#original];
    if (isNew || !running?.isDraft) this.#original = (!running?.isDraft && running?.source) || about.shaderSource;
    const { offer } = panels;
    panels.offer = undefined;
    if (offer) {
      this.#offers.get(offer.effect ?? effect)?.end();
      this.#offers.set(offer.effect ?? effect, offer);
    }
    const isIdle = !this.#store.draft && !this.#offers.has(effect) && this.#source === before.replaceAll('\r\n', '\n');
    if (isNew || offer || (isIdle && before !== this.#original)) this.#start();
    // CodeMirror's own sheet, which it puts first, would not follow the element to another document.
    this.#styles ??= [...(shell.root.adoptedStyleSheets[0]?.cssRules ?? [])].map(({ cssText }) => cssText).join('');
    shell.addStyles(this.#styles, css);
  }

  /** Shows the offer, or else the draft, or else the original. */
  #start(): void {
    const [offer, draft] = [this.#offers.get(this.#effect), this.#store?.draft];
    this.#files.open(
      offer && !offer.run ? offer.source : (draft?.source ?? this.#original),
      offer && !offer.run ? undefined : this.#onEdit,
    );
    if (offer?.run) this.#replace(offer.source);
    else if (offer) {
      this.#stop();
      if (this.embed.supplies.value<Loaded>('shader')?.isDraft) this.embed.panels.runDraft(null);
      this.#offerToRun('It is not running. Read it, and press Run if you trust it.', false);
    } else if (draft) this.#open(draft);
    else this.#say(INVITATION);
  }

  #pressRun(): void {
    if (this.#files.own.state.readOnly) this.#files.open(this.#source, this.#onEdit);
    this.#compile();
  }

  #endOffer(): void {
    this.#offers.get(this.#effect)?.end();
    this.#offers.delete(this.#effect);
  }

  #putOfferAway(): void {
    this.#stop();
    this.#endOffer();
    if (this.embed.supplies.value<Loaded>('shader')?.isDraft) this.embed.panels.runDraft(null);
    this.#start();
  }

  #replace(source: string): void {
    this.#files.show(TECHNIQUE).dispatch({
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
    if (this.#offers.has(this.#effect)) return;
    const source = this.#source;
    const isOriginal = source === this.#original.replaceAll('\r\n', '\n');
    this.#isSaved = !!this.#store?.save(isOriginal ? undefined : { version: 2, source, ...(halted && { halted }) });
  }

  /** Ends the wait for the reader to stop typing, and the wait for a compile, which has then done no harm. */
  #stop(): void {
    clearTimeout(this.#typing);
    if (this.#compiling) this.#save(false);
    this.#compiling?.abort();
    this.#compiling = undefined;
  }

  /** A stream of changes lets each compile finish, so that the picture follows it. */
  #edited(isStream: boolean): void {
    if (this.#offers.has(this.#effect)) {
      this.#store?.swap({ version: 2, source: this.#source });
      this.#endOffer();
    }
    const mayFinish = isStream && !!this.#compiling;
    if (!mayFinish) this.#stop();
    this.#save(mayFinish);
    if (!mayFinish) this.#typing = setTimeout(() => this.#compile(), isStream ? 0 : 300);
  }

  async #compile(): Promise<void> {
    const { about, host, panels } = this.embed;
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
      const messages = await panels.runDraft(source === about?.shaderSource ? null : source);
      if (!messages.length && !signal.aborted) await host.renderAt(host.time);
      if (signal.aborted) return;
      this.#stop();
      if (source === this.#source) this.#show(messages);
      else this.#compile();
    } catch (error) {
      if (signal.aborted) return;
      this.#stop();
      this.#offerToRun(isAbort(error) ? 'Another shader has taken this draft’s place.' : messageOf(error));
    }
  }

  #show(messages: ShaderMessage[]): void {
    markErrors(this.#files.own, messages);
    const [first] = messages;
    this.#say(first ? `Line ${first.line}, column ${first.column}: ${first.message}` : 'Compiled.', !!first);
    if (!first) return;
    this.#status.onclick = () => select(this.#files.show(TECHNIQUE), offsetOf(this.#files.own, first));
  }

  #halt(): void {
    this.#stop();
    this.#save(true);
    this.#offerToRun('This draft may have stopped the GPU, so it is not running. Edit it, or press Run.');
  }

  #offerToRun(why: string, isProblem = true): void {
    this.#say(why, isProblem);
    this.#run.hidden = false;
  }

  #say(message: string, isProblem = false): void {
    this.#status.textContent = (this.#isSaved ? '' : 'Unsaved: this browser’s storage is full or blocked. ') + message;
    this.#status.classList.toggle('problem', isProblem || !this.#isSaved);
    this.#status.onclick = null;
    this.#run.hidden = true;
    const isOffered = this.#offers.has(this.#effect);
    const kept = this.#store?.draft ? ' Your own draft is kept.' : '';
    this.#banner.textContent = `This shader came with a link.${kept}`;
    this.#banner.hidden = this.#decline.hidden = !isOffered;
    this.#revert.hidden = isOffered;
    this.#other.hidden = isOffered || !this.#store?.others.length;
  }
}

export const makeEditor = (embed: Embed) => new Editor(embed);
