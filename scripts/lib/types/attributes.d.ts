// What every framework's types share. The build writes effects.d.ts beside this from the effects' table.

import type { Effect, EffectParameters, Preset } from './effects.js';
import type { Backend, Inspection, VitrineEvents } from './types.js';

export type { Effect, EffectParameters, Preset };

export type Numeric = number | `${number}${'' | '%' | 'deg'}`;
export type Pair = `${number}${string} ${number}${string}`;

export type Optional<Values> = { [Name in keyof Values]?: Values[Name] | null | undefined };

/** `Flag` is what the framework can write for an attribute that counts by being there. */
export interface FxAttributes<Flag> extends EffectParameters {
  effect: Effect;
  /** `full` by default. */
  preset: Preset;
  /** Empty for all controls, or the names of the parameters to show. */
  controls: string | Flag;
  /** Holds the clock. */
  paused: boolean | Flag;
  /** Where the clock starts, in seconds. */
  time: number | `${number}`;
  /** How long a change takes, in seconds. */
  transition: number | `${number}`;
  /** Yaw and pitch in degrees, and a factor on the distance. */
  camera: string;
  /** The first element to start decides for the page. */
  backend: Backend | 'auto';
  /** `auto` adapts to load; a number is a fixed factor on the device's pixels. */
  resolution: Numeric | 'auto';
  /** The URL of an image shown until the first frame. */
  poster: string;
  /** A description for screen readers. */
  alt: string;
  /** The text of a share link's state. */
  state: string;
  /** The URL of a model to show in the effect. */
  model: string;
  /** The model's up axis. */
  up: 'y' | 'z';
  /** The name of the model's animation to play. */
  clip: string;
  /** The URL of an edited technique. */
  shader: string;
  /** Shows the inspector. */
  inspector: boolean | Flag;
  /** Stops the frame after that many steps, or after the one with that name. */
  step: number | string;
  /** Looks on from outside: empty, or yaw from the camera's, pitch and distance. */
  cutaway: string;
  view: NonNullable<Inspection['view']>;
  /** The wheel and every swipe act on the picture, with no click or tap first. */
  engaged: boolean | Flag;
  /** No toolbar, hint, gestures or focus. */
  passive: boolean | Flag;
}

export interface ControlAttributes {
  /** The `id` of a `<vitrine-fx>`. */
  for: string;
  /** The parameter to control. */
  name: string;
}

export type FxEvents = Pick<VitrineEvents, 'change' | 'statechange' | 'error' | 'progress' | 'model'>;
