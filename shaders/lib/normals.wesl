//! Normals and normal maps.

/// The unit normal of the side that is seen. `front` is `@builtin(front_facing)`.
fn facing_normal(normal: vec3f, front: bool) -> vec3f {
    return normalize(normal + 1e-12) * select(-1.0, 1.0, front);
}

// The unit normal of the triangle itself, on the side that is seen.
fn facet_normal(world: vec3f) -> vec3f {
    return normalize(cross(dpdy(world), dpdx(world)) + 1e-12);
}

/// A normal map's texel as a tangent-space normal, with its slopes scaled.
fn unpack_normal(texel: vec2f, strength: f32) -> vec3f {
    let slope = strength * (2.0 * texel - 1.0);
    return vec3f(slope, sqrt(1.0 - saturate(dot(slope, slope))));
}

/// A tangent-space normal in the world. The tangents come from how `uv` changes, so no mesh needs any.
fn normal_in_world(bent: vec3f, normal: vec3f, world: vec3f, uv: vec2f) -> vec3f {
    let across = cross(dpdy(world), normal);
    let down = cross(normal, dpdx(world));
    let facing = sign(dot(across, dpdx(world)));
    let tangent = across * dpdx(uv.x) + down * dpdy(uv.x);
    let bitangent = across * dpdx(uv.y) + down * dpdy(uv.y);
    // V runs down the image and green points up it.
    let leaning = (normalize(tangent + 1e-15) * bent.x - normalize(bitangent + 1e-15) * bent.y) * facing;
    return normalize(leaning + normal * max(bent.z, 1e-3));
}
