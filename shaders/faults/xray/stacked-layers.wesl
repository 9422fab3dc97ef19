// Every hidden fragment is added on, with no depth test among them.
@fragment
fn fs_glow(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return mesh_pixel(in, above_floor(in.world, unlit(xray_light(rim(in, front)))));
}
