// A closed mesh, and the level at which a share of its volume lies below a plane.

import { Box3, Vector3 } from 'three';

/** A finer mesh is measured on a copy whose corners are merged in a grid of this many cells a side. */
const MOST_TRIANGLES = 6000;
const CELLS = 32;

/** The share of a triangle that is below zero, from its corners' heights. */
function shareUnder(a, b, c) {
  if (b < 0 !== c < 0) return shareUnder(b, c, a);
  if (a < 0 === b < 0) return +(a < 0);
  const tip = (a * a) / ((a - b) * (a - c));
  return a < 0 ? tip : 1 - tip;
}

function coarse(corners, box) {
  const [size, cells] = [box.getSize(new Vector3()).addScalar(1e-6), new Map()];
  const merged = corners.map((corner) => {
    const { x, y, z } = corner.clone().sub(box.min).divide(size).multiplyScalar(CELLS).round();
    const key = x + (y + z * (CELLS + 1)) * (CELLS + 1);
    const cell = cells.get(key) ?? cells.set(key, { mean: new Vector3(), count: 0 }).get(key);
    return cell.mean.lerp(corner, 1 / ++cell.count);
  });
  const isWhole = (first) => new Set(merged.slice(first, first + 3)).size === 3;
  return merged.filter((_, at) => isWhole(at - (at % 3)));
}

export class Vessel {
  #corners;
  /** Each triangle's normal, twice as long as its area is large. */
  #normals = [];
  #lastOffset = 0;

  /** Takes the corners of its triangles, three by three. */
  constructor(corners) {
    this.box = new Box3().setFromPoints(corners);
    this.#corners = corners.length > MOST_TRIANGLES * 3 ? coarse(corners, this.box) : corners;
    for (let first = 0; first < this.#corners.length; first += 3) {
      const [a, b, c] = this.#corners.slice(first, first + 3);
      this.#normals.push(b.clone().sub(a).cross(c.clone().sub(a)));
    }
    this.volume = this.below(new Vector3(0, 1, 0), this.box.max.y + 1e-4).volume;
  }

  /** The plane dot(point, up) = offset that leaves the share `fill` below it, the liquid's depth, and its surface's area. */
  level(up, fill) {
    const bottom = this.#corners.reduce((least, corner) => Math.min(least, corner.dot(up)), Infinity);
    let [low, high] = [bottom, this.#corners.reduce((most, corner) => Math.max(most, corner.dot(up)), -Infinity)];
    const isPartFull = fill > 0 && fill < 1 && this.volume !== 0;
    // From one frame to the next it hardly moves, so a step or two will do.
    let offset = isPartFull ? Math.min(Math.max(this.#lastOffset, low), high) : low + (high - low) * fill;
    let area = 0;
    for (let attempt = 0; isPartFull && attempt < 24; attempt++) {
      const under = this.below(up, offset);
      const excess = under.volume / this.volume - fill;
      area = Math.abs(under.area);
      if (Math.abs(excess) < 1e-4 * fill) break;
      if (excess > 0) high = offset;
      else low = offset;
      // Newton's step, as the surface's area is the volume's derivative; bisection where it overshoots.
      const newton = offset - (excess * Math.abs(this.volume)) / area;
      offset = newton >= low && newton <= high ? newton : (low + high) / 2;
    }
    this.#lastOffset = offset;
    return { offset, depth: offset - bottom, area };
  }

  /**
   * The volume under a plane, and the area of the cut. Tetrahedra are measured from a point on the plane, so the cut
   * itself adds no volume and need not be built.
   */
  below(up, offset) {
    const height = (at) => this.#corners[at].dot(up) - offset;
    let [volume, area] = [0, 0];
    for (const [index, normal] of this.#normals.entries()) {
      const share = shareUnder(height(index * 3), height(index * 3 + 1), height(index * 3 + 2));
      volume += (share * (normal.dot(this.#corners[index * 3]) - offset * normal.dot(up))) / 6;
      area -= (share * normal.dot(up)) / 2;
    }
    return { volume, area };
  }
}
