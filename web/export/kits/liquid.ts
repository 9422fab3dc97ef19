import { GLOW, type Kit, ownProperty, type Pass } from '../kit.ts';
import { boundsOf, ground } from '../mesh.ts';

const ON_GLASS = { ...GLOW, on: ['glass', 'subject'], vertex: 'vs_glass', cull: 'back' } as const;

export default {
  order: -10,
  space: 'container',
  scripted: ['fill', 'level-space', 'max-wobble', 'wobble-speed', 'recovery'],
  builtIn: ['container', 'tilt', 'sway'],
  main: 'liquid',
  leftOut: ['the table and the room'],
  advice:
    'Your mesh is the space that the liquid fills: one closed skin, of any size, upright along y. The glass stands out ' +
    'from it. Remove the `glass` and `cork` meshes, which are our bottle. Move and turn the node, and the liquid stays ' +
    'level, keeps its volume and sloshes at the rate that its real size gives.',
  settings: { scene: 'dressed', sway: 0, cork: 1 },

  parts({ drawn, row, value, own }) {
    const subject = drawn.mesh(['fs_liquid_wall']);
    const [[, low], [, high]] = boundsOf(subject);
    const onContainer = (field: string, from = 0) => (((drawn.live(field)[0] ?? 0) - from) * 2) / (high - low);
    const ofLabel = (name: string, fragment: string, cull: Pass['cull'], description: string): Pass[] =>
      own('label-map') ? [{ ...ON_GLASS, name, fragment, cull, blend: 'alpha', description }] : [];
    const share = (name: string, label: string, description: string, min: number, max: number, value: number) =>
      ownProperty({ name, type: 'number', label, description, min, max, value });
    const cut = { blend: 'alpha', depthWrite: true } as const;
    const sway = Number(value('sway'));
    return {
      passes: [
        {
          ...ON_GLASS,
          name: 'lens',
          fragment: 'fs_lens',
          blend: 'replace',
          description: 'Bends and tints the scene behind the glass.',
        },
        ...ofLabel('label-back', 'fs_label_back', 'front', "Draws the label's far side."),
        {
          ...GLOW,
          name: 'cork',
          on: ['cork'],
          vertex: 'vs_stopper',
          fragment: 'fs_stopper',
          depthWrite: true,
          cull: 'back',
          blend: 'replace',
          description: 'Draws the cork or the cap.',
        },
        row('liquid', {
          ...cut,
          name: 'top',
          fragment: 'fs_top',
          cull: 'front',
          description: 'Draws the back faces, which show through the cut and stand in for the surface.',
        }),
        row('liquid', {
          ...cut,
          fragment: 'fs_wall',
          cull: 'back',
          description: "Draws the front faces, cut at the liquid's plane.",
        }),
        {
          ...ON_GLASS,
          name: 'glass',
          fragment: 'fs_shine',
          description: "Adds the glass's own colour and reflections.",
        },
        ...ofLabel('label', 'fs_label', 'back', 'Blends your image over the near side of the glass.'),
      ],
      meshes: { subject, glass: drawn.mesh(['fs_real_glass']), cork: drawn.mesh(['fs_cork'], { isPainted: true }) },
      bakes: { 'bubble-map': 'bake_bubbles' },
      properties: [
        share(
          'neck-glass',
          'Neck glass',
          "The share of glass-thickness that the container's neck has.",
          0,
          1,
          value('container') === 'capsule' ? 1 : 0.6,
        ),
        share(
          'label-middle',
          'Label place',
          "The height of the label's middle: the base is at -1 and the top at 1.",
          -1,
          1,
          onContainer('label_middle', (low + high) / 2),
        ),
        share(
          'label-height',
          'Label height',
          'The tallest that the label may be, where the container is 2 high.',
          0.1,
          2,
          onContainer('label_height'),
        ),
      ],
      demo: {
        props: [
          ground(3, ([x, , z]) => (0.35 - 0.32 / (1 + (1.5 * (x * x + z * z)) ** 2)) / (1 + (x * x + z * z) / 30)),
        ],
        pose: drawn.live('pose'),
        sway: { offset: [0.22 * sway, 0, 0], lean: 0.06 * sway, rate: 3.3 },
      },
    };
  },
} satisfies Kit;
