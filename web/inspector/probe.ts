// A pixel's history. `crates/core/src/inspection/probe.rs` has the GPU answer each question in a frame of one pixel.

import { make } from '../dom.ts';
import type { drawSoundly } from '../element/calls.ts';
import type { Embed } from '../element/embed.ts';
import { inspect } from '../element/inspection.ts';
import type { View } from '../gpu/core.ts';
import type { Inspection, PixelStep } from '../types.ts';
import { ownState } from './step-state.ts';

type Pair = [number, number];
type Rgba = [number, number, number, number];

const [COVERS, PASSES, DRAWS, LEAVES, SHOWS] = [0, 1, 2, 3, 4];
/** What `fs_answer_count` leaves of the way to white. */
const COUNT_FACTOR = 15 / 16;

function hex([red, green, blue, alpha]: Rgba): string {
  const bytes = alpha < 255 ? [red, green, blue, alpha] : [red, green, blue];
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** It borrows the embed's own picture, and gives it back in the same task. */
function history({ picture, settings }: Embed, view: View, point: Pair): PixelStep[] {
  const drawn = picture.fullSize();
  const size: Pair = drawn[0] && drawn[1] ? drawn : [640, 360];
  const [x, y] = size.map((side, axis) => Math.min(Math.floor(side * (point[axis] ?? 0)), side - 1)) as Pair;
  const reader = make('canvas', { width: 1, height: 1 }).getContext('2d', { willReadFrequently: true });
  const { edits: own = {} } = settings.inspection;
  const read = (inspection: Inspection, question: number): Rgba => {
    // A failure has given the embed another view, and the whole probe is run again.
    if (view !== settings.view || !picture.canDraw || !reader) return [0, 0, 0, 0];
    inspect(view, inspection);
    view.ask(question, x, y, ...size);
    const canvas = picture.draw(1, question === SHOWS ? size : [1, 1]);
    reader.clearRect(0, 0, 1, 1);
    if (canvas) reader.drawImage(canvas, ...((question === SHOWS ? [x, y] : [0, 0]) as Pair), 1, 1, 0, 0, 1, 1);
    return [...reader.getImageData(0, 0, 1, 1).data] as Rgba;
  };

  const inScene = view.steps().flatMap((row, index) => (row[1] === 'scene' ? [{ row, step: index + 1 }] : []));
  const covering = inScene
    .map(({ row, step }) => ({ row, step, faces: read({ step, edits: own }, COVERS) }))
    .filter(({ faces }) => faces[0]);
  // A step that is not at this pixel cannot change its tests, so its vertices are saved.
  const elsewhere = inScene.filter(({ row }) => !covering.some((other) => other.row[0] === row[0]));
  const edits = { ...own, ...Object.fromEntries(elsewhere.map(({ row }) => [row[0], false as const])) };

  const outcomeOf = (step: number, faces: Rgba): PixelStep['outcome'] => {
    if (!faces[1]) return 'culled';
    const [both, stencil] = read({ step, edits }, PASSES);
    if (!both) return stencil ? 'depth' : 'stencil';
    return `${read({ step, edits }, DRAWS)}` === '255,0,255,255' ? 'discarded' : 'drawn';
  };
  let buffers = { depth: 1, stencil: 0 };
  const tested = covering.map(({ row, step, faces }) => {
    const outcome = outcomeOf(step, faces);
    if (outcome === 'drawn') {
      const [high, low, count] = read({ step, edits }, LEAVES);
      const depth = +(1 - ((high + low / 255) / 255) ** 2).toFixed(5);
      buffers = { depth, stencil: Math.round(Math.log(1 - count / 255) / Math.log(COUNT_FACTOR)) + 0 };
    }
    return { row, step, outcome, ...buffers };
  });
  let color = view.get('scene') === 'none' ? '#00000000' : '#000000';
  const steps = tested.map(({ row, step, outcome, depth, stencil }) => {
    const { blend } = { ...ownState(row), ...own[row[0]] };
    if (outcome === 'drawn' && blend !== 'no-color') color = hex(read({ step, edits: own }, SHOWS));
    return { step: row[0], outcome, color, depth, stencil };
  });
  if (view === settings.view) inspect(view, settings.inspection);
  picture.draw();
  return steps;
}

/** This module is a bundle apart, so it is handed `draw`. */
export async function probe(embed: Embed, point: Pair, draw: typeof drawSoundly): Promise<PixelStep[]> {
  if (!point.every((share) => share >= 0 && share <= 1))
    throw new Error(
      `Cannot probe ${point.join(', ')}: it is outside the picture. x and y are shares of it, from 0 to 1.`,
    );
  embed.panels.hasProbed = true;
  embed.update();
  return draw(embed, (view) => {
    const { error } = embed.supplies.all.get('inspecting') ?? {};
    if (error) throw error;
    return history(embed, view, point);
  });
}
