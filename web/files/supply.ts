import { mayPass } from '../errors.ts';

/** A failure that may pass, and when to try again: after half as long as it has lasted. */
export class Setback {
  isDue = false;
  readonly #since = performance.now();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly onDue: () => void,
    private readonly shortest = 500,
  ) {}

  wait(): void {
    this.cancel();
    const due = () => {
      this.isDue = true;
      this.onDue();
    };
    this.#timer = setTimeout(due, Math.max(this.shortest, (performance.now() - this.#since) / 2));
  }

  cancel(): void {
    this.isDue = false;
    clearTimeout(this.#timer);
  }
}

/** One thing that takes time to get and may fail. Told what is wanted, it keeps the last good value until it has that. */
export class Supply<Value = unknown> {
  value?: Value;
  /** Why what is wanted cannot be had. It stays while the next try runs. */
  error?: unknown;
  #wanted: unknown;
  #held: unknown;
  #running?: AbortController;
  #setback?: Setback;

  constructor(
    private readonly onChange: () => void,
    private readonly free: (value: Value) => void = () => {},
  ) {}

  /** The first try has not ended. */
  get isAwaited(): boolean {
    return !!this.#running && !this.error;
  }

  hasSettled(id: unknown): boolean {
    return id === this.#wanted && !this.isAwaited;
  }

  /** Runs `job` if `id` is new, or if it `mayRetry` and a retry is due. */
  want(id: unknown, job: (signal: AbortSignal) => Promise<Value>, mayRetry: boolean): void {
    if (id !== this.#wanted) {
      this.#stop();
      this.#wanted = id;
      if (id === this.#held) return;
    } else if (!(mayRetry && this.#setback?.isDue)) return;
    this.#setback?.cancel();
    const running = new AbortController();
    this.#running = running;
    const end = (record: () => void) => {
      if (running.signal.aborted) return;
      this.#running = undefined;
      record();
      this.onChange();
    };
    // A job starts later, so that it never runs inside the update that asked for it.
    Promise.resolve(running.signal)
      .then(job)
      .then(
        (value) => (running.signal.aborted ? this.free(value) : end(() => this.#hold(id, value))),
        (error) => end(() => this.#fail(error)),
      );
  }

  /** Nothing is wanted, not even the last good value. */
  clear(): void {
    this.#wanted = undefined;
    this.#hold(undefined, undefined);
  }

  /** Makes the next `want` try again at once: as if for the first time, or `quietly` with the error left up. */
  retry(quietly: boolean): void {
    if (!this.error) return;
    if (!quietly) {
      this.#stop();
      this.#wanted = undefined;
    } else if (this.#setback && !this.#running) this.#setback.isDue = true;
  }

  #hold(id: unknown, value: Value | undefined): void {
    this.#stop();
    if (this.value) this.free(this.value);
    this.#held = id;
    this.value = value;
  }

  #fail(error: unknown): void {
    this.error = error;
    this.#setback = mayPass(error) ? (this.#setback ?? new Setback(this.onChange)) : undefined;
    this.#setback?.wait();
  }

  #stop(): void {
    this.#running?.abort();
    this.#setback?.cancel();
    this.#running = this.#setback = this.error = undefined;
  }
}
