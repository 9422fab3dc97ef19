// The plain scene: three stones in the open sea. Under the extras it has a tiled bed.

import common::stage::{grid, plain_prop};
import effect::params;
import package::hook::shade_sunken;
import vitrine::frame::frame;
import vitrine::noise::noise;
import vitrine::picture::unlit;
import vitrine::scene::lights;
import vitrine::sky::sky_gradient;
import vitrine::surface::{new_surface, shade};
import vitrine::vertex::Fragment;

// From below, the stones are also lit by the water round them.
@fragment
fn fs_stones(in: Fragment) -> @location(0) vec4f {
    var surface = plain_prop(in);
    surface.emission = params.color.rgb * lights.daylight * (0.2 + in.normal.y * 0.15) * f32(frame.eye.y < 0.0);
    return shade(surface);
}

// The stonework of the pool that stands in for the sea when there is no scene.
@fragment
fn fs_coping(in: Fragment) -> @location(0) vec4f {
    let rough = noise((in.world.xz + in.world.y) * 0.45);
    let albedo = in.color * (0.3 + rough.r * 0.6 + rough.g * 0.8) * (0.85 + in.world.y * 0.5);
    return shade(new_surface(albedo, normalize(in.normal - (rough.bab - 0.5) * 0.9)));
}

@fragment
fn fs_open_sky(@location(1) ray: vec3f) -> @location(0) vec4f {
    let direction = normalize(ray);
    let depths = params.deep_color.rgb * lights.daylight / (1.0 - min(direction.y, 0.0) * 2.0);
    return unlit(select(sky_gradient(direction), depths, frame.eye.y < 0.0));
}

@fragment
fn fs_tiles(in: Fragment) -> @location(0) vec4f {
    let albedo = vec3f(0.5, 0.5, 0.46) * (1.0 - 0.6 * grid(in.world.xz));
    return shade_sunken(new_surface(albedo, normalize(in.normal)), in.world);
}

@fragment
fn fs_mirrored_gradient(@location(1) ray: vec3f) -> @location(0) vec4f {
    return unlit(sky_gradient(abs(normalize(ray)) + vec3f(0.0, 0.16, 0.0)));
}
