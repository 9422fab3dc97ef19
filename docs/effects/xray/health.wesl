// @param health 0 2 0.9
// @param hurt #ff2030

@fragment
fn fs_glow(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let amount = rim(in, front);
    let light = select(xray_light(amount), params.hurt.rgb * amount, in.world.y > params.health);
    return mesh_pixel(in, above_floor(in.world, unlit(behind(in.clip) + light)));
}
