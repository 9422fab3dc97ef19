// The Fresnel term alone.
@fragment
fn fs_water(in: Sheet, @builtin(front_facing) from_above: bool) -> @location(0) vec4f {
    let normal = facing_normal(ripples(in.first_uv, in.second_uv, FULL_STRENGTH), from_above);
    return unlit(vec3f(pow(fresnel_tint(normal, to_eye(in.world), params.fresnel_power) + 1e-6, 2.2)));
}
