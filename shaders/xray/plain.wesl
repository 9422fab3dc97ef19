// The plain scene: the wall that the reader can move.

import common::stage::{page, plain_prop, shade_page};
import effect::params;
import package::hook::clear_of_feet;
import vitrine::maths::{ease, square};
import vitrine::noise::{hash, noise};
import vitrine::surface::shade;
import vitrine::vertex::{Fragment, MeshVertex, Vertex, in_world, joint_of, project};

// The rest of a set is on joint 0, and stands still.
const WALL_JOINT = 1u;

fn with_wall_moved(mesh: MeshVertex) -> Vertex {
    var vertex = in_world(mesh);
    vertex.position += vec3f(params.wall_position.x, 0.0, params.wall_position.y) * f32(joint_of(mesh) == WALL_JOINT);
    return vertex;
}

// With no scene the wall is half of the picture, so it gets bricks.
@fragment
fn fs_brick_wall(in: Fragment) -> @location(0) vec4f {
    const BRICK = vec2f(0.29, 0.125);
    let at = vec2f(dot(in.world.xz - params.wall_position, vec2f(1.0)), in.world.y - 0.2);
    let bond = at / BRICK + vec2f(floor(at.y / BRICK.y) * 0.5, 0.0);
    let rough = noise(at * 0.7);
    let to_joint = (0.5 - abs(fract(bond) - 0.5)) * BRICK + (rough.g - 0.5) * 0.02;
    let face = ease(0.004, 0.009 + fwidth(at.y), min(to_joint.x, to_joint.y));
    let brick = mix(vec3f(0.9, 1.0, 1.1), vec3f(1.7, 0.95, 0.7) * (0.55 + hash(floor(bond)).x * 0.7), face);
    var surface = plain_prop(in);
    surface.albedo *= select(vec3f(1.0), brick * (0.5 + face * 0.5), in.color.r < 0.2) * (0.2 + rough.r + rough.g * 0.7);
    return shade(surface);
}

// Soft shade gathers round the wall's foot and the character's.
@fragment
fn fs_trodden_page(in: Fragment) -> @location(0) vec4f {
    const HALF_WALL = vec2f(1.15, 0.16);
    let to_wall = length(max(abs(in.world.xz - params.wall_position) - HALF_WALL, vec2f()));
    var surface = page();
    surface.albedo *= clear_of_feet(in.world) * (1.0 - 0.7 * square(square(saturate(1.0 - to_wall * 0.9))));
    return shade_page(surface, in.clip);
}

@vertex
fn vs_wall(mesh: MeshVertex) -> Fragment {
    return project(with_wall_moved(mesh));
}
