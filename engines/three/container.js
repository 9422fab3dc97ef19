// An effect whose subject holds a liquid. The effect's space is level, centred on the subject, and makes it 2 high.

import { Box3, Matrix4, Vector3 } from 'three';
import { Effect } from './effect.js';
import { naturalFrequency, Slosh } from './slosh.js';
import { Vessel } from './vessel.js';

export class Container extends Effect {
  slosh = new Slosh();
  #level = { offset: 0, depth: 0, area: 0 };
  /** The subject's middle, from the object, and the metres to a unit of the effect's space. */
  #middle = new Vector3();
  #size = 1;

  refresh() {
    super.refresh();
    this.object.updateWorldMatrix(true, true);
    const corners = this.meshes.subject.flatMap(({ geometry: { index, attributes }, matrixWorld }) => {
      const toObject = this.rigid().invert().multiply(matrixWorld);
      const corner = (_, at) =>
        new Vector3().fromBufferAttribute(attributes.position, index?.getX(at) ?? at).applyMatrix4(toObject);
      return Array.from({ length: (index ?? attributes.position).count }, corner);
    });
    const box = new Box3().setFromPoints(corners);
    box.getCenter(this.#middle);
    this.#size = (box.max.y - box.min.y) / 2 || 1;
    this.vessel = new Vessel(corners.map((corner) => corner.sub(this.#middle).divideScalar(this.#size)));
  }

  seek(seconds) {
    super.seek(seconds);
    this.slosh = new Slosh();
    return this.update();
  }

  effectSpace() {
    return new Matrix4()
      .makeScale(this.#size, this.#size, this.#size)
      .setPosition(this.#middle.clone().applyMatrix4(this.rigid()));
  }

  pose() {
    return this.rigid().setPosition(0, 0, 0);
  }

  bounds() {
    return this.vessel.box;
  }

  advance(seconds) {
    super.advance(seconds);
    const { fill, levelSpace, maxWobble, wobbleSpeed, recovery } = this.params;
    const [turn, radius] = [this.pose(), () => Math.sqrt(this.#level.area / Math.PI)];
    const [place, axis] = [
      new Vector3().setFromMatrixPosition(this.effectSpace()),
      new Vector3().setFromMatrixColumn(turn, 1),
    ];
    const frequency = naturalFrequency(radius() * this.#size, this.#level.depth * this.#size) * wobbleSpeed;
    this.slosh.follow(place, axis, seconds, frequency, recovery);

    const slope = this.slosh.limited(maxWobble);
    const up = new Vector3(-slope.x, 1, -slope.y).normalize();
    if (levelSpace === 'world') up.transformDirection(turn.clone().transpose());
    this.#level = this.vessel.level(up, fill);
    const offset = levelSpace === 'world' ? this.#level.offset : (fill * 2 - 1) * up.y;
    const normal = up.transformDirection(turn);
    this.setUniform('live_plane_normal', normal);
    // Clear of the mesh, an empty or a full container shows no sliver at its cut.
    this.setUniform('live_plane_offset', offset + (fill <= 0 ? -10 : fill >= 1 ? 0.05 : 0));
    this.setUniform('live_centre', normal.clone().multiplyScalar(this.#level.offset - this.#level.depth / 2));
    this.setUniform('live_surface_radius', radius());
    this.setUniform('live_agitation', this.slosh.agitation);
  }
}
