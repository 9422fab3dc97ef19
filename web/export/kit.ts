// What an export is made from. A kit says what one effect needs in any engine; each engine's writer turns that into files.

import type { Param, ParamValue, TechniquePass, Test } from '../types.ts';
import type { Drawn } from './drawn.ts';
import type { Mesh, Vector } from './mesh.ts';

/** An effect's tables, as the build takes them from Rust. */
export interface Table {
  title: string;
  summary: string;
  params: Record<string, { label: string; description: string; unityName: string }>;
  maps: Record<string, { side: number; isColor: boolean }>;
  passes: TechniquePass[];
}

/** A parameter with its present value. */
export interface Property extends Pick<Param, 'name' | 'type' | 'group' | 'min' | 'max' | 'options'> {
  label: string;
  description: string;
  unityName?: string;
  value: ParamValue;
}

export interface Pass {
  name: string;
  description: string;
  /** Entry points. A fragment shader that returns a `Surface` is lit by the engine. */
  vertex: string;
  fragment: string;
  /** The names of the meshes that it may draw: the first that is there is drawn. Without any, it draws the subject. */
  on?: readonly string[];
  /** It is drawn only while `materials` has this value. */
  materials?: 'replace' | 'keep';
  depthTest: Extract<Test, 'always' | 'less-equal' | 'greater'>;
  depthWrite: boolean;
  /** `greater` passes where `value` is greater than what the stencil holds. */
  stencil?: { act: 'write' | 'equal' | 'greater'; value: number };
  cull: 'none' | 'back' | 'front';
  /** Only `opaque` is drawn among the engine's opaque surfaces. */
  blend: 'opaque' | 'no-color' | 'replace' | 'alpha' | 'add';
  castsShadows?: boolean;
  /** It is drawn at the far plane. */
  isFar?: boolean;
}

/** A texture to bake: the entry point that draws it, and what that reads besides the noise. */
export interface Bake {
  entry: string;
  side: number;
  isColor: boolean;
  reads?: Record<string, TexImageSource>;
}

export interface Prop {
  name: string;
  mesh: Mesh;
  /** One of the `bake_demo_` textures. */
  texture: string;
}

export interface Demo {
  props: Prop[];
  /** Where the camera stands, if not where the effect's own does. */
  eye?: Vector;
  /** Where the effect's node stands: a matrix, by columns. */
  pose?: number[];
  /** What moves to and fro: a prop, or else the effect's node. `lean` is in radians, and `rate` in radians a second. */
  sway?: { prop?: string; offset: Vector; lean: number; rate: number };
  /** A factor on the set's light, which may rely on lamps that stay behind. */
  brightness?: number;
  /** The distances between which haze sets in. */
  haze?: [number, number];
}

export interface Parts {
  passes: Pass[];
  /** `subject` is the one that a mesh of the reader's replaces. */
  meshes: Record<string, Mesh> & { subject: Mesh };
  /** By the map's name. Those that the reader gave take their place. */
  bakes: Record<string, string | Pick<Bake, 'entry' | 'reads'>>;
  /** Parameters that only the export has. */
  properties?: Property[];
  demo: Demo;
}

export interface Taking {
  /** The frame that the kit's `settings` give. */
  drawn: Drawn;
  value(name: string): ParamValue;
  /** Whether the reader gave that map, and whether it lacks alpha. */
  own(map: string): { isJpeg: boolean } | undefined;
  /** A row of the technique's pass table, with changes. */
  row(name: string, changes?: Partial<Pass>): Pass;
}

export interface Kit {
  /** Where its passes start in the engine's order, with ordinary see-through things at 0. */
  order: number;
  /**
   * How the effect's space follows its node: wholly, without scale, in height alone, or as a container, whose
   * liquid a script solves for.
   */
  space: 'own' | 'rigid' | 'level' | 'container';
  /** The parameters that a script sums over time, each with the period at which its sum wraps. */
  rates?: Record<string, number>;
  /** Other parameters that a script reads. */
  scripted?: string[];
  /** Those that are in the meshes or the demo, and so are neither properties nor left out. */
  builtIn: string[];
  /** Those that are an x and a z. */
  places?: string[];
  /** Descriptions of parameters that do something else in an engine. */
  reworded?: Record<string, string>;
  /** The pass whose material holds the properties in Unity. */
  main: string;
  /** What stays behind, besides parameters. */
  leftOut: string[];
  /** How to put it on a mesh of the reader's, in any engine. */
  advice: string;
  /** Changes to the reader's settings that bring every mesh into the frame. */
  settings: Record<string, ParamValue>;
  parts(taking: Taking): Parts;
}

/** The state of a pass that only adds light. */
export const GLOW = { depthTest: 'less-equal', depthWrite: false, cull: 'none', blend: 'add' } as const;

export const ownProperty = (property: Omit<Property, 'group'>): Property => ({ ...property, group: 'On your mesh' });

export const materialsProperty = (value: 'replace' | 'keep') =>
  ownProperty({
    name: 'materials',
    type: 'choice',
    options: ['replace', 'keep'],
    label: 'Own materials',
    description: "Whether the effect draws the meshes itself, or adds to their own materials' look.",
    value,
  });

export const UNIT = ownProperty({
  name: 'unit',
  type: 'number',
  min: 0.01,
  max: 100,
  label: 'Size of a unit',
  description: "How many of your world's units make one of the effect's. Raise it for a larger subject.",
  value: 1,
});
