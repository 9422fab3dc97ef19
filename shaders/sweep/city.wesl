// The city, which stands in both scenes.

import effect::{params, window_map};
import package::hook::{Lamps, swept_building};
import vitrine::lighting::reflectance;
import vitrine::maths::{ease, square};
import vitrine::noise::hash;
import vitrine::scene::lights;
import vitrine::sky::sky;
import vitrine::textures::repeating;
import vitrine::time::wave;
import vitrine::vertex::{Fragment, MeshVertex, in_world, project};
import vitrine::view::to_eye;

struct Window {
    glass: f32,
    lit: f32,
    // As much of that as is cool in colour.
    cool: f32,
    asleep: f32,
}

fn window_in(texel: vec4f) -> Window {
    return Window(texel.r, texel.g, texel.b, texel.a);
}

// 32 by 32 of them.
@fragment
fn bake_windows(in: Fragment) -> @location(0) vec4f {
    let cell = floor(in.uv * 32.0);
    let within = abs(fract(in.uv * 32.0) - 0.5);
    let glass = step(within.x, 0.36) * step(within.y, 0.25);
    let own = hash(cell);
    let office = hash(vec2f(floor(cell.x / 5.0), cell.y + 40.0));
    let on = step(own.x * 0.45 + office.x * 0.55, 0.4);
    let brightness = on * (0.15 + 0.85 * own.y * own.y);
    return vec4f(1.0, brightness, brightness * step(0.72, office.y), (1.0 - on) * own.z * own.z) * glass;
}

struct Building {
    // Two random numbers.
    @location(5) tone: f32,
    @location(6) style: f32,
    // What stands above this is plant and masts.
    @location(7) height: f32,
    // 1 on a beacon, and below 0 where it is floodlit.
    @location(8) signal: f32,
}

// A `Fragment`, and then a `Facade`.
struct BuildingFragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec3f,
    @location(4) from_sun: vec3f,
    @location(5) air: vec4f,
    @location(6) material: f32,
    @location(7) tone: f32,
    @location(8) style: f32,
    @location(9) height: f32,
}

struct Facade {
    @location(7) tone: f32,
    @location(8) style: f32,
    @location(9) height: f32,
}

// Reflections and lamps change slowly across a building, so they join the light that the air adds.
@vertex
fn vs_building(mesh: MeshVertex, building: Building) -> BuildingFragment {
    let out = project(in_world(mesh));
    let view = to_eye(out.world);
    let mirrored = sky(reflect(-view, out.normal)) * (0.2 + reflectance(dot(out.normal, view)) * 1.3);
    let blink = ease(-0.3, 0.8, wave(0.4, building.tone * 20.0));
    let beacon = vec3f(9.0, 0.25, 0.15) * max(building.signal, 0.0) * blink;
    // Floodlights stand on the ground.
    let flooded = max(-building.signal, 0.0) * params.windows * (0.6 - out.normal.x * 0.45 - out.normal.y * 0.4)
        * (0.3 + 2.6 / (1.0 + out.world.y * 14.0));
    let air = out.air + vec4f(mirrored + beacon + vec3f(1.0, 0.62, 0.3) * flooded, 0.0);
    return BuildingFragment(out.clip, out.world, out.normal, out.uv, vec3f(), vec3f(), air, 0.0, building.tone,
        building.style, building.height);
}

// Windows, a tower's lit crown and the street's glow.
fn lamps_of(in: Fragment, facade: Facade) -> Lamps {
    let along = select(in.world.x, in.world.z, abs(in.normal.x) > abs(in.normal.z));
    let uv = vec2f(along * (0.42 + facade.style * 0.6), in.world.y * (0.6 + facade.tone * 0.25))
        + floor(vec2f(facade.tone, facade.style) * 32.0) / 32.0;
    let below_top = facade.height - in.world.y;
    let wall = f32(abs(in.normal.y) < 0.4 && below_top > 0.0);
    let window = window_in(textureSampleBias(window_map, repeating, uv, -0.3) * wall);
    let warm = mix(vec3f(1.0, 0.45, 0.13), vec3f(1.0, 0.72, 0.4), facade.tone);
    let rooms = (warm * (window.lit - window.cool) + vec3f(0.5, 0.8, 1.0) * window.cool) * (1.1 + facade.style * 2.0);
    let crown = select(warm, vec3f(0.3, 0.5, 1.0), facade.style > 0.5) * square(saturate(1.0 - below_top * 6.0))
        * f32(facade.height > 1.2) * wall * 0.7;
    var lamps = Lamps(1.0, (rooms + crown) * params.windows, window.asleep * params.wake * 2.2);
    @if(night) {
        let street = vec3f(0.26, 0.09, 0.025) * params.roads * wall / square(1.0 + in.world.y * 14.0);
        lamps.lit += lights.horizon * window.glass * 0.2 + street;
        lamps.exposure = 0.35 + 0.9 * facade.tone;
    }
    return lamps;
}

@fragment
fn fs_building(in: Fragment, facade: Facade) -> @location(0) vec4f {
    return swept_building(in, lamps_of(in, facade), false);
}

@fragment
fn fs_bumpy_building(in: Fragment, facade: Facade) -> @location(0) vec4f {
    return swept_building(in, lamps_of(in, facade), true);
}
