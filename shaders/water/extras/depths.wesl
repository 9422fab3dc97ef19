// What is under the surface: a chart of its depths, and the light down there.

import common::ground::{blurred_plan, from_above, ground_at, towards_edge};
import common::mirror::{only_above, only_below};
import effect::{lace_map, params};
import package::technique::{DEEP, SHALLOW, first_layer, second_layer, tint, to_pattern};
import vitrine::frame::frame;
import vitrine::lighting::ambient;
import vitrine::maths::{brightest, ease, square};
import vitrine::noise::{cells, gradient_noise, noise};
import vitrine::picture::unlit;
import vitrine::scene::lights;
import vitrine::surface::{Surface, glossy, mesh_pixel, mesh_surface};
import vitrine::textures::repeating;
import vitrine::vertex::{Fragment, MeshVertex, in_world};
import vitrine::view::to_eye;

// In metres. The chart knows of nothing deeper.
const DEEPEST = 4.0;
// And nothing higher above the surface.
const HIGHEST = 0.2;

struct Chart {
    // Below zero on the shore.
    depth: f32,
    // Nearness to the waterline of something that stands in the water, and the same more widely.
    by_obstacle: f32,
    sheltered: f32,
}

fn chart_at(at: vec2f) -> Chart {
    let texel = ground_at(at);
    return Chart(texel.r * DEEPEST - HIGHEST, texel.g, texel.b);
}

// The plan has the bed's nearness to the surface in red, and whatever breaks the surface in green.
@fragment
fn fs_plan_bed(in: Fragment) -> @location(0) vec4f {
    return vec4f(saturate(1.0 + (in.world.y - HIGHEST) / DEEPEST), 0.0, 0.0, 1.0);
}

@fragment
fn fs_plan_obstacle(in: Fragment) -> @location(0) vec4f {
    return vec4f(0.0, step(0.0, in.world.y), 0.0, 1.0);
}

// A mesh of any shape has its sides splayed out flat, so that even an upright one leaves a band along the waterline.
@vertex
fn vs_waterline(mesh: MeshVertex) -> Fragment {
    var vertex = in_world(mesh);
    vertex.position += vertex.normal * vec3f(1.0, 0.0, 1.0) * vertex.position.y;
    return from_above(vertex);
}

@fragment
fn fs_waterline(in: Fragment) -> @location(0) vec4f {
    return vec4f(0.0, step(abs(in.world.y), 0.22), 0.0, 1.0);
}

// A `Chart`, as a texel.
@fragment
fn fs_chart(in: Fragment) -> @location(0) vec4f {
    let near = blurred_plan(in.uv, 0.2);
    let around = blurred_plan(in.uv, 0.75).g;
    let beyond = ease(0.46, 0.5, towards_edge(in.uv));
    return vec4f(mix(vec3f(1.0 - near.r, near.g * 0.35 + around * 0.75, around), vec3f(1.0, 0.0, 0.0), beyond), 1.0);
}

// r: a net of caustics. g: foam, which shows where it is lowest. b: broad noise. a: rounded clumps.
@fragment
fn bake_lace(in: Fragment) -> @location(0) vec4f {
    let rough = noise(in.uv);
    let warp = vec2f(gradient_noise(in.uv, vec2f(7.0)).x, gradient_noise(in.uv + 0.43, vec2f(7.0)).x);
    let net = cells(in.uv + warp * 0.075, 7.0);
    let caustic = square(ease(0.4, 0.0, net.y)) * (0.25 + net.x * net.x * 1.6);
    let clump = cells(in.uv + warp * 0.02 + (rough.ba - 0.5) * 0.035, 15.0);
    let clumps = saturate(1.0 - square(clump.x * 1.3)) * (0.45 + 0.55 * clump.z);
    let holes = 1.0 - cells(in.uv + warp * 0.05, 17.0).x * 1.25;
    return vec4f(caustic, net.y * 0.4 + holes * 0.62 + (rough.g - 0.45) * 0.8, rough.r, clumps);
}

// The colour of the water itself, which is all that shows where it is deep.
fn murk_color(depth: f32) -> vec3f {
    return mix(tint(SHALLOW) * 0.42, tint(DEEP), ease(0.0, 3.4, depth));
}

fn murk(depth: f32) -> vec3f {
    return murk_color(depth) * lights.daylight;
}

// A factor on the sunlight at a point under the water. Each layer of ripples carries its own net of light along.
fn caustics_at(world: vec3f, depth: f32) -> f32 {
    let entry = to_pattern() * (world.xz + lights.sun.xz * depth * 0.7);
    let first = textureSample(lace_map, repeating, first_layer(entry) * 4.0);
    let second = textureSample(lace_map, repeating, second_layer(entry) * 3.0 + first.b * 0.12).r;
    let focus = (first.r + second + first.r * second * 6.0) * 1.4 - 0.4;
    return max(1.0 + focus * params.caustics * ease(0.0, 0.6, depth), 0.0);
}

// Of light that goes down to `depth` and along `path` to the eye: in rgb what is not absorbed, and in a the share
// that murk does not hide.
fn passed_by_water(depth: f32, path: f32) -> vec4f {
    let hue = tint(SHALLOW) / max(brightest(tint(SHALLOW)), 1e-3);
    let cloudiness = mix(1.5, 0.1, sqrt(params.clarity));
    let unabsorbed = exp(-(path + depth) * (1.03 - hue) * (0.42 + cloudiness * 0.4));
    return vec4f(unabsorbed, exp(-path * cloudiness * (1.0 + square(depth * 0.4))));
}

// A surface under the water: lit by caustics, then dimmed by the water between it and the eye.
fn in_water(world: vec3f, surface: Surface) -> vec3f {
    let depth = max(-world.y, 0.0);
    // Water scatters sunlight into shadows, the more the deeper they lie.
    let reached = mix(surface.sun, 1.0, min(depth * 0.3, 0.55))
        * saturate(dot(surface.normal, lights.sun) * 0.8 + 0.25);
    let sun = reached * caustics_at(world, depth);
    let color = surface.albedo * (lights.sunlight * sun + ambient(surface.normal)) * 0.6 + surface.emission;

    let submerged = frame.eye.y < 0.0;
    let path = select(depth * (2.0 - to_eye(world).y), distance(world, frame.eye) * 0.4, submerged);
    let passed = passed_by_water(depth, path);
    let far = select(murk(depth), deep(-to_eye(world)), submerged);
    return mix(far, color * passed.rgb, passed.a);
}

fn deep(direction: vec3f) -> vec3f {
    return murk(select(DEEPEST, 1.9 - direction.y * 3.0, frame.eye.y < 0.0));
}

@fragment
fn fs_deep(in: Fragment) -> @location(0) vec4f {
    return unlit(deep(normalize(in.normal)));
}

@fragment
fn fs_sunken_mesh(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return mesh_pixel(in, only_below(in.world, in_water(in.world, mesh_surface(in, front))));
}

// A mirror turns a mesh inside out.
@fragment
fn fs_mirrored_mesh(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return mesh_pixel(in, only_above(in.world, glossy(mesh_surface(in, !front), to_eye(in.world))));
}
