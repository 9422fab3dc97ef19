// The plain scene: a pillar on the gridded ground.

import common::stage::{page, plain_ground, plain_prop, shade_page, shade_to_horizon};
import package::hook::{Wear, crack_light, near_crack, scorched};
import vitrine::noise::noise;
import vitrine::surface::{mesh_surface, shade, shade_mesh};
import vitrine::vertex::Fragment;

@fragment
fn fs_bare_ground(@location(0) world: vec3f) -> @location(0) vec4f {
    var surface = plain_ground(world);
    @if(extras) {
        surface = scorched(surface, near_crack(world), Wear(vec3f(0.1), 0.0, noise(world.xz * 0.3).r));
    }
    return shade_to_horizon(surface, world);
}

@fragment
fn fs_cracked_page(in: Fragment) -> @location(0) vec4f {
    let blotches = noise(in.world.xz * 0.3).r;
    var nearby = near_crack(in.world);
    // The faint rim of the map's blur would show on a clean page.
    nearby.far *= nearby.far * 1.6;
    nearby.close *= nearby.close;
    return shade_page(scorched(page(), nearby, Wear(vec3f(0.22), 0.0, blotches)), in.clip);
}

@fragment
fn fs_lone_pillar(in: Fragment) -> @location(0) vec4f {
    var surface = plain_prop(in);
    surface.albedo *= 0.6;
    @if(extras) {
        surface.emission = in.color * crack_light(in.world, surface.normal);
    }
    return shade(surface);
}

@fragment
fn fs_model_by_crack(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var surface = mesh_surface(in, front);
    @if(extras) {
        surface.emission += surface.albedo * crack_light(in.world, surface.normal);
    }
    // Dusk would leave it too dark to make out.
    @if(dressed) {
        surface.sky *= 2.0;
    }
    return shade_mesh(surface, in);
}
