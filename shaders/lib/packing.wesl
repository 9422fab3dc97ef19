// High dynamic range in a 10-bit target. The curve spends its steps like the eye does and reaches 250.
// Samples are resolved while packed, so a very bright edge is antialiased as well as a dim one.

// A little over 1, so that the brightest value unpacks to a finite light.
const PACKED_LIMIT = 1.004;

fn pack(light: vec3f) -> vec4f {
    let positive = max(light, vec3f());
    return vec4f(sqrt(PACKED_LIMIT * positive / (1.0 + positive)), 1.0);
}

fn unpack(stored: vec3f) -> vec3f {
    let squared = stored * stored;
    return squared / (PACKED_LIMIT - squared);
}
