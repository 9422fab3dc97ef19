// All that a set may know of the bottle: its shadow on the ground, and its reflection there.

import common::ground::ground_at;
import effect::{live, params};
import package::extras::shadow::Cast;
import package::extras::{body_color, warmed};
import vitrine::maths::square;
import vitrine::noise::noise_at_level;
import vitrine::scene::{REACH, lights};
import vitrine::surface::Surface;
import vitrine::time::drift2;

// Level ground, in the bottle's tinted shadow and the light that it focuses.
fn under_bottle(ground: Surface, world: vec3f) -> Surface {
    let shadow = cast_on(world.xz);
    let open = clear_of_foot(world);
    let tinted = ground.albedo * lights.sunlight * body_color()
        * (ground.sun * lights.sun.y * 0.15 * shadow.through_liquid);
    let focused = warmed(body_color(), shadow.focused * 0.7) * shadow.focused * (0.15 + ground.albedo.r * 7.0);
    var surface = ground;
    surface.sun *= (1.0 - shadow.turned_away) * (1.0 - shadow.through_liquid);
    surface.albedo *= open;
    surface.emission += (tinted + focused) * open;
    return surface;
}

// What polished ground mirrors along `bounced`: the liquid as a blur in front of `room`, under a `sheen`.
fn mirrored_with_bottle(world: vec3f, bounced: vec3f, room: vec3f, sheen: f32) -> vec3f {
    let to_liquid = live.centre - world;
    let missed = cross(to_liquid, bounced);
    let liquid = square(saturate(1.0 - dot(missed, missed) / (square(live.surface_radius) + 0.05)))
        * f32(dot(to_liquid, bounced) > 0.0) * params.shadow;
    return (mix(room, body_color() * 0.14, liquid) + sheen) * (clear_of_foot(world) * 0.8 + 0.2 * liquid);
}

fn cast_on(at: vec2f) -> Cast {
    var shadow = Cast();
    if max(abs(at.x), abs(at.y)) < REACH {
        let texel = ground_at(at) * params.shadow;
        shadow = Cast(texel.r, texel.g, texel.b);
    }
    if shadow.focused > 0.0 {
        // The surface's ripples draw the focused light into threads.
        let thread = noise_at_level(at * vec2f(0.1, 0.07) + live.slope * 0.2 + drift2(0.02, 0.01), 1.5).r;
        shadow.focused *= 0.7 + square(1.0 - abs(fract(thread * 5.0) - 0.5) * 2.0) * 0.6;
    }
    return shadow;
}

// The share of light that reaches the ground: less under the bottle, and none in the crevice round its base.
fn clear_of_foot(world: vec3f) -> f32 {
    let away = world - live.pose[3].xyz;
    let height = dot(away, live.pose[1].xyz);
    let from_axis = sqrt(max(dot(away, away) - height * height, 0.0));
    let to_base = length(vec2f(from_axis - live.base.x, height - live.base.y));
    let under = 0.35 / (1.0 + square(dot(away.xz, away.xz) * 1.9) + square(max(-away.y - 1.05, 0.0) * 3.0));
    return 1.0 - params.shadow * max(under, 0.97 / (1.0 + square(square(to_base * 7.5))));
}
