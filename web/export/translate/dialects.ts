// How GLSL and HLSL spell what WGSL says.

import { concretize, elemScalar, type Type } from 'wesl/core';
import { Untranslatable } from './modules.ts';

export interface Dialect {
  isHlsl: boolean;
  /** Names that its compiler or the engine's own code has taken. */
  reserved: Set<string>;
  /** Constants of ours that the engine has too. */
  provided: string[];
  /** WGSL's functions for which the engine's own code has a name. */
  renamed?: Record<string, string>;
  /** What a parameter's or a map's uniform is called, given our name for it. */
  uniform(name: string): string;
  /** Goes round each read of that map. */
  decode(map: string, read: string): string;
}

const words = (text: string) => text.trim().split(/\s+/);

/** WGSL's functions that both languages have under the same name. GLSL gets `saturate` as a macro. */
const ALIKE = words(`abs acos all any asin atan ceil clamp cos cosh cross degrees distance dot exp exp2 floor fwidth
  length log log2 max min normalize pow radians reflect refract round saturate sign sin sinh smoothstep sqrt step tan
  tanh transpose trunc`);

/** The others, in GLSL and in HLSL. */
const UNLIKE: Record<string, [string, string]> = {
  atan2: ['atan', 'atan2'],
  dpdx: ['dFdx', 'ddx'],
  dpdy: ['dFdy', 'ddy'],
  faceForward: ['faceforward', 'faceforward'],
  fract: ['fract', 'frac'],
  inverseSqrt: ['inversesqrt', 'rsqrt'],
  mix: ['mix', 'lerp'],
  textureSample: ['texture', 'Sample'],
  textureSampleBias: ['texture', 'SampleBias'],
  textureSampleGrad: ['textureGrad', 'SampleGrad'],
  textureSampleLevel: ['textureLod', 'SampleLevel'],
};

const IN_BOTH = `active asm attribute bool break case cast centroid class common const continue default discard do double
  else enum extern false filter fixed flat float for goto half if in inline inout input int interface long main namespace
  noperspective out output precise public return sample sampler short sizeof smooth static struct switch template texture
  this true typedef uint uniform union unsigned using varying void volatile while ${ALIKE.join(' ')}`;

export const GLSL_WORDS =
  words(`${IN_BOTH} bvec2 bvec3 bvec4 coherent determinant equal external highp inverse invariant
  ivec2 ivec3 ivec4 layout lowp mat2 mat3 mat4 mediump mod modf not partition patch precision resource restrict superp
  uvec2 uvec3 uvec4 vec2 vec3 vec4 ${Object.values(UNLIKE)
    .map(([name]) => name)
    .join(' ')}`);

export const HLSL_WORDS =
  words(`${IN_BOTH} cbuffer compile dst dword float2 float3 float4 fmod groupshared line linear lit
  mad matrix mul noise pass point rcp real register shared snorm string technique triangle unorm vector
  ${Object.values(UNLIKE)
    .map(([, name]) => name)
    .join(' ')}`);

export function builtinName(name: string, { isHlsl, renamed }: Dialect): string {
  const found = ALIKE.includes(name) ? name : Object.hasOwn(UNLIKE, name) && UNLIKE[name]?.[+isHlsl];
  if (!found) throw new Untranslatable(`it uses ${name}`);
  return renamed?.[name] ?? found;
}

/** Each scalar's name, and the prefix of its vectors in GLSL. */
const SCALARS: Record<string, [string, string]> = {
  f32: ['float', ''],
  i32: ['int', 'i'],
  u32: ['uint', 'u'],
  bool: ['bool', 'b'],
};

/** A matrix in HLSL holds our columns as its rows, so indexing is alike and products are the other way round. */
export function builtinType(given: Type, { isHlsl }: Pick<Dialect, 'isHlsl'>): string {
  const type = concretize(given);
  const [scalar, prefix] = SCALARS[elemScalar(type)?.scalar ?? ''] ?? [];
  if (type.kind === 'void') return 'void';
  if (scalar && type.kind === 'scalar') return scalar;
  if (scalar && type.kind === 'vector') return isHlsl ? `${scalar}${type.size}` : `${prefix}vec${type.size}`;
  if (scalar && type.kind === 'matrix' && type.cols === type.rows)
    return isHlsl ? `float${type.cols}x${type.cols}` : `mat${type.cols}`;
  throw new Untranslatable(
    `it uses ${type.kind === 'unknown' ? 'a type that is not known' : `a kind of ${type.kind}`}`,
  );
}

/** With no engine's habits. */
export const GLSL: Dialect = {
  isHlsl: false,
  reserved: new Set(GLSL_WORDS),
  provided: [],
  uniform: (name) => name,
  decode: (_, read) => read,
};
