// The body map that stands in until the reader gives one.

import vitrine::maths::ease;
import vitrine::vertex::Fragment;

// A panel with a seam across it and a rivet at each corner.
@fragment
fn bake_panels(in: Fragment) -> @location(0) vec4f {
    let seam = ease(0.016, 0.006, abs(in.uv.y - 0.76));
    let rivet = ease(0.022, 0.012, distance(abs(in.uv - 0.5), vec2f(0.2, 0.19)));
    return vec4f(vec3f(1.0 - 0.6 * seam - 0.45 * rivet), 1.0);
}
