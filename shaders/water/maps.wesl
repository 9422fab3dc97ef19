// The normal map that stands in until the reader gives one.

import vitrine::noise::gradient_noise;
import vitrine::vertex::Fragment;

// Three octaves of waves, each longer across the wind than along it.
@fragment
fn bake_waves(in: Fragment) -> @location(0) vec4f {
    let slanted = vec2f(in.uv.x + in.uv.y, in.uv.y);
    let long = gradient_noise(in.uv, vec2f(9.0, 17.0)).yz * vec2f(0.55, 1.0);
    let middle = gradient_noise(slanted, vec2f(19.0, 31.0)).yz;
    let short = gradient_noise(in.uv + 0.3, vec2f(47.0, 71.0)).yz * vec2f(0.7, 1.0);
    let slope = long * 0.26 + vec2f(middle.x * 0.6, middle.x * 0.6 + middle.y) * 0.17 + short * 0.12;
    return vec4f(0.5 + vec2f(-slope.x, slope.y) * 0.5, 1.0, 1.0);
}
