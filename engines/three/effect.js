// Draws an effect's passes on every mesh in an object, and keeps their uniforms up to date.

import * as THREE from 'three';
import { backdropOf } from './backdrop.js';
import { materialFor } from './material.js';

/** A mesh whose name starts with this is drawn by the passes that name it. All others are the subject. */
const PREFIX = 'vitrine_';
const TWIN_NAME = `${PREFIX}pass`;
const UNSEEN = new THREE.MeshBasicMaterial({ visible: false });
/** Shaders animate at rates that are seamless when the clock wraps here. */
const CLOCK_PERIOD = 1000;

const snakeCase = (name) => name.replace(/[A-Z]|\d+/g, '_$&').toLowerCase();

function loadTexture({ url, isColor, repeats }) {
  const texture = new THREE.Texture();
  const wrap = repeats ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
  Object.assign(texture, {
    flipY: false,
    wrapS: wrap,
    wrapT: wrap,
    colorSpace: isColor ? THREE.SRGBColorSpace : THREE.NoColorSpace,
  });
  const loading = new THREE.ImageLoader()
    .loadAsync(url.href)
    .then((image) => Object.assign(texture, { image, needsUpdate: true }));
  return { texture, loading };
}

/** Another mesh that is drawn exactly where that one is. */
function twinOf(mesh) {
  const twin = mesh.isInstancedMesh
    ? new THREE.InstancedMesh(mesh.geometry, null, mesh.count)
    : new (mesh.isSkinnedMesh ? THREE.SkinnedMesh : THREE.Mesh)(mesh.geometry);
  if (mesh.isInstancedMesh) twin.instanceMatrix = mesh.instanceMatrix;
  if (mesh.isSkinnedMesh) Object.assign(twin, { bindMode: mesh.bindMode }).bind(mesh.skeleton, mesh.bindMatrix);
  return Object.assign(twin, { morphTargetInfluences: mesh.morphTargetInfluences, layers: mesh.layers, raycast() {} });
}

/** A value as its uniform takes it. */
function uniformOf(value, { type, options }) {
  if (type === 'choice') return Math.max(options.indexOf(value), 0);
  if (type !== 'color') return value;
  const [, rgb = value, alpha = 'ff'] = (typeof value === 'string' && value.match(/^(#\w{6})(\w\w)$/)) || [];
  return [...new THREE.Color(rgb), Number.parseInt(alpha, 16) / 255];
}

export class Effect {
  /** By kind. */
  meshes = {};
  #uniforms = {};
  #undo = [];
  #textures = [];
  #seconds = 0;
  #travel = {};
  #materials;

  /** `table` is what index.js knows of the effect. */
  constructor(object, table, given = {}) {
    const unknown = Object.keys(given).find((name) => !Object.hasOwn(table.params, name));
    if (unknown)
      throw new Error(`Unknown parameter "${unknown}". Use one of: ${Object.keys(table.params).join(', ')}.`);
    Object.assign(this, { object, table });
    this.params = Object.fromEntries(
      Object.entries(table.params).map(([name, { value }]) => [name, structuredClone(value)]),
    );
    const loads = Object.entries(table.maps).map(([name, map]) => {
      const { texture, loading } = loadTexture(map);
      this.#textures.push(texture);
      this.setUniform(name, texture);
      if (map.param) this.params[map.param] = texture;
      return loading;
    });
    /** Resolves once the textures have loaded. */
    this.ready = Promise.all(loads).then(() => this);
    Object.assign(this.params, given);
  }

  /** Moves the effect on by `seconds`. Call it once a frame, after you have moved the object. */
  update(seconds = 0) {
    if (!this.#undo.length || this.#materials !== this.params.materials) this.refresh();
    this.object.updateWorldMatrix(true, true);
    this.advance(seconds * this.params.speed);
    const [fromEffect, bounds] = [this.effectSpace(), this.bounds()];
    this.setUniform('from_effect', fromEffect);
    this.setUniform('to_effect', fromEffect.clone().invert());
    this.setUniform('subject_pose', this.pose());
    this.setUniform('subject_low', bounds.min);
    this.setUniform('subject_high', bounds.max);
    for (const [name, param] of Object.entries(this.table.params))
      this.setUniform(
        (param.type === 'texture' ? '' : 'params_') + snakeCase(name),
        uniformOf(this.params[name], param),
      );
    return this;
  }

  /** Jumps to a moment, as if no speed had ever changed. */
  seek(seconds) {
    [this.#seconds, this.#travel] = [0, {}];
    this.advance(seconds);
    return this.update();
  }

  /** Looks at the meshes again. Call it after you have added one or changed its shape. */
  refresh() {
    this.#release();
    this.#materials = this.params.materials;
    this.object.traverse((mesh) => {
      if (!mesh.isMesh || mesh.name === TWIN_NAME) return;
      const kind = mesh.name.startsWith(PREFIX) ? mesh.name.slice(PREFIX.length) : 'subject';
      this.meshes[kind] = [...(this.meshes[kind] ?? []), mesh];
    });
    if (!this.meshes.subject) throw new Error('There is no mesh in the object to put the effect on.');
    for (const [kind, meshes] of Object.entries(this.meshes)) {
      const isFor = ({ on, materials = this.#materials }) =>
        on.find((name) => this.meshes[name]) === kind && materials === this.#materials;
      for (const mesh of meshes) this.#dress(mesh, kind, this.table.passes.filter(isFor));
    }
  }

  dispose() {
    this.#release();
    for (const texture of this.#textures) texture.dispose();
  }

  setUniform(name, value) {
    this.#uniforms[name] ??= {};
    this.#uniforms[name].value = value;
  }

  advance(seconds) {
    this.#seconds = THREE.MathUtils.euclideanModulo(this.#seconds + seconds, CLOCK_PERIOD);
    this.setUniform('frame_seconds', this.#seconds);
    for (const [name, period] of Object.entries(this.table.rates)) {
      const sums = [this.params[name]]
        .flat()
        .map((speed, axis) => ((this.#travel[name]?.[axis] ?? 0) + speed * seconds) % period);
      this.#travel[name] = sums;
      this.setUniform(`travel_${snakeCase(name)}`, sums.length > 1 ? sums : sums[0]);
    }
  }

  /** The object's place and turn in the world. */
  rigid() {
    const [place, turn] = [new THREE.Vector3(), new THREE.Quaternion()];
    this.object.matrixWorld.decompose(place, turn, new THREE.Vector3());
    return new THREE.Matrix4().makeRotationFromQuaternion(turn).setPosition(place);
  }

  /** From the effect's space to the world. It follows the object wholly, without its scale, or in height alone. */
  effectSpace() {
    const { matrixWorld } = this.object;
    if (this.table.space === 'own') return matrixWorld.clone();
    const matrix =
      this.table.space === 'rigid' ? this.rigid() : new THREE.Matrix4().makeTranslation(0, matrixWorld.elements[13], 0);
    return matrix.scale(new THREE.Vector3().setScalar(this.params.unit));
  }

  /** The object, in the effect's space. */
  pose() {
    return this.effectSpace().invert().multiply(this.object.matrixWorld);
  }

  /** The box round the subject, in the effect's space. */
  bounds() {
    const [all, toEffect] = [new THREE.Box3(), this.effectSpace().invert()];
    for (const mesh of this.meshes.subject) {
      const shape = mesh.isInstancedMesh ? mesh : mesh.geometry;
      if (!shape.boundingBox) shape.computeBoundingBox();
      all.union(shape.boundingBox.clone().applyMatrix4(toEffect.clone().multiply(mesh.matrixWorld)));
    }
    return all;
  }

  #release() {
    for (const undo of this.#undo.splice(0)) undo();
    this.meshes = {};
  }

  /** Each pass is a child of the mesh. The mesh itself is not drawn, unless it keeps its materials. */
  #dress(mesh, kind, passes) {
    const own = mesh.material;
    // A flat-shaded mesh may come with none.
    if (!mesh.geometry.attributes.normal) mesh.geometry.computeVertexNormals();
    if (kind !== 'subject' || this.#materials !== 'keep') mesh.material = UNSEEN;
    this.#undo.push(() => Object.assign(mesh, { material: own }));
    for (const pass of passes) {
      const twin = Object.assign(twinOf(mesh), {
        name: TWIN_NAME,
        material: materialFor(pass, this.table.maths, this.#uniforms),
        renderOrder: pass.blend === 'opaque' ? 0 : pass.order,
        castShadow: !!pass.castsShadows && mesh.castShadow,
        receiveShadow: pass.isLit,
        // Their shaders move our other meshes far from where they lie.
        frustumCulled: kind === 'subject' && mesh.frustumCulled,
        onBeforeRender: (renderer, scene, camera) => this.#look(renderer, scene, camera, pass),
      });
      mesh.add(twin);
      this.#undo.push(() => twin.removeFromParent().material.dispose());
    }
  }

  #look(renderer, scene, camera, { readsScene }) {
    const { width, height } = renderer.getRenderTarget() ?? renderer.domElement;
    const backdrop = readsScene ? backdropOf(renderer, scene, camera, width, height) : undefined;
    const { elements } = camera.projectionMatrix;
    this.setUniform('scene_light_map', backdrop?.texture ?? null);
    this.setUniform('scene_depth_map', backdrop?.depthTexture ?? null);
    this.setUniform('camera', this.#uniforms.to_effect.value.clone().multiply(camera.matrixWorld));
    this.setUniform('unproject', camera.projectionMatrixInverse);
    this.setUniform('frame_lens', [1 / elements[0], 1 / elements[5]]);
    this.setUniform('frame_pixel', [1 / width, 1 / height]);
  }
}
