// The dressed scene: a wooden table, before a room that is out of focus.

import effect::wood_map;
import package::hook::{mirrored_with_bottle, under_bottle};
import vitrine::frame::frame;
import vitrine::lighting::reflectance;
import vitrine::maths::{brightest, ease, square};
import vitrine::noise::{gradient_noise, hash, wrapped};
import vitrine::picture::unlit;
import vitrine::scene::lights;
import vitrine::sky::{panorama_at, panorama_uv, surroundings};
import vitrine::surface::{UP, matt, new_surface};
import vitrine::textures::repeating;
import vitrine::vertex::Fragment;
import vitrine::view::to_eye;

struct Wood {
    grain: f32,
    // The plank's own.
    tone: f32,
    // 0 in the gaps.
    solid: f32,
    bevel: f32,
}

// Planks along x, as `Wood`.
@fragment
fn bake_wood(in: Fragment) -> @location(0) vec4f {
    let plank = hash(vec2f(floor(in.uv.y * 4.0), 3.0));
    let across = fract(in.uv.y * 4.0) - 0.5;
    let uv = in.uv + plank.xy;
    let figure = gradient_noise(uv, vec2f(2.0, 7.0)).x * 9.0 + in.uv.y * 55.0;
    let rings = square(abs(fract(figure) * 2.0 - 1.0));
    let fibres = gradient_noise(uv, vec2f(9.0, 210.0)).x + gradient_noise(uv, vec2f(3.0, 40.0)).x;
    let gap = ease(0.47, 0.495, abs(across));
    return vec4f(0.6 - rings * 0.3 + fibres * 0.35, plank.z, 1.0 - gap, 0.5 + gap * across);
}

// Coarser mipmaps away from the bottle stand in for a shallow depth of field.
fn wood_at(at: vec2f) -> Wood {
    let depth = square(dot(at, frame.forward.xz));
    let uv = mat2x2f(0.164, -0.122, 0.08, 0.25) * at + 0.1;
    let texel = textureSampleBias(wood_map, repeating, uv, depth / (depth + 7.0) * 3.4 - 1.0);
    return Wood(texel.r, texel.g, texel.b, texel.a - 0.5);
}

@fragment
fn fs_table(in: Fragment) -> @location(0) vec4f {
    let wood = wood_at(in.world.xz);
    let stain = mix(vec3f(0.025, 0.011, 0.006), vec3f(0.17, 0.09, 0.046), wood.grain * (0.7 + wood.tone * 0.5));
    let out = dot(in.world.xz, in.world.xz);
    let pool = 1.0 / (1.0 + square(out * 0.17));
    var surface = new_surface(stain * (0.2 + 0.8 * wood.solid), UP);
    // The lamp is a spotlight, and the room is brighter than a sky of its colour.
    surface.sun = pool / lights.sun.y;
    surface.sky = 1.6;

    // The varnish mirrors the room's lamps as long streaks.
    let view = to_eye(in.world);
    let bounced = vec3f(-view.x, view.y + (wood.grain - 0.5) * 0.12 + wood.bevel * 0.5, -view.z);
    let ahead = panorama_uv(-view);
    let varnish = reflectance(view.y) * 2.2;
    let lamps = panorama_at(vec2f(ahead.x, 0.64 - bounced.y * 0.45), 3.3) * varnish;
    surface.emission = mirrored_with_bottle(in.world, bounced, lamps, 0.014 * pool * varnish) * wood.solid;
    var light = matt(under_bottle(surface, in.world));
    if out > 24.0 {
        light = mix(light, panorama_at(ahead, 0.0), ease(24.0, 46.0, out));
    }
    return unlit(light);
}

// A colour made purer, at full brightness.
fn hue_of(color: vec3f) -> vec3f {
    return color * color / square(brightest(color));
}

// One layer of out-of-focus lamps, a disc to some of the cells.
fn bokeh(uv: vec2f, period: vec2f, seed: f32) -> vec3f {
    let shifted = uv * period + vec2f(0.0, seed);
    let cell = wrapped(floor(shifted + vec2f(floor(shifted.y) * 0.37, 0.0)), period);
    let random = hash(cell + seed * 50.0);
    let radius = 0.16 + 0.14 * random.z;
    let away = length(fract(shifted + vec2f(floor(shifted.y) * 0.37, 0.0)) - 0.5
        - (random.xy - 0.5) * (0.9 - 2.0 * radius)) / radius;
    let pick = hash(cell + 90.0 + seed * 50.0);
    let color = select(hue_of(mix(lights.horizon, lights.sunlight * 0.03, pick.y * 0.8)), hue_of(lights.zenith) * 0.65,
        pick.z > 0.8);
    let disc = ease(1.15, 0.75, away) * (0.8 + 0.35 * away * away);
    return color * disc * square(square(pick.x)) * pick.x * (1.2 - random.z * 0.7);
}

@fragment
fn bake_room(in: Fragment) -> @location(0) vec4f {
    let shapes = gradient_noise(in.uv, vec2f(5.0, 2.0)).x + gradient_noise(in.uv, vec2f(11.0, 4.0)).x * 0.4;
    let lit_band = ease(0.67, 0.48, in.uv.y) * ease(0.0, 0.3, in.uv.y);
    let walls = mix(lights.zenith * (0.08 + lights.zenith * 0.7), lights.horizon * 0.7, ease(-0.25, 0.45, shapes))
        * (0.25 + lit_band);
    let lamps = bokeh(in.uv, vec2f(9.0), 0.3) * 0.35 + bokeh(in.uv, vec2f(13.0), 0.7) * 0.6
        + bokeh(in.uv, vec2f(19.0), 1.1) * 0.5;
    // A tall picture sees far above the lamps, where black would look like a gap.
    let beyond = select(lights.horizon * 0.14, lights.zenith * 0.19, in.uv.y < 0.5);
    return unlit(mix(beyond, walls + lamps * lit_band, ease(1.0, 0.8, in.uv.y) * ease(0.0, 0.2, in.uv.y)));
}

@fragment
fn fs_room(@location(0) world: vec3f) -> @location(0) vec4f {
    return unlit(surroundings(-to_eye(world)));
}
