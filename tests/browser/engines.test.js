// Exports: three.js's are run, and the rest of what needs no engine. `npm run check:engines` runs Godot and the compilers.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/lib/run.js';
import { CASES, exported, illustrate, keep, openCase, ourCrack, writeFiles } from '../engines/exports.js';
import { ANSWERS_SHOT, answersShader, assertSameCrack, scenesOf } from '../engines/shots.js';
import { demoPicture, fromDataUrl, openExport, picturesOf } from '../engines/three.js';
import { Package } from '../engines/unity-package.js';
import { assertAccessible } from '../support/accessibility.js';
import { glb, torus } from '../support/models.js';
import { EFFECTS, useSite } from '../support/pages.js';
import { assertDrawn, assertNear, difference, lightAt, png, where } from '../support/pixels.js';

const site = useSite();
const SMALL = { size: [64, 36] };

for (const effect of EFFECTS) {
  test(`${effect} in three.js has the known answers and none of the usual faults, on webgl2`, async (t) => {
    const files = await exported(await openCase(t, site, effect, 'classic'), 'three');
    const [{ shots, check }, answers] = [scenesOf(effect), answersShader(effect, 'vec')];
    const pictures = await picturesOf(
      await openExport(t, site, files, { body: '' }),
      effect,
      [ANSWERS_SHOT, ...shots],
      answers.text,
    );
    keep(`three-${effect}-classic`, pictures);
    answers.check(pictures.answers);
    check(pictures);
  });

  test(`${effect}'s demo draws in each case on webgl2, and its Unity package is sound`, async (t) => {
    const pictures = {};
    for (const name of Object.keys(CASES)) {
      const page = await openCase(t, site, effect, name);
      const isCompared = effect === 'crack' && name === 'classic';
      const size = isCompared || process.env.APPROVE ? [640, 360] : [320, 180];
      pictures[name] = await demoPicture(await openExport(t, site, await exported(page, 'three'), { size }));
      keep(`three-${effect}-${name}`, { demo: pictures[name] });
      assertDrawn(pictures[name], name);
      if (name === 'full') await illustrate(page, `${effect}-three`, pictures.full);
      if (isCompared) t.diagnostic(`${assertSameCrack(await ourCrack(page, size), pictures[name])}/255 from ours`);
      if (name === 'changed') new Package(await exported(page, 'unity')).assertSound();
    }
    assert.ok(difference(pictures.full, pictures.changed).mean > 2);
  });
}

test("Unity's materials have our tables' names, and values in its own terms", async (t) => {
  const valuesOf = async (attributes) => {
    const unity = new Package(await exported(await site.embed(t, 'webgpu', attributes, SMALL), 'unity'));
    return { ...unity.component, ...Object.fromEntries(unity.properties.map(({ name, value }) => [name, value])) };
  };
  const sweep = await valuesOf(
    'effect="sweep" line-tiling="2 3" line-offset="0.1 0.2" flow-origin="1 2" line-intensity="7" line-color="#f00" flow-position="3"',
  );
  assert.deepEqual(
    [sweep._linemap, sweep._FlowOrigin, sweep._LineIntensity, sweep._linecolor, sweep._FlowX],
    [[2, 3, 0.1, -2.2], [1, -2, 0, 0], [7], [1, 0, 0, 1], [3]],
  );
  const liquid = await valuesOf('effect="liquid" recovery="2.5"');
  assert.deepEqual([liquid._FillAmount, liquid.Recovery], [[0.66], '2.5']);
});

test('the X-ray follows a skinned mesh straight onto a canvas, and leaves it as it was, on webgl2', async (t) => {
  const files = await exported(await site.embed(t, 'webgl2', 'effect="xray"', SMALL), 'three');
  const page = await openExport(t, site, files, { body: '' });
  const { url, isRestored, refusal } = await page.evaluate(async () => {
    const [THREE, { applyXray }] = await Promise.all([import('three'), import('./vitrine-xray/index.js')]);
    const geometry = new THREE.SphereGeometry(0.5).deleteAttribute('normal');
    const each = (Kind, ...values) => new Kind(Array(geometry.attributes.position.count).fill(values).flat(), 4);
    geometry.setAttribute('skinIndex', each(THREE.Uint16BufferAttribute, 0, 0, 0, 0));
    geometry.setAttribute('skinWeight', each(THREE.Float32BufferAttribute, 1, 0, 0, 0));
    const [material, bone] = [new THREE.MeshBasicMaterial(), new THREE.Bone()];
    const mesh = new THREE.SkinnedMesh(geometry, material).add(bone);
    mesh.bind(new THREE.Skeleton([bone]));
    const wall = new THREE.Mesh(
      new THREE.PlaneGeometry(9, 9).translate(0, 0, 1),
      new THREE.MeshBasicMaterial({ color: 'black' }),
    );
    const effect = await applyXray(mesh, { color: 'red' }).ready;
    bone.position.set(1, 1, 0);
    effect.update(0.1);
    const camera = new THREE.PerspectiveCamera(50, 2).translateZ(5);
    const renderer = new THREE.WebGLRenderer({ stencil: true });
    renderer.render(new THREE.Scene().add(mesh, wall), camera);
    const url = renderer.domElement.toDataURL();
    effect.dispose();
    return {
      url,
      isRestored: mesh.material === material && mesh.children.length === 1,
      refusal: await failure(() => applyXray(mesh, { colour: 'red' })),
    };
  });
  const glowing = where(fromDataUrl(url), ([red]) => red > 100);
  assert.ok(glowing.length > 50 && glowing.every(([x, y]) => x > 160 && y < 65));
  assert.ok(glowing.length < 550, 'a mesh that came with no normals glows only at its rim');
  assert.ok(isRestored);
  assert.match(refusal, /Unknown parameter "colour"/);
});

test("the module's types take right values and refuse wrong ones", async (t) => {
  const files = await exported(await site.embed(t, 'webgpu', 'effect="xray"', SMALL), 'three');
  const folder = mkdtempSync(join(tmpdir(), 'vitrine-types-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const use = `import { applyXray, loadMeshes } from './vitrine-xray/index.js';
    const effect = applyXray(await loadMeshes('subject'), { xrayStyle: 'outline', bodyTiling: [1, 2] }).update(0.1);
    // @ts-expect-error
    effect.params.xrayStyle = 'dotted';`;
  const three =
    'export type ColorRepresentation = string; export class Object3D {} export class Group {} export class Texture {}';
  writeFiles(folder, [...files, ['use.ts', use], ['node_modules/three/index.d.ts', three]]);
  const { status, stdout } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), ['--noEmit', '--strict', 'use.ts'], {
    cwd: folder,
  });
  assert.equal(status, 0, `${stdout}`);
});

const edit = (page, ...pairs) =>
  page.evaluate(async (pairs) => {
    const { shaderSource } = await fx.describe();
    const messages = await fx.setShader(pairs.reduce((text, [from, to]) => text.replace(from, () => to), shaderSource));
    return messages.length ? messages : (await fx.leftOutOfExport()).filter((item) => item.includes('your edit'));
  }, pairs);

test('an edit is carried over with its comments as text, or the export says what is not, on webgl2', async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="crack" preset="classic"', SMALL);
  const body = 'return light * (1.0 - breath_amount + breath_amount * sin(breath_angle)) * abs(y) / depth;';
  // Much of WGSL that the built-in shaders do not use, and names that are taken in GLSL.
  const own = `// \`\${alert(1)}\` </script> \\
    /* two
    #include <nothing> */
    const HALF = 2; var float = 0.0; var sample: vec3f;
    for (var i = 0u; i < 3; i += 1) { if i == 1 { continue; } else if i > 5 { break; } float += 0.25; }
    while float < 0.4 { float *= 2; }
    let turn = mat2x2f(0, 1, -1, 0) * vec2f(-7.5 % 2, 0);
    sample = select(vec3f(), vec3(1, 1, 1), vec3f(0, 1, 2) > vec3f(0.5)) * float;
    return sample * vec3f(1, 1.0 / HALF, turn.y / - -1 * -0.5);`;
  assert.deepEqual(await edit(page, [body, own]), []);
  const files = await exported(page, 'three');
  const [shot] = scenesOf('crack').shots;
  const { shallow } = await picturesOf(await openExport(t, site, files, { body: '' }), 'crack', [shot], '');
  assertNear(lightAt(shallow), [0, 0.25, 0.375], 0.01);
  assert.match(`${files.get('vitrine-crack/shaders/technique.js')}`, /alert\(1\)/);

  const [switched] = await edit(page, [body, 'switch 1 { default { return light; } }']);
  assert.match(switched, /your edit to the shader, as it uses switch/);
  assert.match(`${(await exported(page, 'godot')).get('README.md')}`, /Your edit to the shader, as it uses switch/);
  const [needsFrame] = await edit(
    page,
    ['import effect', 'import vitrine::frame::frame;\nimport effect'],
    [body, 'return frame.model[0].xyz;'],
  );
  assert.match(needsFrame, /frame\.model, which an engine does not have/);

  await page.evaluate(() => fx.setAttribute('effect', 'water'));
  assert.match((await edit(page, ['let depths =', 'let depths = 2.0 *']))[0], /your edit to fs_water, which/);
});

test("the reader's maps and container go in, and their names do not", async (t) => {
  const page = await site.embed(t, 'webgpu', 'effect="liquid"', SMALL);
  const label = png(4, 4, (u) => [u * 255, 0, 0, 128]);
  const before = await exported(page, 'godot');
  const leftOut = await page.evaluate(
    async ([label, model]) => {
      await fx.set('label-map', new File([new Uint8Array(label)], '../"]<b>evil.png'));
      await fx.loadModel([new File([new Uint8Array(model)], 'evil".glb')]);
      return fx.leftOutOfExport();
    },
    [[...label], [...glb(torus(600))]],
  );
  assert.match(leftOut.join(), /the table and the room.*shadow.*its cavity is the container/);
  for (const engine of ['godot', 'three', 'unity']) {
    const files = await exported(page, engine);
    assert.ok([...files].every(([path, data]) => !(path + data).includes('evil')));
    assert.deepEqual([...files].find(([path]) => path.endsWith('label_map.png'))[1], label);
    assert.ok(![...files.keys()].some((path) => /meshes\/(cork|glass)/i.test(path)));
    if (engine === 'godot')
      assert.notDeepEqual(...[files, before].map((each) => each.get('vitrine_liquid/meshes/subject.glb')));
  }
});

test('a bad call names its cause, an export loads on demand, and the embed stays as it was', async (t) => {
  const page = await site.embed(t, 'webgl2', 'effect="crack" preset="classic"', SMALL);
  assert.ok(!page.requests.some((url) => url.includes('engines')));
  const facts = await page.evaluate(async () => {
    const [state, before] = [JSON.stringify(fx.state), await pixels()];
    const unknown = await Promise.all(
      ['unreal', undefined, 'constructor'].map((engine) => failure(() => fx.exportTo(engine))),
    );
    const types = await Promise.all([' Three.js ', 'unity'].map(async (engine) => (await fx.exportTo(engine)).type));
    const isSame = state === JSON.stringify(fx.state) && !changedPixels(before, await pixels(), 1);
    fx.set('open', 0);
    return { unknown, types, isSame, shut: await failure(() => fx.exportTo('godot')), errorEvents };
  });
  assert.deepEqual(facts, {
    unknown: ['unreal', 'undefined', 'constructor'].map(
      (name) => `Unknown engine "${name}". Use godot, three or unity.`,
    ),
    types: ['application/zip', 'application/gzip'],
    isSame: true,
    shut: 'The crack has no shape with these settings, so there is nothing to export.',
    errorEvents: [],
  });
});

test('the dialog lists what is left out, and saves the file', async (t) => {
  const page = await site.visit(t, '/lib/index.html?effect=sweep&preset=full&paused&resolution=0.25');
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('listitem').filter({ hasText: 'windows, wake, roads' }).waitFor();
  await page.getByText('checked by compiler, not run in Unity').waitFor();
  await assertAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Unity' }).click(),
  ]);
  assert.equal(download.suggestedFilename(), 'vitrine-sweep.unitypackage');
  assert.equal(readFileSync(await download.path()).readUInt16BE(), 0x1f8b);
});
