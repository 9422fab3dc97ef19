// @param taper 0 1 0.9

// The mask is the floor's mesh, but it stands for the lip, where nothing has narrowed.
fn deepened(given: Vertex) -> Vertex {
    let narrowed = 1.0 - params.taper * abs(given.position.y);
    var vertex = given;
    vertex.position *= vec3f(narrowed, params.pit_depth, narrowed);
    return vertex;
}
