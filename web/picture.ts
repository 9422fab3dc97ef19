import type { View } from './device.ts';
import { make } from './dom.ts';
import { device, nearby, schedule } from './loop.ts';

const LONGEST_SIDE = 4096;

/** The picture that shows WebGL2's shared canvas itself, which saves a copy while it is the only one. */
let soloist: Picture | undefined;

/** Keeps one view's canvas up to date: when to draw it, and at what size. */
export class Picture {
  view?: View;
  /** The view's effect. Asking the wasm would decode its name several times a frame. */
  effect = '';
  /** A fixed factor on the device's pixels. Without one, the resolution adapts to the load. */
  resolution?: number;
  /** Files that the picture should not be drawn without are still on their way. */
  waiting = false;
  onShown = () => {};
  onError = (_error: unknown) => {};
  /** Whether it holds GPU memory. */
  isSetUp = false;
  /** The view that was drawn last. */
  drawn?: View;

  #own = make('canvas', { width: 1, height: 1 });
  #visible = false;
  #stale = true;
  #moving = false;
  #lastTick?: number;
  #handledUntil = 0;
  #releasing?: ReturnType<typeof setTimeout>;
  #size: [number, number] = [0, 0];

  constructor(private readonly holder: HTMLElement) {
    holder.append(this.#own);
  }

  get wantsFrame(): boolean {
    const wanted = this.#visible ? this.#stale || this.#moving : this.#stale && !this.isSetUp;
    return wanted && !this.waiting && !!this.view && !!device?.canDraw(this.effect);
  }

  /** Something changed. While the reader is `handling` it, the picture may be coarse to keep up. */
  invalidate(handling = false): void {
    this.#stale = true;
    if (handling) this.#handledUntil = performance.now() + 200;
    schedule();
  }

  resized(): void {
    if (`${this.#measure(this.resolution ?? 1)}` !== `${this.#size}`) this.invalidate();
  }

  /** Draws afresh, without counting the time since the last frame. */
  wake(): void {
    this.#lastTick = undefined;
    this.invalidate();
  }

  setVisible(visible: boolean): void {
    this.#visible = visible;
    this.#lastTick = undefined;
    schedule();
  }

  setNearby(near: boolean): void {
    if (near) nearby.add(this);
    else if (nearby.delete(this) || this.isSetUp) this.release();
    schedule();
  }

  /** Gives back its GPU memory and its canvas's. */
  release(): void {
    this.view?.releaseGpu();
    if (soloist === this) soloist = undefined;
    this.#own.width = this.#own.height = 1;
    this.holder.replaceChildren(this.#own);
    this.isSetUp = false;
    this.#stale = true;
    this.#size = [0, 0];
  }

  /** Runs the clock on to `now`. Returns whether it drew. */
  tick(now: number): boolean {
    const changing = !!this.view?.advance((now - (this.#lastTick ?? now)) / 1000);
    const moving = changing || now < this.#handledUntil;
    const needed = this.#stale || changing || (this.#moving && !moving);
    this.#moving = moving;
    this.#lastTick = moving ? now : undefined;
    try {
      return needed && this.draw(moving && this.#visible ? this.view?.pace : 1) !== undefined;
    } catch (error) {
      this.#moving = false;
      this.onError(error);
      return false;
    }
  }

  /** Draws now, at the element's size times `pace` or at a size given. Returns the canvas that holds the result. */
  draw(pace = 1, size = this.#measure(this.resolution ?? pace)): HTMLCanvasElement | undefined {
    const engine = device?.usable();
    if (!device || !engine || !this.view) return undefined;
    this.#stale = false;
    const [width, height] = size;
    if (!width || !height) {
      this.#moving = false;
      this.#size = [0, 0];
      return undefined;
    }
    this.#size = size;
    this.isSetUp = true;
    this.drawn = this.view;
    // Drawn to order while far from the viewport, it keeps its memory only for as long as the orders come.
    if (!nearby.has(this)) {
      clearTimeout(this.#releasing);
      this.#releasing = setTimeout(() => nearby.has(this) || this.release(), 2000);
    }
    if (device.backend === 'webgpu') {
      engine.draw(this.view, this.#own, width, height, 0, 0);
      return this.#own;
    }

    const shared = device.canvas;
    const alone = nearby.size === 1 && nearby.has(this);
    if (soloist && (soloist !== this || !alone)) soloist.#stopSolo(shared);
    const room = [0, 1].map((axis) => Math.max(0, ...[...nearby].map((picture) => picture.#size[axis] ?? 0)));
    engine.draw(this.view, shared, width, height, room[0] ?? 0, room[1] ?? 0);
    if (!alone) return this.#copy(shared);
    if (soloist !== this) this.holder.replaceChildren(shared);
    soloist = this;
    return shared;
  }

  #copy(shared: HTMLCanvasElement): HTMLCanvasElement {
    const [width, height] = this.#size;
    if (this.#own.width !== width || this.#own.height !== height) Object.assign(this.#own, { width, height });
    this.#own.getContext('2d', { alpha: false })?.drawImage(shared, 0, 0);
    return this.#own;
  }

  /** The shared canvas keeps no pixels between frames, so they are drawn again before it leaves. */
  #stopSolo(shared: HTMLCanvasElement): void {
    soloist = undefined;
    if (this.view && device?.canDraw(this.effect)) device.engine?.draw(this.view, shared, ...this.#size, 0, 0);
    this.holder.replaceChildren(this.#copy(shared));
  }

  #measure(factor: number): [number, number] {
    const { clientWidth: width, clientHeight: height } = this.holder;
    const longest = Math.min(LONGEST_SIDE, device?.engine?.largestSide ?? 0);
    const scale = Math.min(devicePixelRatio * factor, longest / Math.max(width, height, 1));
    return [Math.ceil(width * scale - 0.5) || Math.sign(width), Math.ceil(height * scale - 0.5) || Math.sign(height)];
  }
}
