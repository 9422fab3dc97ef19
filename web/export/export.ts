// The effect as files for a game engine. docs/engines.md says what each export holds.

import type { withView } from '../element/calls.ts';
import type { Embed } from '../element/embed.ts';
import type { sourcesOf } from '../files/own.ts';
import { contentsOf, planOf, type Writer } from './contents.ts';
import { gather } from './gather.ts';
import { godot } from './godot.ts';
import { three } from './three.ts';
import { unity } from './unity/package.ts';

const WRITERS: Record<string, Writer> = { godot, three, unity };

/** This module is a bundle apart, so it is handed what belongs to the page. */
type Context = [embed: Embed, withView: typeof withView, sourcesOf: typeof sourcesOf];

function writerFor(engine: unknown): Writer {
  const name = String(engine)
    .trim()
    .toLowerCase()
    .replace(/^three\.?js$/, 'three');
  if (Object.hasOwn(WRITERS, name)) return WRITERS[name] as Writer;
  throw new Error(`Unknown engine "${String(engine).slice(0, 40)}". Use godot, three or unity.`);
}

async function plan(writer: Writer, [embed, withView, sourcesOf]: Context) {
  const effect = await withView(embed, (view) => view.effect);
  const sources = await sourcesOf(effect);
  return planOf(await withView(embed, (view) => gather(embed, view, sources), effect), writer);
}

export async function exportTo(engine: unknown, ...context: Context): Promise<Blob> {
  const writer = writerFor(engine);
  return writer.write(await contentsOf(await plan(writer, context), writer));
}

export async function leftOut(...context: Context): Promise<string[]> {
  return (await plan(three, context)).leftOut;
}
