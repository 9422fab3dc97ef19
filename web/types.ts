export type Backend = 'webgpu' | 'webgl2';

export type Engine = 'godot' | 'three' | 'unity';

/** A number, a CSS colour, a pair, a choice or, for a map, a URL. */
export type ParamValue = number | string | [number, number];

export interface Param {
  name: string;
  type: 'number' | 'color' | 'vec2' | 'choice' | 'texture';
  group: string;
  /** What it is unless it is set: the present preset's value. */
  default?: ParamValue;
  min?: number;
  max?: number;
  step?: number;
  options?: string[];
  /** A colour whose alpha matters. */
  alpha?: true;
  /** It is about the reader's own model, and does nothing without one. */
  needsModel?: true;
  /** Whether changing it can change the picture at present. */
  enabled: boolean;
}

export interface Description {
  title: string;
  summary: string;
  /** `unityNote` says how Unity's differs, and is empty if it does not. */
  params: { name: string; description: string; unityName: string; unityNote: string }[];
  /** The present frame's draws and post passes, in order. */
  steps: { name: string; description: string }[];
  /** The technique, in WESL. */
  shaderSource: string;
  passes: TechniquePass[];
}

/** A row of a technique's pass table. An entry point that the technique lacks is the shader library's or the scene's. */
export interface TechniquePass extends StepState {
  name: string;
  description: string;
  draws: string;
  vertex: string;
  fragment: string;
  /** It is tested a little nearer than it is. */
  depthBias: boolean;
  stencilReference: number;
  /** What a sample that passes both tests does to the stencil. */
  stencilPass: 'keep' | 'replace' | 'increment';
}

/** Everything that the picture depends on besides the time. docs/state.md has the format. */
export interface State {
  version: 1;
  effect: string;
  preset?: string;
  params?: Record<string, ParamValue>;
  /** Those of `params` that an edited shader declares. They wait for it. */
  declared?: string[];
  phases?: Record<string, [number, number]>;
  camera?: number[];
  strokes?: number[][];
  inspector?: Inspection & { open?: boolean };
  /** In links and files made while paused. Setting a state that has it pauses at that moment. */
  time?: number;
}

export type Test = 'always' | 'less' | 'less-equal' | 'equal' | 'not-equal' | 'greater';

/** The part of a step's state that the reader can change. */
export interface StepState {
  depthTest: Test;
  depthWrite: 'off' | 'on';
  stencilTest: Test;
  cull: 'none' | 'back' | 'front';
  blend: 'no-color' | 'replace' | 'coverage' | 'screen' | 'lighten' | 'in-shader' | 'alpha';
}

export interface Inspection {
  /** The frame stops after this many steps, or after the first with this name. */
  step?: number | string;
  view?: 'color' | 'touched' | 'depth' | 'stencil' | 'normal' | 'wireframe';
  /** The share of the picture, from the left, that shows the classic preset. */
  wipe?: number;
  /** That share shows the present settings with the original shader instead. */
  against?: 'original';
  /** Where an onlooker stands: yaw from the camera's, pitch and distance. What is left out has its default. */
  cutaway?: number[];
  /** By step name: what is changed, or false for a step that is switched off. */
  edits?: Record<string, Partial<StepState> | false>;
}

/** What one step did at a pixel, and what the pixel held after it. */
export interface PixelStep {
  step: string;
  /** `drawn`, or what stopped it. */
  outcome: 'drawn' | 'depth' | 'stencil' | 'culled' | 'discarded';
  /** In CSS hex, clipped and not tone mapped. */
  color: string;
  /** The depth buffer's value, from 0 at the near plane to 1 at the far one. */
  depth: number;
  stencil: number;
}

/** Lines and columns count from 1. */
export interface ShaderMessage {
  line: number;
  column: number;
  message: string;
}

/** In the file's own units. */
export interface ModelFacts {
  triangles: number;
  bounds: { min: number[]; max: number[] };
  watertight: boolean;
  /** Null unless it is watertight and consistently wound. */
  volume: number | null;
  /** The volume that `fill="1"` fills. Null if it holds nothing, and in an effect that does not fill it. */
  capacity: number | null;
  /** The axis that is up. */
  up: 'y' | 'z';
  clips: string[];
  /** The one that plays. */
  clip: string | null;
  /** What was left out or mended. */
  notices: string[];
}

export interface RecordOptions {
  /** `mp4` by default. */
  format?: 'mp4' | 'webm' | 'gif';
  /** 5 by default. */
  seconds?: number;
  /** 30 by default, and 20 for a GIF. */
  fps?: number;
  /** 1280 by 720 by default, and 480 by 270 for a GIF. One side alone gives 16:9. */
  width?: number;
  height?: number;
  /** The end leads back into the start. */
  loop?: boolean;
  /** The CSS colour behind `scene="none"`. White by default. */
  background?: string;
  signal?: AbortSignal;
}

export interface ProgressDetail {
  stage: 'fetching' | 'reading' | 'measuring' | 'recording';
  /** From 0 to 1, of the whole load or recording. */
  share: number;
}

export interface ChangeDetail {
  name: string;
  value: ParamValue;
}

export interface ErrorDetail {
  message: string;
}

export interface VitrineEvents extends Omit<HTMLElementEventMap, 'change' | 'error' | 'progress'> {
  change: CustomEvent<ChangeDetail>;
  error: CustomEvent<ErrorDetail>;
  progress: CustomEvent<ProgressDetail>;
  model: CustomEvent<ModelFacts>;
  statechange: Event;
}
