import { type Kit, materialsProperty, UNIT } from '../kit.ts';
import { boundsOf, changed, ground, textured } from '../mesh.ts';

/** Stencil values. The crack has 1. */
const [HIDDEN, SEEN] = [2, 3];

export default {
  order: 10,
  space: 'level',
  builtIn: ['wall-position'],
  reworded: { polish: 'Gives the body gloss, a soft fill light and lit lamps.' },
  main: 'glow',
  leftOut: ['the courtyard', "the robot's walk"],
  advice:
    "Put the node at the character's feet: nothing below it glows. Skinned meshes work, and your walls need no change. " +
    'With `materials` at `keep`, the character keeps its own look where it shows.',
  settings: { scene: 'plain', polish: 1 },

  parts({ drawn, row, value }) {
    const robot = drawn.mesh(['fs_polished_body'], { isPainted: true });
    const [low, high] = boundsOf(robot);
    const [x, z] = [(low[0] + high[0]) / 2, (low[2] + high[2]) / 2];
    const [wallX, wallZ] = value('wall-position') as [number, number];
    const wall = changed(drawn.mesh(['fs_plain_prop']), ({ position: at }) => ({
      position: [at[0] + wallX, at[1], at[2] + wallZ],
    }));
    const mark = (value: number) => ({ stencil: { act: 'write', value } }) as const;
    return {
      passes: [
        row('body', {
          fragment: 'fs_lit_body',
          blend: 'opaque',
          stencil: undefined,
          materials: 'replace',
          castsShadows: true,
          description: 'Draws the visible body.',
        }),
        row('mark-hidden', {
          ...mark(HIDDEN),
          description: 'Marks the stencil where the character lies behind something, and above the floor.',
        }),
        row('mark-hidden', {
          ...mark(SEEN),
          name: 'seen',
          vertex: 'vs_seen',
          fragment: 'fs_nothing',
          depthTest: 'less-equal',
          description: 'Takes the mark back where the character shows, so that it never glows through itself.',
        }),
        row('mark-hidden', {
          name: 'outline',
          vertex: 'vs_round_hidden',
          fragment: 'fs_round_hidden',
          stencil: { act: 'greater', value: HIDDEN },
          cull: 'none',
          blend: 'replace',
          description:
            'Draws the character a little larger, where it is hidden and there is no mark: a band round its shape.',
        }),
        row('depth-reset', { vertex: 'vs_body', cull: 'back', isFar: true }),
        row('glow', { fragment: 'fs_hidden' }),
      ],
      meshes: { subject: changed(robot, ({ position: at }) => ({ position: [at[0] - x, at[1], at[2] - z] })) },
      bakes: { 'body-map': 'bake_panels' },
      properties: [materialsProperty('replace'), UNIT],
      demo: {
        eye: [1.1, 1.7, 4.2],
        props: [ground(3), { name: 'wall', mesh: textured(wall, 2.2), texture: 'bricks' }],
        pose: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1.17, 0, -0.9, 1],
        sway: { prop: 'wall', offset: [1.3, 0, 0], lean: 0, rate: 0.8 },
        brightness: 2,
      },
    };
  },
} satisfies Kit;
