// Runs a three.js export in the browser.

import { join } from 'node:path';
import { PNG } from 'pngjs';
import { ROOT } from '../../scripts/lib/run.js';
import { serve } from '../support/server.js';
import { SIDE } from './shots.js';

export const fromDataUrl = (url) => PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));

/** The export's demo page, served as it is, with its loop held. `body` takes the page's place, but for its import map. */
export async function openExport(t, site, files, { size = [480, 270], body } = {}) {
  const host = await serve({ folder: join(ROOT, 'node_modules'), prefix: '/node_modules' });
  t.after(host.close);
  for (const [path, data] of files)
    host.files.set(`/${path}`, {
      body: data,
      headers: path.endsWith('.js') ? { 'content-type': 'text/javascript' } : {},
    });
  if (body !== undefined)
    host.files.set('/index.html', `${files.get('index.html')}`.replace(/<script type="module">[\s\S]*/, body));
  const init = () => Object.assign(window, { requestAnimationFrame: () => 0 });
  return site.visit(t, `${host.origin}/index.html`, { init, viewport: { width: size[0], height: size[1] } });
}

export async function demoPicture(page, seconds = 0) {
  await page.waitForFunction(() => window.demo, null, { polling: 50 });
  const url = await page.evaluate((seconds) => {
    demo.effect.seek(seconds);
    demo.composer.render();
    return demo.renderer.domElement.toDataURL();
  }, seconds);
  return fromDataUrl(url);
}

/** In the page. */
async function shoot({ effect, shots, answers, side }) {
  const THREE = await import('three');
  const { OutputPass } = await import('three/addons/postprocessing/OutputPass.js');
  const module = await import(`./vitrine-${effect}/index.js`);
  const apply = Object.entries(module).find(([name]) => name.startsWith('apply'))[1];
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(side, side);
  const target = new THREE.WebGLRenderTarget(side, side, { type: THREE.HalfFloatType, stencilBuffer: true });
  const output = Object.assign(new OutputPass(), { renderToScreen: true });
  const meshOf = ({ positions, normals, indices, color = [1, 1, 1] }) => {
    const geometry = new THREE.BufferGeometry().setIndex(indices);
    geometry.setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
    geometry.setAttribute('normal', new THREE.Float32BufferAttribute(normals, 3));
    return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color: new THREE.Color(...color) }));
  };
  const named = (params = {}) =>
    Object.fromEntries(
      Object.entries(params).map(([name, value]) => [
        name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()),
        value,
      ]),
    );
  const pictures = {};
  for (const shot of shots) {
    const object = new THREE.Group().add(...shot.subject.map(meshOf));
    const scene = new THREE.Scene().add(
      object,
      new THREE.AmbientLight('white', shot.ambient * Math.PI),
      ...shot.props.map(meshOf),
    );
    scene.background = new THREE.Color().setScalar(shot.background);
    const camera = new THREE.PerspectiveCamera(shot.degrees, 1, 1, 100);
    camera.position.fromArray(shot.eye);
    camera.lookAt(...shot.target);
    const running = (await apply(object, named(shot.params)).ready).seek(shot.time);
    for (const { at, turn, params, seconds } of shot.steps) {
      if (at) object.position.fromArray(at);
      if (turn) object.rotation.z = (turn * Math.PI) / 180;
      Object.assign(running.params, named(params));
      running.update(seconds);
    }
    if (shot.name === 'answers') {
      const { materialFor } = await import(`./vitrine-${effect}/material.js`);
      const pass = {
        name: 'answers',
        depthWrite: true,
        vertex: 'vs_answers',
        fragment: 'fs_answers(frag)',
        blend: 'opaque',
        depthTest: 'always',
        cull: 'back',
        isLit: false,
      };
      const identity = { value: new THREE.Matrix4() };
      running.dispose();
      object.children[0].material = materialFor(pass, running.table.maths + answers, {
        to_effect: identity,
        from_effect: identity,
        frame_pixel: { value: [1, 1] },
      });
    }
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    output.render(renderer, null, target);
    pictures[shot.name] = renderer.domElement.toDataURL();
  }
  return pictures;
}

/** What the answers' shader needs in GLSL. */
export const GLSL_ANSWERS = (text) => `
  Fragment vs_answers(MeshVertex mesh) { return project(unpacked(mesh)); }
  ${text.replace(/(vec\d)f/g, '$1')}`;

export async function picturesOf(page, effect, shots, answers) {
  const urls = await page.evaluate(shoot, { effect, shots, answers: GLSL_ANSWERS(answers), side: SIDE });
  return Object.fromEntries(Object.entries(urls).map(([name, url]) => [name, fromDataUrl(url)]));
}
