// The dressed scene: the land round the city, at night.

import effect::{params, window_map};
import package::city::window_in;
import package::hook::{band_on_ground, can_cross};
import vitrine::frame::frame;
import vitrine::maths::{ease, square};
import vitrine::noise::noise;
import vitrine::picture::unlit;
import vitrine::scene::lights;
import vitrine::sky::{clouds, hazed, sky};
import vitrine::surface::{glowing, shade};
import vitrine::textures::repeating;
import vitrine::time::{drift, drift2};
import vitrine::vertex::{MeshVertex, in_world, project};

struct Road {
    @location(5) random: f32,
    @location(6) brightness: f32,
}

struct Street {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    // Metres across it and along it.
    @location(2) uv: vec2f,
    @location(3) random: f32,
    @location(4) brightness: f32,
}

@vertex
fn vs_road(mesh: MeshVertex, road: Road) -> Street {
    let out = project(in_world(mesh));
    return Street(out.clip, out.world, out.normal, out.uv, road.random, road.brightness * square(out.air.a));
}

// Each road has a lane of headlamps and a lane of tail lamps.
@fragment
fn fs_road(in: Street) -> @location(0) vec4f {
    let uv = in.uv;
    // A lane that is thinner than a pixel dims instead of breaking up.
    let width = 0.003 + fwidth(uv.x);
    let lane = saturate(1.0 - abs(abs(uv.x) - 0.023) / width) * 0.007 / width;
    let traffic = fract(uv.y * 1.6 * sign(uv.x) + in.random + drift(0.45) + 0.3 * sin(uv.y * 2.5 + in.random * 5.0));
    let cars = lane * square(square(traffic)) * saturate((1.0 - traffic) * 12.0);
    // The asphalt ends at a kerb, along which the street lamps stand.
    let pixel = fwidth(uv) + 0.002;
    let asphalt = saturate((0.052 - abs(uv.x)) / pixel.x + 0.5);
    let to_lamp = abs(vec2f(abs(uv.x) - 0.052, (fract(uv.y * 7.5) - 0.5) / 7.5));
    let spot = saturate(1.0 - to_lamp / (pixel + 0.004)) * 0.009 / (pixel + 0.004);
    let lamps = vec3f(0.12, 0.04, 0.008) * asphalt + vec3f(5.0, 2.2, 0.6) * spot.x * spot.y;
    let light = lamps + select(vec3f(2.4, 0.04, 0.01), vec3f(2.2, 1.4, 0.6), uv.x > 0.0) * cars;
    return shade(glowing(light * (in.brightness * params.roads)));
}

// It is lit at its vertices.
struct Land {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) light: vec3f,
    @location(4) band_share: f32,
    @location(5) air: vec4f,
}

@vertex
fn vs_hills(mesh: MeshVertex) -> Land {
    let out = project(in_world(mesh));
    let moonlit = vec3f(0.1, 0.15, 0.21) * lights.sunlight * square(saturate(dot(out.normal, lights.sun) * 1.3 - 0.25));
    let out_of_town = length(out.world.xz);
    let glow = vec3f(0.014, 0.008, 0.006) * params.roads * ease(7.0, 3.0, out_of_town);
    let band_share = ease(13.0, 6.0, out_of_town) * f32(can_cross(out.world.y));
    return Land(out.clip, out.world, out.normal, out.uv, lights.horizon * 0.09 + moonlit + glow, band_share, out.air);
}

// Adds the map's lines and the band to the land's light.
fn swept_land(in: Land, light: vec3f, lines: f32) -> vec4f {
    let band = band_on_ground(in.world, in.band_share) * (0.2 + lines * 2.0);
    return unlit(hazed(light + params.line_color.rgb * lines * params.contours + band, in.air));
}

@fragment
fn fs_hills(in: Land) -> @location(0) vec4f {
    let rough = noise(in.world.xz * 0.045);
    let hilly = in.world.y / (abs(in.world.y) + 0.25);
    let level = (in.world.y + (rough.r - 0.5) * 0.5 * hilly) * 7.0 - 0.5;
    let pixel = fwidth(level) + 1e-4;
    let is_major = fract(level / 4.0 + 0.125) < 0.25;
    let contour = saturate(1.15 - abs(fract(level + 0.5) - 0.5) / pixel) * select(0.25, 0.75, is_major)
        * saturate(1.0 - pixel * 1.8) * square(in.air.a);
    // The city's streets and lights run on into suburbs, and villages lie on the low ground beyond.
    let houses = window_in(textureSampleBias(window_map, repeating, in.world.xz * 0.47, -0.7));
    let settled = saturate(max((rough.g - 0.4 - hilly * 0.14) * 4.0, in.uv.x * (rough.g * 4.0 - 0.9)));
    let block = in.world.xz / 0.8;
    let across = fwidth(block) + 0.02;
    let streets = saturate(1.0 - abs(fract(block + 0.5) - 0.5) / across) * 0.035 / across;
    let light = in.light * (1.0 + (rough.b - 0.5) * 4.0 * hilly) + square(settled)
        * (vec3f(1.5, 0.75, 0.28) * square(houses.lit) * params.windows
        + vec3f(0.3, 0.1, 0.02) * max(streets.x, streets.y) * params.roads);
    return swept_land(in, light, contour * (1.0 - settled * 0.8));
}

@fragment
fn fs_town(in: Land) -> @location(0) vec4f {
    return swept_land(in, in.light, 0.0);
}

// Each of the far bank's lights lies on the water as a streak that points at the eye.
@fragment
fn fs_river(in: Land) -> @location(0) vec4f {
    let seen = vec2f(dot(in.world, frame.right), dot(in.world.xz, frame.forward.xz));
    let ripple = noise(seen * vec2f(0.3, 1.6) + drift2(0.0, 0.05));
    let away = normalize(in.world.xz - frame.eye.xz);
    let crossing = dot(away, vec2f(0.27, 0.96));
    let to_bank = (0.6 - in.uv.x * sign(crossing)) / (abs(crossing) + 0.25);
    let source = dot(away, frame.right.xz) * 6.0 + (ripple.g - 0.5) * 0.25;
    let bank_lights = window_in(textureSampleLevel(window_map, repeating, vec2f(source * 0.42, 0.2), 2.6));
    let glimmer = (vec3f(1.0, 0.42, 0.12) * (bank_lights.lit - bank_lights.cool)
        + vec3f(0.3, 0.6, 1.0) * bank_lights.cool)
        * square(saturate(ripple.a * 2.6 - 0.7)) * square(square(in.air.a)) * 4.0 / (0.3 + to_bank * to_bank * 3.0);
    let bank = saturate(1.3 - (0.36 - abs(in.uv.x)) / (fwidth(in.uv.x) + 0.006)) * 0.3;
    return swept_land(in, (lights.horizon + lights.zenith) * (ripple.a * 0.8) + glimmer * params.windows, bank);
}

@fragment
fn fs_night(@location(1) ray: vec3f) -> @location(0) vec4f {
    let direction = normalize(ray);
    let cloud = clouds(direction, drift2(0.001, 0.001));
    let afterglow = lights.horizon * mix(vec3f(1.6, 2.0, 1.4), vec3f(4.5, 1.3, 1.1), direction.x * 0.5 + 0.5)
        * square(square(saturate(1.0 - direction.y * 3.6)));
    return unlit(sky(direction) + afterglow + (lights.horizon + afterglow) * cloud.cover * (0.8 - cloud.shade));
}
