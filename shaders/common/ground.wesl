// What stands near the ground is drawn from above into a plan, which each effect blurs into a ground map of its own.

import effect::{ground_map, plan_map};
import vitrine::maths::{ease, square};
import vitrine::scene::REACH;
import vitrine::textures::{clamped, repeating};
import vitrine::vertex::{Fragment, MeshVertex, Vertex, at_clip, in_world};

fn from_above(vertex: Vertex) -> Fragment {
    return at_clip(vertex, plan_clip(vertex.position.xz));
}

fn plan_clip(at: vec2f) -> vec4f {
    return vec4f(at * vec2f(1.0, -1.0) / REACH, 0.5, 1.0);
}

// 0 in the middle of the plan and 0.5 at its edge.
fn towards_edge(uv: vec2f) -> f32 {
    return max(abs(uv.x - 0.5), abs(uv.y - 0.5));
}

@vertex
fn vs_plan(mesh: MeshVertex) -> Fragment {
    return from_above(in_world(mesh));
}

// Red is whatever stands near the ground. Green is for sources of light.
@fragment
fn fs_plan(in: Fragment) -> @location(0) vec4f {
    return vec4f(ease(1.8, 0.3, in.world.y), 0.0, 0.0, 1.0);
}

// The plan's average within `metres`, from a spiral of taps on a mipmap that is coarse enough to fill the gaps.
fn blurred_plan(uv: vec2f, metres: f32) -> vec4f {
    let radius = metres / (2.0 * REACH);
    let level = log2(radius * f32(textureDimensions(plan_map).x) * 0.45);
    var total = vec4f();
    var heading = vec2f(1.0, 0.0);
    for (var tap = 0.5; tap < 10.0; tap += 1.0) {
        heading = mat2x2f(-0.737369, 0.67549, -0.67549, -0.737369) * heading;
        total += textureSampleLevel(plan_map, repeating, uv + heading * radius * tap / 10.0, level);
    }
    return total / 10.0;
}

fn ground_at(at: vec2f) -> vec3f {
    return textureSampleLevel(ground_map, clamped, at / (2.0 * REACH) + 0.5, 0.0).rgb;
}

// The share of the sky that something near the ground sees, given how enclosed the ground under it is.
fn openness(enclosed: f32, height: f32) -> f32 {
    return 1.0 - min(enclosed * 1.25, 0.85) / (1.0 + square(height * 1.6));
}
