// A band that gives off light: its front and trail, its other shapes, a curtain in the air, and pulses.

import effect::{FLOW_SHAPE_PLANE, FLOW_SHAPE_RING, flow_map, live, params, tint_map};
import package::technique::{ahead_of_band, band_color, bumped, line_mask, swept};
import vitrine::frame::frame;
import vitrine::maths::{TAU, brightest, ease, square};
import vitrine::noise::noise;
import vitrine::normals::facing_normal;
import vitrine::picture::{over, unlit};
import vitrine::sky::hazed;
import vitrine::surface::{Surface, glossy, glowing, matt, mesh_pixel, mesh_surface, shade};
import vitrine::textures::clamped;
import vitrine::time::drift;
import vitrine::vertex::{Fragment, MeshVertex, in_world, project};
import vitrine::view::to_eye;

@if(night)
const NIGHT = 1.0;
@else
const NIGHT = 0.0;

fn ahead_of_shape(world: vec3f) -> f32 {
    let ahead_of_ring = distance(world.xz, params.flow_origin) - live.band;
    return select(ahead_of_band(world), ahead_of_ring, params.flow_shape == FLOW_SHAPE_RING);
}

// The band's hue from back to front, as bright as `color`. A dark part of the profile borrows from its neighbours,
// so one that fades out at its ends still colours the front.
@fragment
fn fs_tints(in: Fragment) -> @location(0) vec4f {
    let wanted = select(in.uv.x, 1.0 - in.uv.x, params.flow_speed < 0.0);
    var profile = vec3f();
    for (var u = 1.0 / 256.0; u < 1.0; u += 1.0 / 128.0) {
        profile += textureSampleLevel(flow_map, clamped, vec2f(u, 0.0), 0.0).rgb / square(0.003 + square(u - wanted));
    }
    let hue = params.color.rgb * profile;
    return vec4f(hue * brightest(params.color.rgb) / (brightest(hue) + brightest(profile) * 0.002 + 1e-6), 1.0);
}

// The colour of the light that the band gives off: 1 is its front and 0 its back. The default profile is grey.
fn band_tint(u: f32) -> vec3f {
    if live.has_flow_map > 0.0 {
        return textureSampleLevel(tint_map, clamped, vec2f(u, 0.0), 0.0).rgb;
    }
    return params.color.rgb;
}

// 1 along the band's course, fading at its ends so that wrapping round is not seen.
fn on_course(along: f32) -> f32 {
    let share = (along - live.course_start - params.flow_width * 0.5) / (live.course_length - params.flow_width);
    let from_start = select(1.0, saturate(share * 16.0), params.flow_shape == FLOW_SHAPE_PLANE);
    return from_start * saturate((1.0 - share) * 16.0);
}

struct Energy {
    front: f32,
    trail: f32,
    // How lately the band passed. It lasts longer than the trail.
    wake: f32,
}

fn energy_at(world: vec3f, share: f32) -> Energy {
    let ahead = ahead_of_shape(world);
    let way = select(1.0, -1.0, params.flow_speed < 0.0);
    let past_front = params.flow_width * 0.5 - ahead * way;
    let since = past_front - live.course_length * floor(past_front / live.course_length);
    let pixel = max(fwidth(ahead), 1e-4);
    let strength = on_course(ahead + live.band) * share;
    let passed = saturate(since / pixel) * strength;
    let trail = square(square(saturate(1.0 - since / max(params.trail, 1e-3))));
    return Energy(ease(0.03 + pixel, 0.0, abs(past_front - 0.03)) * strength, trail * passed,
        ease(live.course_length * 0.3, 0.0, since) * passed);
}

fn band_light(band: vec3f, energy: Energy) -> vec3f {
    if all(band + energy.front + energy.trail == vec3f()) {
        return vec3f();
    }
    // The trail runs through the profile's hues as it fades.
    let tint = band_tint(energy.trail + energy.front * 8.0);
    let white_hot = mix(tint, vec3f(1.0), 0.08);
    // The night is too dark to show a band that only reflects light, so there it always gives off a little.
    let emission = params.emission + NIGHT * saturate(1.0 - params.emission * 0.5) * 1.6;
    return band * 0.45 * emission + white_hot * energy.front * 10.0 * params.emission + tint * energy.trail * 0.8;
}

struct Swept {
    surface: Surface,
    band: vec3f,
    // The band's share of the surface's emission. The rest is the lines'.
    glow: vec3f,
    line: f32,
    wake: f32,
}

fn under_band(in: Fragment, front: bool, is_bumpy: bool) -> Swept {
    var normal = facing_normal(in.normal, front);
    if is_bumpy {
        normal = bumped(in, normal);
    }
    let band = band_color(ahead_of_shape(in.world));
    let line = line_mask(in);
    let energy = energy_at(in.world, 1.0);
    var surface = swept(band, line, normal);
    let glow = band_light(band.rgb, energy) * (0.045 + line * 2.2);
    surface.emission += glow;
    return Swept(surface, band.rgb, glow, line, energy.wake);
}

// By day nothing is far enough away to be hazed.
fn shade_swept(surface: Surface, in: Fragment) -> vec4f {
    let light = over(matt(surface), surface.opacity, in.clip);
    return unlit(mix(light, hazed(light, in.air), NIGHT * params.base_color.a));
}

// A mesh with no lamps of its own would be lost at night, so it gets more light and an outline.
fn lit_for_night(in: Fragment, given: Swept) -> Surface {
    var surface = given.surface;
    let edge = square(1.0 - saturate(dot(surface.normal, to_eye(in.world))));
    surface.emission += params.line_color.rgb * (given.line + edge) * (0.3 * NIGHT);
    surface.albedo *= 1.0 + 1.5 * NIGHT;
    return surface;
}

// The mesh in its own materials. At night a warm lamp by the eye shows them, and the band lights them as it passes.
fn in_own_colors(in: Fragment, front: bool, given: Swept) -> vec3f {
    var own = mesh_surface(in, front);
    let view = to_eye(in.world);
    let lamp = saturate(dot(own.normal, normalize(view + frame.right * 0.7 + frame.up * 0.6)) * 0.85 + 0.15);
    own.emission += own.albedo * (vec3f(0.62, 0.5, 0.36) * lamp * NIGHT + given.band * 1.6);
    return glossy(own, view) + given.glow * 0.55 + (given.surface.emission - given.glow) * 0.2;
}

fn shade_model(in: Fragment, front: bool, given: Swept) -> vec4f {
    let light = mix(matt(lit_for_night(in, given)), in_own_colors(in, front, given), params.model_color);
    var surface = glowing(light);
    surface.opacity = given.surface.opacity;
    return mesh_pixel(in, shade_swept(surface, in));
}

@fragment
fn fs_lit_band(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade_model(in, front, under_band(in, front, false));
}

@fragment
fn fs_bumpy_lit_band(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade_model(in, front, under_band(in, front, true));
}

// Rings from the reader's clicks, over whatever has been drawn.
@fragment
fn fs_pulses(in: Fragment) -> @location(0) vec4f {
    var front = 0.0;
    var trail = 0.0;
    for (var index = 0; index < i32(live.pulse_count); index++) {
        let pulse = live.pulses[index];
        let inside = pulse.age * 3.4 - distance(in.world, vec3f(pulse.at.x, 0.0, pulse.at.y));
        front += saturate(1.0 - abs(inside) * 14.0) * pulse.strength;
        trail += square(saturate(inside * 30.0) * saturate(1.0 - inside * 0.5)) * pulse.strength;
    }
    let upright = 1.0 - abs(in.normal.y);
    let tint = band_tint(trail);
    let light = (tint + 0.05) * square(square(front)) * 14.0 + tint * square(trail) * (0.04 + upright * 0.2);
    return mesh_pixel(in, shade(glowing(light)));
}

fn band_front() -> f32 {
    return live.band + params.flow_width * select(0.5, -0.5, params.flow_speed < 0.0);
}

// The strip stands on the band's front: a line for a plane, a circle for a ring.
@vertex
fn vs_curtain(mesh: MeshVertex) -> Fragment {
    var vertex = in_world(mesh);
    let front = band_front();
    let across = vertex.uv.x * 2.0 - 1.0;
    let straight = live.direction.xz * front + live.direction.zx * vec2f(1.0, -1.0) * across * 8.0;
    let ring = params.flow_origin + vec2f(cos(vertex.uv.x * TAU), sin(vertex.uv.x * TAU)) * max(front, 0.0);
    let at = select(straight, ring, params.flow_shape == FLOW_SHAPE_RING);
    let strength = on_course(front) * ease(1.0, 0.467, length(at) / live.curtain_reach) * params.curtain;
    vertex.position = vec3f(at.x, vertex.uv.y * 2.2, at.y);
    vertex.color = vec3f(strength);
    return project(vertex);
}

@fragment
fn fs_curtain(in: Fragment) -> @location(0) vec4f {
    let streaks = noise(vec2f(in.uv.x * 3.0, in.uv.y * 0.04 - drift(0.03))).g;
    let height = saturate(1.0 - in.uv.y * (1.9 - streaks * 1.5)) * ease(1.0, 0.7, in.uv.y);
    let amount = square(square(height)) * ease(1.0, 3.0, distance(in.world, frame.eye));
    return shade(glowing(band_tint(1.0) * in.color * in.color * amount * 0.6));
}

// For a scan, the strip is a level disc.
@vertex
fn vs_level_curtain(mesh: MeshVertex) -> Fragment {
    var vertex = in_world(mesh);
    let at = vec2f(cos(vertex.uv.x * TAU), sin(vertex.uv.x * TAU)) * vertex.uv.y * live.curtain_reach * 0.55;
    vertex.position = vec3f(at.x, band_front(), at.y);
    vertex.color = band_tint(1.0) * on_course(band_front()) * params.curtain;
    return project(vertex);
}

// It is ruled like graph paper, so that it reads as a plane.
@fragment
fn fs_level_curtain(in: Fragment) -> @location(0) vec4f {
    let cell = in.world.xz * 2.5;
    let pixel = fwidth(cell);
    let lines = saturate(1.0 - abs(fract(cell) - 0.5) / pixel) * saturate(1.0 - pixel * 3.0);
    let rim = saturate(1.0 - abs(in.uv.y - 0.97) / (fwidth(in.uv.y) * 1.2));
    return shade(glowing(in.color * ((0.02 + max(lines.x, lines.y) * 0.16) * ease(0.99, 0.96, in.uv.y) + rim * 0.7)));
}
