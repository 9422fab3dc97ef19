import { make } from './dom.ts';
import type { VitrineFx } from './element.ts';
import type { Embed } from './embed.ts';
import type { Shell } from './shell.ts';

/** More rows than the panel shows without scrolling. */
const ALL_CONTROLS = 20;

/** Fetches the controls and the inspector when an embed first wants them. */
export class Panels {
  #hasInspector = false;
  /** Present while the controls follow the view. */
  #controls?: AbortController;

  constructor(
    private readonly host: VitrineFx,
    private readonly embed: Embed,
    private readonly shell: Shell,
  ) {}

  #controlNames(): string[] | undefined {
    const names = this.host.getAttribute('controls')?.toLowerCase();
    return names?.split(/[\s,]+/).filter(Boolean);
  }

  /** Puts blank rows in the controls' place, so that the page does not shift when they come. */
  reserveControls(): void {
    const names = this.#controlNames();
    const { controls } = this.shell;
    this.#controls?.abort();
    this.#controls = undefined;
    controls.hidden = !names;
    controls.replaceChildren(...Array.from({ length: names ? names.length || ALL_CONTROLS : 0 }, () => make('div')));
  }

  fillControls(): void {
    const { host, embed, shell } = this;
    const report = (problem?: unknown) => embed.report('controls', problem);
    const names = this.#controlNames();
    if (!names) report();
    if (!names || this.#controls) return;
    this.#controls = new AbortController();
    const { signal } = this.#controls;
    const show = async () => (await import('./controls/panel.ts')).showControls(host, shell, names, report, signal);
    embed.load('controls', show).catch(report);
  }

  offerInspector(): void {
    const { host, embed, shell } = this;
    const { view, wipe } = embed.inspection;
    if (this.#hasInspector || !embed.view || !(view || wipe || host.hasAttribute('inspector'))) return;
    this.#hasInspector = true;
    const attach = async () => (await import('./inspector/inspector.ts')).attach(host, embed, shell);
    embed.load('inspector', attach).catch((error) => {
      this.#hasInspector = false;
      embed.report('inspector', error);
    });
  }
}
