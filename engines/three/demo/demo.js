// A small scene for the effect, with its parameters in a panel.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GUI } from 'three/addons/libs/lil-gui.module.min.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';

const colorOf = (linear) => new THREE.Color().fromArray(linear);

function skyOf({ zenith, horizon }) {
  const [width, height] = [256, 128];
  const texels = new Uint16Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    const rise = -Math.cos(((row + 0.5) / height) * Math.PI);
    const color = colorOf(horizon).lerp(colorOf(zenith), Math.max(rise, 0) ** 0.6);
    const texel = [...color, 1].map(THREE.DataUtils.toHalfFloat);
    for (let column = 0; column < width; column++) texels.set(texel, (row * width + column) * 4);
  }
  const sky = new THREE.DataTexture(texels, width, height, THREE.RGBAFormat, THREE.HalfFloatType);
  const filters = { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter };
  return Object.assign(sky, { ...filters, mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true });
}

async function sceneOf(setting) {
  const scene = new THREE.Scene();
  scene.background = scene.environment = skyOf(setting);
  scene.fog = new THREE.Fog(colorOf(setting.horizon), ...setting.haze);
  const sun = new THREE.DirectionalLight(colorOf(setting.sunlight), Math.PI);
  sun.position.fromArray(setting.sun).multiplyScalar(30);
  sun.castShadow = true;
  Object.assign(sun.shadow, { normalBias: 0.04, radius: 2 }).mapSize.setScalar(2048);
  Object.assign(sun.shadow.camera, { left: -12, right: 12, top: 12, bottom: -12 });
  const scenery = (await new GLTFLoader().loadAsync(new URL('./scenery.glb', import.meta.url).href)).scene;
  for (const prop of scenery.children) {
    prop.castShadow = prop.receiveShadow = true;
    prop.material.map.anisotropy = 8;
  }
  return scene.add(sun, scenery);
}

function addPanel({ params }, described) {
  const panel = new GUI({ title: 'Parameters' }).close();
  const folders = new Map();
  for (const [name, { type, group, label, min, max, options }] of Object.entries(described)) {
    if (type === 'texture') continue;
    const folder = folders.get(group) ?? folders.set(group, panel.addFolder(group)).get(group);
    if (type === 'vec2')
      for (const axis of [0, 1]) folder.add(params[name], axis, min, max).name(`${label} ${'xy'[axis]}`);
    else if (type !== 'color') folder.add(params, name, options ?? min, max).name(label);
    else {
      // The picker knows no alpha.
      const [rgb, alpha] = [params[name].slice(0, 7), params[name].slice(7)];
      folder
        .addColor({ rgb }, 'rgb')
        .name(label)
        .onChange((picked) => Object.assign(params, { [name]: picked + alpha }));
    }
  }
}

export async function startDemo(effect, described, setting) {
  const renderer = new THREE.WebGLRenderer();
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = setting.isFilmic ? THREE.ACESFilmicToneMapping : THREE.LinearToneMapping;
  renderer.toneMappingExposure = setting.exposure;
  document.body.append(renderer.domElement);

  const scene = (await sceneOf(setting)).add(effect.object);
  effect.object.applyMatrix4(new THREE.Matrix4().fromArray(setting.pose));
  const camera = new THREE.PerspectiveCamera(setting.degrees, 1, 0.1, 500);
  camera.position.fromArray(setting.eye);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.fromArray(setting.target);
  controls.maxPolarAngle = 1.54;
  controls.update();

  const target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, samples: 4, stencilBuffer: true });
  const composer = new EffectComposer(renderer, target);
  composer.addPass(new RenderPass(scene, camera));
  if (setting.bloom) composer.addPass(new UnrealBloomPass(undefined, setting.bloom * 0.2, 0.2, setting.bloomThreshold));
  composer.addPass(new OutputPass());
  const resize = () => {
    for (const each of [renderer, composer]) {
      each.setPixelRatio(devicePixelRatio);
      each.setSize(innerWidth, innerHeight);
    }
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  resize();
  addEventListener('resize', resize);
  addPanel(effect, described);

  const { prop, offset = [0, 0, 0], lean = 0, rate = 0 } = setting.sway ?? {};
  const moved = prop ? scene.getObjectByName(prop) : effect.object;
  const rest = moved.clone(false);
  const timer = new THREE.Timer();
  renderer.setAnimationLoop(() => {
    const swing = Math.sin(timer.update().getElapsed() * rate);
    moved.position.fromArray(offset).multiplyScalar(swing).add(rest.position);
    moved.quaternion.setFromAxisAngle(new THREE.Vector3(0, 0, -1), swing * lean).multiply(rest.quaternion);
    effect.update(timer.getDelta());
    composer.render();
  });
  return { renderer, composer, scene, camera, effect };
}
