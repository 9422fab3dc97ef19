// The maps that stand in until the reader gives their own.

import vitrine::maths::{ease, square};
import vitrine::vertex::Fragment;

@fragment
fn bake_lines(in: Fragment) -> @location(0) vec4f {
    let to_edge = 0.5 - abs(in.uv - 0.5);
    return vec4f(1.0, 1.0, 1.0, max(ease(0.035, 0.015, to_edge.x), ease(0.025, 0.008, to_edge.y)));
}

// Brightest just behind its front.
@fragment
fn bake_flow(in: Fragment) -> @location(0) vec4f {
    return vec4f(vec3f(square(in.uv.x) * (0.5 + 0.5 * ease(0.6, 0.9, in.uv.x))), 1.0);
}
