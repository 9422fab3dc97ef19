// The crack's passes. The pit is one mesh: walls that face inwards, and a floor at y = -1.

import common::draws::vs_world;
import effect::params;
import engines::library::{FOREIGN, nearer};
import package::extras::{Ember, fs_lava, fs_rock, vs_ember, vs_rock};
import package::hook::{Wear, near_crack, scorched};
import package::technique::{fs_pit, vs_mask, vs_pit};
import vitrine::noise::{hash, noise};
import vitrine::surface::{Surface, UP, new_surface};
import vitrine::vertex::{Fragment, MeshVertex, in_world, is_made_of};

// breath-speed, summed over time and wrapped.
var<uniform> travel_breath_speed: f32;

fn live_breath_angle() -> f32 {
    return travel_breath_speed;
}

// Without it, what lies on the ground would fight the ground for depth.
const LIFT = 0.002;

@vertex
fn vs_opening(mesh: MeshVertex) -> Fragment {
    return nearer(vs_mask(mesh), LIFT);
}

// Only our own pit has the UVs and the map that roughen a wall's shape.
@vertex
fn vs_interior(mesh: MeshVertex) -> Fragment {
    if params.rock > 0.0 && !is_made_of(in_world(mesh).material, FOREIGN) {
        return vs_rock(mesh);
    }
    var plain = vs_pit(mesh);
    plain.color = vec3f();
    return plain;
}

@fragment
fn fs_interior(in: Fragment) -> @location(0) vec4f {
    if params.rock + params.lava == 0.0 {
        return fs_pit(in);
    }
    let wall = fs_rock(in);
    let molten = fs_lava(in.world);
    return select(wall, molten, in.normal.y > 0.7);
}

// An ember's random numbers are its vertices' colour.
@vertex
fn vs_embers(mesh: MeshVertex) -> Fragment {
    return vs_ember(mesh, Ember(mesh.color.r, mesh.color.g, mesh.color.b, hash(round(mesh.color.rg * 255.0)).x));
}

// What the crack would do to white ground. Two passes lay that over yours.
fn scorch_at(world: vec3f) -> Surface {
    var nearby = near_crack(world);
    nearby.far *= min(nearby.far * 2.5, 1.0);
    return scorched(new_surface(vec3f(1.0), UP), nearby, Wear(vec3f(0.16), 0.0, noise(world.xz * 0.3).r));
}

@vertex
fn vs_ground(mesh: MeshVertex) -> Fragment {
    return nearer(vs_world(mesh), LIFT * 0.5);
}

@fragment
fn fs_scorch(in: Fragment) -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0 - scorch_at(in.world).albedo.r);
}

@fragment
fn fs_spill(in: Fragment) -> @location(0) vec4f {
    return vec4f(scorch_at(in.world).emission, 1.0);
}
