// A map of what the bottle does to the sunlight on its way to the ground.

import common::ground::{plan_clip, towards_edge};
import effect::{live, plan_map};
import package::technique::{above_plane, thickened};
import vitrine::maths::{ease, power_of, square};
import vitrine::scene::{REACH, lights};
import vitrine::surface::mesh_pixel;
import vitrine::textures::clamped;
import vitrine::vertex::{Fragment, IS_MODEL, MeshVertex, Vertex, at_clip};

// The bottle, flattened along the light onto the ground and seen from above.
fn flattened(vertex: Vertex) -> Fragment {
    return at_clip(vertex, plan_clip(vertex.position.xz - lights.sun.xz * vertex.position.y / lights.sun.y));
}

@vertex
fn vs_cast(mesh: MeshVertex) -> Fragment {
    return flattened(thickened(mesh));
}

// Shares of the sunlight.
struct Cast {
    turned_away: f32,
    through_liquid: f32,
    focused: f32,
}

@fragment
fn fs_cast(in: Fragment) -> @location(0) vec4f {
    let facing = abs(dot(normalize(in.normal), lights.sun));
    // The reader's model holds liquid only in its cavity, which is drawn by itself.
    let wet = ease(0.03, -0.03, above_plane(in.world) * live.height) * f32(!IS_MODEL);
    return mesh_pixel(in, vec4f(0.3 + 0.6 * square(1.0 - facing), wet, wet * power_of(facing, 9.0), 1.0));
}

@fragment
fn fs_cast_solid(in: Fragment) -> @location(0) vec4f {
    return mesh_pixel(in, vec4f(1.0, 0.0, 0.0, 1.0));
}

// Wood grain hides the steps between a few taps, and a clean page does not.
@if(dressed)
const TAPS = 8.0;
@else
const TAPS = 28.0;

@fragment
fn fs_soften(in: Fragment) -> @location(0) vec4f {
    let at = (in.uv - 0.5) * 2.0 * REACH;
    let radius = (0.04 + 0.07 * distance(at, live.centre.xz)) / (2.0 * REACH);
    var total = vec4f();
    for (var tap = 0.5; tap < TAPS; tap += 1.0) {
        total += textureSampleLevel(plan_map, clamped, in.uv
            + vec2f(cos(tap * 2.4), sin(tap * 2.4)) * radius * sqrt(tap / TAPS), 0.0);
    }
    return total / TAPS * ease(0.5, 0.42, towards_edge(in.uv));
}
