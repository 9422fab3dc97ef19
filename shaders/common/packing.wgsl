// High dynamic range in a 10-bit target. The curve spends its steps like the eye does and reaches about 250.
// Samples are resolved while packed, so a very bright edge is antialiased as well as a dim one.

fn pack(light: vec3f) -> vec4f {
    let positive = max(light, vec3f());
    return vec4f(sqrt(positive / (1.0 + positive)), 1.0);
}

fn unpack(stored: vec3f) -> vec3f {
    let squared = stored * stored;
    return squared / max(1.0 - squared, vec3f(0.004));
}
