// The plain scene's ground, under the extras.

import common::stage::{plain_ground, shade_to_horizon};
import package::hook::under_bottle;

@fragment
fn fs_shaded_ground(@location(0) world: vec3f) -> @location(0) vec4f {
    return shade_to_horizon(under_bottle(plain_ground(world), world), world);
}
