export type Backend = 'webgpu' | 'webgl2';

/** A number, a CSS colour, a pair, a choice or, for a map, a URL. */
export type ParamValue = number | string | [number, number];

export interface Param {
  name: string;
  type: 'number' | 'color' | 'vec2' | 'choice' | 'texture';
  group: string;
  /** The present preset's value. */
  default?: ParamValue;
  min?: number;
  max?: number;
  step?: number;
  options?: string[];
  /** A colour whose alpha matters. */
  alpha?: true;
  /** Whether changing it can change the picture at present. */
  enabled: boolean;
}

export interface Description {
  title: string;
  summary: string;
  params: { name: string; description: string; unityName: string }[];
  /** The present frame's draws and post passes, in order. */
  steps: { name: string; description: string }[];
  shaderSource: string;
}

/** Everything that the picture depends on besides the time. docs/state.md has the format. */
export interface State {
  version: 1;
  effect: string;
  preset?: string;
  params?: Record<string, ParamValue>;
  phases?: Record<string, [number, number]>;
  camera?: number[];
  strokes?: number[][];
}

export interface ChangeDetail {
  name: string;
  value: ParamValue;
}

export interface ErrorDetail {
  message: string;
}
