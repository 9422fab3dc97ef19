// The water's pass. The engine lights it and mirrors its sky in it, and its depth buffer says where the bed is.

import effect::params;
import engines::engine::scene_depth;
import engines::library::subject_pose;
import package::extras::depths::{Chart, DEEPEST, caustics_at, murk_color, passed_by_water};
import package::extras::foam::wash_at;
import package::extras::{sea_at, sea_normal, sunward_sheen, swell, whitecap};
import package::technique::{to_pattern, water};
import vitrine::frame::frame;
import vitrine::lighting::reflectance;
import vitrine::maths::ease;
import vitrine::picture::behind_shifted;
import vitrine::scene::lights;
import vitrine::surface::Surface;
import vitrine::vertex::{Fragment, MeshVertex, in_world, project};
import vitrine::view::{on_screen, screen_uv, to_eye};

// Each uv-animation, summed over time and wrapped at 20, so that the pattern neither jumps nor loses precision.
var<uniform> travel_uv_animation_1: vec2f;
var<uniform> travel_uv_animation_2: vec2f;

fn live_first_drift() -> vec2f {
    return travel_uv_animation_1 / 20.0;
}

fn live_second_drift() -> vec2f {
    return travel_uv_animation_2 / 20.0;
}

// The cosine and sine of the node's heading, if the ripples turn with it.
fn live_turn() -> vec2f {
    return mix(vec2f(1.0, 0.0), normalize(subject_pose[0].xz * vec2f(1.0, -1.0) + 1e-9), params.uv_space);
}

// Nobody clicks on it here.
fn rings_at(clip: vec4f) -> vec2f {
    return vec2f();
}

@vertex
fn vs_waves(mesh: MeshVertex) -> Fragment {
    var vertex = in_world(mesh);
    vertex.position.y += swell(vertex.position.xz, DEEPEST).x;
    return project(vertex);
}

// How far the eye's ray goes on under the surface, to what is drawn `shift` away. Below zero, that is above the water.
fn to_bed(in: Fragment, shift: vec2f) -> f32 {
    const FARTHEST = 60.0;
    let to_surface = in.world - frame.eye;
    let beyond = scene_depth(screen_uv(in.clip) + shift) / dot(to_surface, frame.forward) - 1.0;
    return min(length(to_surface) * beyond, FARTHEST);
}

// Clear water: the bed, bent by the ripples and dimmed by the depth, and the murk that hides it.
fn over_bed(in: Fragment, plain: Surface, view: vec3f, straight: f32) -> Surface {
    let aside = plain.normal * vec3f(1.0, 0.0, 1.0) * min(straight * view.y, 1.0) * params.refraction * 1.5;
    var shift = on_screen(aside, in.world);
    // What stands in front of the water is not bent into it.
    shift *= f32(to_bed(in, shift) > 0.0);
    let along = max(to_bed(in, shift), 0.0);
    let depth = along * max(view.y, 0.05);
    let bed = behind_shifted(in.clip, shift) * mix(1.0, caustics_at(in.world - view * along, depth), 0.8);
    let passed = passed_by_water(depth, depth * (2.0 - view.y));
    let lean = dot(plain.normal.xz, lights.sun.xz) * saturate(depth);

    var surface = plain;
    surface.albedo = murk_color(depth) * (1.0 - passed.a);
    surface.emission = bed * passed.rgb * passed.a * (1.0 + lean * 1.8) * (1.0 - reflectance(dot(plain.normal, view)))
        + sunward_sheen(lean, view);
    return surface;
}

@fragment
fn fs_waves(in: Fragment, @builtin(front_facing) from_above: bool) -> Surface {
    let at = to_pattern() * (in.world.xz - subject_pose[3].xz * params.uv_space);
    let sea = sea_at(in, at, swell(in.world.xz, DEEPEST));
    let view = to_eye(in.world);
    var surface = water(sea_normal(sea) * select(-1.0, 1.0, from_above), view);
    surface.glossiness = max(params.glossiness, 0.01);

    let straight = max(to_bed(in, vec2f()), 0.0);
    let clear = over_bed(in, surface, view, straight);
    let clearness = min(params.clarity * 5.0, 1.0) * f32(from_above);
    let chart = Chart(straight * max(view.y, 0.05), ease(0.7, 0.0, straight) * 0.25, 0.0);
    let foam = wash_at(in.world.xz, chart, whitecap(in.world.y, sea.normal)).foam * f32(from_above);
    surface.albedo = mix(mix(surface.albedo, clear.albedo, clearness), vec3f(0.9), foam);
    surface.emission = (surface.emission + clear.emission * clearness) * (1.0 - foam);
    surface.glossiness *= 1.0 - foam * 0.7;
    return surface;
}
