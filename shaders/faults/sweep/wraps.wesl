// Nothing confines the profile to the band, and the sampler repeats it.
fn band_color(ahead: f32) -> vec4f {
    let u = profile_position(ahead, params.flow_width);
    return params.color * textureSampleLevel(flow_map, repeating, vec2f(u, 0.0), 0.0);
}
