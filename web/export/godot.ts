// A Godot project: the effect in one folder, and a demo scene beside it.

import type { Contents, Files, Writer } from './contents.ts';
import { glb } from './glb.ts';
import type { Property } from './kit.ts';
import { type Vector, vector } from './mesh.ts';
import { identifier } from './shaders.ts';
import {
  float,
  floats,
  fragmentCall,
  nodeName,
  numbersOf,
  pascal,
  readme,
  template,
  uniformLines,
  viewOf,
  within,
  zip,
} from './text.ts';
import { GLSL, GLSL_WORDS } from './translate/dialects.ts';
import { LAYERS } from './translate/program.ts';

const GODOT_WORDS =
  `E PI TIME ALBEDO ALPHA AO BINORMAL COLOR DEPTH EMISSION FOG LIGHT METALLIC NORMAL POSITION RIM ROUGHNESS
  SPECULAR TANGENT UV VERTEX VIEW fragment global instance light process sky fog start vertex from_godot to_godot`.split(
    /\s+/,
  );

const OPACITIES = { opaque: '', 'no-color': '0.0', replace: '1.0', add: '1.0', alpha: 'pass_opacity' };

function passShader(pass: Contents['passes'][number]): string {
  const { fragmentStage, stencil, blend, cull } = pass;
  const modes = [
    'world_vertex_coords',
    fragmentStage.isLit ? 'diffuse_lambert' : 'unshaded, fog_disabled',
    `cull_${cull === 'none' ? 'disabled' : cull}`,
    blend === 'add' && 'blend_add',
    // Without a depth test Godot writes no depth. The far plane is behind everything, so the inverted test serves.
    pass.depthTest !== 'less-equal' && 'depth_test_inverted',
    blend !== 'opaque' && (pass.depthWrite ? 'depth_draw_always' : !pass.castsShadows && 'depth_draw_never'),
    blend !== 'opaque' && pass.castsShadows && 'depth_prepass_alpha',
  ];
  const defines = [
    `VERTEX_SHADER ${pass.vertexStage.name}`,
    `FRAGMENT_SHADER ${fragmentCall(fragmentStage, 'FRONT_FACING')}`,
    fragmentStage.isLit && 'LIT',
    pass.isFar && 'AT_FAR_PLANE',
    blend === 'add' && 'ADDS',
    OPACITIES[blend] && `OPACITY ${OPACITIES[blend]}`,
    fragmentStage.readsLight && 'READS_SCENE_LIGHT',
    fragmentStage.readsDepth && 'READS_SCENE_DEPTH',
  ];
  const stencilMode = stencil?.act === 'write' ? 'write, compare_always' : `read, compare_${stencil?.act}`;
  return `// ${pass.description}

shader_type spatial;
render_mode ${modes.filter(Boolean).join(', ')};
${stencil ? `stencil_mode ${stencilMode}, ${stencil.value};\n` : ''}
${defines.flatMap((define) => (define ? `#define ${define}` : [])).join('\n')}

${['engine', 'uniforms', ...LAYERS, 'pass'].map((name) => `#include "${name}.gdshaderinc"`).join('\n')}
`;
}

function uniforms(contents: Contents): string {
  const maps = contents.textures.map(({ name, isColor, repeats }) => {
    const hints = [isColor && 'source_color', 'filter_linear_mipmap', repeats ? 'repeat_enable' : 'repeat_disable'];
    return `uniform sampler2D ${name} : ${hints.filter(Boolean).join(', ')};`;
  });
  return `// effect.gd sets these.\n\n${[...uniformLines(contents), ...maps].join('\n')}\n`;
}

function exportLine(property: Property, { textures }: Contents): string {
  const { type, min = 0, max = 1, options = [] } = property;
  const [name, numbers] = [identifier(property.name), numbersOf(property)];
  const step = max - min > 20 ? 0.1 : 0.001;
  return {
    number: `@export_range(${floats([min, max, step])}) var ${name} := ${floats(numbers)}`,
    vec2: `@export var ${name} := Vector2(${floats(numbers)})`,
    color: `@export var ${name} := Color(${floats(numbers)})`,
    choice: `@export_enum(${options.map((option) => `"${option}"`).join(', ')}) var ${name} := ${numbers[0]}`,
    texture: `@export var ${name}: Texture2D = preload("textures/${textures.find((texture) => texture.name === name)?.file}")`,
  }[type];
}

function script(contents: Contents): string {
  const { effect, table, kit, properties, passes, textures, program } = contents;
  const exports = properties.flatMap((property, index) => [
    ...(property.group === properties[index - 1]?.group ? [] : ['', `@export_group("${property.group}")`]),
    `## ${property.description}`,
    exportLine(property, contents),
  ]);
  const row = ({ name, order, on = ['subject'], materials }: Contents['passes'][number]) =>
    `\t\t{shader = preload("shaders/${identifier(name)}.gdshader"), order = ${order}, on = ${JSON.stringify(on).replaceAll(',', ', ')}, materials = "${materials ?? ''}"},`;
  const read = properties
    .map(({ name }) => identifier(name))
    .filter((name) => program.params.has(name) || program.maps.has(name));
  const rates = Object.entries(kit.rates ?? {}).map(([name, period]) => `&"${identifier(name)}": ${float(period)}`);
  const maps = textures.flatMap(({ name, file, property }) =>
    property ? [] : `&"${name}": preload("textures/${file}")`,
  );
  return `@tool
class_name Vitrine${pascal(effect)}
extends "${kit.space === 'container' ? 'container' : 'effect'}.gd"
## ${table.summary}
${exports.join('\n')}


func _init() -> void:
${kit.space === 'container' ? '' : `\tspace = Space.${kit.space.toUpperCase()}\n`}\tpasses = [
${passes.map(row).join('\n')}
\t]
\tparams = [
${read.map((name) => `\t\t&"${name}",`).join('\n')}
\t]
\trates = {${rates.join(', ')}}
\tmaps = {${maps.join(', ')}}
`;
}

function scene({ effect, meshes }: Contents): string {
  const names = Object.keys(meshes);
  return `[gd_scene format=3]

[ext_resource type="Script" path="${effect}.gd" id="script"]
${names.map((name) => `[ext_resource type="PackedScene" path="meshes/${name}.glb" id="${name}"]`).join('\n')}

[node name="${pascal(effect)}" type="Node3D"]
script = ExtResource("script")
${names.map((name) => `\n[node name="${name}" parent="." instance=ExtResource("${name}")]\n`).join('')}`;
}

/** Godot writes a basis by rows. */
const transform = (matrix: number[]) =>
  `Transform3D(${floats([0, 4, 8, 1, 5, 9, 2, 6, 10, 12, 13, 14].map((at) => matrix[at] ?? 0))})`;

/** At `place`, upright, with its z along `back`. */
function facing(back: Vector, place: Vector): string {
  const [x, y, z] = vector((axis) => back[axis] / Math.hypot(...back));
  const level = Math.hypot(x, z);
  return transform([z / level, 0, -x / level, 0, (-x * y) / level, level, (-z * y) / level, 0, x, y, z, 0, ...place]);
}

function demoScene(contents: Contents): string {
  const { effect, demo, value } = contents;
  const { eye, target, degrees, sun, sunlight, zenith, horizon, haze, pose, exposure } = viewOf(contents);
  const encoded = (linear: number) => (linear < 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);
  const color = (linear: number[]) => `Color(${floats([...linear.map(encoded), 1])})`;
  const energy = Math.max(...sunlight);
  const { sway } = demo;
  return template('godot/demo/demo.tscn', {
    effect,
    zenith: color(zenith),
    horizon: color(horizon),
    hazeStart: float(haze[0]),
    hazeEnd: float(haze[1]),
    tonemap: value('tonemap') === 'filmic' ? '3' : '0',
    exposure: float(exposure),
    hasBloom: `${+value('bloom') > 0}`,
    bloom: float(+value('bloom') * 0.5),
    threshold: float(+value('bloom-threshold')),
    sun: facing(sun, [0, 5, 0]),
    sunColor: color(sunlight.map((part) => part / energy)),
    sunEnergy: float(energy),
    camera: facing(
      vector((axis) => eye[axis] - target[axis]),
      eye,
    ),
    degrees: float(degrees),
    target: `Vector3(${floats(target)})`,
    pose: transform(pose),
    sway: sway
      ? `swaying = "${sway.prop ?? 'Effect'}"\nsway_offset = Vector3(${floats(sway.offset)})\nsway_lean = ${float(sway.lean)}\nsway_rate = ${float(sway.rate)}`
      : '',
  });
}

function effectFolder(contents: Contents): Files {
  const { effect, kit, program, passes, textures, meshes } = contents;
  const scripts = ['effect', ...(kit.space === 'container' ? ['container', 'vessel', 'slosh'] : [])];
  return Object.fromEntries([
    ['README.md', readme('godot', contents)],
    ['LICENSE.txt', template('LICENSE')],
    [`${effect}.tscn`, scene(contents)],
    [`${effect}.gd`, script(contents)],
    ...scripts.map((name) => [`${name}.gd`, template(`godot/${name}.gd`)]),
    ...['engine', 'pass'].map((name) => [`shaders/${name}.gdshaderinc`, template(`godot/${name}.gdshaderinc`)]),
    ['shaders/uniforms.gdshaderinc', uniforms(contents)],
    ...LAYERS.map((layer) => [`shaders/${layer}.gdshaderinc`, program.layers[layer]]),
    ...passes.map((pass) => [`shaders/${identifier(pass.name)}.gdshader`, passShader(pass)]),
    ...textures.flatMap(({ file, bytes }) => [
      [`textures/${file}`, bytes],
      [`textures/${file}.import`, template('godot/texture.import')],
    ]),
    ...Object.entries(meshes).flatMap(([name, mesh]) => [
      [`meshes/${name}.glb`, glb([{ name: nodeName(name), mesh }])],
      [`meshes/${name}.glb.import`, template('godot/mesh.import')],
    ]),
  ]);
}

export const godot: Writer = {
  dialect: ({ table }) => ({
    ...GLSL,
    reserved: new Set([...GLSL_WORDS, ...GODOT_WORDS]),
    provided: ['TAU'],
    decode: (map, read) => (table.maps[map.replaceAll('_', '-')]?.isColor ? `linear_texel(${read})` : read),
  }),
  calls: [],
  hasDemo: true,
  write: async (contents) =>
    zip({
      'README.md': readme('godot', contents),
      'project.godot': template('godot/project.godot', { title: contents.table.title }),
      'demo/demo.tscn': demoScene(contents),
      'demo/demo.gd': template('godot/demo/demo.gd'),
      'demo/scenery.glb': glb(contents.props),
      'demo/scenery.glb.import': template('godot/mesh.import'),
      ...within(`vitrine_${contents.effect}`, effectFolder(contents)),
    }),
};
