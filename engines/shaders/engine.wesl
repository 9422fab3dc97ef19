// What an engine gives the shaders. None of this is translated: each engine's own files define it.
//
// Shaders work in the effect's space, which is right-handed with y up. The script ties it to the effect's node.
// A place in the picture runs from (0, 0) at the top left to (1, 1).

// The camera's axes and place. It looks along its -z.
var<private> camera: mat4x4f;
// The tangents of half the field of view, and a pixel's share of the picture.
var<private> frame_lens: vec2f;
var<private> frame_pixel: vec2f;

// The engine's main light, and its ambient light from above, from the side and from below.
var<private> lights_sun: vec3f;
var<private> lights_sunlight: vec3f;
var<private> lights_zenith: vec3f;
var<private> lights_horizon: vec3f;
var<private> lights_bounce: vec3f;

// The linear light of the opaque scene.
fn scene_light(uv: vec2f) -> vec3f {}

// How far the opaque scene is along the camera's axis.
fn scene_depth(uv: vec2f) -> f32 {}
