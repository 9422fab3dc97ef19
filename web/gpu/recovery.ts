import { outage } from '../errors.ts';
import { Setback } from '../files/supply.ts';
import type { Device } from './device.ts';
import { BACKEND_NAMES, gpu } from './page.ts';

/** What one failure counts for. A sound frame takes some back, and at `LIMIT` a new device is no longer the answer. */
const WEIGHTS = { error: 1, loss: 0.5, sound: -0.5 };
const LIMIT = 2;

/** What one embed does when its frames fail: a new device, then WebGL2 if it may, and at last a message. */
export class Recovery {
  /** Why it has stopped drawing. It stays until a frame is sound again. */
  error?: Error;
  #strikes = 0;
  #hasFallenBack = false;
  #lastStruck?: Device;
  #setback?: Setback;

  constructor(private readonly onDue: () => void) {}

  get mayDraw(): boolean {
    return !this.error || !!this.#setback?.isDue;
  }

  /** A second device in a row has failed it. */
  get isRepeating(): boolean {
    return this.#strikes > WEIGHTS.loss;
  }

  succeeded(): void {
    if (this.error) this.forget();
    this.#strikes = Math.max(this.#strikes + WEIGHTS.sound, 0);
  }

  /** Without a `cause`, the device was lost before it had finished a frame. */
  failed(device: Device, cause: string | undefined, mayFallBack: boolean): void {
    if (device === this.#lastStruck) return;
    this.#lastStruck = device;
    this.#strikes += cause ? WEIGHTS.error : WEIGHTS.loss;
    if (this.#strikes < LIMIT) return;
    if (mayFallBack && device.webgpu && !this.#hasFallenBack) {
      gpu.avoidsWebgpu = this.#hasFallenBack = true;
      this.#strikes = 0;
    } else {
      const name = BACKEND_NAMES[device.core.backend];
      this.error ??= outage(
        `${name} cannot draw the effect: ${cause?.trim().split('\n')[0] ?? 'the GPU keeps being lost'}`,
      );
      // Each try that fails costs the page's other embeds their device.
      this.#setback ??= new Setback(this.onDue, 5000);
      this.#setback.wait();
    }
  }

  forget(): void {
    this.#setback?.cancel();
    this.error = this.#setback = undefined;
    this.#strikes = 0;
  }
}
