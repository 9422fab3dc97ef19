// What the writers share: numbers, names, templates and the ZIP.

import { strToU8, zipSync } from 'fflate';
import { files } from '#build/engines';
import type { Contents, Files, Stage } from './contents.ts';
import type { Property } from './kit.ts';
import { type Vector, vector } from './mesh.ts';
import { identifier } from './shaders.ts';
import { builtinType, GLSL } from './translate/dialects.ts';

/** Short, and always with a point. */
export const float = (value: number) => `${+value.toFixed(6) || 0}`.replace(/^-?\d+$/, '$&.0');
export const floats = (values: readonly number[]) => values.map(float).join(', ');

export const pascal = (name: string) => name.replace(/(?:^|[-_])(\w)/g, (_, letter: string) => letter.toUpperCase());
export const camel = (name: string) => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

/** A value as its numbers: a colour as sRGB and alpha, and a choice as its index. */
export function numbersOf({ type, value, options = [] }: Property): number[] {
  if (type === 'choice') return [options.indexOf(`${value}`)];
  if (type !== 'color') return [value].flat().map(Number);
  return (`${value}`.slice(1).padEnd(8, 'f').match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16) / 255);
}

/** One of the files in engines/, with each `{{name}}` filled in. */
export function template(path: string, values: Record<string, string> = {}): string {
  return (files[path] as string).replace(/\{\{(\w+)\}\}/g, (_, name: string) => values[name] as string);
}

/** A README, from the engine's own and the part that all have. */
export function readme(
  engine: string,
  { table, kit, leftOut, passes, effect }: Contents,
  more: Record<string, string> = {},
): string {
  const values = {
    effect,
    Effect: pascal(effect),
    title: table.title,
    summary: table.summary,
    advice: kit.advice,
    passes: passes.map(({ name, description }) => `| \`${name}\` | ${description} |`).join('\n'),
    leftOut: leftOut.map((item) => `- ${item[0]?.toUpperCase()}${item.slice(1)}.`).join('\n'),
    ...more,
  };
  return `${template(`${engine}/README.md`, values)}\n${template('README-end.md', values)}`;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The demo's camera and light, from the effect's own. Colours are linear. */
export function viewOf({ drawn, value, demo }: Contents) {
  const { brightness = 1, pose = IDENTITY, haze = [8, 45] } = demo;
  const [eye, forward] = ['eye', 'forward'].map((field) => drawn.frame(field)) as [Vector, Vector];
  const light = (field: string) => drawn.lights(field).map((part) => part * brightness) as Vector;
  // The camera turns about the point where it looks past the middle.
  const metres = -(eye[0] * forward[0] + eye[2] * forward[2]) / (forward[0] ** 2 + forward[2] ** 2);
  return {
    eye: demo.eye ?? eye,
    target: vector((axis) => eye[axis] + forward[axis] * metres),
    degrees: (2 * Math.atan(drawn.frame('lens')[1] ?? 0.4) * 180) / Math.PI,
    sun: drawn.lights('sun') as Vector,
    sunlight: light('sunlight'),
    zenith: light('zenith'),
    horizon: light('horizon'),
    // An engine's filmic curve is brighter than ours.
    exposure: +value('exposure') * (value('tonemap') === 'filmic' ? 0.75 : 1),
    haze,
    pose,
  };
}

export function within(folder: string, given: Files): Files {
  return Object.fromEntries(Object.entries(given).map(([path, file]) => [`${folder}/${path}`, file]));
}

export function zip(given: Files): Blob {
  const entries = Object.entries(given).map(([path, file]) => {
    // Pictures are compressed already.
    const level = /\.(png|jpg)$/.test(path) ? 0 : 1;
    return [path, [typeof file === 'string' ? strToU8(file) : file, { level }]];
  });
  return new Blob([zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>], { type: 'application/zip' });
}

/** The scripts know a mesh that is not the subject by this. */
export const nodeName = (mesh: string) => (mesh === 'subject' ? mesh : `vitrine_${mesh}`);

/** A call of a fragment shader, where the fragment is `frag`. */
export const fragmentCall = ({ name, paramCount }: Stage, front: string) =>
  `${name}(${['frag', front].slice(0, paramCount).join(', ')})`;

/** The declarations of the parameters and the script's uniforms in GLSL. */
export function uniformLines({ properties, program }: Contents): string[] {
  const read = properties.filter(({ name }) => program.params.has(identifier(name)));
  const types: Record<string, string> = { vec2: 'vec2', color: 'vec4' };
  return [
    ...read.flatMap(({ name, type, description }) => [
      `// ${description}`,
      `uniform ${types[type] ?? 'float'} params_${identifier(name)};`,
    ]),
    '',
    ...program.uniforms.flatMap(({ name, type, notes }) => [...notes, `uniform ${builtinType(type, GLSL)} ${name};`]),
    '',
  ];
}
