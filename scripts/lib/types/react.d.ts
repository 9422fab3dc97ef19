import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { ControlAttributes, FxAttributes, FxEvents, Optional } from './attributes.js';
import type { VitrineFx } from './vitrine.js';

export type { Effect, Preset } from './attributes.js';

/** In lower case, React listens on the element itself. Its own `onChange` never hears the event, so it is refused. */
type Listeners = { [Type in keyof FxEvents as `on${Type}`]: (event: FxEvents[Type]) => void };
type Synthetic = `on${Capitalize<keyof FxEvents>}`;

type Props<Element, Own> = Omit<DetailedHTMLProps<HTMLAttributes<Element>, Element>, keyof Own> & Optional<Own>;

export type VitrineFxProps = Props<VitrineFx, FxAttributes<boolean | ''> & Listeners & Record<Synthetic, never>>;
/** Write `for`: React renames `htmlFor` only on HTML's own elements. */
export type VitrineControlProps = Props<HTMLElement, ControlAttributes>;

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'vitrine-fx': VitrineFxProps;
      'vitrine-control': VitrineControlProps;
    }
  }
}
