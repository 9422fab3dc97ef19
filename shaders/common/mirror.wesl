// For views that show one side of the plane y = 0.

import vitrine::frame::frame;
import vitrine::picture::unlit;
import vitrine::vertex::{Fragment, MeshVertex, Vertex, in_world, project};

// Where a mirror in that plane shows a vertex. It is still lit where it stands.
fn mirrored(vertex: Vertex) -> Fragment {
    var out = project(vertex);
    out.clip = frame.view_projection * vec4f(vertex.position * vec3f(1.0, -1.0, 1.0), 1.0);
    return out;
}

@vertex
fn vs_mirror(mesh: MeshVertex) -> Fragment {
    return mirrored(in_world(mesh));
}

fn only_if(is_shown: bool, light: vec3f) -> vec4f {
    if !is_shown {
        discard;
    }
    return unlit(light);
}

fn only_above(world: vec3f, light: vec3f) -> vec4f {
    return only_if(world.y > -0.02, light);
}

// With a margin for waves.
fn only_below(world: vec3f, light: vec3f) -> vec4f {
    return only_if(world.y < 0.16, light);
}
