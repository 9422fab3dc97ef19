// A .unitypackage: a gzipped tar with a folder for each asset, named by its GUID.

import { gzipSync } from 'fflate';
import { createTar } from 'nanotar';
import type { Contents, Files, Writer } from '../contents.ts';
import { identifier } from '../shaders.ts';
import { pascal, readme, template, within } from '../text.ts';
import { HLSL_WORDS } from '../translate/dialects.ts';
import { LAYERS } from '../translate/program.ts';
import { guidOf, material, meshAsset, meta, prefab } from './assets.ts';
import { isOnComponent, nameOf } from './properties.ts';
import { ALL, shader, uniforms } from './shaders.ts';

const HOME = 'Assets/Vitrine';
/** Globals of the pipelines' and of our own files. */
const UNITY_WORDS =
  'PI HALF_PI TWO_PI Light Attributes Varyings half2 half3 half4 flipped size_of normal_texel find_camera find_lights'.split(
    ' ',
  );

function readmeOf(contents: Contents): string {
  const reads = (what: 'readsLight' | 'readsDepth') => contents.passes.some(({ fragmentStage }) => fragmentStage[what]);
  const textures = [reads('readsLight') && 'Opaque Texture', reads('readsDepth') && 'Depth Texture'].filter(Boolean);
  const needs = [
    textures.length
      ? `- In URP, ${textures.join(' and ')} on in the pipeline asset${reads('readsLight') ? ', with Opaque Downsampling at None' : ''}.`
      : '- In URP, nothing to switch on.',
    ...(contents.kit.space === 'container'
      ? ['- Read/Write on for a mesh of your own, whose volume is measured.']
      : []),
  ];
  const onComponent = contents.properties.some(isOnComponent)
    ? ', but for those of the slosh, which are on the component'
    : '';
  return readme('unity', contents, { needs: needs.join('\n'), onComponent });
}

function assets(contents: Contents): Files {
  const { effect, kit, program, passes, textures, meshes } = contents;
  const [name, isContainer] = [pascal(effect), kit.space === 'container'];
  const folder = `${HOME}/${name}`;
  const common = [
    'Engine.hlsl',
    'Pass.hlsl',
    'Universal.hlsl',
    'BuiltIn.hlsl',
    'VitrineEffect.cs',
    ...(isContainer ? ['VitrineContainer.cs', 'Vessel.cs', 'Slosh.cs'] : []),
  ];
  const materialPath = (pass: string) => `${folder}/${pass === kit.main ? name : `Passes/${name}${pascal(pass)}`}.mat`;
  const script = `${HOME}/Common/Vitrine${isContainer ? 'Container' : 'Effect'}.cs`;
  const ofPasses = passes.flatMap((pass) => {
    const [path, shaderPath] = [materialPath(pass.name), `${folder}/Shaders/${pascal(pass.name)}.shader`];
    const title = path.replace(/^.*\/|\.mat$/g, '');
    return [
      [shaderPath, shader(pass, contents)],
      [path, material(title, shaderPath, folder, pass.name === kit.main ? contents : undefined)],
    ];
  });
  const own = [
    ['README.md', readmeOf(contents)],
    ['LICENSE.txt', template('LICENSE')],
    [`${name}.prefab`, prefab(contents, folder, script, materialPath)],
    ['Shaders/All.hlsl', ALL],
    ['Shaders/Uniforms.hlsl', uniforms(contents)],
    ...LAYERS.map((layer) => [`Shaders/${pascal(layer)}.hlsl`, program.layers[layer]]),
    ...textures.map(({ file, bytes }) => [`Textures/${file}`, bytes]),
    ...Object.entries(meshes).map(([name, mesh]) => [`Meshes/${name}.asset`, meshAsset(name, mesh)]),
  ];
  return {
    ...Object.fromEntries(common.map((file) => [`${HOME}/Common/${file}`, template(`unity/${file}`)])),
    ...within(folder, Object.fromEntries(own)),
    ...Object.fromEntries(ofPasses),
  };
}

export const unity: Writer = {
  dialect: ({ properties, kit }) => ({
    isHlsl: true,
    reserved: new Set([...HLSL_WORDS, ...UNITY_WORDS]),
    provided: [],
    uniform(given) {
      const name = given.replace(/^params_/, '');
      const property = properties.find((other) => identifier(other.name) === name) ?? { name };
      return nameOf(property) + (kit.places?.includes(property.name) ? 'Mirrored' : '');
    },
    decode: (map, read) => (map === 'normal_map' ? `normal_texel(${read})` : read),
  }),
  // Unity's lights feed our own lighting.
  calls: ['vitrine::surface::glossy', 'vitrine::surface::matt', 'vitrine::view::to_eye'],
  hasDemo: false,
  async write(contents) {
    const files = assets(contents);
    const folders = new Set(
      Object.keys(files).flatMap((path) =>
        [...path.matchAll(/(?<!^Assets)\//g)].map(({ index }) => path.slice(0, index)),
      ),
    );
    const entries = [...folders, ...Object.keys(files)].flatMap((path) => {
      const [guid, data] = [guidOf(path), files[path]];
      const texture = contents.textures.find(({ file }) => path.endsWith(`/Textures/${file}`));
      return [
        { name: `${guid}/` },
        ...(data ? [{ name: `${guid}/asset`, data }] : []),
        { name: `${guid}/asset.meta`, data: meta(path, texture) },
        { name: `${guid}/pathname`, data: path },
      ];
    });
    // Unity's own packages give their tar this name.
    const packed = gzipSync(createTar(entries), { level: 1, filename: 'archtemp.tar' });
    return new Blob([packed as Uint8Array<ArrayBuffer>], { type: 'application/gzip' });
  },
};
