import { make } from '../dom.ts';
import type { View } from './core.ts';
import type { Device, Engine } from './device.ts';
import { nearby, schedule } from './loop.ts';
import { gpu } from './page.ts';

const LONGEST_SIDE = 4096;

type Size = [width: number, height: number];

/** The picture that shows WebGL2's shared canvas itself, which saves a copy while it is the only one. */
let soloist: Picture | undefined;

/** Keeps one view's canvas up to date: when to draw it, at what size, and whether the GPU really did. */
export class Picture {
  /** A fixed factor on the device's pixels. Without one, the resolution adapts to the load. */
  resolution?: number;
  /** Whether it holds GPU memory. */
  isSetUp = false;
  /** Whether the canvas holds a frame of the view that the GPU finished without an error. */
  isShown = false;

  /** Absent while there is nothing that may be drawn. */
  #subject?: { view: View; device: Device };
  /** The errors, or the lack of any, of frames that have yet to be confirmed. */
  #reports: Promise<string | undefined>[] = [];
  #own = make('canvas', { width: 1, height: 1 });
  #isVisible = false;
  #isStale = true;
  #isMoving = false;
  /** A change may have started a transition, which only a tick can tell, even if it has been drawn to order since. */
  #mayMove = false;
  #lastTick?: number;
  #handledUntil = 0;
  #releasing?: ReturnType<typeof setTimeout>;
  #size: Size = [0, 0];

  constructor(
    private readonly holder: HTMLElement,
    private readonly events: {
      /** The clock has run on. */
      onAdvance(): void;
      /** A frame has ended, on that device, well or with an error. */
      onFrame(device: Device, error?: string): void;
      onRelease(): void;
    },
  ) {
    holder.append(this.#own);
  }

  get canDraw(): boolean {
    return !!this.#subject?.device.isWorking;
  }

  get wantsFrame(): boolean {
    const isDue = this.#isStale || this.#isMoving || this.#mayMove;
    return !!this.#subject && (this.#isVisible ? isDue : this.#isStale && !this.isShown);
  }

  /** Says what to draw. Without a view, or for another, it gives up what it has drawn. */
  show(view?: View): void {
    const { device } = gpu;
    if (view === this.#subject?.view && (!view || device === this.#subject?.device)) return;
    this.release();
    this.#subject = view && device && { view, device };
    this.wake();
  }

  /** Something changed. While the reader is `handling` it, the picture may be coarse to keep up. */
  invalidate(handling = false): void {
    this.#isStale = this.#mayMove = true;
    if (handling) this.#handledUntil = performance.now() + 200;
    schedule();
  }

  /** The size that it is drawn at while it is still. */
  fullSize(): Size {
    return this.#measure(this.resolution ?? 1);
  }

  resized(): void {
    if (`${this.fullSize()}` !== `${this.#size}`) this.invalidate();
  }

  /** Draws afresh, without counting the time since the last frame. */
  wake(): void {
    this.#lastTick = undefined;
    this.invalidate();
  }

  setVisible(isVisible: boolean): void {
    this.#isVisible = isVisible;
    this.#lastTick = undefined;
    schedule();
  }

  setNearby(isNear: boolean): void {
    if (isNear) nearby.add(this);
    else if (nearby.delete(this) || this.isSetUp) this.release();
    schedule();
  }

  /** Gives back its GPU memory and its canvas's. */
  release(): void {
    this.#isStale = true;
    if (!this.isSetUp) return;
    if (!this.#subject?.device.core.isBroken) this.#subject?.view.releaseGpu();
    if (soloist === this) soloist = undefined;
    // A canvas keeps its kind of context for life, and the next device may be of the other kind.
    this.#own.width = this.#own.height = 1;
    this.#own = make('canvas', { width: 1, height: 1 });
    this.holder.replaceChildren(this.#own);
    this.isSetUp = this.isShown = false;
    this.#size = [0, 0];
    this.#reports = [];
  }

  /** Runs the clock on to `now`. Returns whether it drew. */
  tick(now: number): boolean {
    const view = this.#subject?.view;
    const isChanging = !!view?.advance((now - (this.#lastTick ?? now)) / 1000);
    if (this.#lastTick) this.events.onAdvance();
    const isMoving = isChanging || now < this.#handledUntil;
    const isNeeded = this.#isStale || isChanging || (this.#isMoving && !isMoving);
    this.#isMoving = isMoving;
    this.#mayMove = false;
    this.#lastTick = isMoving ? now : undefined;
    return isNeeded && !!this.draw(isMoving && this.#isVisible ? view?.pace : 1);
  }

  /** Draws now, at the element's size times `pace` or at a size given. Returns the canvas that holds the result. */
  draw(pace = 1, size = this.#measure(this.resolution ?? pace)): HTMLCanvasElement | undefined {
    if (!this.canDraw || !this.#subject) return undefined;
    const { device } = this.#subject;
    this.#isStale = false;
    this.#size = size;
    if (!size[0] || !size[1]) {
      this.#isMoving = false;
      return undefined;
    }
    this.isSetUp = true;
    // Drawn to order while far from the viewport, it keeps its memory only for as long as the orders come.
    if (!nearby.has(this)) {
      clearTimeout(this.#releasing);
      this.#releasing = setTimeout(() => {
        if (!nearby.has(this)) this.release();
        this.events.onRelease();
      }, 2000);
    }
    if (device.webgpu) return this.#paint(this.#own, [0, 0]) ? this.#own : undefined;

    const shared = device.canvas;
    const isAlone = nearby.size === 1 && nearby.has(this);
    if (soloist && (soloist !== this || !isAlone)) soloist.#stopSolo(shared);
    const room = [0, 1].map((axis) => Math.max(0, ...[...nearby].map((picture) => picture.#size[axis] ?? 0)));
    if (!this.#paint(shared, room as Size)) return undefined;
    if (!isAlone) return this.#copy(shared);
    if (soloist !== this) this.holder.replaceChildren(shared);
    soloist = this;
    return shared;
  }

  /** Waits for the frames drawn so far, and tells the embed how they ended. Resolves to whether all went well. */
  async confirm(finished = this.#subject?.device.finished()): Promise<boolean> {
    const [subject, canvas] = [this.#subject, this.#own];
    const [errors] = await Promise.all([Promise.all(this.#reports.splice(0)), finished]);
    if (!subject) return false;
    const { device } = subject;
    const error = errors.find(Boolean) ?? (device.isWorking ? device.glError(!this.isShown) : undefined);
    const isSound = !error && device.isWorking;
    if (canvas === this.#own && this.isSetUp) this.isShown = isSound;
    if (error || isSound) this.events.onFrame(device, error);
    return isSound;
  }

  /** Returns whether the device lived through it. */
  #paint(canvas: HTMLCanvasElement, room: Size): boolean {
    if (!this.#subject) return false;
    const { view, device } = this.#subject;
    const draw = (engine: Engine) => engine.draw(view, canvas, ...this.#size, ...room);
    const report = this.isShown ? device.use(draw) : device.watch(draw);
    if (typeof report === 'string') this.events.onFrame(device, report);
    else if (report) this.#reports.push(report);
    return device.isWorking;
  }

  #copy(shared: HTMLCanvasElement): HTMLCanvasElement {
    const [width, height] = this.#size;
    if (this.#own.width !== width || this.#own.height !== height) Object.assign(this.#own, { width, height });
    const context = this.#own.getContext('2d') as CanvasRenderingContext2D;
    context.globalCompositeOperation = 'copy';
    context.drawImage(shared, 0, 0);
    return this.#own;
  }

  /** The shared canvas keeps no pixels between frames, so they are drawn again before it leaves. */
  #stopSolo(shared: HTMLCanvasElement): void {
    soloist = undefined;
    this.holder.replaceChildren(this.#size[0] && this.#paint(shared, [0, 0]) ? this.#copy(shared) : this.#own);
  }

  #measure(factor: number): Size {
    const { clientWidth: width, clientHeight: height } = this.holder;
    const longest = Math.min(LONGEST_SIDE, this.#subject?.device.largestSide ?? 0);
    const scale = Math.min(devicePixelRatio * factor, longest / Math.max(width, height, 1));
    return [Math.ceil(width * scale - 0.5) || Math.sign(width), Math.ceil(height * scale - 0.5) || Math.sign(height)];
  }
}
