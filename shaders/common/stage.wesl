// The plain scene: a gridded ground under a gradient.

import vitrine::picture::{behind, unlit};
import vitrine::scene::lights;
import vitrine::sky::{haziness, sky_gradient};
import vitrine::surface::{Surface, UP, matt, new_surface, shade};
import vitrine::vertex::Fragment;

// 1 on the lines of a one-metre grid.
fn grid(at: vec2f) -> f32 {
    let footprint = fwidth(at);
    let lines = saturate(1.0 - abs(fract(at + 0.5) - 0.5) / (footprint + 0.008)) * saturate(1.0 - footprint * 4.0);
    return max(lines.x, lines.y);
}

fn plain_ground(world: vec3f) -> Surface {
    let pool = 0.55 + 0.6 / (1.0 + dot(world.xz, world.xz) * 0.04);
    return new_surface(vec3f(0.06, 0.063, 0.072) * (1.0 + 0.3 * grid(world.xz)) * pool, UP);
}

// The ground's mesh is too coarse to carry haze at its vertices.
fn shade_to_horizon(surface: Surface, world: vec3f) -> vec4f {
    return unlit(mix(matt(surface), lights.horizon, haziness(world)));
}

@fragment
fn fs_plain_ground(@location(0) world: vec3f) -> @location(0) vec4f {
    return shade_to_horizon(plain_ground(world), world);
}

@fragment
fn fs_plain_sky(@location(1) ray: vec3f) -> @location(0) vec4f {
    return unlit(sky_gradient(normalize(ray)));
}

// With no scene, the page is the ground.
fn page() -> Surface {
    return new_surface(vec3f(0.2), UP);
}

// It stays as it is, but for the share of the light that `surface` has lost and the light that it has gained.
fn shade_page(surface: Surface, clip: vec4f) -> vec4f {
    return unlit(behind(clip) * (matt(surface) - surface.emission) / matt(page()) + surface.emission);
}

// A prop in its own colour, darker towards its foot.
fn plain_prop(in: Fragment) -> Surface {
    return new_surface(in.color * (0.6 + 0.4 * saturate(in.world.y * 1.2)), normalize(in.normal));
}

@fragment
fn fs_plain_prop(in: Fragment) -> @location(0) vec4f {
    return shade(plain_prop(in));
}
