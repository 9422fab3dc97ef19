// The normal in the world, with x, y and z as red, green and blue.
@fragment
fn fs_water(in: Sheet, @builtin(front_facing) from_above: bool) -> @location(0) vec4f {
    let normal = normalize(ripples(in.first_uv, in.second_uv, FULL_STRENGTH));
    return unlit(pow(normal * 0.5 + 0.5, vec3f(2.2)));
}
