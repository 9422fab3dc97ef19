/** A quick GPU may have this much work queued. A slow one gets a frame at a time, so input never waits behind more. */
const QUEUED_MILLISECONDS = 25;

/**
 * Says whether the GPU has room for another frame. A browser may report finished work late, so the time that a
 * report of no work takes is measured, and is not counted as the GPU's.
 */
export class Backlog {
  #unreported = 0;
  #lag = 0;
  #lagMeasuredAt = -Infinity;
  /** The GPU's time for a frame. */
  #cost?: number;
  #lastReport = 0;

  constructor(private readonly finished: () => Promise<void>) {}

  get hasRoom(): boolean {
    return (
      this.#unreported * Math.max(this.#cost ?? Infinity, 4) < this.#lag * 1.5 + QUEUED_MILLISECONDS ||
      !this.#unreported
    );
  }

  /** Notes a frame that has just been submitted. Settles when it is reported as finished. */
  async add(): Promise<void> {
    const submitted = performance.now();
    this.#unreported++;
    await this.finished();
    this.#unreported--;
    const now = performance.now();
    // Time spent behind the frame before is not this one's.
    const cost = Math.max(Math.min(now - submitted - this.#lag, now - this.#lastReport), 0);
    this.#cost = cost * 0.3 + (this.#cost ?? cost) * 0.7;
    this.#lastReport = now;
    if (this.#unreported || now < this.#lagMeasuredAt + 2000) return;
    this.#lagMeasuredAt = now;
    this.finished().then(() => {
      const lag = Math.min(performance.now() - now, 1000);
      this.#cost = Math.max((this.#cost ?? 0) - Math.max(lag - this.#lag, 0), 0);
      this.#lag = lag;
    });
  }
}
