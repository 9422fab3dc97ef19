// What a probe's pixel is drawn with. These values reach the page as they are, unpacked and not tone mapped.

@fragment
fn fs_answer_black() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

@fragment
fn fs_answer_red() -> @location(0) vec4f {
    return vec4f(1.0, 0.0, 0.0, 1.0);
}

@fragment
fn fs_answer_green() -> @location(0) vec4f {
    return vec4f(0.0, 1.0, 0.0, 1.0);
}

@fragment
fn fs_answer_magenta() -> @location(0) vec4f {
    return vec4f(1.0, 0.0, 1.0, 1.0);
}

// Two bytes. Depths crowd near 1, and the root spreads them out.
@fragment
fn fs_answer_depth(@builtin(position) clip: vec4f) -> @location(0) vec4f {
    let steps = sqrt(saturate(1.0 - clip.z)) * 255.0;
    return vec4f(floor(steps) / 255.0, fract(steps), 0.0, 1.0);
}

// It is screened on once for each value below the stencil's.
@fragment
fn fs_answer_count() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 1.0 / 16.0, 0.0);
}
