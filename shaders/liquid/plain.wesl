// The plain scene's ground, under the extras.

import common::stage::{page, plain_ground, shade_page, shade_to_horizon};
import package::hook::under_bottle;
import vitrine::vertex::Fragment;

@fragment
fn fs_shaded_ground(@location(0) world: vec3f) -> @location(0) vec4f {
    return shade_to_horizon(under_bottle(plain_ground(world), world), world);
}

@fragment
fn fs_shaded_page(in: Fragment) -> @location(0) vec4f {
    // The crevice round its base would be a black ring on a light page.
    var surface = under_bottle(page(), in.world);
    surface.albedo = mix(surface.albedo, page().albedo, 0.3);
    return shade_page(surface, in.clip);
}
