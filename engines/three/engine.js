// What three.js gives the maths. The maths works in the effect's space, which effect.js ties to its object.

const SHARED = /* glsl */ `
uniform mat4 to_effect;
uniform mat4 from_effect;
uniform vec2 frame_lens;
uniform vec2 frame_pixel;
// The camera's axes and place.
uniform mat4 camera;

// The main light, and ambient light from above, from the side and from below.
vec3 lights_sun = vec3(0.0, 1.0, 0.0);
vec3 lights_sunlight = vec3(0.0);
vec3 lights_zenith = vec3(0.0);
vec3 lights_horizon = vec3(0.0);
vec3 lights_bounce = vec3(0.0);

varying vec3 pass_world;
varying vec3 pass_normal;
varying vec2 pass_uv;
varying vec4 pass_paint;

uniform sampler2D scene_light_map;
uniform highp sampler2D scene_depth_map;
uniform mat4 unproject;

// The linear light of the scene without the effects. A uv runs down the picture.
vec3 scene_light(vec2 uv) {
    return textureLod(scene_light_map, vec2(uv.x, 1.0 - uv.y), 0.0).rgb;
}

// How far that scene is along the camera's axis.
float scene_depth(vec2 uv) {
    float z = textureLod(scene_depth_map, vec2(uv.x, 1.0 - uv.y), 0.0).r;
#ifndef USE_REVERSED_DEPTH_BUFFER
    z = z * 2.0 - 1.0;
#endif
    vec4 seen = unproject * vec4(0.0, 0.0, z, 1.0);
    return -seen.z / seen.w;
}
`;

export const VERTEX_HEAD = /* glsl */ `${SHARED}
attribute vec4 color;

// Both stages get all of the maths. These are only for the fragment shader's functions, which this one never calls.
#define dFdx(x) (x)
#define dFdy(x) (x)
#define fwidth(x) (x)
#define discard
vec4 texture_biased(sampler2D map, vec2 uv, float bias) { return vec4(0.0); }
`;

export const FRAGMENT_HEAD = /* glsl */ `${SHARED}
#define texture_biased texture

vec3 ambient_towards(vec3 direction) {
    vec3 seen = normalize(mat3(viewMatrix) * direction);
    vec3 irradiance = ambientLightColor;
#if NUM_HEMI_LIGHTS > 0
    irradiance += getHemisphereLightIrradiance(hemisphereLights[0], seen);
#endif
#ifdef USE_ENVMAP
    irradiance += getIBLRadiance(seen, seen, 0.5) * PI;
#endif
    return irradiance / PI;
}

void find_lights() {
#if NUM_DIR_LIGHTS > 0
    lights_sun = normalize(mat3(camera) * directionalLights[0].direction);
    lights_sunlight = directionalLights[0].color / PI;
#endif
    lights_zenith = ambient_towards(vec3(0.0, 1.0, 0.0));
    lights_horizon = ambient_towards(vec3(1.0, 0.0, 0.0));
    lights_bounce = ambient_towards(vec3(0.0, -1.0, 0.0));
}
`;
