//! Seamless noise. `noise` is a texture read; the others are computed, and suit a map that is baked once.

import vitrine::textures::{noise_map, repeating};

/// r: broad clouds. g: fine grain. b and a: the slope of a rough surface. All centre on 0.5.
fn noise(uv: vec2f) -> vec4f {
    return textureSample(noise_map, repeating, uv);
}

/// The same at a mipmap of your choice, so that it may be used inside a branch.
fn noise_at_level(uv: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(noise_map, repeating, uv, level);
}

// Below zero, `bias` keeps a sharper mipmap on ground that is seen at a slant.
fn noise_biased(uv: vec2f, bias: f32) -> vec4f {
    return textureSampleBias(noise_map, repeating, uv, bias);
}

/// Three numbers in [0, 1) for a cell. Integer arithmetic gives the same ones on every GPU.
fn hash(cell: vec2f) -> vec3f {
    let whole = vec2u(vec2i(cell) + 4096);
    var bits = (whole.x * 374761393u + whole.y * 668265263u) * vec3u(1u, 48271u, 69621u);
    bits = (bits ^ (bits >> vec3u(15u))) * 1274126177u;
    bits = (bits ^ (bits >> vec3u(13u))) * 1103515245u;
    return vec3f(bits >> vec3u(16u)) / 65536.0;
}

/// A cell, brought into one tile of `period` cells.
fn wrapped(cell: vec2f, period: vec2f) -> vec2f {
    return cell - period * floor((cell + 0.5) / period);
}

/// Gradient noise with `period` cells to the tile: its value, then its slope on each axis.
fn gradient_noise(uv: vec2f, period: vec2f) -> vec3f {
    let cell = floor(uv * period);
    let within = uv * period - cell;
    var total = vec3f();
    for (var index = 0; index < 4; index++) {
        let corner = vec2f(f32(index & 1), f32(index >> 1));
        let gradient = hash(wrapped(cell + corner, period) + period).xy * 2.0 - 1.0;
        let offset = within - corner;
        let t = 1.0 - abs(offset);
        let weight = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        let change = 30.0 * t * t * offset * offset * (corner * 2.0 - 1.0) * weight.yx;
        let value = dot(gradient, offset);
        total += vec3f(value, gradient) * weight.x * weight.y + vec3f(0.0, change * value);
    }
    return total;
}

/// Distance to the nearest cell's centre, distance to its border, and a random number for it.
fn cells(uv: vec2f, period: f32) -> vec3f {
    var nearest = vec3f(9.0, 9.0, 0.0);
    for (var index = 0; index < 9; index++) {
        let cell = floor(uv * period) + vec2f(f32(index % 3), f32(index / 3)) - 1.0;
        let random = hash(wrapped(cell, vec2f(period)));
        let away = distance(cell + 0.1 + random.xy * 0.8, uv * period);
        nearest = select(vec3f(nearest.x, min(nearest.y, away), nearest.z), vec3f(away, nearest.x, random.z),
            away < nearest.x);
    }
    return vec3f(nearest.x, nearest.y - nearest.x, nearest.z);
}
