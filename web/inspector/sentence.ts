// A step's state, in words.

import type { StepState, Test } from '../types.ts';

const FACES = { none: 'both faces', back: 'front faces', front: 'back faces' };
const DEPTHS: Record<Test, string> = {
  always: '',
  less: 'nearer than',
  'less-equal': 'no farther than',
  equal: 'just as far as',
  'not-equal': 'nearer or farther than',
  greater: 'farther than',
};
/** The test puts the reference on its left, so `less` passes where the stencil is above it. */
const STENCILS: Record<Test, string> = {
  always: '',
  less: 'above ',
  'less-equal': 'at least ',
  equal: '',
  'not-equal': 'not ',
  greater: 'below ',
};
const COLORS: Record<StepState['blend'], string> = {
  'no-color': '',
  replace: 'replaces the colour',
  coverage: 'colours as much of the pixel as its shader keeps',
  screen: 'brightens the colour',
  lighten: 'keeps the brighter colour',
  'in-shader': 'mixes its colour with what is there',
  alpha: 'blends its colour by alpha',
};

export function sentenceFor(
  state: Partial<StepState>,
  reference: number,
  operation: number,
  isScreen: boolean,
): string {
  const { cull = 'none', depthTest = 'always', stencilTest = 'always', depthWrite, blend = 'replace' } = state;
  const conditions = [
    stencilTest !== 'always' && `the stencil is ${STENCILS[stencilTest]}${reference}`,
    depthTest !== 'always' && `${isScreen ? 'the far plane is' : 'they are'} ${DEPTHS[depthTest]} the stored depth`,
  ].filter(Boolean);
  const writes = [
    COLORS[blend],
    depthWrite === 'on' && 'stores its depth',
    ['', `sets the stencil to ${reference}`, 'adds 1 to the stencil'][operation],
  ].filter((phrase): phrase is string => !!phrase);
  const where = conditions.length ? `where ${conditions.join(' and ')}` : 'with no tests';
  const result = writes.length ? new Intl.ListFormat('en-GB').format(writes) : 'changes nothing';
  const only = blend === 'no-color' && writes.length ? 'only ' : '';
  return `It draws ${isScreen ? 'over the whole picture' : FACES[cull]}, ${where}. There it ${only}${result}.`;
}
