// Water from two drifting normal maps and a Fresnel tint.
//
// The mesh is flat and still, and one ordinary opaque pass draws it. A normal map is read twice, sliding two ways.
// Neither copy looks like water, but their blend never repeats, and the light that follows it seems to be on waves.

import effect::{live, normal_map, params};
import vitrine::lighting::{highlight, reflectance};
import vitrine::maths::power_of;
import vitrine::normals::{facing_normal, unpack_normal};
import vitrine::picture::unlit;
import vitrine::scene::lights;
import vitrine::sky::{haziness, sky_gradient};
import vitrine::surface::{Surface, matt, new_surface};
import vitrine::textures::repeating;
import vitrine::vertex::{MeshVertex, in_world, project};
import vitrine::view::to_eye;

const FULL_STRENGTH = 1.0;
// The two ends of `tint`.
const DEEP = 0.0;
const SHALLOW = 1.0;

struct Sheet {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) first_uv: vec2f,
    @location(3) second_uv: vec2f,
}

// From the world's x and z to the pattern's. Ripples in the mesh's own space turn with it; others do not.
fn to_pattern() -> mat2x2f {
    return mat2x2f(live.turn.x, live.turn.y, -live.turn.y, live.turn.x);
}

// `drifted` is how far the layer has slid so far, less whole repeats. The CPU keeps it, so a late time stays precise.
fn layer_uv(at: vec2f, tiling: f32, scale: f32, drifted: vec2f) -> vec2f {
    return tiling * at / scale + drifted;
}

fn first_layer(at: vec2f) -> vec2f {
    return layer_uv(at, params.uv_tiling_1, params.uv_scale, live.first_drift);
}

fn second_layer(at: vec2f) -> vec2f {
    return layer_uv(at, params.uv_tiling_2, params.uv_scale, live.second_drift);
}

@vertex
fn vs_water(mesh: MeshVertex) -> Sheet {
    let out = project(in_world(mesh));
    let at = to_pattern() * out.world.xz;
    return Sheet(out.clip, out.world, out.normal, first_layer(at), second_layer(at));
}

fn blended_normal(first: vec2f, second: vec2f, strengths: vec2f, blend: f32) -> vec3f {
    return mix(unpack_normal(first, strengths.x), unpack_normal(second, strengths.y), blend);
}

// The ripples' normal in the world.
fn ripples(first_uv: vec2f, second_uv: vec2f, strength: f32) -> vec3f {
    let first = textureSample(normal_map, repeating, first_uv).rg;
    let second = textureSample(normal_map, repeating, second_uv).rg;
    let strengths = vec2f(params.normal_strength_1, params.normal_strength_2) * strength;
    let blended = blended_normal(first, second, strengths, params.normal_blend);
    // A map's green points up the image, which is the world's -z, and its blue points out of it, which is y.
    let slope = vec2f(blended.x, -blended.y) * to_pattern();
    return vec3f(slope.x, blended.z, slope.y);
}

// 0 looking straight down, and 1 at a grazing angle. This only tints: `reflectance` says how much is mirrored.
fn fresnel_tint(normal: vec3f, view: vec3f, power: f32) -> f32 {
    return power_of(1.0 - saturate(dot(normal, view)), power);
}

fn tint(share: f32) -> vec3f {
    return mix(params.deep_color.rgb, params.color.rgb, share);
}

// It is lit from above, whichever side is seen.
fn water(normal: vec3f, view: vec3f) -> Surface {
    return new_surface(tint(fresnel_tint(normal, view, params.fresnel_power)), normal * sign(normal.y));
}

fn glints(normal: vec3f, view: vec3f) -> vec3f {
    return lights.sunlight * highlight(normal, view, params.glossiness);
}

@fragment
fn fs_water(in: Sheet, @builtin(front_facing) from_above: bool) -> @location(0) vec4f {
    let normal = facing_normal(ripples(in.first_uv, in.second_uv, FULL_STRENGTH), from_above);
    let view = to_eye(in.world);
    // From below, the depths take the sky's place.
    let depths = tint(DEEP) * lights.daylight;
    let mirrored = select(depths, sky_gradient(reflect(-view, normal)), from_above);
    let light = mix(matt(water(normal, view)), mirrored, reflectance(dot(normal, view))) + glints(normal, view);
    return unlit(mix(light, select(depths, lights.horizon, from_above), haziness(in.world)));
}
