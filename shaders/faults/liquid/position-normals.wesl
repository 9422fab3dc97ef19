// Each vertex moves out along its own position, which is its normal only on a sphere.
fn thickened(mesh: MeshVertex) -> Vertex {
    var vertex = in_world(mesh);
    vertex.position += vertex.position * params.glass_thickness;
    return transformed(vertex, live.pose);
}
