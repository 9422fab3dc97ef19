import type { EmitFn, HTMLAttributes, PublicProps } from 'vue';
import type { ControlAttributes, FxAttributes, FxEvents, Optional } from './attributes.js';
import type { VitrineFx } from './vitrine.js';

export type { Effect, Preset } from './attributes.js';

/** Vue's checker looks `top-color` up as `topColor`. */
type Camel<Name> = Name extends `${infer Head}-${infer Tail}` ? `${Head}${Capitalize<Camel<Tail>>}` : Name;
type Listeners<Events> = { [Type in keyof Events & string as `on${Capitalize<Type>}`]: (event: Events[Type]) => void };

type Props<Own> = Omit<HTMLAttributes, keyof Own> & Optional<Own> & PublicProps;

/** The checker reads a tag's types from a component's `$props` and `$emit`, which the element itself lacks. */
type Tag<Element, Attributes, Events> = new () => Element & {
  $props: Props<{ [Name in keyof Attributes as Camel<Name>]: Attributes[Name] } & Listeners<Events>>;
  $emit: EmitFn<{ [Type in keyof Events]: (event: Events[Type]) => void }>;
};

declare module 'vue' {
  interface GlobalComponents {
    // Vue writes `false` as the text "false", which would switch a flag on.
    'vitrine-fx': Tag<VitrineFx, FxAttributes<true | ''>, FxEvents>;
    'vitrine-control': Tag<HTMLElement, ControlAttributes, Record<never, never>>;
  }
}
