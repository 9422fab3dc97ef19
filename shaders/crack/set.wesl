// The dressed scene: flagstones and broken columns on a hilltop.

import common::ground::openness;
import common::masonry::{masonry, masonry_texel, paving};
import common::plants::mist;
import package::hook::{Wear, crack_light, near_crack, scorched};
import vitrine::frame::frame;
import vitrine::lighting::{lambert, sunlit, sunlit_if};
import vitrine::maths::{ease, square};
import vitrine::noise::{noise, noise_at_level, noise_biased};
import vitrine::picture::unlit;
import vitrine::scene::lights;
import vitrine::sky::{air_before, clouds, hazed, sky_gradient};
import vitrine::surface::{Surface, UP, new_surface, shade};
import vitrine::time::drift2;
import vitrine::vertex::{Fragment, MeshVertex, in_world, is_made_of, project};
import vitrine::view::to_eye;

// The material of a column's drum. Its flutes run round its U and fade out on its ends, where V is 1.
const FLUTED = 1.0;

@fragment
fn bake_flagstones(in: Fragment) -> @location(0) vec4f {
    return masonry_texel(in.uv, vec2f(4.0, 6.0), 1.0);
}

// `at` is the place in the paving, and `tilt` how far it leans.
fn flagstones(in: Fragment, at: vec2f, tilt: vec3f) -> Surface {
    let stone = masonry(mat2x2f(0.94, 0.34, -0.34, 0.94) * at / 3.7);
    let weather = noise(at * 0.17);
    let nearby = near_crack(in.world);
    var surface = paving(stone, weather, vec3f(0.09, 0.11, 0.125), vec3f(0.23, 0.235, 0.215));
    surface.normal += tilt;
    // Moss takes the joints first, and more of the stone towards the terrace's edge.
    let out = dot(in.world.xz, in.world.xz);
    let damp = weather.r * 0.6 + weather.g * 0.4 - 0.36 - stone.height * 0.42;
    let moss = saturate((damp + out * 0.003 - nearby.far) * 7.0);
    surface.albedo = mix(surface.albedo, vec3f(0.04, 0.065, 0.03) * (0.3 + weather.g * 1.4), moss);
    surface.sun = sunlit(in.from_sun);
    surface.sky = openness(nearby.enclosed, 0.0);

    // Worn stone gleams where it is seen against the low sun.
    let against = square(square(dot(reflect(to_eye(in.world), surface.normal), lights.sun) * 0.5 - 0.5));
    surface.emission = lights.sunlight * square(square(against)) * surface.glossiness * surface.sun
        * (1.0 - moss) * 0.22;
    let facing_crack = saturate(1.0 - dot(surface.normal.xz, in.world.xz) * 2.6 * inverseSqrt(out + 0.3));
    let blotches = weather.r * 0.6 + (weather.g + weather.b - 1.0) * 0.7 + 0.2;
    let joints = ease(0.2, 0.0, stone.height) * weather.g * 1.6;
    return scorched(surface, nearby, Wear(surface.albedo * facing_crack, joints, blotches));
}

@fragment
fn fs_flagstones(in: Fragment) -> @location(0) vec4f {
    return shade(flagstones(in, in.world.xz, vec3f()));
}

@fragment
fn fs_slab(in: Fragment) -> @location(0) vec4f {
    return shade(flagstones(in, in.uv, (in.normal - UP) * 1.5));
}

// Noise along the axis that a surface faces most. Edges and flutes hide where that changes.
fn weathering(at: vec3f, facing: vec3f) -> vec4f {
    let level = facing.y > facing.x && facing.y > facing.z;
    let uv = vec2f(select(at.x, at.z, facing.x > facing.z && !level), select(at.y, at.z, level));
    // The mipmap comes from the position itself, so that it holds there too.
    return noise_at_level(uv, log2(dot(fwidth(at), vec3f(90.0)) + 1e-6));
}

fn carved_stone(in: Fragment) -> Surface {
    let flute = in.uv.x * 16.0;
    let fluted = f32(is_made_of(in.material, FLUTED)) * saturate(1.0 - fwidth(flute) * 2.0) * (1.0 - in.uv.y);
    let across = fract(flute) - 0.5;
    let groove = across * saturate((0.5 - abs(across)) / (fwidth(flute) + 0.05));
    let rough = weathering(in.world * 0.42, abs(in.normal));
    let carved = in.normal + in.normal.zyx * vec3f(-1.3, 0.0, 1.3) * groove * fluted;
    let normal = normalize(carved - (rough.bab - 0.5) * 1.4);
    let albedo = in.color * (0.1 + rough.r * 0.9 + rough.g) * (1.0 + (across * across * 2.0 - 0.2) * fluted);
    // Seen against the sun, its edges catch the light.
    let rim = square(square(saturate(dot(normal, lights.sun - frame.forward * 0.75) * 1.5)))
        * square(dot(frame.forward, lights.sun) * 0.5 + 0.5);

    var surface = new_surface(albedo, normal);
    surface.sky = 1.0 - 0.7 / (1.0 + square(in.world.y * 5.0));
    surface.sun = sunlit_if(saturate(dot(normal, lights.sun)) + rim > 0.001, in.from_sun);
    surface.emission = albedo * (lights.sunlight * (surface.sun * rim) + crack_light(in.world, normal) * surface.sky);
    return surface;
}

@fragment
fn fs_stone(in: Fragment) -> @location(0) vec4f {
    return shade(carved_stone(in));
}

struct Land {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) air: vec4f,
}

@vertex
fn vs_land(mesh: MeshVertex) -> Land {
    let out = project(in_world(mesh));
    // Its pattern grows with distance, so that it is never seen to repeat. Far slopes are seen from the side, where
    // a pattern laid from above would smear, so there it runs up their height.
    let spread = pow(dot(out.world, out.world) + 1500.0, -0.38) * 2.2;
    let uv = out.world.xz * spread * (1.0 + out.world.y * 0.012);
    return Land(out.clip, out.world, out.normal, uv, air_before(out.world, mist(out.world)));
}

// Dark scrub, which gives way to bare crags.
@fragment
fn fs_land(@location(1) normal: vec3f, @location(2) uv: vec2f, @location(3) air: vec4f) -> @location(0) vec4f {
    let rough = noise_biased(uv, -1.2);
    let crag = saturate((rough.r + rough.g * 0.9 - normal.y * 0.9 - 0.22) * 9.0);
    let albedo = mix(vec3f(0.045, 0.07, 0.035), vec3f(0.2, 0.18, 0.15), crag) * (rough.g * 2.4 - 0.2);
    let relief = normalize(normal - vec3f(rough.b - 0.5, 0.0, rough.a - 0.5) * 2.6);
    return unlit(hazed(albedo * lambert(relief), air));
}

@fragment
fn fs_mountain_sky(@location(1) ray: vec3f) -> @location(0) vec4f {
    let direction = normalize(ray);
    let sunward = square(square(dot(direction, lights.sun) * 0.5 + 0.5));
    let low = square(ease(0.42, -0.02, direction.y));
    let afterglow = lights.sunlight * (mix(vec3f(0.2, 0.19, 0.42), vec3f(0.82, 0.48, 0.16), square(sunward))
        + vec3f(0.6, 0.64, 0.3) * square(square(square(square(sunward)))));
    let cloud = clouds(direction, drift2(0.001, 0.0));
    let clear = sky_gradient(direction) + afterglow * low;
    let cloudy = mix(afterglow * 0.8 + lights.horizon * 0.3, lights.horizon + afterglow * 0.1, cloud.shade);
    return unlit(mix(clear, cloudy, cloud.cover * 0.85));
}
