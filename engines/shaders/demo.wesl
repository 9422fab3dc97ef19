// The textures of the demo scenes, and of the maps that have nothing in them. They are baked, and never exported as code.

import common::masonry::stonework;
import vitrine::maths::ease;
import vitrine::noise::noise;
import vitrine::vertex::Fragment;

// Stones with their relief painted in, as if lit from the top of the image.
fn laid(uv: vec2f, stones: vec2f, first: vec3f, second: vec3f) -> vec4f {
    let here = stonework(uv, stones, 1.0);
    let relief = here.x - stonework(uv - vec2f(0.001, 0.003), stones, 1.0).x;
    let weather = noise(uv * 2.0);
    let color = mix(first, second, here.y) * (0.2 + weather.r * 0.8 + weather.g * 0.8);
    return vec4f(color * (0.3 + 0.7 * ease(0.1, 0.6, here.x)) * (1.0 + relief * 1.2), 1.0);
}

@fragment
fn bake_demo_paving(in: Fragment) -> @location(0) vec4f {
    return laid(in.uv, vec2f(4.0, 6.0), vec3f(0.2, 0.19, 0.2), vec3f(0.3, 0.26, 0.22));
}

@fragment
fn bake_demo_bricks(in: Fragment) -> @location(0) vec4f {
    return laid(in.uv, vec2f(5.0, 10.0), vec3f(0.3, 0.24, 0.19), vec3f(0.42, 0.37, 0.3));
}

@fragment
fn bake_demo_sand(in: Fragment) -> @location(0) vec4f {
    let grain = noise(in.uv);
    return vec4f(vec3f(0.36, 0.28, 0.17) * (0.55 + grain.r * 0.4 + grain.g * 0.5), 1.0);
}

@fragment
fn bake_demo_rock(in: Fragment) -> @location(0) vec4f {
    let grain = noise(in.uv);
    return vec4f(vec3f(0.27, 0.24, 0.21) * (grain.r * 0.9 + grain.g * 1.1 + (grain.b - 0.5) * 0.8), 1.0);
}

@fragment
fn bake_flat_normals(in: Fragment) -> @location(0) vec4f {
    return vec4f(0.5, 0.5, 1.0, 1.0);
}
