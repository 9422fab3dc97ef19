import type { Modules } from '#build/files';
import { gathered, make } from '../dom.ts';
import type { ShaderMessage } from '../types.ts';
import { setShader } from './calls.ts';
import type { Embed } from './embed.ts';
import { controlNames } from './problems.ts';

/** More rows than the panel shows without scrolling. */
const ALL_CONTROLS = 20;

/** A shader that the editor has been given to show. */
export interface Offer {
  source: string;
  effect?: string;
  /** It is the reader's own, and becomes the draft. */
  run: boolean;
  /** The reader has edited it or put it away. */
  end(): void;
}

/** The controls and the inspector: keeps their room, and fills it once their modules have come. */
export class Panels {
  /** The editor's draft was running when the GPU failed. */
  onDraftHalted = () => {};
  /** The reader has opened its tab. */
  wantsEditor = false;
  hasProbed = false;
  /** Until the editor takes it. */
  offer?: Offer;
  /** What the controls were last made for. */
  #madeFor = '';
  #controls?: AbortController;
  #updateInspector?: () => void;
  #arrived = '';

  constructor(private readonly embed: Embed) {}

  runDraft(source: string | null): Promise<ShaderMessage[]> {
    return setShader(this.embed, source, true);
  }

  openShader(source: string, run: boolean): Promise<void> {
    return new Promise((end) => {
      this.offer?.end();
      this.offer = { source, effect: this.embed.wanted.effect, run, end };
      this.wantsEditor = true;
      this.embed.update(true);
    });
  }

  update(hasChanged: boolean): void {
    const { embed } = this;
    this.#updateControls();
    const inspector = embed.view && embed.supplies.value<Modules['inspector']>('inspector');
    if (inspector) this.#updateInspector ??= gathered(inspector.attach(embed));
    const arrived = `${embed.supplies.keysWithValues} ${embed.picture.isShown}`;
    if (hasChanged || arrived !== this.#arrived) this.#updateInspector?.();
    this.#arrived = arrived;
  }

  #updateControls(): void {
    const { host, shell, supplies, view, wanted } = this.embed;
    const names = wanted.get('controls') && controlNames(wanted.text('controls'));
    const panel = view && supplies.value<Modules['panel']>('panel');
    const madeFor = `${names} ${!panel}`;
    if (madeFor === this.#madeFor) return;
    this.#madeFor = madeFor;
    this.#controls?.abort();
    shell.controls.hidden = !names;
    // Blank rows stand in, so that the page does not shift when the real ones come.
    const blanks = Array.from({ length: names ? names.length || ALL_CONTROLS : 0 }, () => make('div'));
    shell.controls.replaceChildren(...blanks);
    if (!names || !panel) return;
    this.#controls = new AbortController();
    const { signal } = this.#controls;
    queueMicrotask(() => signal.aborted || panel.showControls(host, shell, names, signal));
  }
}
