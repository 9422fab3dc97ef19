// What goes into an export, in one engine's shading language but not yet in its files.

import { Baker } from './baker.ts';
import type { Gathered, OwnMap } from './gather.ts';
import type { Node } from './glb.ts';
import type { Pass, Property } from './kit.ts';
import { identifier } from './shaders.ts';
import type { Dialect } from './translate/dialects.ts';
import { Untranslatable } from './translate/modules.ts';
import type { Program } from './translate/program.ts';

export type Files = Record<string, string | Uint8Array>;

export interface Texture {
  /** The shader's name for it. */
  name: string;
  file: string;
  bytes: Uint8Array;
  isColor: boolean;
  repeats: boolean;
  /** Its parameter, if the reader may change it. */
  property?: Property;
}

export type Stage = ReturnType<Program['entry']>;

export interface Plan extends Omit<Gathered, 'leftOut' | 'passes'> {
  program: Program;
  passes: (Pass & { order: number; vertexStage: Stage; fragmentStage: Stage })[];
  leftOut: string[];
}

export interface Contents extends Plan {
  textures: Texture[];
  /** The demo's scenery. */
  props: Node[];
}

export interface Writer {
  dialect(gathered: Gathered): Dialect;
  /** The paths of what its own shader code calls in the library. */
  calls: string[];
  /** It has a demo scene, and so needs the scenery's textures. */
  hasDemo: boolean;
  write(contents: Contents): Promise<Blob>;
}

/** Every script reads these, if the effect has them. */
const SCRIPTED = ['speed', 'materials', 'unit'];
const CALLED = ['mesh_vertex', 'fragment_at'].map((name) => `engines::library::${name}`);

export function planOf(gathered: Gathered, writer: Writer): Plan {
  const { shaders, kit, meshes, table, edit } = gathered;
  const isDrawn = ({ on = ['subject'] }: Pass) => on.some((name) => meshes[name]);
  const wanted = gathered.passes.filter(isDrawn);
  const entries = wanted.flatMap(({ vertex, fragment }) => [vertex, fragment]);
  const check = ({ maps }: Program) => {
    const has = (name: string) => name === 'noise-map' || name in gathered.bakes || gathered.ownMaps.has(name);
    const missing = [...maps.keys()].find(
      (map) => !Object.keys(table.maps).some((name) => has(name) && identifier(name) === map),
    );
    if (missing) throw new Untranslatable(`it reads ${missing}, which stays behind`);
  };
  const [program, lostEdit] = shaders.translateEdited(
    writer.dialect(gathered),
    entries,
    [...CALLED, ...writer.calls],
    edit,
    check,
  );
  const scripted = [...SCRIPTED, ...(kit.scripted ?? []), ...Object.keys(kit.rates ?? {})];
  const isRead = (name: string) => program.params.has(identifier(name)) || program.maps.has(identifier(name));
  const properties = gathered.properties.filter(({ name }) => scripted.includes(name) || isRead(name));
  const passes = wanted.map((pass, index) => {
    const [vertexStage, fragmentStage] = [pass.vertex, pass.fragment].map((entry) =>
      program.entry(shaders.pathOf(entry)),
    ) as [Stage, Stage];
    return { ...pass, order: kit.order + index, vertexStage, fragmentStage };
  });
  const leftOut = [...gathered.leftOut(properties.map(({ name }) => name)), ...(lostEdit ? [lostEdit] : [])];
  return { ...gathered, program, properties, passes, leftOut };
}

/** A PNG or a JPEG goes as it is. No other kind is read by every engine. */
async function fileOf({ blob, bitmap, isJpeg }: OwnMap): Promise<[extension: string, Uint8Array]> {
  const bytes = async (given: Blob) => new Uint8Array(await given.arrayBuffer());
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const given = await bytes(blob);
  if (isJpeg || given[0] === 0x89) return [isJpeg ? 'jpg' : 'png', given];
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  return ['png', await bytes(await canvas.convertToBlob())];
}

/** Files take our names for them, so nothing of the reader's is in a path. */
export async function contentsOf(plan: Plan, { hasDemo }: Writer): Promise<Contents> {
  const baker = new Baker(plan.shaders);
  const breathe = () => new Promise((resolve) => setTimeout(resolve));
  try {
    const textures: Texture[] = [];
    for (const [name, { side, isColor }] of Object.entries(plan.table.maps)) {
      const repeats = plan.program.maps.get(identifier(name));
      if (repeats === undefined) continue;
      const [own, bake] = [plan.ownMaps.get(name), plan.bakes[name] ?? 'bake_noise'];
      const [extension, bytes] = own
        ? await fileOf(own)
        : ['png', baker.png({ side, isColor, ...(typeof bake === 'string' ? { entry: bake } : bake) })];
      const property = plan.properties.find((property) => property.name === name);
      textures.push({
        name: identifier(name),
        file: `${identifier(name)}.${extension}`,
        bytes,
        isColor,
        repeats,
        property,
      });
      await breathe();
    }
    const props: Node[] = [];
    for (const { name, mesh, texture } of hasDemo ? plan.demo.props : []) {
      props.push({ name, mesh, image: baker.png({ entry: `bake_demo_${texture}`, side: 512, isColor: true }) });
      await breathe();
    }
    return { ...plan, textures, props };
  } finally {
    baker.close();
  }
}
