import type { Modules } from '#build/files';
import { Base, make } from '../dom.ts';
import { loadModule } from '../files/own.ts';
import { Supply } from '../files/supply.ts';
import { followLanguage, Language, wantsChinese } from '../language/language.ts';

/**
 * One of an embed's controls, small enough for a line of prose.
 *
 * @tag vitrine-control
 * @attr {string} for - The id of a vitrine-fx element.
 * @attr {string} name - The parameter's name.
 * @slot - Shown until the control is ready.
 */
export class VitrineControl extends Base {
  /** @internal */
  static observedAttributes = ['for', 'name'];

  readonly #root = this.attachShadow({ mode: 'open' });
  readonly #panel = new Supply<Modules['panel']>(() => this.#tie());
  readonly #chinese = new Supply<Modules['chinese']>(() => this.#speak());
  readonly #language = new Language(this.#root);
  #tied?: AbortController;

  /** @internal */
  connectedCallback(): void {
    this.#panel.want('panel', () => loadModule('panel'), true);
    this.#tie();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#tie();
  }

  /** @internal */
  attributeChangedCallback(): void {
    this.#tie();
  }

  readonly #speak = (): void => {
    followLanguage(this.#speak, this.isConnected);
    if (this.isConnected && wantsChinese(this)) this.#chinese.want('chinese', () => loadModule('chinese'), true);
    else this.#chinese.clear();
    this.#language.use(this.#chinese.value);
  };

  #tie(): void {
    this.#speak();
    this.#tied?.abort();
    this.#tied = new AbortController();
    // It keeps the room of a slider and its value, so that the line does not shift.
    const standIn = make('slot');
    standIn.style.cssText = 'display:inline-block;min-width:11em';
    this.#root.replaceChildren(standIn);
    if (this.isConnected) this.#panel.value?.showInline(this.#root, this.#tied.signal);
  }
}
