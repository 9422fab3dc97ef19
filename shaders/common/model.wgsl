// The reader's own model. Its paint packs three bytes into each float: a colour, three joints, the weights
// of the last three joints, and then the fourth joint with whether the mesh has UVs.

// The base colour texture of the part being drawn; white if it has none.
@group(0) @binding(16) var model_map: texture_2d<f32>;

fn bytes_of(packed: f32) -> vec3u {
    return (vec3u(u32(packed)) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
}

// The vertex with a linear colour as its paint, and in w whether it has UVs.
fn unpacked(vertex: Vertex) -> Vertex {
    let root = vec3f(bytes_of(vertex.paint.x)) / 255.0;
    return Vertex(vertex.position, vertex.normal, vertex.uv, vec4f(root * root, f32(bytes_of(vertex.paint.w).y)));
}

fn placed_model(vertex: Vertex) -> Vertex {
    var placed = transformed(unpacked(vertex), frame.model);
    placed.normal = normalize(placed.normal + 1e-12);
    return placed;
}

@vertex
fn vs_model(vertex: Vertex) -> Fragment {
    return project(placed_model(vertex));
}

@vertex
fn vs_model_shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return seen_from_sun(placed_model(vertex));
}

fn facing_normal(in: Fragment, front: bool) -> vec3f {
    return normalize(in.normal + 1e-12) * select(-1.0, 1.0, front);
}

fn model_surface(in: Fragment, front: bool) -> Surface {
    let normal = facing_normal(in, front);
    let albedo = in.paint.rgb * textureSample(model_map, repeating, in.uv).rgb;
    return Surface(albedo, normal, 0.45, mix(1.0, sunlit(in.from_sun), frame.dressed), 1.0);
}
