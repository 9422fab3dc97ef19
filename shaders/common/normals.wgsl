// A normal map's texel as a tangent-space normal, with its slopes scaled.
fn unpack_normal(texel: vec2f, strength: f32) -> vec3f {
    let slope = strength * (2.0 * texel - 1.0);
    return vec3f(slope, sqrt(1.0 - saturate(dot(slope, slope))));
}
