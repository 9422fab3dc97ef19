// A three.js module in one folder, and a demo page beside it.

import { threeVersion } from '#build/engines';
import type { Contents, Files, Writer } from './contents.ts';
import { glb } from './glb.ts';
import type { Property } from './kit.ts';
import { identifier } from './shaders.ts';
import { camel, fragmentCall, nodeName, pascal, readme, template, uniformLines, viewOf, within, zip } from './text.ts';
import { GLSL, GLSL_WORDS } from './translate/dialects.ts';
import { LAYERS } from './translate/program.ts';

/** Globals of MeshStandardMaterial's, and of our own files. */
const THREE_WORDS =
  `PI PI2 EPSILON OPAQUE STANDARD average luminance max3 pow2 pow3 pow4 rand run_pass find_lights`.split(' ');

const TYPES = { number: 'number', vec2: '[number, number]', color: 'ColorRepresentation', texture: 'Texture' };

/** Data as a person would type it. */
function literal(value: unknown): string {
  if (typeof value === 'string') return value.includes("'") ? JSON.stringify(value) : `'${value}'`;
  if (typeof value === 'number') return `${+value.toFixed(6)}`;
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || !value) return `${value}`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return fields.length ? `{ ${fields.map(([key, field]) => `${key}: ${literal(field)}`).join(', ')} }` : '{}';
}

/** A reader's comment may hold anything, and must not end the string. */
const shaderModule = (glsl: string) =>
  `export default /* glsl */ \`\n${glsl.replaceAll('`', "'").replace(/\\|\$(?=\{)/g, '\\$&')}\`;\n`;

function index(contents: Contents): string {
  const { effect, table, kit, properties, passes, textures, meshes } = contents;
  const url = (path: string) => `new URL('./${path}', import.meta.url)`;
  const param = ({ name, description, type, group, label, value, min, max, options }: Property) =>
    `  /** ${description} */\n  ${camel(name)}: ${literal({ type, group, label, value: type === 'texture' ? undefined : value, min, max, options })},`;
  const pass = ({
    description,
    vertexStage,
    fragmentStage,
    on = ['subject'],
    ...state
  }: Contents['passes'][number]) => {
    const { isLit, readsLight, readsDepth } = fragmentStage;
    const shaders = {
      vertex: vertexStage.name,
      fragment: fragmentCall(fragmentStage, 'front'),
      isLit,
      readsScene: readsLight || readsDepth,
    };
    return `  // ${description}\n  ${literal({ ...state, on, ...shaders })},`;
  };
  const map = ({ name, file, isColor, repeats, property }: Contents['textures'][number]) =>
    `  ${name}: { url: ${url(`textures/${file}`)}, ${literal({ isColor, repeats, param: property && camel(property.name) }).slice(2)},`;
  const runner = kit.space === 'container' ? 'container' : 'effect';
  const rates = Object.fromEntries(Object.entries(kit.rates ?? {}).map(([name, period]) => [camel(name), period]));
  return template('three/index.js.txt', {
    ...{ title: table.title, summary: table.summary, Effect: pascal(effect), runner, Runner: pascal(runner) },
    params: properties.map(param).join('\n'),
    passes: passes.map(pass).join('\n'),
    maps: textures.map(map).join('\n'),
    meshes: Object.keys(meshes)
      .map((name) => `  ${name}: ${url(`meshes/${name}.glb`)},`)
      .join('\n'),
    table: literal({ space: kit.space, rates }).slice(2, -2),
  });
}

function types({ effect, properties, meshes }: Contents): string {
  const field = ({ name, type, options = [], description, min, max }: Property) =>
    `  /** ${description}${min === undefined ? '' : ` From ${min} to ${max}.`} */\n  ${camel(name)}: ${type === 'choice' ? options.map(literal).join(' | ') : TYPES[type]};`;
  const meshNames = Object.keys(meshes).map(literal).join(' | ');
  return template('three/index.d.ts.txt', {
    Effect: pascal(effect),
    fields: properties.map(field).join('\n'),
    meshNames,
  });
}

const readmeOf = (contents: Contents) =>
  readme('three', contents, {
    meshes: Object.keys(contents.meshes)
      .map((name) => `\`${name}\``)
      .join(', '),
  });

function effectFolder(contents: Contents): Files {
  const { kit, program, textures, meshes } = contents;
  const scripts = [
    'effect',
    'engine',
    'material',
    'backdrop',
    ...(kit.space === 'container' ? ['container', 'vessel', 'slosh'] : []),
  ];
  const uniforms = [
    '// effect.js sets these.',
    '',
    ...uniformLines(contents),
    ...textures.map(({ name }) => `uniform sampler2D ${name};`),
    '',
  ];
  return Object.fromEntries([
    ['README.md', readmeOf(contents)],
    ['LICENSE.txt', template('LICENSE')],
    ['index.js', index(contents)],
    ['index.d.ts', types(contents)],
    ...scripts.map((name) => [`${name}.js`, template(`three/${name}.js`)]),
    ['shaders/uniforms.js', shaderModule(uniforms.join('\n'))],
    ...LAYERS.map((layer) => [`shaders/${layer}.js`, shaderModule(program.layers[layer])]),
    ...textures.map(({ file, bytes }) => [`textures/${file}`, bytes]),
    ...Object.entries(meshes).map(([name, mesh]) => [
      `meshes/${identifier(name)}.glb`,
      glb([{ name: nodeName(name), mesh }]),
    ]),
  ]);
}

function page(contents: Contents): string {
  const { effect, table, demo, value } = contents;
  const picture = {
    isFilmic: value('tonemap') === 'filmic',
    bloom: value('bloom'),
    bloomThreshold: value('bloom-threshold'),
  };
  const setting = Object.entries({ ...viewOf(contents), ...picture, ...(demo.sway && { sway: demo.sway }) });
  const scene = setting.map(([name, field]) => `    ${name}: ${literal(field)},`).join('\n');
  return template('three/demo/index.html.txt', { effect, Effect: pascal(effect), title: table.title, scene });
}

export const three: Writer = {
  dialect: () => ({
    ...GLSL,
    reserved: new Set([...GLSL_WORDS, ...THREE_WORDS]),
    renamed: { textureSampleBias: 'texture_biased' },
  }),
  calls: [],
  hasDemo: true,
  async write(contents) {
    const manifest = {
      private: true,
      type: 'module',
      scripts: { start: 'vite' },
      dependencies: { three: threeVersion },
      devDependencies: { vite: '>=6' },
    };
    return zip({
      'README.md': readmeOf(contents),
      'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
      'index.html': page(contents),
      'demo/demo.js': template('three/demo/demo.js'),
      'demo/scenery.glb': glb(contents.props),
      ...within(`vitrine-${contents.effect}`, effectFolder(contents)),
    });
  },
};
