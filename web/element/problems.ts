// What is wrong with an embed, worked out afresh from what is wanted and what there is. Nothing here is remembered.

import { effects } from '#build/files';
import { messageOf, unknown } from '../errors.ts';
import { gpu } from '../gpu/page.ts';
import { isParamKey, misnamed, word } from './attributes.ts';
import type { Embed } from './embed.ts';
import { BACKENDS } from './supplies.ts';

/** A factor on the device's pixels; undefined for `auto`, and NaN for what cannot be read. */
export function readResolution(text: string): number | undefined {
  const factor = Number(text.replace(/[x%]$/i, '')) / (text.endsWith('%') ? 100 : 1);
  if (['', 'auto'].includes(word(text))) return undefined;
  return factor > 0 && factor < Infinity ? Math.min(factor, 4) : Number.NaN;
}

const LONGEST_TRANSITION = 60;

/** In seconds, however CSS would write them; NaN for what cannot be read. */
export function readTransition(text: string): number {
  const seconds = Number(text.replace(/m?s$/i, '')) / (/ms$/i.test(text) ? 1000 : 1);
  return seconds >= 0 && seconds <= LONGEST_TRANSITION ? seconds : Number.NaN;
}

export const controlNames = (text: string) =>
  word(text)
    .split(/[\s,]+/)
    // Svelte writes a bare attribute as "true".
    .filter((name) => name && name !== 'true');

export function effectProblem({ wanted }: Embed): string | undefined {
  const wish = wanted.get('effect');
  if (effects.has(word(wish?.value))) return undefined;
  if (wish) return unknown('effect', wish.value, effects.keys());
  return wanted.refusals.get('state') ?? `It needs an effect attribute: one of ${[...effects.keys()].join(', ')}.`;
}

function attributeProblems({ wanted, settings, supplies }: Embed): (string | false | undefined)[] {
  const presets = effects.get(wanted.effect ?? '')?.presets;
  const [preset, backend, resolution] = ['preset', 'backend', 'resolution'].map((key) => wanted.text(key));
  const transition = wanted.text('transition');
  // A shader that has not come may declare any name.
  const isShaderDue = supplies.all.has('shader') && !supplies.value('shader') && wanted.get('shader')?.isAttribute;
  const params = settings.view && !isShaderDue ? settings.names : undefined;
  const strangers = [...wanted.attributes.keys()]
    .filter(isParamKey)
    .map((key) => key.slice(1))
    .filter((name) => !params?.includes(name) && (params || !wanted.effect));
  // Another effect's parameter waits for that effect, so that a page can switch between them.
  const known = (strangers.length && gpu.core?.wasm.everyParam()) || [];
  const control = params && controlNames(wanted.text('controls')).find((name) => !params.includes(name));
  return [
    !!preset && presets?.includes(word(preset)) === false && unknown('preset', preset, presets ?? []),
    !!backend && !BACKENDS.includes(word(backend)) && unknown('backend', backend, BACKENDS),
    ...strangers.map((name) => !known.includes(name) && misnamed(name, params)),
    ...[...settings.problems].sort().map(([, message]) => message),
    Number.isNaN(readResolution(resolution ?? '')) &&
      `Cannot set resolution to "${resolution}". It takes auto, or a factor above 0, written like 0.5.`,
    Number.isNaN(readTransition(transition)) &&
      `Cannot set transition to "${transition}". It takes up to ${LONGEST_TRANSITION} seconds, written like 0.5 or 500ms.`,
    control && unknown('control', control, params),
  ];
}

function stepProblem({ wanted, settings, stepNames }: Embed): string | false {
  const { step = 0 } = settings.inspection;
  if (!stepNames || !wanted.get('step')?.isAttribute) return false;
  const cannot = `Cannot stop at step ${step}: with these settings the frame has`;
  if (typeof step === 'number') return step > stepNames.length && `${cannot} ${stepNames.length} steps.`;
  return !stepNames.includes(step) && `${cannot} ${[...new Set(stepNames)].join(', ')}.`;
}

/** Each once, in an order that does not depend on how they came about. */
export function problemsOf(embed: Embed): string[] {
  const { wanted, supplies, recovery } = embed;
  // A call that is still waiting hears of its own failure.
  const keys = [...supplies.all.keys()].filter((key) => !wanted.isProposed(key)).sort();
  const errors = [recovery.error, ...keys.map((key) => supplies.all.get(key)?.error)];
  const messages = [
    effectProblem(embed),
    ...errors.filter(Boolean).map(messageOf),
    ...attributeProblems(embed),
    stepProblem(embed),
    ...supplies.fileProblems,
    ...wanted.refusals.values(),
  ];
  return [...new Set(messages)].filter((message): message is string => !!message);
}

/** What is worth knowing, though nothing failed. */
export function noticesOf({ supplies, drawingNotice }: Embed): string[] {
  const notices = supplies.files.flatMap(([, { facts }]) => facts?.notices ?? []);
  return drawingNotice ? [...notices, drawingNotice] : notices;
}
