import { GLOW, type Kit, materialsProperty, ownProperty, UNIT } from '../kit.ts';
import { ground } from '../mesh.ts';

export default {
  order: -20,
  space: 'rigid',
  // The course's length is known only to the shader. At this period a float still holds a millimetre.
  rates: { 'flow-speed': 10_000 },
  builtIn: [],
  places: ['flow-origin'],
  reworded: { 'flow-origin': 'The x and z that the ring spreads from.', 'line-map': 'The mask of the lines.' },
  main: 'band',
  leftOut: ['the land, its river and its roads', 'pulses from clicks'],
  advice:
    'The band crosses all the meshes as one, over the box that holds them. With `materials` at `keep`, they keep their ' +
    'own look and the band only adds its light. The effect is tuned for a subject about 7 units wide: `unit` scales it.',
  settings: { scene: 'dressed', curtain: 1, 'flow-shape': 'plane' },

  parts: ({ drawn, row, own }) => ({
    passes: [
      row('depth-first', { vertex: 'vs_depth_first', materials: 'replace' }),
      row('band', {
        fragment: 'fs_swept',
        blend: 'alpha',
        materials: 'replace',
        castsShadows: true,
        description: 'Lights the nearest faces, adds the band and the lines, and blends the result.',
      }),
      {
        ...GLOW,
        name: 'overlay',
        vertex: 'vs_overlay',
        fragment: 'fs_overlay',
        cull: 'back',
        materials: 'keep',
        description: "Adds the band's light to a mesh's own look.",
      },
      {
        ...GLOW,
        name: 'curtain',
        on: ['curtain'],
        vertex: 'vs_sheet',
        fragment: 'fs_sheet',
        description: "Adds a sheet of light along the band's front.",
      },
    ],
    meshes: { subject: drawn.mesh(['fs_building', 'fs_bumpy_building']), curtain: drawn.mesh(['fs_curtain']) },
    bakes: { 'normal-map': 'bake_flat_normals', 'line-map': 'bake_lines', 'flow-map': 'bake_flow' },
    properties: [
      materialsProperty('replace'),
      UNIT,
      ownProperty({
        name: 'line-uvs',
        type: 'choice',
        options: ['projected', 'mesh'],
        label: 'Lines follow',
        description: 'Whether the line map is projected onto a mesh of yours, or follows its UVs.',
        value: own('line-map') ? 'mesh' : 'projected',
      }),
      ownProperty({
        name: 'line-mask',
        type: 'choice',
        options: ['alpha', 'brightness'],
        label: 'Lines come from',
        description: 'What of the line map is the mask.',
        value: own('line-map')?.isJpeg ? 'brightness' : 'alpha',
      }),
    ],
    demo: { props: [ground(1.6, () => 0.3)], brightness: 2.5 },
  }),
} satisfies Kit;
