// The body's colour goes out as it is.
@fragment
fn fs_body(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return mesh_pixel(in, unlit(body(in, front).albedo * 0.7));
}
