// The dressed scene: a sandy cove, from above the surface and below it.

import common::mirror::{mirrored, only_above};
import common::plants::leaf;
import effect::lace_map;
import package::hook::{open_shore, shade_sunken, under_foam, wash_on_shore};
import vitrine::frame::frame;
import vitrine::lighting::{sunlit, sunlit_if};
import vitrine::maths::ease;
import vitrine::noise::{noise, noise_at_level};
import vitrine::picture::unlit;
import vitrine::scene::lights;
import vitrine::sky::{fair_sky, hazed};
import vitrine::surface::{Surface, UP, matt, new_surface};
import vitrine::textures::repeating;
import vitrine::vertex::{Fragment, MeshVertex, in_world, is_made_of};

// Materials. The land has none.
const ROCK = 1.0;
const PLANT = 2.0;

const SAND = vec3f(0.58, 0.43, 0.24);

// Ripples hide the detail of a reflection, so land, rocks and plants are all lit at their vertices there.
@vertex
fn vs_mirrored_shore(mesh: MeshVertex) -> Fragment {
    var vertex = in_world(mesh);
    let land = mix(SAND, vec3f(0.03, 0.06, 0.02), ease(0.8, 1.2, vertex.position.y));
    let stone = vertex.color * mix(0.3, 0.85, ease(0.0, 0.5, vertex.position.y));
    let solid = new_surface(select(land, stone, is_made_of(vertex.material, ROCK)), vertex.normal);
    vertex.color = select(matt(solid), matt(leaf(vertex)), is_made_of(vertex.material, PLANT));
    return mirrored(vertex);
}

@fragment
fn fs_mirrored_shore(@location(0) world: vec3f, @location(3) light: vec3f) -> @location(0) vec4f {
    return only_above(world, light);
}

// Sand, dark where it is `wet`.
fn sand(in: Fragment, wet: f32) -> Surface {
    let broad = noise(in.world.xz * 0.07);
    let fine = noise(in.world.xz * 0.55);
    let albedo = SAND * (0.56 + broad.r * 0.3 + fine.g * 0.56) * (1.0 - wet * vec3f(0.42, 0.43, 0.44));
    let ridges = sin(dot(in.world.xz, vec2f(15.0, 6.0)) + broad.r * 40.0 + fine.r * 3.0)
        * saturate(0.09 - fwidth(in.world.z) * 0.9);
    let slope = (ridges + (fine.ba - 0.5) * 0.55 + (broad.ba - 0.5) * 0.5) * (1.0 - wet * 0.8);
    var surface = new_surface(albedo, normalize(in.normal - vec3f(slope.x, 0.0, slope.y)));
    surface.sun = sunlit(in.from_sun);
    surface.sky = open_shore(in.world);
    return surface;
}

// Where the waves reach.
@fragment
fn fs_shore(in: Fragment) -> @location(0) vec4f {
    let wash = wash_on_shore(in.world);
    return unlit(hazed(under_foam(matt(sand(in, wash.wet)), wash), in.air));
}

// Dry sand, which creepers spread over.
@fragment
fn fs_dunes(in: Fragment) -> @location(0) vec4f {
    var surface = sand(in, 0.0);
    let clump = textureSampleBias(lace_map, repeating, (in.world.xz + in.world.y * 0.7) * 0.085, -1.0);
    let leaves = textureSampleBias(lace_map, repeating, (in.world.xz + in.world.y * 0.7) * 0.53, -0.5).a;
    let green = mix(vec3f(0.035, 0.08, 0.04), vec3f(0.11, 0.15, 0.05), clump.b * clump.a * 1.6)
        * (0.25 + clump.a * 0.9) * (0.3 + leaves * 2.0);
    surface.albedo = mix(surface.albedo, green, saturate((in.world.y - 1.25 + clump.b * 0.6 + leaves * 0.3) * 9.0));
    return unlit(hazed(matt(surface), in.air));
}

struct Grain {
    // The noise's r and g.
    tone: vec2f,
    normal: vec3f,
}

// The noise map projected along all three axes, for shapes without useful UVs.
fn grain(at: vec3f, normal: vec3f, bumpiness: f32) -> Grain {
    let sharp = normal * normal * normal * normal;
    let weight = sharp / (sharp.x + sharp.y + sharp.z);
    let x = (noise(at.zy) - 0.5) * weight.x;
    let y = (noise(at.xz) - 0.5) * weight.y;
    let z = (noise(at.xy) - 0.5) * weight.z;
    let slope = vec3f(y.b + z.b, x.a + z.a, x.b + y.a);
    return Grain(x.rg + y.rg + z.rg + 0.5, normalize(normal - slope * bumpiness));
}

// Layered stone, dark and weedy where the sea reaches it.
fn rock(in: Fragment) -> Surface {
    let rough = grain(in.world * vec3f(0.21, 0.3, 0.21), normalize(in.normal), 2.4);
    let height = in.world.y + (rough.tone.x - 0.5) * 0.7;
    let weed = ease(0.22, 0.02, height);
    let seam = saturate(abs(fract(height * 0.9 + in.world.x * 0.25) - 0.5) * 22.0 + rough.tone.y * 3.0 - 1.2);
    let stain = mix(vec3f(0.5, 0.55, 0.62), vec3f(1.35, 1.2, 1.0), saturate(rough.tone.x * 2.4 - 0.7))
        * (rough.tone.y * 1.3 + seam * 0.45);
    var surface = new_surface(in.color * stain * mix(vec3f(1.0), vec3f(0.4, 0.44, 0.33), weed), rough.normal);
    surface.sky = 0.65 + rough.tone.y;
    // The water throws light back up, under its overhang.
    surface.emission = surface.albedo * lights.daylight * vec3f(0.3, 0.42, 0.4) * saturate(0.3 - surface.normal.y);
    return surface;
}

@fragment
fn fs_rock(in: Fragment) -> @location(0) vec4f {
    var surface = rock(in);
    surface.sun = sunlit_if(dot(surface.normal, lights.sun) > 0.0, in.from_sun);
    return unlit(hazed(matt(surface), in.air));
}

// Rippled sand, with beds of sea grass.
@fragment
fn fs_bed(in: Fragment) -> @location(0) vec4f {
    let broad = noise(in.world.xz * 0.09);
    let ridges = cos(dot(in.world.xz, vec2f(13.0, 7.0)) + broad.r * 30.0)
        * saturate(1.0 - fwidth(in.world.x + in.world.z) * 5.0);
    let normal = normalize(in.normal + vec3f(0.16, 0.0, 0.09) * ridges * saturate(-in.world.y * 3.0));
    let weed = saturate((broad.r + broad.g * 0.5 - 0.8) * 9.0) * saturate(-in.world.y * 2.0 - 1.0);
    let bare = SAND * (0.55 + broad.r * 0.5 + broad.g * 0.3) * mix(0.8, 1.0, ease(0.0, -0.5, in.world.y));
    var surface = new_surface(mix(bare, vec3f(0.1, 0.15, 0.07), weed), normal);
    surface.sun = sunlit(in.from_sun);
    return shade_sunken(surface, in.world);
}

@fragment
fn fs_sunken_rock(in: Fragment) -> @location(0) vec4f {
    var surface = rock(in);
    surface.albedo *= 3.0;
    // Light under water comes from all round, and dances on a rock's sides too.
    surface.normal = normalize(surface.normal + UP * 0.9);
    surface.sun = max(sunlit(in.from_sun), 0.5);
    return shade_sunken(surface, in.world);
}

// Two ranges of hills on the horizon. The air leaves the nearer one more of its own colour.
fn behind_islands(sky: vec3f, direction: vec3f) -> vec3f {
    let round = direction.xz * inverseSqrt(dot(direction.xz, direction.xz) + 1e-6);
    let ridges = vec2f(noise_at_level(round * 0.33 + 0.33, 0.0).r, noise_at_level(round * 0.33 + 0.37, 0.0).r) * 0.17;
    let cover = saturate((ridges - vec2f(0.0765, 0.0835) - direction.y) / frame.pixel_angle * 0.7 + 0.5);
    let slopes = noise_at_level(round * 2.2 + direction.y * vec2f(3.0, 5.0), 0.0);
    let wooded = vec3f(0.12, 0.22, 0.16) * lights.daylight * saturate(0.6 + (slopes.b - 0.5) * 7.0);
    let clearness = (0.35 + cover.y * 0.33) * (0.75 + direction.y * 14.0) * saturate(1.0 - 60.0 / lights.visibility);
    return mix(sky, mix(lights.horizon * 0.72, wooded, clearness), max(cover.x, cover.y));
}

fn day(direction: vec3f) -> vec3f {
    var light = fair_sky(direction);
    if direction.y < 0.06 {
        light = behind_islands(light, direction);
    }
    return light;
}

@fragment
fn fs_day(@location(1) ray: vec3f) -> @location(0) vec4f {
    return unlit(day(normalize(ray)));
}

@fragment
fn fs_mirrored_sky(in: Fragment) -> @location(0) vec4f {
    // Ripples that face the eye show most, and they mirror a higher, bluer sky than calm water would.
    let direction = normalize(in.normal);
    return unlit(day(normalize(vec3f(direction.x, abs(direction.y) + 0.16, direction.z))) * vec3f(0.8, 0.9, 1.0));
}
