// Calls of each technique's functions in WGSL, with their right results.

const { PI } = Math;

function swept(x, position, width) {
  const u = `profile_position(${x - position}, ${width})`;
  const band = `clipped_to_band(vec4f(vec3f(${u}), 1.0 - ${u} / 2.0), ${u}, 0.001)`;
  const surface = `composite(vec4f(0.1, 0.2, 0.3, 0.8), ${band}, vec3f(0.0, 0.25, 0.5), vec3f())`;
  // The answers are for a light of 0.6 and a background of 0.2. Pixel tests cover the library's own.
  return `mix(vec3f(0.2), ${surface}.albedo * 0.6 + ${surface}.emission, ${surface}.opacity)`;
}

export const ANSWERS = {
  crack: [
    ['glow(vec3f(1), 0, 5, 0.3, 1)', 0],
    ['glow(vec3f(1), -5, 5, 0.3, 0)', 0.7],
    [`glow(vec3f(1), -10, 5, 0.3, ${PI / 2})`, 2],
    [`glow(vec3f(1), -2.5, 5, 0.3, ${1.5 * PI})`, 0.2],
    ['glow(vec3f(4, 1, 0.25), -3, 5, 0.3, 1)', [2.2859, 0.57146, 0.14287]],
  ],
  sweep: [
    ['unpack_normal(vec2f(0.6, 0.45), 2)', [0.4, -0.2, 0.89443]],
    [swept(0, 0, 1), [0.296, 0.482, 0.668]],
    [swept(0.25, 0, 1), [0.355, 0.51, 0.665]],
    [swept(0.6, 0, 1), [0.088, 0.336, 0.584]],
    [swept(1.9, 2, 0.4), [0.207, 0.424, 0.641]],
  ],
  liquid: [
    ['rim_factor(0.5, 2)', 0.5],
    ['rim_factor(0.2, 1)', 0.648],
    ['rim_factor(0.8, 5)', 0.27446],
    ['glint(0.95, 32)', 0.19371],
  ],
  water: [
    ['layer_uv(vec2f(3, -4), 0.5, 10, vec2f(0.25, 0.5)), 0', [0.4, 0.3]],
    ['layer_uv(vec2f(3, -4), 0.5, 10, vec2f(0.5, 0.25)), 0', [0.65, 0.05]],
    ['blended_normal(vec2f(0.6, 0.45), vec2f(0.3, 0.7), vec2f(1), 0.5)', [-0.1, 0.15, 0.89965]],
    ['fresnel_tint(vec3f(0, 1, 0), vec3f(0, 1, 0), 1.336)', 0],
    ...[0, 2, 4].map((heading) => [
      `fresnel_tint(vec3f(0, 1, 0), vec3f(0.866025 * cos(${heading}), 0.5, 0.866025 * sin(${heading})), 1.336)`,
      0.39612,
    ]),
  ],
  xray: [
    ['rim_factor(1, 1)', 0],
    ['rim_factor(0, 1)', 1],
    ['rim_factor(0.5, 0.5)', 0.25],
    ['rim_factor(0.5, 3)', 0.7937],
    ['rim_factor(0.9, 3)', 0.46416],
    ['rim_factor(0.2, 2)', 0.89443],
  ],
};
