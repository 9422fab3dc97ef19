// @param gain 0 2 1

// A normal's x and y over its z are the slopes of its wave, and the slopes of crossing waves add.
fn blended_normal(first: vec2f, second: vec2f, strengths: vec2f, blend: f32) -> vec3f {
    let a = unpack_normal(first, strengths.x);
    let b = unpack_normal(second, strengths.y);
    let slope = a.xy / max(a.z, 0.1) + b.xy / max(b.z, 0.1);
    return normalize(vec3f(slope * params.gain, 1.0));
}
