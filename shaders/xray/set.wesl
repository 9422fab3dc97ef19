// The dressed scene: a cloistered courtyard after sunset.

import common::ground::{blurred_plan, from_above, ground_at, openness};
import common::masonry::{masonry, masonry_texel, paving, stone_in};
import effect::masonry_map;
import package::hook::clear_of_feet;
import package::plain::with_wall_moved;
import vitrine::lighting::{seen_from_sun, sunlit, sunlit_at, sunlit_if};
import vitrine::maths::{ease, square};
import vitrine::noise::noise;
import vitrine::picture::unlit;
import vitrine::scene::{REACH, lights};
import vitrine::sky::{clouds, hazed, sky};
import vitrine::surface::{Surface, matt, new_surface, shade};
import vitrine::textures::repeating;
import vitrine::time::drift2;
import vitrine::vertex::{Fragment, MeshVertex, is_made_of, project};

// The materials that `fs_prop` tells from stone.
const WOOD = 2.0;
const TILES = 4.0;
const LANTERN = 5.0;

@vertex
fn vs_set_plan(mesh: MeshVertex) -> Fragment {
    return from_above(with_wall_moved(mesh));
}

@vertex
fn vs_set_shadow(mesh: MeshVertex) -> @builtin(position) vec4f {
    return seen_from_sun(with_wall_moved(mesh).position);
}

@fragment
fn bake_paving(in: Fragment) -> @location(0) vec4f {
    return masonry_texel(in.uv, vec2f(6.0, 9.0), 0.6);
}

// For `in_courtyard`: how enclosed the ground is, its nearness to a lantern, and 1 under the cloister's roof.
@fragment
fn fs_courtyard_map(in: Fragment) -> @location(0) vec4f {
    let at = abs(in.uv - 0.5) * 2.0 * REACH;
    let out = max(at.x, at.y);
    // The lanterns hang every four metres along the walls.
    let away = vec2f((fract(min(at.x, at.y) / 4.0) - 0.5) * 4.0, out - 10.45);
    let indoors = ease(11.0, 10.85, out);
    let enclosed = blurred_plan(in.uv, 0.3).r * 0.6 + blurred_plan(in.uv, 1.5).r * 0.6;
    // Two more stand on posts in the yard.
    let place = (in.uv - 0.5) * 2.0 * REACH;
    let to_post = min(distance(place, vec2f(-2.6, -2.1)), distance(place, vec2f(2.45, 2.0)));
    let near_lantern = max(indoors / (1.0 + dot(away, away) * 1.2), 0.85 / (1.0 + square(to_post) * 0.22));
    return vec4f(enclosed, near_lantern, ease(8.75, 9.6, out) * indoors, 1.0);
}

// Takes away the sky that a surface cannot see, and adds the lanterns.
fn in_courtyard(open: Surface, at: vec2f, height: f32) -> Surface {
    let texel = ground_at(at);
    let enclosed = texel.r;
    let near_lantern = texel.g;
    let roofed = texel.b * f32(height < 3.1);
    let lantern = square(near_lantern) / (0.3 + near_lantern * square(height - 1.85) * 0.9);
    var surface = open;
    surface.sky *= openness(enclosed, height) * (1.0 - roofed * 0.6);
    surface.emission = open.albedo * vec3f(0.42, 0.19, 0.055) * lantern;
    return surface;
}

@fragment
fn fs_paving(@location(0) world: vec3f, @location(4) from_sun: vec3f) -> @location(0) vec4f {
    let stone = masonry(mat2x2f(0.707, 0.707, -0.707, 0.707) * world.xz / 3.0);
    let weather = noise(world.xz * 0.17);
    var surface = paving(stone, weather, vec3f(0.24, 0.215, 0.19), vec3f(0.44, 0.35, 0.26));
    let moss = saturate((weather.r - 0.36 - stone.height * 0.75) * 6.0);
    surface.albedo = mix(surface.albedo, vec3f(0.1, 0.14, 0.04) * (0.4 + weather.g), moss);
    surface.sun = sunlit(from_sun);
    surface.sky = clear_of_feet(world);
    return shade(in_courtyard(surface, world.xz, 0.0));
}

@fragment
fn fs_fields(in: Fragment) -> @location(0) vec4f {
    let crop = noise(in.world.xz * 0.04);
    let albedo = mix(vec3f(0.05, 0.09, 0.025), vec3f(0.26, 0.22, 0.07), square(crop.r + crop.g * 0.6 - 0.2));
    var surface = new_surface(albedo, in.normal);
    surface.sun = sunlit(in.from_sun);
    return unlit(hazed(matt(surface), in.air));
}

// The set's faces are flat, so their axes are worked out at the vertices.
struct Face {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    // Metres along `across` and `up`.
    @location(2) uv: vec2f,
    @location(3) color: vec3f,
    @location(4) from_sun: vec3f,
    @location(5) across: vec3f,
    @location(6) up: vec3f,
    @location(7) material: f32,
}

@vertex
fn vs_face(mesh: MeshVertex) -> Face {
    let out = project(with_wall_moved(mesh));
    let face = out.normal;
    let across = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(face.x) > abs(face.z) + 0.01);
    let up = select(vec3f(0.0, 1.0, 0.0), across.zyx, abs(face.y) > 0.75);
    let uv = vec2f(dot(mesh.position, across), dot(mesh.position, up));
    return Face(out.clip, out.world, face, uv, out.color, out.from_sun, across, up, out.material);
}

fn face_surface(in: Face, albedo: vec3f, slope: vec2f) -> Surface {
    var surface = new_surface(albedo, in.normal - in.across * slope.x - in.up * slope.y);
    surface.sun = sunlit_if(dot(surface.normal, lights.sun) > 0.001, in.from_sun);
    return in_courtyard(surface, in.world.xz + in.normal.xz * 0.2, in.world.y);
}

// Plaster, damp at its foot, where it has flaked off the brick.
@fragment
fn fs_plaster(in: Face) -> @location(0) vec4f {
    let rough = noise(in.uv * 0.21);
    let wear = rough.r - 0.43 - in.world.y * 0.1 + (rough.g - 0.5) * 0.2;
    var albedo = in.color * (0.8 + rough.g * 0.4 - square(saturate(wear * 3.0 + 0.75)) * 0.6);
    var slope = (rough.ba - 0.5) * 0.45;
    let across = dpdx(in.uv) * 0.5;
    let down = dpdy(in.uv) * 0.5;
    if wear > 0.0 {
        let brick = stone_in(textureSampleGrad(masonry_map, repeating, in.uv * vec2f(0.7, 1.2), across, down));
        let flaked = min(wear * 70.0, 1.0);
        let bare = mix(vec3f(0.16, 0.14, 0.12), vec3f(0.3, 0.1, 0.05) + brick.random * 0.13, brick.height);
        albedo = mix(albedo, bare, flaked);
        slope += brick.slope * flaked * 1.6;
    }
    return shade(face_surface(in, albedo, slope));
}

@fragment
fn fs_prop(in: Face) -> @location(0) vec4f {
    let wood = f32(is_made_of(in.material, WOOD));
    let tiles = f32(is_made_of(in.material, TILES));
    // Wood stretches the noise into grain, with a gap between boards. Tiles lie in courses.
    let rough = noise(in.uv * (0.4 + wood * vec2f(1.1, -0.3)));
    let run = in.uv.x * 6.0 * wood + in.world.y * 8.0 * tiles + 0.5;
    let gap = square(square(square(fract(run) * 2.0 - 1.0))) * saturate(1.2 - fwidth(run) * 2.0);
    let albedo = in.color * (0.25 + rough.r * 0.7 + rough.g * 0.8) * (1.0 - gap * 0.75);
    let lit = matt(face_surface(in, albedo, (rough.ba - 0.5) * 0.6));
    return unlit(select(lit, in.color * 1.5, is_made_of(in.material, LANTERN)));
}

// A leaf is too small to show a texture or a shadow's soft edge.
@fragment
fn fs_leaf(in: Face) -> @location(0) vec4f {
    var surface = new_surface(in.color, in.normal);
    surface.sun = sunlit_at(in.from_sun, vec2f());
    return shade(in_courtyard(surface, in.world.xz, in.world.y));
}

@fragment
fn fs_late_sky(@location(1) ray: vec3f) -> @location(0) vec4f {
    let direction = normalize(ray);
    let cloud = clouds(direction, drift2(0.001, 0.0));
    let cloudy = mix(lights.sunlight * 0.55, lights.horizon * 0.8, cloud.shade);
    return unlit(mix(sky(direction), cloudy, cloud.cover * 0.8));
}
