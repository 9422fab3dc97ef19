import type { HTMLAttributes } from 'svelte/elements';
import type { ControlAttributes, FxAttributes, FxEvents, Optional } from './attributes.js';
import type { VitrineFx } from './vitrine.js';

export type { Effect, Preset } from './attributes.js';

type Names<Type extends string> = Exclude<`on${Type}` | `on${Type}capture` | `on:${Type}`, 'onchange'>;
type Listeners = {
  [Type in keyof FxEvents as Names<Type>]: (event: FxEvents[Type]) => void;
} & {
  /** Svelte waits for this at the root, which the event never reaches. Write `onchangecapture`. */
  onchange: never;
};

type Props<Element extends EventTarget, Own> = Omit<HTMLAttributes<Element>, keyof Own> & Optional<Own>;

declare module 'svelte/elements' {
  interface SvelteHTMLElements {
    'vitrine-fx': Props<VitrineFx, FxAttributes<true> & Listeners>;
    'vitrine-control': Props<HTMLElement, ControlAttributes>;
  }
}
