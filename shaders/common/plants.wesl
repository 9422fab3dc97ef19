// Foliage is so small on the screen that it is lit at its vertices. V runs from a plant's dark heart to its tips.

import vitrine::frame::frame;
import vitrine::maths::{ease, square};
import vitrine::scene::lights;
import vitrine::sky::{air_before, hazed, haziness};
import vitrine::surface::{Surface, matt, new_surface};
import vitrine::time::wave;
import vitrine::vertex::{Fragment, MeshVertex, Vertex, at_clip, in_world};
import vitrine::view::to_eye;

fn leaf(vertex: Vertex) -> Surface {
    let exposure = vertex.uv.y;
    var surface = new_surface(vertex.color * (0.15 + exposure), vertex.normal);
    // Leaves let the sun through.
    let backlit = square(dot(to_eye(vertex.position), lights.sun) * 0.5 - 0.5) * exposure;
    surface.emission = surface.albedo * lights.sunlight * vec3f(0.8, 0.7, 0.2) * backlit;
    return surface;
}

@vertex
fn vs_plants(mesh: MeshVertex) -> Fragment {
    var vertex = in_world(mesh);
    let at = vertex.position;
    vertex.color = hazed(matt(leaf(vertex)), air_before(at, mist(at)));
    let gust = wave(0.31, at.x + at.z * 1.7) + 0.4 * wave(0.83, at.x * 4.0);
    vertex.position += vec3f(0.016, 0.024, 0.008) * gust * square(vertex.uv.y);
    return at_clip(vertex, frame.view_projection * vec4f(vertex.position, 1.0));
}

// Haze, which also lies in valleys, so that each range of hills stands out from the next.
fn mist(world: vec3f) -> f32 {
    return mix(haziness(world) * 0.72, 1.0, ease(0.0, -19.0, world.y - length(world.xz) * 0.035) * 0.8);
}
