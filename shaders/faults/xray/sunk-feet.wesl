// The floor is an occluder like any other.
fn above_floor(world: vec3f, pixel: vec4f) -> vec4f {
    return pixel;
}
