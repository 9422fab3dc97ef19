import vitrine::frame::frame;

const RUNNING_FOR = 60.0 * 24.0 * 3600.0;

// The drift grows without end, and is added in 32 bits.
fn first_layer(at: vec2f) -> vec2f {
    let drifted = params.uv_animation_1 * (frame.seconds + RUNNING_FOR) / 20.0;
    return layer_uv(at, params.uv_tiling_1, params.uv_scale, drifted);
}

fn second_layer(at: vec2f) -> vec2f {
    let drifted = params.uv_animation_2 * (frame.seconds + RUNNING_FOR) / 20.0;
    return layer_uv(at, params.uv_tiling_2, params.uv_scale, drifted);
}
