// Small scenes that any engine's driver can draw, on meshes that are not ours, and what their pixels must show.
//
// A shot has a camera (`eye`, `target`, `degrees`), an even `ambient` light, a `background`, unlit `props`, the
// `subject`'s meshes (or none, for our own), `params`, a `time` to seek, and `steps`: frames that each take `seconds`
// and may move the node to `at`, `turn` it about z, or change `params`.

import assert from 'node:assert/strict';
import { BoxGeometry, CapsuleGeometry, PlaneGeometry, SphereGeometry } from 'three';
import { ANSWERS } from '../support/answers.js';
import { assertNear, difference, lightAt, rgbAt, where } from '../support/pixels.js';

export const SIDE = 128;

function meshOf(geometry, color) {
  const { index, attributes } = geometry;
  const [positions, normals] = [attributes.position, attributes.normal].map(({ array }) => [...array]);
  return { positions, normals, indices: [...index.array], color };
}

const box = (size, at = [0, 0, 0], color = undefined) => meshOf(new BoxGeometry(...size).translate(...at), color);
const ball = (radius, at = [0, 0, 0]) => meshOf(new SphereGeometry(radius, 48, 24).translate(...at));
const grey = (light) => [light, light, light];

/** From far off along z, so that the picture spans `metres` with next to no perspective. */
const fromFront = (metres, [x, y, z] = [0, 0, 0]) => ({
  eye: [x, y, z + 40],
  target: [x, y, z],
  degrees: (2 * Math.atan(metres / 80) * 180) / Math.PI,
});

/** Walls that face inwards and a floor at -1, with no lid. */
function pit() {
  const { positions, normals, indices } = box([2, 1, 2], [0, -0.5, 0]);
  return {
    positions,
    normals: normals.map((part) => -part),
    indices: indices.filter((index) => normals[index * 3 + 1] < 1).reverse(),
  };
}

function crack() {
  const params = { color: '#ffffff', intensity: 0.25 };
  const above = {
    eye: [0, 8, 0.01],
    target: [0, 0, 0],
    degrees: 30,
    subject: [pit()],
    props: [box([30, 1, 30], [0, -0.5, 0], [0, 0.2, 0])],
  };
  const floor = (depth, time) => ({ ...above, time, params: { ...params, 'pit-depth': depth } });
  return {
    shots: {
      shallow: floor(5, 0),
      deep: floor(10, Math.PI / 2),
      late: floor(2.5, 1.5 * Math.PI + 2e5 * Math.PI),
      covered: { ...floor(5, 0), props: [...above.props, box([0.4, 0.1, 6], [0, 2, 0], [0, 0, 0.5])] },
      onWall: {
        ...floor(5, 0),
        eye: [-5, 3, 0],
        target: [3, 3, 0],
        props: [box([1, 30, 30], [3.5, 0, 0], [0, 0.2, 0])],
        steps: [{ at: [3, 3, 0], turn: 90 }],
      },
    },
    check({ shallow, deep, late, covered, onWall }) {
      for (const [picture, expected] of [
        [shallow, 0.7],
        [deep, 2],
        [late, 0.2],
        [onWall, 0.7],
      ]) {
        assertNear(lightAt(picture), grey(expected / 4), expected * 0.008, 'the floor:');
        assertNear(lightAt(picture, 0.1, 0.1), [0, 0.2, 0], 0.01, 'the ground beside the opening:');
      }
      assertNear(lightAt(covered), [0, 0, 0.5], 0.01, 'what stands in front:');
    },
  };
}

function sweep() {
  const params = {
    'base-color': '#597c95',
    color: '#ff0000',
    'line-intensity': 0,
    'flow-speed': 0,
    'flow-position': 0.5,
  };
  const front = box([4, 2, 0.2]);
  const solid = { ...fromFront(4), ambient: 0.6, background: 0.2, subject: [front], params };
  const clear = { ...solid, params: { ...params, 'base-color': '#597c9580' } };
  const moving = { ...solid, params: { ...params, 'flow-speed': 1 } };
  return {
    shots: {
      solid,
      clear,
      layered: { ...clear, subject: [box([4, 2, 0.2], [0, 0, -1]), front, box([4, 2, 0.2], [0, 0, -2])] },
      wrapped: { ...moving, time: 5 * 300 },
      turned: { ...solid, eye: [0, 40, 0.01], subject: [box([2, 0.2, 4])], params: { ...params, 'flow-angle': 90 } },
      kept: { ...solid, subject: [box([4, 2, 0.2], [0, 0, 0], [0, 0.3, 0])], params: { ...params, materials: 'keep' } },
    },
    check({ solid, clear, layered, wrapped, turned, kept }) {
      const base = [0.06, 0.12, 0.18];
      assertNear(lightAt(solid, 0.3), base, 0.012, "albedo times the engine's light:");
      // The default profile is 0.81 at 0.9 of the way across.
      assertNear(lightAt(solid, 0.5 + 0.9 / 4), [0.06 + 0.81 * 0.6, 0.12, 0.18], 0.05, 'in the band:');
      assertNear(lightAt(solid, 0.5 + 1.1 / 4), base, 0.012, 'ahead of it:');
      assertNear(
        lightAt(clear, 0.3),
        base.map((light) => (light + 0.2) / 2),
        0.015,
        'blended:',
      );
      assertNear(lightAt(layered, 0.3), lightAt(clear, 0.3), 0.003, 'far faces must not show:');
      assert.ok(difference(wrapped, solid).mean < 0.3, 'whole laps lead back to the start');
      assert.ok(lightAt(turned, 0.5, 0.5 - 0.9 / 4)[0] > 0.4, 'at 90 degrees it runs away from the front');
      assertNear(lightAt(kept, 0.3), [0, 0.3, 0], 0.01, 'its own material:');
      assert.ok(lightAt(kept, 0.5 + 0.9 / 4)[0] > 0.2, 'the band over its own material');
    },
  };
}

function liquid() {
  const params = {
    color: '#ff0000',
    'top-color': '#ff0000',
    'foam-width': 0,
    'rim-intensity': 0,
    'glass-color': '#00000000',
  };
  const filled = (subject, fill, more = {}) => ({
    ...fromFront(2),
    subject: [subject],
    ...more,
    params: { ...params, fill, ...more.params },
  });
  const capsule = meshOf(new CapsuleGeometry(0.5, 1, 12, 40));
  const onCorner = meshOf(new BoxGeometry(1, 1, 1).rotateY(Math.PI / 4));
  /** Speeds up evenly for 0.25 s, and goes on at 1 m/s. */
  const pushed = (rate, seconds) => {
    const placeAt = (time) => (time < 0.25 ? 2 * time * time : time - 0.125);
    const frames = Array.from({ length: seconds * rate }, (_, frame) => ({
      seconds: 1 / rate,
      at: [placeAt((frame + 1) / rate), 0, 0],
    }));
    const steps = [...Array(3).fill({ seconds: 1 / rate }), ...frames, { seconds: 0 }];
    return filled(capsule, 0.5, { ...fromFront(2, [placeAt(seconds), 0, 0]), steps, params: { recovery: 2 } });
  };
  return {
    shots: {
      low: filled(capsule, 0.2),
      high: filled(capsule, 0.9584),
      upended: filled(capsule, 0.2, { ...fromFront(2, [7, -3, 5]), steps: [{ at: [7, -3, 5], turn: 180 }] }),
      small: filled(ball(0.05), 0.15625, { ...fromFront(0.1), eye: [0, 0, 2], degrees: 2.864, steps: [{ turn: 70 }] }),
      fine: filled(meshOf(new SphereGeometry(1, 128, 64)), 0.15625),
      corner: filled(onCorner, 1 / 6, { steps: [{ turn: 54.7356 }] }),
      empty: filled(capsule, 0),
      slow: pushed(32, 0.375),
      fast: pushed(240, 0.375),
      settled: pushed(32, 5),
    },
    check(pictures) {
      const red = (picture, column) =>
        where(picture, ([red, green], x) => red > 186 && green < 90 && x === (column ?? x));
      /** In metres from the picture's middle. */
      const level = (picture, across = 0.5) => 1 - (2 * red(picture, Math.floor(across * SIDE))[0][1]) / SIDE;
      const levels = {
        low: -0.5,
        high: 0.8,
        upended: -0.5,
        small: -0.5,
        fine: -0.5,
        corner: 0.57735 - 0.86603,
        settled: 0,
      };
      for (const [name, expected] of Object.entries(levels))
        assertNear(level(pictures[name]), expected, 0.03, `${name}:`);
      assert.equal(red(pictures.empty).length, 0);
      const slope = (picture) => (level(picture, 0.7) - level(picture, 0.3)) / 0.8;
      assert.ok(slope(pictures.fast) < -0.15, `it piles up behind: ${slope(pictures.fast)}`);
      assertNear(slope(pictures.slow), slope(pictures.fast), 0.06, 'at another frame rate:');
      assertNear(slope(pictures.settled), 0, 0.025, 'at a steady speed:');
    },
  };
}

function water() {
  const subject = [meshOf(new PlaneGeometry(40, 40).rotateX(-Math.PI / 2))];
  const from = (heading) => ({
    eye: [8.66 * Math.sin(heading), 5, 8.66 * Math.cos(heading)],
    target: [0, 0, 0],
    degrees: 20,
    subject,
    ambient: 0.8,
  });
  const calm = (heading, color, deep) => ({
    ...from(heading),
    params: { color, 'deep-color': deep, 'normal-strength-1': 0, 'normal-strength-2': 0 },
  });
  const rippled = { ...from(0), params: { color: '#ffffff' } };
  const overBed = (depth, params) => ({
    ...calm(0, '#10b4b4', '#04466e'),
    props: [box([60, 1, 60], [0, -0.5 - depth, 0], [0.4, 0, 0])],
    steps: [{ params }],
  });
  return {
    shots: {
      black: calm(0, '#000000', '#000000'),
      deep: calm(0, '#000000', '#ffffff'),
      ahead: calm(0, '#ffffff', '#000000'),
      aside: calm(2, '#ffffff', '#000000'),
      start: rippled,
      early: { ...rippled, time: 3 },
      late: { ...rippled, time: 3 + 4e7 },
      hurried: { ...rippled, time: 3, steps: [{ params: { 'uv-animation-1': [3, -2] } }] },
      shallows: overBed(0.05, { clarity: 0.8 }),
      depths: overBed(3, { clarity: 0.8 }),
      foamy: { ...overBed(0.2, { clarity: 0.8, foam: 1 }), degrees: 90 },
    },
    check({ black, deep, ahead, aside, start, early, late, hurried, shallows, depths, foamy }) {
      const tint = (picture) => lightAt(picture)[0] - lightAt(black)[0];
      for (const shallow of [ahead, aside])
        assertNear(tint(shallow) / (tint(shallow) + tint(deep)), 0.39612, 0.02, 'the Fresnel tint:');
      assert.ok(difference(start, early).mean > 2, 'the ripples drift');
      assert.ok(difference(late, early).mean < 0.1, 'a late time is as precise');
      assert.ok(difference(hurried, early).mean < 0.1, 'a change of speed makes no jump');
      assert.ok(lightAt(shallows)[0] > 0.25 && lightAt(depths)[0] < 0.1, 'the bed fades with depth');
      assert.ok(where(foamy, ([, green]) => green > 170).length > 30, 'foam in the shallows');
    },
  };
}

function xray() {
  const params = { color: '#ff0000', power: 0.5, materials: 'keep' };
  const green = (mesh) => ({ ...mesh, color: [0, 0.3, 0] });
  const body = green(ball(1, [0, 1, 0]));
  const hidden = {
    ...fromFront(4, [0, 1, 0]),
    params,
    subject: [body],
    props: [box([9, 9, 0.1], [0, 0, 3], grey(0.1))],
  };
  const arm = green(ball(0.4, [0.866, 1, 1.5]));
  return {
    shots: {
      hidden,
      stacked: { ...hidden, subject: [arm, body, arm] },
      seen: { ...hidden, subject: [body, arm], props: [] },
      half: { ...hidden, props: [box([4, 9, 0.1], [2, 0, 3], grey(0.1))] },
      sunk: { ...hidden, subject: [green(ball(1, [0, 0, 0]))] },
      raised: { ...hidden, ...fromFront(4, [0, -2, 0]), steps: [{ at: [0, -3, 0] }] },
      outlined: { ...hidden, params: { ...params, 'xray-style': 'outline' } },
    },
    check({ hidden, stacked, seen, half, sunk, raised, outlined }) {
      const rim = 0.5 + 0.866 / 4;
      assertNear(lightAt(hidden), grey(0.1), 0.006, 'facing the eye:');
      for (const picture of [hidden, half, raised])
        assertNear(lightAt(picture, rim), [0.35, 0.1, 0.1], 0.05, 'where N.V is 0.5:');
      assertNear(lightAt(stacked, 0.5 + 0.9 / 4), grey(0.1), 0.01, 'only the nearest layer:');
      assert.equal(where(seen, ([red]) => red > 20).length, 0, 'it must not glow through itself');
      assertNear(lightAt(half, 1 - rim), [0, 0.3, 0], 0.01, 'the side that shows:');
      const glowing = (picture, test) =>
        where(picture, ([red, green], _, y) => red > green + 20 && test(y / SIDE)).length;
      assert.ok(
        glowing(sunk, (down) => down < 0.75) > 100 && glowing(sunk, (down) => down > 0.76) === 0,
        'not under the floor',
      );
      assert.ok(
        glowing(outlined, () => true) > 150 && rgbAt(outlined, Math.floor(rim * SIDE), 64)[0] < 95,
        'an outline is hollow',
      );
    },
  };
}

const SCENES = { crack, sweep, liquid, water, xray };

/** The shots of an effect's `classic` export, with every field filled in, and the check of their pictures. */
export function scenesOf(effect) {
  const { shots, check } = SCENES[effect]();
  const whole = Object.entries(shots).map(([name, shot]) => ({
    name,
    ambient: 0,
    background: 0,
    props: [],
    time: 0,
    steps: [],
    ...shot,
  }));
  return { shots: whole, check };
}

/**
 * A fragment shader, `fs_answers`, with a column for each known answer, which is white where that is right. The last
 * is wrong on purpose. `vec` names a vector type, and the shader must know WGSL's names for them.
 */
export function answersShader(effect, vec) {
  const answers = [...ANSWERS[effect], [ANSWERS[effect][0][0], 9]];
  const asFloats = (text) => `${text}`.replace('vec3f()', 'vec3f(0)').replace(/(?<![\w.])\d+(?![\w.])/g, '$&.0');
  const lines = answers.map(([call, expected], index) => {
    const parts = [expected].flat();
    const wanted = parts.length === 2 ? [...parts, 0] : parts;
    return `if (column == ${index}) { error = distance(vec3f(${asFloats(call).replaceAll('vec3f()', 'vec3f(0.0)')}), vec3f(${asFloats(wanted)})); }`;
  });
  const text = `${vec}4 fs_answers(Fragment frag) {
    int column = int(frag.clip.x * ${answers.length}.0 / ${SIDE}.0);
    float error = 1.0;
    ${lines.join('\n')}
    return vec4f(vec3f(error < 5e-4 ? 1.0 : 0.0), 1.0);
  }`;
  const check = (picture) => {
    const columns = answers.map((_, index) => Math.round(lightAt(picture, (index + 0.5) / answers.length)[0]));
    assert.deepEqual(columns, [...Array(answers.length - 1).fill(1), 0]);
  };
  return { text, check };
}

/** What that shader is drawn on: it fills the picture. */
export const ANSWERS_SHOT = {
  name: 'answers',
  ...fromFront(1, [0.5, 0, 0]),
  ambient: 0,
  background: 0,
  props: [],
  time: 0,
  steps: [],
  params: {},
  subject: [box([1, 1, 0.01], [0.5, 0, 0])],
};

/** The inside of the crack in `ours`, away from its edges, must be the same in `theirs`. Returns how near 99.9% of it is. */
export function assertSameCrack(ours, theirs) {
  const isPit = (x, y) => {
    const [red, , blue] = rgbAt(ours, x, y);
    return red > blue * 2 + 20;
  };
  const isSmooth = (x, y) =>
    [-1, 0, 1].every((dx) =>
      [-1, 0, 1].every(
        (dy) => isPit(x + dx, y + dy) && Math.abs(rgbAt(ours, x + dx, y + dy)[0] - rgbAt(ours, x, y)[0]) < 5,
      ),
    );
  const inside = where(ours, (_, x, y) => isSmooth(x, y));
  const apart = ([x, y]) =>
    Math.max(...rgbAt(ours, x, y).map((value, channel) => Math.abs(value - rgbAt(theirs, x, y)[channel])));
  // A wall that is seen edge on covers part of a pixel here and there, and no two rasterisers agree on which.
  const worst = inside.map(apart).sort((a, b) => a - b)[Math.floor(inside.length * 0.999)];
  assert.ok(inside.length > 1000 && worst <= 3, `${worst}/255 apart, over ${inside.length} pixels`);
  return worst;
}
