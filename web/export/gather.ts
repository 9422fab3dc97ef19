// Takes from an embed all that an export is made of, at one moment. Later changes to the embed do not reach it.

import { kits, tables } from '#build/engines';
import type { Embed } from '../element/embed.ts';
import { restore } from '../element/state.ts';
import type { Sources } from '../files/shaders/linker.ts';
import type { View } from '../gpu/core.ts';
import type { Param, ParamValue, TechniquePass } from '../types.ts';
import { Drawn } from './drawn.ts';
import type { Kit, Parts, Pass, Property, Table } from './kit.ts';
import { Shaders } from './shaders.ts';

/** Those of every effect's parameters that the demo scene takes. */
const OF_DEMO = ['scene', 'bloom', 'bloom-threshold', 'exposure', 'tonemap', 'light'];

export interface OwnMap {
  blob: Blob;
  bitmap: ImageBitmap;
  isJpeg: boolean;
}

export interface Gathered extends Parts {
  effect: string;
  kit: Kit;
  table: Table;
  shaders: Shaders;
  drawn: Drawn;
  /** All of them. Which are exported depends on what the shaders read. */
  properties: Property[];
  ownMaps: Map<string, OwnMap>;
  edit?: string;
  value(name: string): ParamValue;
  /** What stays behind, given the parameters that are exported. */
  leftOut(exported: string[]): string[];
}

function passFrom(row: TechniquePass): Pass {
  const { name, description, vertex, fragment, cull, depthTest, stencilTest, stencilReference: value } = row;
  const writes = row.stencilPass === 'replace' && ({ act: 'write', value } as const);
  return {
    ...{ name, description, vertex, fragment, cull },
    depthTest: depthTest === 'always' || depthTest === 'greater' ? depthTest : 'less-equal',
    depthWrite: row.depthWrite === 'on',
    stencil: writes || (stencilTest === 'equal' ? { act: 'equal', value } : undefined),
    blend: row.blend === 'no-color' ? 'no-color' : 'replace',
  };
}

/** The frame of a copy of the view, from the effect's own camera. */
function drawnWith(embed: Embed, own: View, kit: Kit, shaders: Shaders, withModel: boolean): Drawn {
  const view = new (own.constructor as new (effect: string, preset: string) => View)(own.effect, own.preset);
  try {
    restore(view, { ...embed.settings.state(own), camera: undefined, inspector: undefined });
    for (const [name, value] of Object.entries({ ...kit.settings, turntable: 0, fault: 'none' })) view.set(name, value);
    for (const [name, file] of embed.supplies.files)
      if (withModel && name === 'model') embed.supplies.applyTo(view, file);
    return new Drawn(shaders.texts, view.drawn());
  } finally {
    view.free();
  }
}

export function gather(embed: Embed, view: View, sources: Sources): Gathered {
  const { effect } = view;
  const [kit, table] = [kits[effect], tables[effect]];
  if (!kit || !table) throw new Error(`The effect ${effect} has no export.`);
  const files = new Map(embed.supplies.files.map(([key, file]) => [key.replace('.', ''), file]));
  const [model, edit] = [files.get('model'), files.get('shader')?.source];
  const params = view.params() as Param[];
  const values = new Map(
    params.map(({ name, type }) => [name, type === 'texture' ? '' : (view.get(name) as ParamValue)]),
  );
  const value = (name: string) => values.get(name) ?? '';
  const ownMaps = new Map<string, OwnMap>();
  for (const [name, { image }] of files) if (image) ownMaps.set(name, image);

  const shaders = new Shaders(effect, files.get('shader')?.sources ?? sources);
  const hasCavity = kit.space === 'container' && !!model?.facts?.capacity;
  const drawn = drawnWith(embed, view, kit, shaders, hasCavity);
  const row = (name: string, changes = {}) => ({
    ...passFrom(table.passes.find((row) => row.name === name) as TechniquePass),
    ...changes,
  });
  const parts = kit.parts({ drawn, value, row, own: (map) => ownMaps.get(map) });
  if (!parts.meshes.subject.indices.length)
    throw new Error(`The ${effect} has no shape with these settings, so there is nothing to export.`);
  shaders.declare(parts.properties ?? []);

  const hasStepEdits = !!embed.settings.state(view).inspector?.edits;
  const leftOut = (exported: string[]) => {
    const kept = [...exported, ...kit.builtIn, ...OF_DEMO];
    const isInUse = ({ name, enabled, needsModel }: Param) =>
      enabled && !!value(name) && value(name) !== 'none' && (!needsModel || model);
    const names = params.filter((param) => !kept.includes(param.name) && isInUse(param)).map(({ name }) => name);
    return [
      ...kit.leftOut,
      ...(names.length
        ? [`the parameter${names.length > 1 ? 's' : ''} ${new Intl.ListFormat('en').format(names)}`]
        : []),
      ...(model
        ? [
            hasCavity
              ? "your model's walls and materials: its cavity is the container"
              : 'your model: put the effect on it in the engine',
          ]
        : []),
      ...(hasStepEdits ? ['your changes to the steps'] : []),
    ];
  };
  const described = params.map((param) => ({
    ...param,
    ...(table.params[param.name] ?? { label: param.name, description: 'Your shader declares it.' }),
    ...(kit.reworded?.[param.name] && { description: kit.reworded[param.name] }),
    value: value(param.name),
  }));
  const meshes = Object.fromEntries(
    Object.entries(parts.meshes).filter(([, mesh]) => mesh.indices.length),
  ) as Parts['meshes'];
  const properties = [...described, ...(parts.properties ?? [])];
  return { ...parts, meshes, properties, effect, kit, table, shaders, drawn, ownMaps, edit, value, leftOut };
}
