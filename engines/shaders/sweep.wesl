// The sweep's passes. The band's course spans the box round all the meshes, so it crosses them as one.

import common::draws::vs_world;
import effect::{FLOW_SHAPE_RING, FLOW_SHAPE_SCAN, flow_map, params};
import engines::kit::{LINE_MASK_ALPHA, LINE_UVS_MESH, params_line_mask, params_line_uvs};
import engines::library::{FOREIGN, nearer, subject_high, subject_low};
import package::extras::{fs_curtain, fs_level_curtain, under_band, vs_curtain, vs_level_curtain};
import vitrine::maths::brightest;
import vitrine::surface::Surface;
import vitrine::textures::clamped;
import vitrine::vertex::{Fragment, MeshVertex, is_made_of};

// flow-speed, summed over time.
var<uniform> travel_flow_speed: f32;

fn live_direction() -> vec3f {
    let angle = radians(params.flow_angle);
    return select(vec3f(cos(angle), 0.0, -sin(angle)), vec3f(0.0, 1.0, 0.0), params.flow_shape == FLOW_SHAPE_SCAN);
}

// How far the meshes reach from the effect's middle, along the ground.
fn subject_reach() -> f32 {
    return length(max(abs(subject_low.xz), abs(subject_high.xz)));
}

// Where the meshes begin and end along the band's way.
fn subject_span() -> vec2f {
    let middle = dot(subject_low + subject_high, live_direction()) * 0.5;
    let either_way = dot(subject_high - subject_low, abs(live_direction())) * 0.5;
    let for_ring = vec2f(0.0, subject_reach() + length(params.flow_origin));
    return select(vec2f(middle - either_way, middle + either_way), for_ring, params.flow_shape == FLOW_SHAPE_RING);
}

fn live_course_start() -> f32 {
    return subject_span().x - params.flow_width * 0.5;
}

fn live_course_length() -> f32 {
    return subject_span().y - subject_span().x + params.flow_width;
}

// The band's middle. One that has never moved stays where it is put, even off its course.
fn live_band() -> f32 {
    let laps = (params.flow_position + travel_flow_speed - live_course_start()) / live_course_length();
    let is_still = params.flow_speed == 0.0 && travel_flow_speed == 0.0;
    return select(live_course_start() + fract(laps) * live_course_length(), params.flow_position, is_still);
}

fn live_curtain_reach() -> f32 {
    return subject_reach() * 1.2;
}

fn live_has_line_map() -> f32 {
    return f32(params_line_uvs == LINE_UVS_MESH);
}

fn live_line_channels() -> vec4f {
    return select(vec4f(0.3, 0.6, 0.1, 0.0), vec4f(0.0, 0.0, 0.0, 1.0), params_line_mask == LINE_MASK_ALPHA);
}

// Unless a texture is `made_for_mesh`, it is projected onto a mesh of yours along the nearest axis.
fn texture_uv(in: Fragment, made_for_mesh: bool) -> vec2f {
    let facing = abs(in.normal);
    let side = select(in.world.xy, in.world.zy, facing.x > facing.z);
    let projected = select(side, in.world.xz, facing.y > max(facing.x, facing.z)) * 5.0 + 0.31;
    return select(in.uv, projected, is_made_of(in.material, FOREIGN) && !made_for_mesh);
}

// The colour of the light that the band gives off, as bright as `color`: 1 is its front and 0 its back.
// A dark part of the profile borrows the hue of its middle.
fn band_tint(share: f32) -> vec3f {
    let u = select(saturate(share), 1.0 - saturate(share), params.flow_speed < 0.0);
    let profile = textureSampleLevel(flow_map, clamped, vec2f(u, 0.0), 0.0).rgb
        + textureSampleLevel(flow_map, clamped, vec2f(0.5, 0.0), 0.0).rgb * 0.05 + 1e-4;
    let hue = params.color.rgb * profile;
    return hue * brightest(params.color.rgb) / (brightest(hue) + 1e-9);
}

@vertex
fn vs_depth_first(mesh: MeshVertex) -> Fragment {
    return nearer(vs_world(mesh), -0.0002);
}

@fragment
fn fs_swept(in: Fragment, @builtin(front_facing) front: bool) -> Surface {
    return under_band(in, front, true).surface;
}

@vertex
fn vs_overlay(mesh: MeshVertex) -> Fragment {
    return nearer(vs_world(mesh), 0.001);
}

// Only the band's light, for a mesh that keeps its own materials.
@fragment
fn fs_overlay(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let passing = under_band(in, front, false);
    return vec4f(passing.band * 0.5 + passing.glow * 0.55, 1.0);
}

@vertex
fn vs_sheet(mesh: MeshVertex) -> Fragment {
    if params.flow_shape == FLOW_SHAPE_SCAN {
        return vs_level_curtain(mesh);
    }
    return vs_curtain(mesh);
}

@fragment
fn fs_sheet(in: Fragment) -> @location(0) vec4f {
    if params.flow_shape == FLOW_SHAPE_SCAN {
        return fs_level_curtain(in);
    }
    return fs_curtain(in);
}
