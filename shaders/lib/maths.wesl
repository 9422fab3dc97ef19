//! Small functions that WGSL lacks.

/// A whole turn, in radians.
const TAU = 6.2831853;

/// 0 at `start` and 1 at `end`, eased. Unlike `smoothstep`, the ends may come in either order.
fn ease(start: f32, end: f32, x: f32) -> f32 {
    let t = saturate((x - start) / (end - start));
    return t * t * (3.0 - 2.0 * t);
}

/// `pow`, but defined at zero and below too.
fn power_of(base: f32, exponent: f32) -> f32 {
    return pow(max(base, 1e-30), exponent);
}

/// `x * x`.
fn square(x: f32) -> f32 {
    return x * x;
}

/// A colour's greatest channel.
fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}
