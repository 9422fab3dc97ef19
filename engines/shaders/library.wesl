// The shader library, in an engine. A declaration here takes the place of the one that has its name, and one named like
// `frame_eye` takes the place of `frame.eye`. An effect's file in this folder may do the same.

import engines::engine::{camera, frame_lens, frame_pixel, lights_horizon, lights_sun, lights_sunlight, lights_zenith, scene_light};
import vitrine::normals::facing_normal;
import vitrine::surface::{Surface, new_surface};
import vitrine::vertex::{Fragment, Vertex};
import vitrine::view::{screen_uv, to_eye};

// The effect's clock, wrapped at 1,000 s.
var<uniform> frame_seconds: f32;
// The effect's node.
var<uniform> subject_pose: mat4x4f;
// Two corners of the box round its meshes.
var<uniform> subject_low: vec3f;
var<uniform> subject_high: vec3f;

fn frame_eye() -> vec3f {
    return camera[3].xyz;
}

fn frame_right() -> vec3f {
    return normalize(camera[0].xyz);
}

fn frame_up() -> vec3f {
    return normalize(camera[1].xyz);
}

fn frame_forward() -> vec3f {
    return -normalize(camera[2].xyz);
}

// The size of a pixel one metre from the eye.
fn frame_pixel_angle() -> f32 {
    return 2.0 * frame_lens.y * frame_pixel.y;
}

// Light from the whole sky.
fn lights_skylight() -> vec3f {
    return (lights_zenith + lights_horizon) * 0.55;
}

// The sky's light and the sun's, on level ground.
fn lights_daylight() -> vec3f {
    return lights_skylight() + lights_sunlight * saturate(lights_sun.y);
}

// The material of a mesh that did not come with this effect. Ours keep theirs in the colour's alpha, in quarters.
const FOREIGN = 4.0;

// A vertex as the engine has placed and skinned it.
struct MeshVertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
}

fn mesh_vertex(position: vec3f, normal: vec3f, uv: vec2f, color: vec4f) -> MeshVertex {
    return MeshVertex(position, normalize(normal + 1e-12), uv, color);
}

fn unpacked(mesh: MeshVertex) -> Vertex {
    return Vertex(mesh.position, mesh.normal, mesh.uv, mesh.color.rgb, round(mesh.color.a * FOREIGN));
}

fn in_world(mesh: MeshVertex) -> Vertex {
    return unpacked(mesh);
}

// `paint` is the colour and the material. Shadows and haze are the engine's to add.
fn fragment_at(clip: vec4f, world: vec3f, normal: vec3f, uv: vec2f, paint: vec4f) -> Fragment {
    return Fragment(clip, world, normal, uv, paint.rgb, vec3f(), vec4f(0.0, 0.0, 0.0, 1.0), paint.a);
}

// The engine does the projecting.
fn project(vertex: Vertex) -> Fragment {
    return fragment_at(vec4f(), vertex.position, vertex.normal, vertex.uv, vec4f(vertex.color, vertex.material));
}

// The same pixels, nearer the eye by a share of their distance: a depth bias that is alike in every engine.
fn nearer(given: Fragment, share: f32) -> Fragment {
    var moved = given;
    moved.world = mix(given.world, frame_eye(), share);
    return moved;
}

// The engine encodes the light.
fn unlit(light: vec3f) -> vec4f {
    return vec4f(max(light, vec3f()), 1.0);
}

// The opaque scene at this pixel.
fn behind(clip: vec4f) -> vec3f {
    return scene_light(screen_uv(clip));
}

// The same from `shift` away, as a share of the picture.
fn behind_shifted(clip: vec4f, shift: vec2f) -> vec3f {
    return scene_light(saturate(screen_uv(clip) + shift));
}

// The unit normal of the triangle itself. Engines differ on which way the picture's y runs, so it is turned to the eye.
fn facet_normal(world: vec3f) -> vec3f {
    let normal = normalize(cross(dpdy(world), dpdx(world)) + 1e-12);
    return normal * sign(dot(normal, to_eye(world)));
}

// The engine casts the shadows.
fn sunlit(from_sun: vec3f) -> f32 {
    return 1.0;
}

fn mesh_surface(in: Fragment, front: bool) -> Surface {
    return new_surface(in.color, facing_normal(in.normal, front));
}
