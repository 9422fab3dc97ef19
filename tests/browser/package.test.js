import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/lib/run.js';
import { APP, assertWorksEverywhere, makeProject } from '../support/consumer.js';
import { useSite } from '../support/pages.js';

const site = useSite();

const TYPED = `import 'vitrine-fx';
const embed = document.querySelector('vitrine-fx')!;
embed.addEventListener('error', (event) => event.detail.message.length);
(await embed.loadModel('a.glb')).bounds.min[0]?.toFixed();
// @ts-expect-error A fill level is a number.
embed.setFillLevel('half');`;

test('the packed package is typed, described, harmless in Node, and draws in a plain page and in Vite', async (t) => {
  const project = makeProject(t, { ...APP, 'typed.ts': TYPED });
  project.install(project.tarball());
  assert.equal(
    project.run('node', '-e', "import('vitrine-fx').then(({VitrineFx})=>console.log(typeof(VitrineFx)))").trim(),
    'function',
  );
  project.run(
    join(ROOT, 'node_modules/.bin/tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'typed.ts',
  );

  const read = (path) => JSON.parse(readFileSync(join(project.folder, 'node_modules/vitrine-fx', path), 'utf8'));
  const [element] = read(read('package.json').customElements).modules[0].declarations;
  assert.equal(element.tagName, 'vitrine-fx');
  assert.ok(
    element.attributes.some(({ name }) => name === 'effect') && element.members.some(({ name }) => name === 'renderAt'),
  );
  const notices = readFileSync(join(project.folder, 'node_modules/vitrine-fx/dist/third-party-licenses.txt'), 'utf8');
  for (const library of ['wgpu', 'naga', 'gltf', '@codemirror/view'])
    assert.ok(notices.includes(`\n${library} `), library);
  assert.match(notices, /Permission is hereby granted/);
  await assertWorksEverywhere(t, site, project);
});
