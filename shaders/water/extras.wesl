// A surface that swells, glitters, foams, mirrors what stands in it and shows what lies under it.

import effect::{bed_map, live, mirror_map, normal_map, params, ring_map};
import package::extras::depths::{chart_at, deep, murk};
import package::extras::foam::{foam_light, wash_at};
import package::technique::{SHALLOW, first_layer, fresnel_tint, glints, ripples, second_layer, tint, to_pattern, water};
import vitrine::frame::frame;
import vitrine::lighting::reflectance;
import vitrine::maths::{TAU, ease, power_of, square};
import vitrine::normals::facing_normal;
import vitrine::picture::{light_in, unlit};
import vitrine::scene::lights;
import vitrine::sky::{sky_gradient, surroundings};
import vitrine::surface::matt;
import vitrine::textures::{clamped, repeating};
import vitrine::time::{drift, wave};
import vitrine::vertex::{Fragment, MeshVertex, in_world, project};
import vitrine::view::{screen_uv, to_eye};

struct Sea {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    // The swell's, with y at 1.
    @location(1) normal: vec3f,
    @location(2) first_uv: vec2f,
    @location(3) second_uv: vec2f,
    @location(4) roughness: f32,
    // The share of its light that haze lets through.
    @location(5) clearness: f32,
}

// A train of waves with peaked crests and broad troughs: its height, and its slope along x and z.
fn wave_train(at: vec2f, heading: vec2f, rate: f32, bend: f32) -> vec3f {
    let phase = dot(at, heading) - TAU * drift(rate) + bend;
    let rise = 0.5 + 0.5 * sin(phase);
    return vec3f(rise * rise * 2.0 - 0.75, heading * (2.0 * rise * cos(phase)));
}

// Long waves, and in a rough sea shorter ones across them. They flatten in the shallows.
fn swell(at: vec2f, depth: f32) -> vec3f {
    let bend = sin(at.x * 0.55 + at.y * 0.2) * 0.9;
    let rough = ease(0.6, 1.0, params.swell);
    var waves = wave_train(at, vec2f(0.4, 1.15), 0.19, bend) * 0.6 + wave_train(at, vec2f(1.2, 0.6), 0.23, 0.0) * 0.3;
    if rough > 0.0 {
        waves += (wave_train(at, vec2f(-1.1, 1.9), 0.33, bend) + wave_train(at, vec2f(1.7, 2.2), 0.41, -bend) * 0.7)
            * (0.3 * rough);
    }
    return waves * min(params.swell * (0.12 + 0.2 * rough), 0.02 + max(depth, 0.0) * 0.28);
}

// The sea over a point of the pattern. Broad patches warp the ripples and calm them, so that they never repeat.
fn sea_at(out: Fragment, at: vec2f, long_waves: vec3f) -> Sea {
    let patches = sin(at.x * 0.21 + 2.0 * wave(0.011, at.y * 0.13)) * sin(at.y * 0.27 + at.x * 0.08 + 1.0)
        * params.variation;
    let warped = at + patches * vec2f(0.9, -0.6);
    let normal = vec3f(-long_waves.y, 1.0, -long_waves.z);
    return Sea(out.clip, out.world, normal, first_layer(warped), second_layer(warped), 1.0 + patches * 0.45, out.air.a);
}

@vertex
fn vs_sea(mesh: MeshVertex) -> Sea {
    var vertex = in_world(mesh);
    let at = vertex.position.xz;
    // Far out, the mesh is too coarse for waves.
    let long_waves = swell(at, chart_at(at).depth) * saturate(1.5 - dot(at, at) * 0.003);
    vertex.position.y += long_waves.x;
    return sea_at(project(vertex), to_pattern() * at, long_waves);
}

// The slope of the rings that spread from the reader's clicks, drawn into a map while there are any.
@fragment
fn fs_rings(@location(0) world: vec3f) -> @location(0) vec4f {
    var slope = vec2f();
    for (var index = 0; index < i32(live.pulse_count); index++) {
        let pulse = live.pulses[index];
        let away = world.xz - pulse.at;
        let radius = length(away) + 1e-3;
        let inside = 0.3 + pulse.age * 1.15 - radius;
        let packet = saturate(inside * 5.0) * saturate(1.0 - inside / (0.7 + pulse.age * 0.7));
        slope += away * (sin(inside * (12.0 + inside * 3.0)) * packet * pulse.strength * 0.75 / radius);
    }
    return vec4f(slope * 0.5 + 0.5, 1.0, 1.0);
}

fn rings_at(clip: vec4f) -> vec2f {
    var texel = vec3f();
    if live.pulse_count > 0.0 {
        texel = textureSampleLevel(ring_map, clamped, screen_uv(clip), 0.0).rgb;
    }
    return texel.rg * 2.0 - texel.b;
}

fn sea_normal(in: Sea) -> vec3f {
    // The fine ripples ride on the layers. Whole multiples of their UVs stay seamless as the drift wraps.
    let fine = textureSampleBias(normal_map, repeating, (in.first_uv + in.second_uv) * 3.0, -1.5).rg - 0.5;
    let sparkle = fine * params.glitter * 0.22 * in.roughness;
    let slope = sparkle + in.normal.xz + rings_at(in.clip);
    return facing_normal(ripples(in.first_uv, in.second_uv, in.roughness) + vec3f(slope.x, 0.0, slope.y), true);
}

fn mirror_at(uv: vec2f) -> vec3f {
    return light_in(textureSampleLevel(mirror_map, clamped, uv, 0.0));
}

// A slope that leans towards the sun mirrors the bright sky round it, and one that leans away is darker. This is
// what shows the two layers from above, where water mirrors too little to show them otherwise.
fn sunward_sheen(lean: f32, view: vec3f) -> vec3f {
    return (lights.horizon + tint(SHALLOW) * lights.sunlight * 0.6)
        * ((ease(0.055, 0.085, lean) * 0.09 + saturate(lean) * 0.5) * view.y * params.reflection);
}

fn real_water(in: Sea, normal: vec3f, view: vec3f, tinted: vec3f, open_sky: vec3f) -> vec4f {
    let depth = saturate(chart_at(in.world.xz).depth + in.world.y);
    let screen = screen_uv(in.clip);
    let sideways = vec2f(dot(normal.xz, frame.right.xz), dot(normal.xz, frame.right.zx * vec2f(-1.0, 1.0)));
    let sway = sideways / (frame.lens * (2.0 + 1.0 / in.clip.w));

    let bed = light_in(textureSampleLevel(bed_map, clamped, screen + sway * depth * params.refraction * 0.9, 0.0));
    // Less comes up through the surface at a glancing view, and through a wave's near face, where the eye looks deeper.
    let passed = 1.06 - 0.2 * fresnel_tint(normal, view, params.fresnel_power)
        - sideways.y * depth * 0.6 * params.refraction;
    let lean = dot(normal.xz, lights.sun.xz) * depth;
    let body = mix(tinted, bed * passed * (1.0 + lean * 1.8), min(params.clarity * 5.0, 1.0))
        + sunward_sheen(lean, view);
    let mirrored = mix(open_sky, mirror_at(screen + sway * vec2f(0.6, 1.3)), params.reflection);
    let afloat = min(depth * 8.0, 1.0);
    // Where the water mirrors a rock instead of the sky, it cannot mirror the sun.
    let unshaded = saturate(mirrored.b / lights.zenith.b * 2.0 - 0.6);
    // Under a strong sun, the broad glints of dull water are held down harder than sparks.
    let damping = 0.07 + saturate((lights.sunlight.r - 1.5) / 0.75) * saturate(0.92 - params.glossiness) * 8.0;
    let sun = glints(normal, view);
    // Waves hide their far sides, so a rough sea never quite becomes a mirror.
    let light = mix(body, mirrored, reflectance(dot(normal, view) * 0.78 + 0.04) * afloat)
        + sun / (1.0 + sun.r * damping) * (afloat * unshaded);
    return unlit(mix(lights.horizon, light, in.clearness));
}

@fragment
fn fs_sea(in: Sea) -> @location(0) vec4f {
    let normal = sea_normal(in);
    let view = to_eye(in.world);
    return real_water(in, normal, view, matt(water(normal, view)), sky_gradient(reflect(-view, normal)));
}

// With the bed and the mirror fully in view, nothing is left of the plain water's tint or sky.
@fragment
fn fs_clear_sea(in: Sea) -> @location(0) vec4f {
    return real_water(in, sea_normal(in), to_eye(in.world), vec3f(), vec3f());
}

// From below, the sky shows only within Snell's window. Outside it the surface is a perfect mirror.
@fragment
fn fs_underside(in: Sea) -> @location(0) vec4f {
    let normal = normalize(sea_normal(in) * vec3f(1.8, 1.0, 1.8));
    let ray = -to_eye(in.world);
    let facing = dot(normal, ray);
    let out = normalize(ray - normal * facing * 0.75);
    let sky = surroundings(out) * 1.5 + lights.sunlight * 5.0 * power_of(dot(out, lights.sun), 260.0);
    let through = sky * mix(vec3f(1.0), tint(SHALLOW) * 2.0, 0.3 + 0.6 * ease(0.8, 0.62, facing));
    let sheen = murk(0.0) * square(saturate(facing * 1.7)) * 0.35
        + (tint(SHALLOW) + 0.25) * square(saturate(dot(normal.xz, ray.xz) * 3.5)) * 0.55;
    let mirror = mix(deep(ray * 0.3), mirror_at(screen_uv(in.clip) + normal.xz * 0.22) * 0.8, params.reflection * 0.7);
    let light = mix(mirror + sheen, through, ease(0.6, 0.66, facing));
    return unlit(mix(deep(ray), light, exp(-distance(in.world, frame.eye) * 0.11)));
}

// A crest breaks on its near face, and leaves less behind it.
fn whitecap(height: f32, normal: vec3f) -> f32 {
    return ease(0.02, 0.3, height) * (0.27 + 0.2 * ease(0.0, 0.2, normal.z)) * ease(0.6, 0.9, params.swell);
}

@fragment
fn fs_foam(@location(0) world: vec3f, @location(1) normal: vec3f) -> @location(0) vec4f {
    let foam = wash_at(world.xz, chart_at(world.xz), whitecap(world.y, normal)).foam;
    // It is screened over the water, on packed values, where thin foam would add too much.
    return unlit(foam_light() * foam * foam);
}
