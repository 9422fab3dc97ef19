// Courses of worn stone, baked into a seamless map.

import effect::masonry_map;
import vitrine::maths::{TAU, ease};
import vitrine::noise::{hash, noise_at_level, wrapped};
import vitrine::surface::{Surface, new_surface};
import vitrine::textures::repeating;

// A point's height, from 0 in a joint to about 1, and its stone's random number.
fn stonework(uv: vec2f, stones: vec2f, wear: f32) -> vec2f {
    let broad = noise_at_level(uv, 0.0);
    let fine = noise_at_level(uv * 3.0, 0.0);
    var at = uv * stones;
    at.y += 0.2 * sin(uv.y * TAU * 2.0) + (broad.r - 0.5) * 0.25 * wear;
    let course = wrapped(floor(at), stones).y;
    let row = hash(vec2f(course, 7.0));
    at.x += row.x * stones.x + 0.3 * sin((uv.x * 2.0 + row.y) * TAU);
    let stone = hash(wrapped(floor(at), stones));
    let within = fract(at) - 0.5;
    let margin = (0.5 - abs(within)) * vec2f(stones.y / stones.x, 1.0);
    let edge = 0.13 - length(max(0.13 - margin, vec2f())) - max(fine.r - 0.42, 0.0) * 0.2 * wear;
    let face = 0.8 + dot(within, stone.xy - 0.5) * 0.7 * wear + (fine.r - 0.5) * 0.45
        - ease(0.6, 0.66, broad.r) * 0.12 * wear;
    return vec2f(ease(0.005, 0.07, edge) * face, stone.z);
}

// A `Stone`, as a texel.
fn masonry_texel(uv: vec2f, stones: vec2f, wear: f32) -> vec4f {
    let here = stonework(uv, stones, wear);
    let next = vec2f(stonework(uv + vec2f(0.002, 0.0), stones, wear).x,
        stonework(uv + vec2f(0.0, 0.002), stones, wear).x);
    return vec4f((next - here.x) * 1.5 + 0.5, here);
}

struct Stone {
    slope: vec2f,
    // From 0 in a joint to about 1.
    height: f32,
    random: f32,
}

fn stone_in(texel: vec4f) -> Stone {
    return Stone(texel.rg - 0.5, texel.b, texel.a);
}

fn masonry(uv: vec2f) -> Stone {
    return stone_in(textureSampleBias(masonry_map, repeating, uv, -0.6));
}

// Level paving in two colours of stone, with dirt in its joints. `weather` is noise.
fn paving(stone: Stone, weather: vec4f, first: vec3f, second: vec3f) -> Surface {
    let slope = stone.slope * 2.2 + (weather.ba - 0.5) * 0.25;
    let face = ease(0.1, 0.6, stone.height);
    let color = mix(first, second, stone.random) * (0.2 + weather.r * 0.9 + weather.g * 0.7)
        * (0.65 + stone.height * 0.45);
    var surface = new_surface(color * (0.3 + 0.7 * face), normalize(vec3f(-slope.x, 1.0, -slope.y)));
    surface.glossiness = face * (0.15 + weather.r * 0.45);
    return surface;
}
