// Foliage is so small on the screen that it is lit at its vertices. `uv.y` is how much light reaches it.

// A plant's vertex in the wind.
fn swayed(vertex: Vertex, looseness: f32) -> Vertex {
    let gust = wave(0.31, vertex.position.x + vertex.position.z * 1.7) + 0.4 * wave(0.83, vertex.position.x * 4.0);
    return Vertex(vertex.position + vec3f(0.04, 0.06, 0.02) * gust * looseness, vertex.normal, vertex.uv, vertex.paint);
}

fn leaf_color(vertex: Vertex) -> vec3f {
    // Leaves let the sun through.
    let backlit = square(dot(to_eye(vertex.position), frame.sun) * 0.5 - 0.5) * vertex.uv.y * vec3f(0.8, 0.7, 0.2);
    return vertex.paint.rgb * (lambert(vertex.normal) + frame.sunlight.rgb * backlit) * (0.15 + vertex.uv.y);
}

@vertex
fn vs_plants(vertex: Vertex) -> Fragment {
    let moved = swayed(vertex, square(vertex.uv.y) * 0.4);
    var out = at_clip(moved, frame.view_projection * vec4f(moved.position, 1.0));
    out.paint = vec4f(hazed(leaf_color(vertex), air_before(vertex.position, mist(vertex.position))), 1.0);
    return out;
}

@fragment
fn fs_painted(@location(3) color: vec4f) -> @location(0) vec4f {
    return pack(color.rgb);
}

// Haze, which also lies in valleys, so that each range of hills stands out from the next.
fn mist(world: vec3f) -> f32 {
    return mix(haziness(world) * 0.72, 1.0, ease(0.0, -19.0, world.y - length(world.xz) * 0.035) * 0.8);
}
