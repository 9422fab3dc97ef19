import { make, setText } from '../dom.ts';
import { Language } from '../language/language.ts';
import { isParamKey, word } from './attributes.ts';
import css from './element.css';
import type { Embed } from './embed.ts';
import { Hints, type Input } from './hints.ts';

/** A constructed sheet serves every embed of one document, and a strict security policy allows it. */
const sheets = new WeakMap<Document, Map<string, CSSStyleSheet>>();

/** What the picture has unless it is passive. */
const HANDLED = { tabindex: '0', 'aria-describedby': 'keys' };

/** A box of messages. The reader can put away those that are up; each comes back only if it goes and returns. */
class Messages {
  readonly element: HTMLElement;
  #shown: string[] = [];
  #dismissed: string[] = [];

  constructor(name: string, role: string) {
    this.element = make('p', { class: name, part: name, role, tabindex: 0, title: 'Click to dismiss' });
    const dismiss = () => {
      this.#dismissed = this.#shown;
      this.show(this.#shown);
    };
    this.element.onclick = () => `${getSelection() ?? ''}` || dismiss();
    this.element.onkeydown = ({ key }) => void (['Enter', 'Escape'].includes(key) && dismiss());
  }

  show(messages: string[], mayDismiss = true): void {
    this.#shown = messages;
    this.#dismissed = mayDismiss ? this.#dismissed.filter((message) => messages.includes(message)) : [];
    setText(this.element, messages.filter((message) => !this.#dismissed.includes(message)).join('\n'));
  }
}

/** An embed's shadow DOM: the picture, what stands in for it, and the few things over it. */
export class Shell {
  readonly root: ShadowRoot;
  readonly language: Language;
  readonly hints = new Hints();
  readonly canvases = make('div', { class: 'canvases' });
  /** Where the keyboard's clicks and drags land. */
  readonly cursor = make('div', { class: 'cursor', hidden: '' });
  readonly surface = make(
    'div',
    { class: 'surface', part: 'picture', role: 'img', ...HANDLED },
    this.canvases,
    this.cursor,
  );
  readonly pause = make('button', { class: 'pause', part: 'button pause' });
  readonly controls = make('div', { class: 'controls', part: 'controls', hidden: '' });
  readonly inspector = make('div', { class: 'inspector', part: 'inspector' });
  readonly stage = make('div', { class: 'stage', part: 'stage' });
  /** No finished frame is on the canvas. */
  isBlank = true;
  readonly #orbit = make('button', { class: 'orbit', part: 'button orbit' }, 'Orbit');
  readonly #poster = make('img', { part: 'poster', alt: '', loading: 'lazy', hidden: '' });
  readonly #fallback = make('slot', { hidden: '' });
  readonly #loading = make('p', { class: 'loading', part: 'loading', role: 'status' });
  readonly #bar = make('div', { class: 'bar', part: 'toolbar' }, this.pause, this.hints.element, this.#orbit);
  readonly #problems = new Messages('message', 'alert');
  readonly #notices = new Messages('notice', 'status');
  readonly #styles = new Set([css]);
  #still?: HTMLElement;
  #effect?: string;
  #isTapped = false;

  constructor(private readonly host: HTMLElement) {
    this.root = host.attachShadow({ mode: 'open' });
    this.language = new Language(this.root);
    const notes = make('div', { class: 'notes' }, this.#fallback, this.#problems.element, this.#notices.element);
    this.stage.append(this.surface, this.#poster, this.#bar, this.#loading, notes, this.hints.description);
    this.root.append(make('div', { class: 'frame' }, this.stage, this.inspector, this.controls));
    this.#orbit.onclick = () => {
      this.hints.orbitsOnly = !this.hints.orbitsOnly;
      this.#showHandling();
    };
  }

  /** Adds style sheets. With none, it makes those that it has fit the document that the element has moved to. */
  addStyles(...styles: string[]): void {
    const { ownerDocument: page } = this.host;
    for (const style of styles) this.#styles.add(style);
    const view = page.defaultView;
    if (!view) return;
    const known = sheets.get(page) ?? new Map<string, CSSStyleSheet>();
    sheets.set(page, known);
    for (const style of this.#styles) {
      const sheet = known.get(style) ?? new view.CSSStyleSheet();
      if (!known.has(style)) sheet.replaceSync(style);
      known.set(style, sheet);
      if (!this.root.adoptedStyleSheets.includes(sheet)) this.root.adoptedStyleSheets.push(sheet);
    }
  }

  /** The reader has clicked or tapped the picture, or has left it. */
  engage(isTapped: boolean): void {
    this.#isTapped = isTapped;
    this.#showHandling();
  }

  use(input: Input): void {
    if (input === this.hints.input) return;
    this.hints.input = input;
    this.#showHandling();
  }

  /** While the page prints: a copy of the picture, or if there can be none, what stands in for it. */
  showStill(isPrinting: boolean, still?: HTMLElement): void {
    this.#still?.remove();
    this.#still = still;
    if (still) this.stage.append(still);
    this.stage.classList.toggle('unprintable', isPrinting && !still);
  }

  /** Shows the picture, or what stands in for it: the poster, and after a failure the element's children. */
  show(
    { wanted, phase, picture, supplies, view, hasStarted, drawingNotice }: Embed,
    problems: string[],
    notices: string[],
  ): void {
    const { effect = '' } = wanted;
    const poster = wanted.text('poster');
    const posterSupply = supplies.all.get('poster');
    const hasPoster = !!poster && !posterSupply?.error;
    this.isBlank = !picture.isShown;
    this.stage.dataset.phase = phase;
    this.#poster.hidden = !this.isBlank || !hasPoster;
    if (!hasPoster) this.#poster.removeAttribute('src');
    else if (this.isBlank && this.#poster.getAttribute('src') !== poster) this.#poster.src = poster;
    this.#fallback.hidden = phase !== 'failed' || hasPoster;
    const isPassive = !!wanted.get('passive');
    this.#bar.hidden = phase !== 'drawn' || isPassive;
    for (const [name, value] of Object.entries(HANDLED)) {
      if (isPassive) this.surface.removeAttribute(name);
      else if (!this.surface.hasAttribute(name)) this.surface.setAttribute(name, value);
    }
    this.stage.classList.toggle('cut-out', word(view?.get('scene') ?? wanted.text('.scene')) === 'none');

    const file = supplies.awaited.find((key) => key === 'model' || isParamKey(key))?.replace('.', '');
    const isLoading = file || (hasStarted && this.isBlank && (phase === 'loading' || supplies.awaited.length));
    setText(this.#loading, isLoading && phase !== 'failed' ? `Loading${file ? ` the ${file}` : ''}…` : '');
    this.#problems.show(problems, phase !== 'failed');
    this.#notices.show(notices);
    this.#notices.element.part.toggle('model', !drawingNotice);

    const label = wanted.text('alt') || `Live 3D picture of the ${effect} effect`;
    this.surface.ariaLabel = label;
    setText(this.#fallback, wanted.text('alt'));
    this.pause.ariaLabel = wanted.get('paused') ? 'Play' : 'Pause';
    this.hints.interaction = view?.interaction ?? this.hints.interaction;
    this.hints.orbitsOnly &&= effect === this.#effect && !!this.hints.interaction[0];
    this.#effect = effect;
    this.#showHandling();
  }

  #showHandling(): void {
    const { hints } = this;
    hints.isEngaged = this.#isTapped || this.host.hasAttribute('engaged');
    this.surface.classList.toggle('engaged', hints.isEngaged);
    this.#orbit.hidden = !hints.interaction[0];
    this.#orbit.ariaPressed = `${hints.orbitsOnly}`;
    hints.show();
  }
}
