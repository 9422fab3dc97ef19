// Unity's shaders. URP draws one pass of a shader, so each of ours is a shader of its own.

import type { Contents, Texture } from '../contents.ts';
import type { Property } from '../kit.ts';
import { identifier } from '../shaders.ts';
import { floats, fragmentCall, pascal } from '../text.ts';
import { builtinType } from '../translate/dialects.ts';
import { LAYERS } from '../translate/program.ts';
import { inUnity, isOnComponent, nameOf, partOfTexture } from './properties.ts';

type Pass = Contents['passes'][number];

const DEPTH_TESTS = { always: 'Always', 'less-equal': 'LEqual', greater: 'Greater' };
const STENCILS = { write: 'Comp Always Pass Replace', equal: 'Comp Equal', greater: 'Comp Greater' };
const CULLS = { none: 'Off', back: 'Back', front: 'Front' };
/** Blending leaves the picture's alpha as it is. */
const BLENDS = {
  opaque: 'Blend Off',
  replace: 'Blend Off',
  'no-color': 'ColorMask 0',
  alpha: 'Blend SrcAlpha OneMinusSrcAlpha, Zero One',
  add: 'Blend One One, Zero One',
};

export const textureName = ({ name, property }: Texture) => nameOf(property ?? { name });

/** Those that a material holds as a number, a colour or a vector. */
export const onMaterial = ({ properties }: Contents) =>
  properties.filter((property) => property.type !== 'texture' && !partOfTexture(property) && !isOnComponent(property));

function propertyLines(contents: Contents): string[] {
  const declare = (property: Property) => {
    const { type, label, min = 0, max = 1, options = [] } = property;
    const [name, value] = [nameOf(property), inUnity(property, contents)];
    if (type === 'choice')
      return `[Enum(${options.map((option, index) => `${option}, ${index}`).join(', ')})] ${name} ("${label}", Float) = ${value[0]}`;
    if (type === 'number') return `${name} ("${label}", Range(${floats([min, max])})) = ${floats(value)}`;
    return `${name} ("${label}", ${type === 'color' ? 'Color' : 'Vector'}) = (${floats([...value, 0, 0].slice(0, 4))})`;
  };
  const plain = onMaterial(contents).flatMap((property, index, all) => [
    ...(property.group === all[index - 1]?.group ? [] : [`[Header(${property.group.replace(/\W/g, ' ')})]`]),
    declare(property),
  ]);
  const maps = contents.textures.map((texture) => {
    const name = textureName(texture);
    const isTiled = contents.properties.some((property) => partOfTexture(property)?.[0] === name);
    return `${isTiled ? '' : '[NoScaleOffset] '}${name} ("${texture.property?.label ?? texture.name.replace('_', ' ')}", 2D) = "white" {}`;
  });
  return [...plain, '[Header(Maps)]', ...maps];
}

export function uniforms(contents: Contents): string {
  const { properties, program, textures, kit } = contents;
  const declare = (property: Property) => {
    const [name, [texture, part] = []] = [nameOf(property), partOfTexture(property)];
    if (part === 'Tiling') return `float4 ${texture}_ST;\n#define ${name} (${texture}_ST.xy)`;
    if (part) return `#define ${name} float2(${texture}_ST.z, 1.0 - ${texture}_ST.y - ${texture}_ST.w)`;
    if (kit.places?.includes(property.name))
      return `float2 ${name};\n#define ${name}Mirrored (${name} * float2(1.0, -1.0))`;
    return `${{ vec2: 'float2', color: 'float4' }[property.type as string] ?? 'float'} ${name};`;
  };
  const lines = [
    '// VitrineEffect.cs sets these.',
    '',
    ...properties
      .filter(({ name }) => program.params.has(identifier(name)))
      .flatMap((property) => [`// ${property.description}`, declare(property)]),
    '',
    ...program.uniforms.flatMap(({ name, type, notes }) => [
      ...notes,
      `${builtinType(type, { isHlsl: true })} ${name};`,
    ]),
    '',
    ...textures.map(textureName).flatMap((name) => [`Texture2D ${name};`, `SamplerState sampler${name};`]),
  ];
  return `${lines.join('\n')}\n`;
}

const indented = (lines: (string | false | undefined)[]) =>
  lines.flatMap((line) => (line ? `    ${line}` : line === '' ? '' : []));
const block = (head: string, lines: Parameters<typeof indented>[0]) => [head, '{', ...indented(lines), '}'];

function subShader(pass: Pass, isUniversal: boolean): string[] {
  const { vertexStage, fragmentStage, stencil } = pass;
  const [open, close] = isUniversal ? ['HLSLPROGRAM', 'ENDHLSL'] : ['CGPROGRAM', 'ENDCG'];
  const program = (stage: string, more: string[] = []) => [
    open,
    '#pragma target 3.5',
    `#pragma vertex ${stage}_vertex`,
    `#pragma fragment ${stage}_fragment`,
    ...more,
    `#define VERTEX_SHADER ${vertexStage.name}`,
    `#define FRAGMENT_SHADER ${fragmentCall(fragmentStage, 'front')}`,
    fragmentStage.isLit && '#define LIT',
    pass.isFar && '#define AT_FAR_PLANE',
    `#include "../../Common/${isUniversal ? 'Universal' : 'BuiltIn'}.hlsl"`,
    '#include "All.hlsl"',
    close,
  ];
  const shadowKeywords = [
    '#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE',
    '#pragma multi_compile_fragment _ _SHADOWS_SOFT',
  ];
  const queue = `"Queue" = "Transparent${pass.order < 0 ? '' : '+'}${pass.order}" "RenderType" = "Transparent"`;
  return block('SubShader', [
    isUniversal && 'PackageRequirements { "com.unity.render-pipelines.universal" }',
    `Tags { ${isUniversal ? '"RenderPipeline" = "UniversalPipeline" ' : ''}${queue} "DisableBatching" = "True" }`,
    !isUniversal && fragmentStage.readsLight && 'GrabPass { "_VitrineScene" }',
    ...block('Pass', [
      `Tags { "LightMode" = "${isUniversal ? 'UniversalForward' : 'ForwardBase'}" }`,
      `ZTest ${DEPTH_TESTS[pass.depthTest]}`,
      `ZWrite ${pass.depthWrite ? 'On' : 'Off'}`,
      `Cull ${CULLS[pass.cull]}`,
      BLENDS[pass.blend],
      // The pipelines use the upper bits.
      stencil && `Stencil { Ref ${stencil.value} ReadMask 15 WriteMask 15 ${STENCILS[stencil.act]} }`,
      '',
      ...program('pass', isUniversal && fragmentStage.isLit ? shadowKeywords : []),
    ]),
    ...(pass.castsShadows
      ? block('Pass', ['Tags { "LightMode" = "ShadowCaster" }', 'ColorMask 0', '', ...program('shadow')])
      : []),
  ]);
}

export function shader(pass: Pass, contents: Contents): string {
  const isMain = pass.name === contents.kit.main;
  const name = isMain
    ? `Vitrine/${pascal(contents.effect)}`
    : `Hidden/Vitrine/${pascal(contents.effect)}/${pascal(pass.name)}`;
  const body = [
    ...(isMain ? block('Properties', propertyLines(contents)) : []),
    ...subShader(pass, true),
    ...subShader(pass, false),
  ];
  return `${[`// ${pass.description}`, '', ...block(`Shader "${name}"`, body)].join('\n')}\n`;
}

/** What each pass includes after its pipeline's file. */
export const ALL = `${['../../Common/Engine', 'Uniforms', ...LAYERS.map(pascal), '../../Common/Pass'].map((name) => `#include "${name}.hlsl"`).join('\n')}\n`;
