// Unity's own formats: meshes, materials, the prefab, and the .meta file that goes with everything.

import type { Contents, Texture } from '../contents.ts';
import { unitNormal } from '../glb.ts';
import { boundsOf, changed, type Mesh, type Vector, vector } from '../mesh.ts';
import { identifier } from '../shaders.ts';
import { float, nodeName, pascal } from '../text.ts';
import { inUnity, isOnComponent, nameOf } from './properties.ts';
import { onMaterial, textureName } from './shaders.ts';

const HEAD = '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n';

/** By extension: the ID of the object in such a file, its kind of reference, and its importer. */
const KINDS: Record<string, [fileId: number, type: number, importer: string]> = {
  asset: [4300000, 2, 'NativeFormatImporter'],
  mat: [2100000, 2, 'NativeFormatImporter'],
  prefab: [100100000, 3, 'PrefabImporter'],
  shader: [4800000, 3, 'ShaderImporter'],
  hlsl: [0, 3, 'ShaderIncludeImporter'],
  cs: [11500000, 3, 'MonoImporter'],
  png: [2800000, 3, 'TextureImporter'],
  jpg: [2800000, 3, 'TextureImporter'],
  md: [4900000, 3, 'TextScriptImporter'],
  txt: [4900000, 3, 'TextScriptImporter'],
};

const kindOf = (path: string) => KINDS[path.split('.').at(-1) ?? ''];

/** It follows from the path, so a second export updates the first and all share their common files. FNV-1a. */
export function guidOf(path: string): string {
  const mix = (hash: bigint, letter: string) =>
    BigInt.asUintN(128, (hash ^ BigInt(letter.charCodeAt(0))) * 0x1000000000000000000013bn);
  return [...`${path}, from Vitrine`].reduce(mix, 0x6c62272e07bb014262b821756295c58dn).toString(16).padStart(32, '0');
}

const referenceTo = (path: string) =>
  `{fileID: ${kindOf(path)?.[0]}, guid: ${guidOf(path)}, type: ${kindOf(path)?.[1]}}`;

const fields = (letters: string, values: readonly number[]) =>
  `{${[...letters].map((letter, at) => `${letter}: ${float(values[at] ?? 0)}`).join(', ')}}`;

export function meta(path: string, texture?: Texture): string {
  const [fileId, , importer = 'DefaultImporter'] = kindOf(path) ?? [];
  const wrap = texture?.repeats ? 0 : 1;
  const settings = texture
    ? `  serializedVersion: 10
  mipmaps:
    enableMipMap: 1
    sRGBTexture: ${+texture.isColor}
  textureSettings:
    serializedVersion: 2
    filterMode: 2
    aniso: 1
    mipBias: 0
    wrapU: ${wrap}
    wrapV: ${wrap}
    wrapW: ${wrap}
  nPOTScale: 0
  alphaUsage: 1
  alphaIsTransparency: 0
  textureType: 0
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 4096
    textureFormat: -1
    textureCompression: 0
`
    : importer === 'NativeFormatImporter'
      ? `  mainObjectFileID: ${fileId}\n`
      : '';
  return `fileFormatVersion: 2\nguid: ${guidOf(path)}\n${fileId === undefined ? 'folderAsset: yes\n' : ''}${importer}:\n  externalObjects: {}\n${settings}  userData: \n`;
}

const object = (classId: number, fileId: number, type: string, body: string) => `--- !u!${classId} &${fileId}
${type}:
  m_ObjectHideFlags: 0
  m_CorrespondingSourceObject: {fileID: 0}
  m_PrefabInstance: {fileID: 0}
  m_PrefabAsset: {fileID: 0}
${body}
`;

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const hex = ({ buffer }: Float32Array | Uint32Array) =>
  Array.from(new Uint8Array(buffer), (byte) => HEX[byte]).join('');

/** Unity's 14 channels: position, normal, tangent, colour, eight sets of UVs and two for bones. Each is [offset, floats]. */
const CHANNELS = [[0, 3], [12, 3], [0, 0], [24, 4], [40, 2], ...Array(9).fill([0, 0])];

/** How far a shader may move one of our meshes that is not the subject. */
const MARGIN = 12;

export function meshAsset(name: string, ours: Mesh): string {
  const mirror = ([x, y, z]: Vector): Vector => [x, y, -z];
  const mesh = changed(ours, (vertex) => ({
    position: mirror(vertex.position),
    normal: mirror(unitNormal(vertex)),
    uv: [vertex.uv[0], 1 - vertex.uv[1]],
  }));
  const data = new Float32Array(
    mesh.vertices.flatMap(({ position, normal, color, uv }) => [...position, ...normal, ...color, ...uv]),
  );
  // A triangle is clockwise from outside there.
  const indices = new Uint32Array(mesh.indices.toReversed());
  const [low, high] = boundsOf(mesh);
  const box = (indent: string) =>
    `${indent}m_Center: ${fields(
      'xyz',
      vector((axis) => (low[axis] + high[axis]) / 2),
    )}\n` +
    `${indent}m_Extent: ${fields(
      'xyz',
      vector((axis) => (high[axis] - low[axis]) / 2 + (name === 'subject' ? 0 : MARGIN)),
    )}`;
  const body = `  m_Name: ${name}
  serializedVersion: 10
  m_SubMeshes:
  - serializedVersion: 2
    firstByte: 0
    indexCount: ${indices.length}
    topology: 0
    baseVertex: 0
    firstVertex: 0
    vertexCount: ${mesh.vertices.length}
    localAABB:
${box('      ')}
  m_MeshCompression: 0
  m_IsReadable: 1
  m_KeepVertices: 1
  m_KeepIndices: 1
  m_IndexFormat: 1
  m_IndexBuffer: ${hex(indices)}
  m_VertexData:
    serializedVersion: 3
    m_VertexCount: ${mesh.vertices.length}
    m_Channels:
${CHANNELS.map(([offset, dimension]) => `    - stream: 0\n      offset: ${offset}\n      format: 0\n      dimension: ${dimension}`).join('\n')}
    m_DataSize: ${data.byteLength}
    _typelessdata: ${hex(data)}
  m_LocalAABB:
${box('    ')}
  m_MeshUsageFlags: 0`;
  return HEAD + object(43, 4300000, 'Mesh', body);
}

const list = (items: string[]) => (items.length ? `\n${items.join('\n')}` : ' []');

/** Without `contents` it has no properties. */
export function material(name: string, shaderPath: string, folder: string, contents?: Contents): string {
  const saved = (isColor: boolean) =>
    (contents ? onMaterial(contents) : []).flatMap((property) => {
      const value = inUnity(property, contents as Contents);
      return value.length > 1 === isColor
        ? `    - ${nameOf(property)}: ${isColor ? fields('rgba', value) : float(value[0] ?? 0)}`
        : [];
    });
  const textures = (contents?.textures ?? []).map((texture) => {
    const part = (suffix: string, otherwise: number) => {
      const property = contents?.properties.find((other) => nameOf(other) === textureName(texture) + suffix);
      return fields('xy', property ? inUnity(property, contents as Contents) : [otherwise, otherwise]);
    };
    return `    - ${textureName(texture)}:
        m_Texture: ${referenceTo(`${folder}/Textures/${texture.file}`)}
        m_Scale: ${part('Tiling', 1)}
        m_Offset: ${part('Offset', 0)}`;
  });
  const body = `  serializedVersion: 6
  m_Name: ${name}
  m_Shader: ${referenceTo(shaderPath)}
  m_ShaderKeywords: 
  m_LightmapFlags: 4
  m_CustomRenderQueue: -1
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:${list(textures)}
    m_Floats:${list(saved(false))}
    m_Colors:${list(saved(true))}`;
  return HEAD + object(21, 2100000, 'Material', body);
}

const ROOT = 100;

/** An object at `id`, with its transform at `id + 1` and its other components after that. */
function gameObject(
  id: number,
  name: string,
  children: number[],
  components: [classId: number, type: string, body: string][],
): string {
  const transform = `  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Children:${list(children.map((child) => `  - {fileID: ${child + 1}}`))}
  m_Father: {fileID: ${id === ROOT ? 0 : ROOT + 1}}`;
  const all = [[4, 'Transform', transform] as const, ...components];
  const listed = all.map((_, index) => `  - component: {fileID: ${id + 1 + index}}`);
  const own = `  serializedVersion: 6\n  m_Component:${list(listed)}\n  m_Layer: 0\n  m_Name: ${name}\n  m_TagString: Untagged\n  m_IsActive: 1`;
  const parts = all.map(([classId, type, body], index) =>
    object(classId, id + 1 + index, type, `  m_GameObject: {fileID: ${id}}\n${body}`),
  );
  return [object(1, id, 'GameObject', own), ...parts].join('');
}

export function prefab(
  contents: Contents,
  folder: string,
  scriptPath: string,
  materialPath: (pass: string) => string,
): string {
  const { effect, kit, passes, properties, meshes } = contents;
  const settings = referenceTo(materialPath(kit.main));
  const passRows = passes.map(
    ({ name, on = ['subject'], materials, castsShadows }) => `  - material: ${referenceTo(materialPath(name))}
    meshes:${list(on.map((kind) => `    - ${kind}`))}
    when: ${[undefined, 'replace', 'keep'].indexOf(materials)}
    castsShadows: ${+!!castsShadows}`,
  );
  const rateRows = properties.flatMap((property) => {
    const period = kit.rates?.[property.name];
    return period
      ? `  - property: ${nameOf(property)}\n    uniform: travel_${identifier(property.name)}\n    period: ${float(period)}\n    isPair: ${+(property.type === 'vec2')}`
      : [];
  });
  const component = [
    `  m_Enabled: 1\n  m_Script: ${referenceTo(scriptPath)}\n  m_Name: \n  settings: ${settings}`,
    `  following: ${Math.max(['own', 'rigid', 'level'].indexOf(kit.space), 0)}\n  passes:${list(passRows)}\n  rates:${list(rateRows)}`,
    `  needsDepth: ${+passes.some(({ fragmentStage }) => fragmentStage.readsDepth)}`,
    ...properties.filter(isOnComponent).map((property) => `  ${nameOf(property)}: ${float(+property.value)}`),
  ];
  const idOf = (index: number) => ROOT * (index + 2);
  const children = Object.keys(meshes).map((name, index) =>
    gameObject(
      idOf(index),
      nodeName(name),
      [],
      [
        [33, 'MeshFilter', `  m_Mesh: ${referenceTo(`${folder}/Meshes/${name}.asset`)}`],
        [
          23,
          'MeshRenderer',
          `  m_Enabled: 1\n  m_CastShadows: 1\n  m_ReceiveShadows: 1\n  m_Materials:\n  - ${settings}`,
        ],
      ],
    ),
  );
  const root = gameObject(
    ROOT,
    pascal(effect),
    children.map((_, index) => idOf(index)),
    [[114, 'MonoBehaviour', component.join('\n')]],
  );
  return HEAD + root + children.join('');
}
