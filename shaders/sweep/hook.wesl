// All that a set may know of the band: its light on the ground, and on what it sweeps.

import effect::{FLOW_SHAPE_SCAN, params};
import package::extras::{band_light, band_tint, energy_at, shade_swept, under_band};
import vitrine::maths::square;
import vitrine::vertex::Fragment;

// Whether the band can show on ground at this height. A level scan would flash all of a flat town at once.
fn can_cross(height: f32) -> bool {
    return params.flow_shape != FLOW_SHAPE_SCAN || height >= 0.02;
}

fn band_on_ground(world: vec3f, share: f32) -> vec3f {
    return band_light(vec3f(), energy_at(world, share));
}

// What a building brings of its own.
struct Lamps {
    // A factor on the light that falls on it.
    exposure: f32,
    lit: vec3f,
    // Lamps that only the band's passing switches on.
    asleep: f32,
}

fn swept_building(in: Fragment, lamps: Lamps, is_bumpy: bool) -> vec4f {
    let swept = under_band(in, true, is_bumpy);
    var surface = swept.surface;
    surface.albedo *= lamps.exposure;
    surface.emission += lamps.lit;
    if swept.wake * lamps.asleep > 0.0 {
        surface.emission += (band_tint(0.5) * 0.8 + 0.2) * lamps.asleep * square(swept.wake);
    }
    return shade_swept(surface, in);
}
