import { make } from '../dom.ts';
import type { Embed } from '../element/embed.ts';
import { restore } from '../element/state.ts';
import type { View } from '../gpu/core.ts';
import type { Gpu } from '../gpu/page.ts';
import type { Picture } from '../gpu/picture.ts';

/** A copy of an embed's view, with targets of its own. The embed plays on, and the reader may change it meanwhile. */
export class Twin {
  readonly view: View;
  readonly #picture: Picture;
  readonly #core: Gpu['core'];
  #error?: string;

  constructor(
    embed: Embed,
    private readonly size: [number, number],
  ) {
    const [{ settings }, own] = [embed, embed.require()];
    this.#core = settings.core;
    this.view = new (own.constructor as new (effect: string, preset: string) => View)(own.effect, own.preset);
    for (const [, file] of embed.supplies.files) embed.supplies.applyTo(this.view, file);
    restore(this.view, settings.state(own));
    this.view.seek(own.time);
    // This module is a bundle apart, and a `Picture` of its own would not know the page's device.
    this.#picture = new (embed.picture.constructor as typeof Picture)(make('div'), {
      onAdvance() {},
      onRelease() {},
      onFrame: (device, error) => {
        this.#error ??= error;
        if (error) device.end();
      },
    });
    this.#picture.setNearby(true);
    this.#picture.show(this.view);
  }

  /** Draws a moment onto `context`, and waits for the GPU to have finished it soundly. */
  async paint(context: CanvasRenderingContext2D, seconds: number): Promise<void> {
    if (this.#picture.canDraw) this.view.seek(seconds);
    const canvas = this.#picture.draw(1, this.size);
    if (canvas) context.drawImage(canvas, 0, 0);
    if (canvas && (await this.#picture.confirm())) return;
    throw new Error(`The GPU failed during the recording: ${this.#error ?? 'it was reset'}. Try a smaller size.`);
  }

  free(): void {
    this.#picture.setNearby(false);
    this.#picture.show();
    if (!this.#core?.isBroken) this.view.free();
  }
}
