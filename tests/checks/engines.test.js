// The exports for Godot and Unity. three.js's are in tests/browser/engines.test.js. Pictures go to test-results/engines.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CASES, exported, illustrate, keep, openCase, ourCrack } from '../engines/exports.js';
import * as godot from '../engines/godot.js';
import { ANSWERS_SHOT, answersShader, assertSameCrack, scenesOf } from '../engines/shots.js';
import * as unity from '../engines/unity.js';
import { Compilers } from '../engines/unity-compilers.js';
import { Package } from '../engines/unity-package.js';
import { EFFECTS, useSite } from '../support/pages.js';
import { assertDrawn, difference } from '../support/pixels.js';

const site = useSite();
const DEMO = [640, 360];

for (const name of Object.keys(CASES)) {
  test(`Godot, ${name}`, async (t) => {
    const [exports, pages] = [{}, {}];
    for (const effect of EFFECTS) {
      pages[effect] = await openCase(t, site, effect, name);
      exports[effect] = await exported(pages[effect], 'godot');
    }
    const folder = godot.project(t, exports);
    const jobsOf = (effect) => {
      const answers = { ...ANSWERS_SHOT, answers: godot.answersPass(effect, answersShader(effect, 'vec').text) };
      const demos = [0, 1.3].map((time, index) => ({ name: `demo${index}`, demo: DEMO, time }));
      return [...demos, ...(name === 'classic' ? [answers, ...scenesOf(effect).shots] : [])].map((job) => ({
        ...job,
        effect,
      }));
    };
    for (const renderer of godot.RENDERERS) {
      const all = godot.picturesOf(folder, renderer, EFFECTS.flatMap(jobsOf));
      for (const effect of EFFECTS) {
        await t.test(`${effect} on ${renderer}`, async (t) => {
          const pictures = all[effect];
          keep(`${renderer}-${effect}-${name}`, pictures);
          assertDrawn(pictures.demo0);
          if (name === 'full' && effect !== 'xray')
            assert.ok(difference(pictures.demo0, pictures.demo1).mean > 0.01, 'it moves');
          if (name === 'full' && renderer === 'forward_plus')
            await illustrate(pages[effect], `${effect}-godot`, pictures.demo0);
          if (name !== 'classic') return;
          answersShader(effect, 'vec').check(pictures.answers);
          scenesOf(effect).check(pictures);
          if (effect === 'crack')
            t.diagnostic(`${assertSameCrack(await ourCrack(pages.crack, DEMO), pictures.demo0)}/255 from ours`);
        });
      }
    }
  });

  for (const effect of EFFECTS) {
    test(`Unity, ${effect}, ${name}: it compiles, and draws in a mock pipeline`, async (t) => {
      const page = await openCase(t, site, effect, name);
      const compilers = new Compilers(t, new Package(await exported(page, 'unity')));
      compilers.unity.assertSound();
      for (const path of compilers.unity.ending('.shader'))
        for (const pass of compilers.unity.passesOf(path)) compilers.spirv(path, pass);

      const { shots, check } = scenesOf(effect);
      const eye = effect === 'liquid' ? [1, 1.5, 4] : [2, 4, 6];
      const light = { ambient: 0.2, background: 0.1, sun: [0.4, 0.8, 0.45], sunlight: [1, 0.9, 0.8] };
      const prefab = { name: 'prefab', eye, target: [0, 0, 0], degrees: 40, ...light, props: [], time: 0.5, steps: [] };
      const answers = answersShader(effect, 'float');
      const pictures = {
        ...(await unity.picturesOf(page, compilers, [prefab], { size: DEMO })),
        ...(name === 'classic' &&
          (await unity.picturesOf(page, compilers, [ANSWERS_SHOT, ...shots], { answers: answers.text }))),
      };
      keep(`unity-${effect}-${name}`, pictures);
      assertDrawn(pictures.prefab);
      if (name !== 'classic') return;
      answers.check(pictures.answers);
      check(pictures);
    });
  }
}
