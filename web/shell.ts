import { adopt, make } from './dom.ts';
import css from './element.css';

const KEYS =
  'Arrow keys orbit, plus and minus zoom, Space pauses. Enter clicks the middle; Shift and the arrows drag from it.';

/** An embed's shadow DOM: the picture, what stands in for it, and the few buttons over it. */
export class Shell {
  readonly root: ShadowRoot;
  readonly surface = make('div', {
    class: 'surface',
    part: 'picture',
    role: 'img',
    tabindex: 0,
    'aria-describedby': 'keys',
  });
  readonly pause = make('button', { class: 'pause', part: 'button pause' });
  readonly orbit = make('button', { class: 'orbit', part: 'button orbit', 'aria-pressed': 'false' }, 'Orbit');
  readonly controls = make('div', { class: 'controls', part: 'controls', hidden: '' });
  readonly inspector = make('div', { class: 'inspector', part: 'inspector' });
  readonly stage = make('div', { class: 'stage', part: 'stage' });
  readonly frame = make('div', { class: 'frame' }, this.stage, this.inspector, this.controls);
  readonly #poster = make('img', { part: 'poster', alt: '', loading: 'lazy', hidden: '' });
  readonly #fallback = make('slot', { hidden: '' });
  readonly #hint = make('p', { class: 'hint', part: 'hint' });
  readonly #bar = make('div', { class: 'bar', part: 'toolbar', hidden: '' }, this.pause, this.#hint, this.orbit);
  readonly #message = make('p', { class: 'message', part: 'message', role: 'alert', tabindex: 0 });
  readonly #problems = new Map<string, string>();

  constructor(private readonly host: HTMLElement) {
    this.root = host.attachShadow({ mode: 'open' });
    adopt(this.root, css);
    const keys = make('p', { id: 'keys', hidden: '' }, KEYS);
    this.stage.append(this.surface, this.#poster, this.#fallback, this.#bar, this.#message, keys);
    this.root.append(this.frame);
    this.orbit.onclick = () => this.orbit.setAttribute('aria-pressed', `${!this.orbitsOnly}`);
    this.#message.onclick = () => getSelection()?.toString() || this.forgetProblems();
    this.#poster.onerror = () => this.#poster.removeAttribute('src');
  }

  get orbitsOnly(): boolean {
    return this.orbit.getAttribute('aria-pressed') === 'true';
  }

  /** Shows the picture, or what stands in for it: the poster, and after a failure the element's children. */
  show(phase: 'loading' | 'drawn' | 'failed', effect: string, hint: string): void {
    const { host } = this;
    const poster = host.getAttribute('poster')?.trim();
    this.#poster.hidden = phase === 'drawn' || !poster;
    if (poster && !this.#poster.hidden && this.#poster.getAttribute('src') !== poster) this.#poster.src = poster;
    this.#fallback.hidden = phase !== 'failed' || !!poster;
    this.#bar.hidden = phase !== 'drawn';
    this.surface.ariaLabel = host.getAttribute('alt') || `Live 3D picture of the ${effect} effect`;
    this.pause.ariaLabel = host.hasAttribute('paused') ? 'Play' : 'Pause';
    this.orbit.hidden = !/^(Drag|Grab)/.test(hint);
    if (this.#hint.textContent !== hint) {
      this.#hint.textContent = hint;
      this.stage.classList.remove('used');
    }
  }

  /** Shows or, with no message, clears the problem with one attribute or file. Returns whether that is news. */
  report(source: string, message?: string): boolean {
    if (this.#problems.get(source) === message) return false;
    if (message) this.#problems.set(source, message);
    else this.#problems.delete(source);
    this.#message.textContent = [...new Set(this.#problems.values())].join('\n');
    return !!message;
  }

  forgetProblems(): void {
    this.#problems.clear();
    this.#message.textContent = '';
  }
}
