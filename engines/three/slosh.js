// The surface's slope s, on x and z, obeys s'' + 2 recovery s' + k² s = k² force, where the force is
// -acceleration / g plus a share of the container's turning. It is stepped finely, so any frame rate gives the same.

import { Vector2, Vector3 } from 'three';

const GRAVITY = 9.81;
/** The share of a turn that drags the surface round with it. */
const STIR = 0.45;
const LONGEST_TICK = 1 / 480;

/** A cylinder's first sloshing mode, in radians a second. */
export function naturalFrequency(radius, depth) {
  const waveNumber = 1.8411838 / Math.max(radius, 0.02);
  return Math.sqrt(waveNumber * GRAVITY * Math.tanh(waveNumber * Math.max(depth, 0.02)));
}

export class Slosh {
  slope = new Vector2();
  /** From 0 to 1: it builds with shaking and dies away. */
  agitation = 0;
  #slopeRate = new Vector2();
  #last = {};

  /** Takes where the container is and where its top points, `seconds` after the last call. */
  follow(place, axis, seconds, k, recovery) {
    const last = this.#last;
    // What is moved while time stands still is not thrown.
    const velocity = seconds > 0 ? last.place && place.clone().sub(last.place).divideScalar(seconds) : last.velocity;
    this.#last = { place, axis, velocity };
    if (!(seconds > 0)) return;
    const acceleration = last.velocity ? velocity.clone().sub(last.velocity).divideScalar(seconds) : new Vector3();
    const spin = (last.axis ?? axis).clone().cross(axis).divideScalar(seconds);

    const force = new Vector2(acceleration.x, acceleration.z)
      .divideScalar(-GRAVITY)
      .addScaledVector(new Vector2(spin.z, -spin.x), STIR / k);
    const shaking = Math.min(acceleration.length() * 0.035 + spin.length() * 0.12, 2.5);
    // A stall must not become a leap.
    const ticks = Math.ceil(Math.min(seconds, 1) / LONGEST_TICK);
    const tick = Math.min(seconds, 1) / ticks;
    for (let count = 0; count < ticks; count++) {
      this.#slopeRate
        .multiplyScalar(1 - 2 * recovery * tick)
        .addScaledVector(force.clone().sub(this.slope), k * k * tick);
      // Steeper than this a real wave breaks, so violent shaking settles as soon as mild.
      this.slope.addScaledVector(this.#slopeRate, tick).clampLength(0, 2);
      this.#slopeRate.clampLength(0, 2 * k);
      this.agitation += (shaking * (1 - this.agitation) - 0.45 * this.agitation) * tick;
    }
  }

  /** The slope, eased into `most` so that it never hits a hard stop. */
  limited(most) {
    return this.slope.clone().multiplyScalar(most / Math.max(Math.hypot(most, this.slope.length()), 1e-6));
  }
}
