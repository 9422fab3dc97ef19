// The scene without Vitrine's see-through passes, for those that look through something. One copy serves them all.

import { DepthTexture, HalfFloatType, WebGLRenderTarget } from 'three';

// Other exports have their own copy of this file, and share the backdrop through the renderer.
const BACKDROP = Symbol.for('vitrine.backdrop');

/** Call it while the renderer draws `scene`. */
export function backdropOf(renderer, scene, camera, width, height) {
  renderer[BACKDROP] ??= {
    target: new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthTexture: new DepthTexture() }),
  };
  const backdrop = renderer[BACKDROP];
  if (backdrop.frame === renderer.info.render.frame) return backdrop.target;

  const hidden = new Set();
  scene.traverseVisible(
    ({ material }) =>
      material?.userData?.isVitrinePass && material.transparent && material.visible && hidden.add(material),
  );
  const [target, { autoUpdate }, { autoReset }] = [renderer.getRenderTarget(), renderer.shadowMap, renderer.info];
  for (const material of hidden) material.visible = false;
  renderer.shadowMap.autoUpdate = renderer.info.autoReset = false;
  backdrop.target.setSize(width, height);
  renderer.setRenderTarget(backdrop.target);
  // A mask that is off would stop the clearing.
  renderer.state.buffers.color.setMask(true);
  renderer.state.buffers.depth.setMask(true);
  renderer.clear();
  renderer.render(scene, camera);
  renderer.setRenderTarget(target);
  renderer.shadowMap.autoUpdate = autoUpdate;
  renderer.info.autoReset = autoReset;
  for (const material of hidden) material.visible = true;
  backdrop.frame = renderer.info.render.frame;
  return backdrop.target;
}
