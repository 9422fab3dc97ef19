// The tint alone, with no light and no reflection.
@fragment
fn fs_water(in: Sheet, @builtin(front_facing) from_above: bool) -> @location(0) vec4f {
    let normal = facing_normal(ripples(in.first_uv, in.second_uv, FULL_STRENGTH), from_above);
    return unlit(water(normal, to_eye(in.world)).albedo);
}
