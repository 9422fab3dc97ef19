import vitrine::frame::frame;

// The new speed is multiplied by all the time that has passed.
fn first_layer(at: vec2f) -> vec2f {
    return layer_uv(at, params.uv_tiling_1, params.uv_scale, params.uv_animation_1 * frame.seconds / 20.0);
}

fn second_layer(at: vec2f) -> vec2f {
    return layer_uv(at, params.uv_tiling_2, params.uv_scale, params.uv_animation_2 * frame.seconds / 20.0);
}
