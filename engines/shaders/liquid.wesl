// The bottle's passes. The effect's space is level, centred on the container, and scaled to make that 2 high.
//
// An engine's copy of the scene has no liquid in it, so the glass is two passes: `lens` bends the scene before the
// liquid is drawn, and `glass` adds its light afterwards.

import effect::params;
import engines::kit::{params_label_height, params_label_middle, params_neck_glass};
import engines::library::{subject_high, subject_low, subject_pose, unpacked};
import package::extras::cork::{Cork, fs_cork, vs_cork};
import package::extras::glass::{Pane, real_glass};
import package::extras::{Wall, real_liquid};
import package::technique::{fs_liquid, glass};
import vitrine::maths::ease;
import vitrine::picture::{behind_shifted, unlit};
import vitrine::vertex::{Fragment, MeshVertex, Vertex, project, transformed};
import vitrine::view::to_eye;

// The surface's unit normal, and how far it is from the origin along that.
var<uniform> live_plane_normal: vec3f;
var<uniform> live_plane_offset: f32;
// The middle of the liquid.
var<uniform> live_centre: vec3f;
// The radius of a circle with the surface's area.
var<uniform> live_surface_radius: f32;
// How shaken it is, from 0 to 1.
var<uniform> live_agitation: f32;

const live_height = 2.0;
// The share of glass-thickness that the container's body has.
const live_body_glass = 1.0;

fn live_neck_glass() -> f32 {
    return params_neck_glass;
}

fn live_pose() -> mat4x4f {
    return subject_pose;
}

// The technique poses the container itself, so the engine's turn is taken off first.
fn in_world(mesh: MeshVertex) -> Vertex {
    return transformed(unpacked(mesh), transpose(subject_pose));
}

fn on_container(world: vec3f) -> vec3f {
    return (vec4f(world, 0.0) * subject_pose).xyz;
}

fn widest_radius() -> f32 {
    return max(subject_high.x, subject_high.z);
}

// Near the base, a ray crosses the whole body however small the ring that it enters by.
fn wall_of(in: Fragment, thickness: f32) -> Wall {
    let at = on_container(in.world);
    let radius = mix(max(length(at.xz) - thickness, 0.1), widest_radius(), ease(-0.2, -0.45, at.y));
    return Wall(in.clip, in.world, in.normal, radius);
}

fn pane_of(in: Fragment, normal: vec3f) -> Pane {
    let view = to_eye(in.world);
    return real_glass(wall_of(in, params.glass_thickness), normal, view, glass(normal, view));
}

@fragment
fn fs_lens(in: Fragment) -> @location(0) vec4f {
    let pane = pane_of(in, normalize(in.normal));
    return unlit(behind_shifted(in.clip, pane.shift) * pane.passed);
}

// The liquid, tinted by the glass in front of it.
fn in_glass(in: Fragment, front: bool) -> vec4f {
    var pixel = fs_liquid(in, front);
    if params.translucency + params.surface + params.ripples + params.meniscus + params.bubbles > 0.0 {
        pixel = real_liquid(wall_of(in, 0.0), front);
    }
    // What is cut away must not write depth.
    if pixel.a == 0.0 {
        discard;
    }
    return vec4f(pixel.rgb * pane_of(in, to_eye(in.world)).passed, pixel.a);
}

@fragment
fn fs_top(in: Fragment) -> @location(0) vec4f {
    return in_glass(in, false);
}

@fragment
fn fs_wall(in: Fragment) -> @location(0) vec4f {
    return in_glass(in, true);
}

@fragment
fn fs_shine(in: Fragment) -> @location(0) vec4f {
    return unlit(pane_of(in, normalize(in.normal)).added);
}

@vertex
fn vs_stopper(mesh: MeshVertex) -> Fragment {
    let placed = vs_cork(mesh);
    var vertex = Vertex(placed.world, placed.normal, placed.uv, on_container(mesh.position), placed.is_metal);
    // A cork of no height is taken away.
    vertex.position *= f32(params.cork > 0.0);
    return project(vertex);
}

@fragment
fn fs_stopper(in: Fragment) -> @location(0) vec4f {
    return fs_cork(Cork(in.clip, in.world, in.normal, in.uv, in.color, in.material));
}

fn live_label_middle() -> f32 {
    return params_label_middle;
}

fn live_label_height() -> f32 {
    return params_label_height;
}

fn live_label_radius() -> f32 {
    return widest_radius() + params.glass_thickness;
}
