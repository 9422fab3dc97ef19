// All that a set may know of the water: what it does to the light on what lies in it or by it.

import common::mirror::only_below;
import package::extras::depths::{chart_at, in_water};
import package::extras::foam::{Wash, foam_light, wash_at};
import vitrine::surface::Surface;

fn shade_sunken(surface: Surface, world: vec3f) -> vec4f {
    return only_below(world, in_water(world, surface));
}

fn wash_on_shore(world: vec3f) -> Wash {
    return wash_at(world.xz, chart_at(world.xz), 0.0);
}

fn under_foam(light: vec3f, wash: Wash) -> vec3f {
    return mix(light, foam_light(), wash.foam);
}

// The share of the sky that the shore sees, between the rocks.
fn open_shore(world: vec3f) -> f32 {
    return 1.0 - chart_at(world.xz).sheltered * 0.9;
}
