import type { Loaded } from '../files/loaded.ts';
import { gpu } from '../gpu/page.ts';
import type { Embed } from './embed.ts';

export type Phase = 'loading' | 'drawn' | 'failed';

/** Tells the page what has changed, by comparing the embed with what it last told. So no event can be false or missed. */
export class Announcer {
  ready!: Promise<void>;
  #settle?: { resolve(): void; reject(error: unknown): void };
  #phase: Phase = 'loading';
  #effect?: string;
  #values = new Map<string, string>();
  #summary = '';
  #shader?: string;
  #model?: Loaded;
  #problems: string[] = [];

  constructor(private readonly embed: Embed) {
    this.#renew();
  }

  fire(type: string, detail?: unknown): void {
    this.embed.host.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** A settled promise cannot change its mind, so a later phase gets a new one. */
  settleReady(phase: Phase, failure: unknown): void {
    if (phase === this.#phase) return;
    this.#phase = phase;
    if (!this.#settle) this.#renew();
    if (phase === 'loading') return;
    if (phase === 'drawn') this.#settle?.resolve();
    else this.#settle?.reject(failure);
    this.#settle = undefined;
  }

  /** Listeners may change the embed, so each thing is read and noted just before it is told. */
  tell(problems: string[], hasChanged: boolean, earlyCalls: string[]): void {
    const news = problems.filter((message) => !this.#problems.includes(message));
    this.#problems = problems;
    if (hasChanged) {
      this.#tellChanges(earlyCalls);
      this.#tellState();
    }
    const model = this.embed.supplies.value<Loaded>('model');
    if (model !== this.#model) {
      this.#model = model;
      for (const notice of model?.facts?.notices ?? []) console.info(`${model?.url}: ${notice}`);
      if (model) this.fire('model', model.facts);
    }
    for (const message of news) if (this.#problems.includes(message)) this.fire('error', { message });
  }

  #tellChanges(earlyCalls: string[]): void {
    const { embed } = this;
    const { settings } = embed;
    const { effect, names, valueNames } = settings;
    if (!settings.view) return;
    // Another effect's parameters have not changed: they have only just begun.
    if (effect !== this.#effect) {
      this.#effect = effect;
      this.#values = new Map(names.map((name) => [name, earlyCalls.includes(`.${name}`) ? '?' : `${embed.get(name)}`]));
    }
    const touched = new Set(settings.touched);
    settings.touched.clear();
    const changed = names.filter((name) => {
      const [before, now] = [this.#values.get(name), `${embed.get(name)}`];
      this.#values.set(name, now);
      // A colour that only followed another is left out, or an embed that copied it would stop following.
      return before !== undefined && before !== now && (touched.has(name) || !valueNames.includes(name));
    });
    for (const name of changed)
      if (settings.view && settings.effect === effect) this.fire('change', { name, value: embed.get(name) });
  }

  #tellState(): void {
    const { settings, wanted, supplies } = this.embed;
    if (!settings.view) return;
    const files = supplies.files.map(([key, { url }]) => [key, url]);
    const shader = supplies.value<Loaded>('shader')?.source;
    const state = settings.state(settings.view, !!wanted.get('inspector'));
    const summary = JSON.stringify([state, files, !wanted.get('paused'), settings.placedAt, gpu.core?.backend]);
    if (summary === this.#summary && shader === this.#shader) return;
    [this.#summary, this.#shader] = [summary, shader];
    this.fire('statechange');
  }

  #renew(): void {
    this.ready = new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
    });
    // The failure is shown in place too, so a page that never awaits this gets no unhandled rejection.
    this.ready.catch(() => {});
  }
}
