// Reads a Unity export: its YAML, its shaders' passes, and whether every reference leads somewhere.

import assert from 'node:assert/strict';
import { parse } from 'yaml';

/** An asset's objects by their file IDs, each with its `type`. Hex and GUIDs may look like numbers, so all is text. */
export function objectsIn(text) {
  const [head, ...parts] = `${text}`.split(/^--- !u!\d+ &(\d+)\n/m);
  assert.equal(head, '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n');
  const objects = new Map();
  while (parts.length) {
    const [id, body] = parts.splice(0, 2);
    const [[type, fields]] = Object.entries(parse(body, { schema: 'failsafe' }));
    assert.ok(!objects.has(id), `two objects have the ID ${id}`);
    objects.set(id, { type, ...fields });
  }
  return objects;
}

/** What a reference to each kind of file must name. */
const MAIN_OBJECTS = {
  asset: '4300000 2',
  mat: '2100000 2',
  shader: '4800000 3',
  cs: '11500000 3',
  png: '2800000 3',
  jpg: '2800000 3',
};

export class Package {
  constructor(files) {
    this.files = files;
    const metas = [...files].filter(([path]) => path.endsWith('.meta'));
    this.paths = new Map(
      metas.map(([path, text]) => [parse(`${text}`, { schema: 'failsafe' }).guid, path.slice(0, -5)]),
    );
    this.prefab = objectsIn(files.get(this.ending('.prefab')[0]));
    this.component = [...this.prefab.values()].find(({ type }) => type === 'MonoBehaviour');
    this.settings = this.follow(this.component.settings);
  }

  ending(extension) {
    return [...this.files.keys()].filter((path) => path.endsWith(extension));
  }

  pathOf({ guid }) {
    return this.paths.get(guid);
  }

  follow(reference) {
    return objectsIn(this.files.get(this.pathOf(reference))).get(reference.fileID);
  }

  /** The main shader's properties, each with its kind, its options, and its value in the material. */
  get properties() {
    const { m_TexEnvs, m_Floats, m_Colors } = this.settings.m_SavedProperties;
    const saved = Object.assign({}, ...m_TexEnvs, ...m_Floats, ...m_Colors);
    const numbers = (value) => (typeof value === 'string' ? [+value] : Object.values(value).flatMap(numbers));
    const declared = `${this.files.get(this.pathOf(this.settings.m_Shader))}`.matchAll(
      /^ +(?:\[Enum\((.*)\)\] |\[\w+\] )?(\w+) \(".*", (\w+)/gm,
    );
    const properties = [...declared].map(([, choices, name, kind]) => {
      const { m_Texture, m_Scale, m_Offset } = saved[name];
      const value = numbers(m_Texture ? [m_Scale, m_Offset] : saved[name]);
      return {
        name,
        kind: kind === '2D' ? 'Texture' : kind,
        options: choices?.split(/, \d+,? ?/),
        value,
        file: m_Texture && this.pathOf(m_Texture),
      };
    });
    assert.deepEqual(properties.map(({ name }) => name).sort(), Object.keys(saved).sort());
    return properties;
  }

  /** Each pass of a shader, with its pipeline, its state and its code. */
  passesOf(path) {
    return `${this.files.get(path)}`
      .split('SubShader')
      .slice(1)
      .flatMap((subShader) =>
        [...subShader.matchAll(/\bPass\n([\s\S]*?)(?:HLSL|CG)PROGRAM([\s\S]*?)END(?:HLSL|CG)/g)].map(
          ([, state, code]) => ({
            isUniversal: subShader.includes('UniversalPipeline'),
            queue: +subShader.match(/"Transparent([-+]\d+)"/)[1],
            state,
            code,
            entries: ['vertex', 'fragment'].map((stage) => code.match(new RegExp(`#pragma ${stage} (\\w+)`))[1]),
          }),
        ),
      );
  }

  assertSound() {
    for (const path of this.files.keys()) {
      assert.match(path, /^Assets\/Vitrine[\w/]*(\.\w+)*$/);
      const folder = path.replace(/\/[^/]*$/, '');
      assert.ok(path.endsWith('.meta') || this.files.has(`${path}.meta`), `${path} has no .meta`);
      assert.ok(
        folder === 'Assets' || /folderAsset: yes/.test(this.files.get(`${folder}.meta`)),
        `${folder} has no .meta`,
      );
    }
    for (const path of ['.prefab', '.mat'].flatMap((extension) => this.ending(extension))) {
      const text = `${this.files.get(path)}`;
      for (const [, id, guid, type] of text.matchAll(/\{fileID: (\d+)(?:, guid: (\w+), type: (\d))?\}/g)) {
        if (guid)
          assert.equal(`${id} ${type}`, MAIN_OBJECTS[this.paths.get(guid)?.split('.').at(-1)], `${path} names ${guid}`);
        else assert.ok(id === '0' || text.includes(` &${id}\n`), `${path} names ${id}`);
      }
    }
    for (const path of this.ending('.asset')) {
      const {
        m_VertexData: data,
        m_IndexBuffer,
        m_SubMeshes: [part],
      } = objectsIn(this.files.get(path)).get('4300000');
      const stride = data.m_Channels.reduce((sum, { dimension }) => sum + dimension * 4, 0);
      assert.deepEqual(
        [data.m_Channels.length, data._typelessdata.length / 2, +data.m_DataSize],
        [14, ...Array(2).fill(stride * data.m_VertexCount)],
      );
      assert.equal(m_IndexBuffer.length / 8, +part.indexCount);
    }
    assert.ok(this.properties.length > 5);
  }
}
