import { GLOW, type Kit } from '../kit.ts';
import { changed, ground, joined, type Mesh, sheet, textured } from '../mesh.ts';

/** Half the width of the ground map: `REACH` in the plain scene. */
const REACH = 8;

/** The opening from above, in green, for `fs_ground_map` to blur. */
function planOf({ vertices, indices }: Mesh): OffscreenCanvas {
  const side = 256;
  const context = new OffscreenCanvas(side, side).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillRect(0, 0, side, side);
  context.setTransform(side / REACH / 2, 0, 0, side / REACH / 2, side / 2, side / 2);
  for (const [corner, index] of indices.entries()) {
    const [x = 0, , z = 0] = vertices[index]?.position ?? [];
    context[corner % 3 ? 'lineTo' : 'moveTo'](x, z);
  }
  context.fillStyle = '#0f0';
  context.fill();
  return context.canvas;
}

export default {
  order: -40,
  space: 'own',
  rates: { 'breath-speed': 2 * Math.PI },
  builtIn: ['seed', 'open'],
  main: 'interior',
  leftOut: ['the temple and its broken slabs', "the crack's light on things that stand near it"],
  advice:
    'Stand the node on flat ground: it needs no hole. Turn the node to crack a wall. A pit of your own has walls that ' +
    'face inwards, a floor 1 below its origin and no lid. Remove the `scorch` and `embers` meshes then, which follow ' +
    "our outline. Two nodes that cross show each other's walls, so draw crossing cracks in one export.",
  settings: { scene: 'plain', rock: 1, embers: 1 },

  parts({ drawn, row, value }) {
    const floor = drawn.mesh(['fs_lava']);
    const onGround = { ...GLOW, on: ['scorch'], vertex: 'vs_ground', cull: 'back' } as const;
    const sparks = drawn.mesh(['fs_ember'], { isPainted: true });
    return {
      passes: [
        {
          ...onGround,
          name: 'scorch',
          fragment: 'fs_scorch',
          blend: 'alpha',
          description: 'Chars the ground along the lip.',
        },
        { ...onGround, name: 'spill', fragment: 'fs_spill', description: "Adds the crack's light to the ground." },
        row('mask', { vertex: 'vs_opening' }),
        row('depth-reset', { vertex: 'vs_opening', isFar: true }),
        row('interior', { vertex: 'vs_interior', fragment: 'fs_interior' }),
        {
          ...GLOW,
          name: 'embers',
          on: ['embers'],
          vertex: 'vs_embers',
          fragment: 'fs_ember',
          description: 'Adds sparks that rise from the crack.',
        },
      ],
      meshes: {
        subject: joined(drawn.mesh(['fs_rock']), floor),
        scorch: sheet(1, (share) => share * REACH),
        // The last of an ember's four numbers is no material.
        embers: changed(sparks, ({ color: [red, green, blue] }) => ({ color: [red, green, blue, 0] })),
      },
      bakes: {
        'crust-map': 'bake_crust',
        'ground-map': { entry: 'fs_ground_map', reads: { plan_map: planOf(floor) } },
      },
      demo: {
        // Lava shows only from higher up.
        eye: value('lava') ? [0.2, 4.2, 5.5] : undefined,
        props: [
          ground(3.5, () => 0.6),
          { name: 'pillar', mesh: textured(drawn.mesh(['fs_lone_pillar']), 1.5), texture: 'rock' },
        ],
      },
    };
  },
} satisfies Kit;
