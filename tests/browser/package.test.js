import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/lib/run.js';
import { APP, assertWorksEverywhere, makeProject } from '../support/consumer.js';
import { about, EFFECTS } from '../support/effects.js';
import { useSite } from '../support/pages.js';

const site = useSite();

const TYPED = `import 'vitrine-fx';
const embed = document.querySelector('vitrine-fx')!;
embed.addEventListener('error', (event) => event.detail.message.length);
(await embed.loadModel('a.glb')).bounds.min[0]?.toFixed();
// @ts-expect-error A fill level is a number.
embed.setFillLevel('half');`;

/** The frameworks' types must know every attribute in the manifest, and every parameter. */
function typedAttributes(attributes) {
  const names = [...attributes, ...EFFECTS.flatMap((effect) => about(effect).params)].map(({ name }) => name);
  return `import type { Effect, FxAttributes } from './node_modules/vitrine-fx/dist/types/attributes.js';
${JSON.stringify(names)} satisfies (keyof FxAttributes<true>)[];
${JSON.stringify(EFFECTS)} satisfies Effect[];
// @ts-expect-error There is no such effect.
'lava' satisfies Effect;`;
}

test('the packed package is typed, described, harmless in Node, and draws in a plain page and in Vite', async (t) => {
  const project = makeProject(t, { ...APP, 'typed.ts': TYPED });
  project.install(project.tarball());
  assert.equal(
    project.run('node', '-e', "import('vitrine-fx').then(({VitrineFx})=>console.log(typeof(VitrineFx)))").trim(),
    'function',
  );

  const read = (path) => JSON.parse(readFileSync(join(project.folder, 'node_modules/vitrine-fx', path), 'utf8'));
  const [element] = read(read('package.json').customElements).modules[0].declarations;
  assert.equal(element.tagName, 'vitrine-fx');
  assert.ok(
    element.attributes.some(({ name }) => name === 'effect') && element.members.some(({ name }) => name === 'renderAt'),
  );
  writeFileSync(join(project.folder, 'attributes.ts'), typedAttributes(element.attributes));
  const options = '--noEmit --strict --module nodenext --target es2022'.split(' ');
  project.run(join(ROOT, 'node_modules/.bin/tsc'), ...options, 'typed.ts', 'attributes.ts');
  for (const framework of ['react', 'vue', 'svelte']) {
    const { types } = read('package.json').exports[`./${framework}`];
    assert.match(readFileSync(join(project.folder, 'node_modules/vitrine-fx', types), 'utf8'), /'vitrine-fx':/);
  }
  const notices = readFileSync(join(project.folder, 'node_modules/vitrine-fx/dist/third-party-licenses.txt'), 'utf8');
  for (const library of ['wgpu', 'naga', 'gltf', '@codemirror/view'])
    assert.ok(notices.includes(`\n${library} `), library);
  assert.match(notices, /Permission is hereby granted/);
  await assertWorksEverywhere(t, site, project);
});
