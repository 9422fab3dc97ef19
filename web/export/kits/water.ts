import { type Kit, UNIT } from '../kit.ts';
import { sheet, textured } from '../mesh.ts';

export default {
  order: -30,
  space: 'level',
  rates: { 'uv-animation-1': 20, 'uv-animation-2': 20 },
  builtIn: ['heading'],
  reworded: { reflection: 'A sheen on the slopes that lean towards the sun, which shows the ripples from above.' },
  main: 'surface',
  leftOut: [
    'the jungle and the sky',
    'the mirrored rocks: the engine mirrors its own sky',
    'the view from under water',
    'ripples from clicks',
  ],
  advice:
    "Your mesh is a level sheet at the node's height, and needs no UVs. `swell` moves its vertices, so give it one " +
    'every half metre or so. Depth colour, caustics and foam come from whatever opaque things lie under it.',
  settings: { scene: 'dressed', clarity: 1 },

  parts({ drawn, row, value }) {
    const heading = value('uv-space') === 'object' ? (Number(value('heading')) * Math.PI) / 180 : 0;
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    return {
      passes: [row('surface', { vertex: 'vs_waves', fragment: 'fs_waves' })],
      meshes: { subject: sheet(100, (share) => share * 16 + share ** 9 * 300) },
      bakes: { 'normal-map': 'bake_waves', 'lace-map': 'bake_lace' },
      properties: [UNIT],
      demo: {
        props: [
          { name: 'sand', mesh: textured(drawn.mesh(['fs_plan_bed']), 3), texture: 'sand' },
          { name: 'rocks', mesh: textured(drawn.mesh(['fs_plan_obstacle', 'fs_sunken_rock']), 2), texture: 'rock' },
        ],
        haze: [25, 160],
        pose: [cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, 0, 0, 0, 1],
      },
    };
  },
} satisfies Kit;
