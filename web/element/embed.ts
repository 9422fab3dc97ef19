import type { Loaded } from '../files/loaded.ts';
import type { About } from '../files/own.ts';
import type { View } from '../gpu/core.ts';
import type { Device } from '../gpu/device.ts';
import { gpu, gpuListeners } from '../gpu/page.ts';
import { Picture } from '../gpu/picture.ts';
import { Recovery } from '../gpu/recovery.ts';
import { followLanguage } from '../language/language.ts';
import type { Inspection, ParamValue } from '../types.ts';
import { Announcer, type Phase } from './announcer.ts';
import { isFileKey, paramKey, word } from './attributes.ts';
import type { VitrineFx } from './element.ts';
import { inspect } from './inspection.ts';
import { Panels } from './panels.ts';
import { effectProblem, noticesOf, problemsOf, readResolution, readTransition } from './problems.ts';
import { Settings } from './settings.ts';
import { Shell } from './shell.ts';
import { Supplies } from './supplies.ts';
import { wantsStillness } from './viewport.ts';
import { Wanted } from './wanted.ts';

const HALTED = 'The GPU failed while an edited shader was running, so the original is back.';

/**
 * One embed. Everything else writes to `wanted` and calls `update`, which is the one place that brings the view, the
 * files, the picture, the messages and the events into line with it.
 */
export class Embed {
  readonly wanted = new Wanted();
  readonly settings = new Settings(this.wanted);
  readonly supplies = new Supplies(this);
  readonly recovery = new Recovery(() => this.update());
  readonly announcer = new Announcer(this);
  readonly shell: Shell;
  readonly picture: Picture;
  readonly panels: Panels;

  /** It has been near the viewport, or a call has needed it. Until then it fetches nothing. */
  hasStarted = false;
  isNear = false;
  /** A printer waits for nothing, so code that another embed has fetched is used at once. */
  isPrinting = false;
  /** See `withoutJump`. */
  isHolding = false;
  /** What to tell a reader who has tried to draw more than there is room for. */
  drawingNotice?: string;
  /** Known while a step is chosen and the effect's code is here. */
  stepNames?: string[];
  /** Why there is nothing to draw. */
  failure?: unknown;
  phase: Phase = 'loading';

  #drawnEffect?: string;
  #hadCode = '';
  #isRequired = false;
  #toggles = '';
  readonly #waiters = new Set<() => void>();

  constructor(readonly host: VitrineFx) {
    this.shell = new Shell(host);
    this.panels = new Panels(this);
    this.picture = new Picture(this.shell.canvases, {
      onAdvance: () => {
        const { settings } = this;
        const time = settings.view?.time ?? settings.time;
        settings.hasRun ||= time !== settings.time;
        settings.time = time;
      },
      onFrame: (device, error) => this.#onFrame(device, error),
      onRelease: () => this.update(),
    });
  }

  get view(): View | undefined {
    return this.settings.view;
  }

  /** The effect's prose, once the inspector has had it fetched. */
  get about(): About | undefined {
    return this.supplies.value(`about ${this.settings.effect}`);
  }

  /** The view and the device, once they can draw the effect. */
  get equipment(): { view: View; device: Device } | undefined {
    const [{ view, effect, core }, { device }] = [this.settings, gpu];
    return view && device?.core === core && core?.shaders.has(effect) && device ? { view, device } : undefined;
  }

  /** `hasChanged` says that the view was written to directly. */
  update(hasChanged = false): void {
    const { wanted, settings, supplies, picture, host } = this;
    const isWatched = host.isConnected || this.#waiters.size > 0;
    if (isWatched && this.hasStarted) gpuListeners.add(this.#onGpuChange);
    else gpuListeners.delete(this.#onGpuChange);
    followLanguage(this.#onLanguage, host.isConnected);

    const earlyCalls = gpu.core && this.hasStarted ? wanted.judge(gpu.core.wasm) : [];
    const isChanged = this.#updateView() || hasChanged;
    if (this.hasStarted) supplies.order(this.isNear || this.#waiters.size > 0);
    const hasNewFiles = !!this.view && supplies.apply(this.view, wanted.preset);
    if (hasNewFiles) this.#updateView();
    const hasCode = !!this.view && !!settings.core?.shaders.has(settings.effect);
    const code = `${hasCode} ${supplies.awaited.filter((key) => /^(inspecting|faults)/.test(key))}`;
    const isRedrawn = isChanged || hasNewFiles || code !== this.#hadCode;
    this.#hadCode = code;
    if (isRedrawn) this.#updateSteps(hasCode);

    const resolution = readResolution(wanted.text('resolution'));
    if (!Number.isNaN(resolution) && resolution !== picture.resolution) {
      picture.resolution = resolution;
      picture.invalidate();
    }
    this.#updatePhase();
    // Once there is a picture it stays live, and files join it as they come.
    const isHeld = this.phase !== 'drawn' && supplies.awaited.some((key) => !this.isPrinting || isFileKey(key));
    const mayDraw = this.equipment && !isHeld && this.recovery.mayDraw && !supplies.all.get('gpu')?.error;
    picture.show(mayDraw ? this.view : undefined);
    if (isRedrawn) picture.invalidate();

    const problems = this.hasStarted ? problemsOf(this) : [];
    this.panels.update(isRedrawn);
    this.shell.language.use(supplies.value('chinese'));
    this.shell.show(this, problems, noticesOf(this));
    this.announcer.settleReady(this.phase, this.failure);
    for (const waiter of [...this.#waiters]) waiter();
    this.announcer.tell(problems, isChanged || hasNewFiles, earlyCalls);
  }

  #updateView(): boolean {
    const { wanted, settings, host } = this;
    const [{ core }, { effect }] = [gpu, wanted];
    if (!core || !effect || !this.hasStarted) return false;
    if (!host.isConnected && !settings.view && !this.#isRequired) return false;
    if (core !== settings.core || effect !== settings.effect) this.picture.show();
    const isPaused = !!wanted.get('paused');
    const toggles = `${isPaused} ${!wanted.get('inspector')}`;
    const hasToggled = toggles !== this.#toggles;
    this.#toggles = toggles;
    const isChanged = settings.apply(core, effect, !isPaused, this.isHolding) || hasToggled;
    const transition = readTransition(wanted.text('transition'));
    if (transition >= 0) settings.view?.setTransition(wantsStillness() ? 0 : transition);
    if (isChanged) this.drawingNotice &&= settings.view?.drawingNotice();
    return isChanged;
  }

  /** Steps come and go with the settings, and the inspector's edits are changes to steps. */
  #updateSteps(hasCode: boolean): void {
    const { view, inspection } = this.settings;
    if (view && inspection.edits) inspect(view, inspection);
    this.stepNames = hasCode && inspection.step ? view?.steps().map(([name]) => name) : undefined;
  }

  #updatePhase(): void {
    const { effect } = this.wanted;
    const { all } = this.supplies;
    const lacksEffect = this.hasStarted && !effect && !all.get('gpu')?.isAwaited;
    this.failure = lacksEffect
      ? new Error(effectProblem(this))
      : (all.get('gpu')?.error ?? all.get(`effect ${effect}`)?.error ?? this.recovery.error);
    if (this.failure || effect !== this.#drawnEffect) this.#drawnEffect = undefined;
    this.phase = this.failure ? 'failed' : this.#drawnEffect ? 'drawn' : 'loading';
  }

  /** The view, for calls that must answer at once. */
  require(): View {
    if (!this.view && gpu.core) {
      this.hasStarted = this.#isRequired = true;
      this.update();
      this.#isRequired = false;
      this.putAwaySoon();
    }
    if (this.view) return this.view;
    throw this.failure ?? new Error('The effect has not started yet. Await the element\'s "ready" first.');
  }

  /** Out of the document it holds no wasm or GPU memory. A move is a removal and an insertion in one task. */
  putAwaySoon(): void {
    queueMicrotask(() => {
      if (this.host.isConnected) return;
      this.isNear = false;
      this.picture.setNearby(false);
      this.picture.show();
      this.settings.putAway();
      this.update();
    });
  }

  /** Settles with the first thing that `look` finds, or throws, at an update. Meanwhile the embed is kept going. */
  until<Found>(look: () => Found | undefined | false, signal?: AbortSignal): Promise<Found> {
    return new Promise((resolve, reject) => {
      const waiter = () => {
        try {
          signal?.throwIfAborted();
          const found = look();
          if (!found) return;
          resolve(found);
        } catch (error) {
          reject(error);
        }
        this.#waiters.delete(waiter);
        signal?.removeEventListener('abort', waiter);
      };
      this.#waiters.add(waiter);
      signal?.addEventListener('abort', waiter);
      this.hasStarted = true;
      this.update();
    });
  }

  /** Tries again whatever has failed. Unless `quietly`, an embed that could not draw starts afresh, with a new `ready`. */
  retry(quietly: boolean): void {
    for (const supply of this.supplies.all.values()) supply.retry(quietly || supply.error !== this.failure);
    if (!quietly) this.recovery.forget();
  }

  get(name: string): ParamValue {
    const view = this.require();
    return this.supplies.value<Loaded>(paramKey(word(name)))?.url ?? view.get(name);
  }

  /** Changes parts of the inspection. What is undefined goes back to its default. */
  inspect(changes: Inspection): void {
    for (const [key, value] of Object.entries(changes)) this.wanted.set(key, value ?? null);
    this.update();
  }

  /** Runs what the pointer or a key does, and records what it changed. `ends` says that a stroke may be complete. */
  handle(act: (view: View) => void, ends = false): void {
    const { view, settings } = this;
    if (!view || this.phase !== 'drawn') return;
    const camera = `${view.camera}`;
    act(view);
    const hasDrawn = ends && !!view.interaction[0];
    settings.keep(view, { param: view.takeSteered(), hasMovedCamera: camera !== `${view.camera}`, hasDrawn });
    this.drawingNotice ??= view.drawingNotice();
    this.shell.hints.noteUse();
    this.picture.invalidate(true);
    this.update(true);
  }

  #onFrame(device: Device, error?: string): void {
    const { recovery } = this;
    const isNews = !!error || !!recovery.error || this.phase !== 'drawn' || this.shell.isBlank;
    if (error) this.#strike(device, error);
    else recovery.succeeded();
    if (!error && this.picture.isShown) this.#drawnEffect = this.settings.effect;
    if (error) device.end();
    if (isNews) this.update();
  }

  readonly #onLanguage = () => this.update();

  readonly #onGpuChange = (ended?: Device): void => {
    const { picture } = this;
    if (ended?.wasLost && picture.isSetUp) this.#strike(ended, undefined, picture.isShown);
    this.update();
  };

  /** An edited shader is the likeliest cause. The editor's draft stops at once, and any other gets one more try. */
  #strike(device: Device, error?: string, wasSound = false): void {
    const { wanted, recovery } = this;
    const shader = this.supplies.value<Loaded>('shader');
    if (!wasSound) recovery.failed(device, error, !['webgpu', 'webgl2'].includes(word(wanted.text('backend'))));
    if (!shader || !(shader.isDraft || (!wasSound && recovery.isRepeating))) return;
    recovery.forget();
    wanted.set('shader', null);
    wanted.refusals.set('shader', error ? `${HALTED} ${error.split('\n')[0]}` : HALTED);
    if (shader.isDraft) this.panels.onDraftHalted();
  }
}
