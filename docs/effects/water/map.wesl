// The first layer as the image holds it.
@fragment
fn fs_water(in: Sheet, @builtin(front_facing) from_above: bool) -> @location(0) vec4f {
    let texel = unpack_normal(textureSample(normal_map, repeating, in.first_uv).rg, params.normal_strength_1);
    return unlit(pow(normalize(texel) * 0.5 + 0.5, vec3f(2.2)));
}
