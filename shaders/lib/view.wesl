//! Where the eye is.

import vitrine::frame::frame;

/// The unit vector from a point towards the eye.
fn to_eye(world: vec3f) -> vec3f {
    return normalize(frame.eye - world);
}

/// A fragment's place in the picture, from (0, 0) at the top left to (1, 1).
fn screen_uv(clip: vec4f) -> vec2f {
    return clip.xy * frame.pixel;
}

/// A step taken at a point of the world, as a share of the picture.
fn on_screen(offset: vec3f, world: vec3f) -> vec2f {
    return vec2f(dot(offset, frame.right), -dot(offset, frame.up)) / (2.0 * frame.lens * distance(world, frame.eye));
}
