// The plain scene: the wall that the reader can move.

import effect::params;
import vitrine::vertex::{Fragment, MeshVertex, Vertex, in_world, joint_of, project};

// The rest of a set is on joint 0, and stands still.
const WALL_JOINT = 1u;

fn with_wall_moved(mesh: MeshVertex) -> Vertex {
    var vertex = in_world(mesh);
    vertex.position += vec3f(params.wall_position.x, 0.0, params.wall_position.y) * f32(joint_of(mesh) == WALL_JOINT);
    return vertex;
}

@vertex
fn vs_wall(mesh: MeshVertex) -> Fragment {
    return project(with_wall_moved(mesh));
}
