// All that a set may know of the crack: what it does to the things round it.

import effect::params;
import package::extras::{Nearby, heat, nearby_at};
import vitrine::maths::{ease, square};
import vitrine::surface::Surface;

fn near_crack(world: vec3f) -> Nearby {
    return nearby_at(world.xz);
}

// How a place on the ground takes the heat. Each is from 0 to about 1.
struct Wear {
    // How much of the crack's light it reflects.
    albedo: vec3f,
    joints: f32,
    blotches: f32,
}

// Ground charred by the crack, lit by it, and smouldering in its joints.
fn scorched(ground: Surface, nearby: Nearby, wear: Wear) -> Surface {
    let closeness = sqrt(nearby.close) * 1.1 + nearby.far * 0.25;
    let unburnt = 1.0 - ease(0.12, 0.7, closeness * (0.2 + wear.blotches * 1.7)) * params.scorch * 0.62;
    let smoulder = wear.joints * square(saturate(closeness * wear.blotches * 1.2 - 0.3)) * params.scorch;
    // The light comes from below, so little of it falls on level ground.
    let light = wear.albedo * spilled(nearby.far * 0.2);
    var surface = ground;
    surface.albedo *= unburnt;
    surface.emission = (ground.emission + light) * unburnt + heat(smoulder * 0.12);
    return surface;
}

// Its light on something upright is that on the ground it faces, fading with height, and a glow from its middle.
fn crack_light(world: vec3f, normal: vec3f) -> vec3f {
    let nearby = nearby_at(world.xz + normal.xz * (0.45 + world.y * 0.55));
    let squared = dot(world, world) + 2.0;
    let afar = saturate(0.1 - dot(normal, world) * inverseSqrt(squared)) * params.open * 3.0 / squared;
    return spilled(square(nearby.far) * (1.5 - normal.y) / (1.0 + square(world.y * 0.6)) + afar);
}

fn spilled(share: f32) -> vec3f {
    // The higher the glow comes up the walls, the more of it gets out.
    return heat(0.9) * (share * params.spill * 1.6 * inverseSqrt(params.depth));
}
