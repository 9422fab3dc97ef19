// What the post passes share.

import vitrine::textures::clamped;

@group(0) @binding(9) var source: texture_2d<f32>;
@group(0) @binding(10) var second: texture_2d<f32>;

struct Pixel {
    @builtin(position) at: vec4f,
    @location(0) uv: vec2f,
    // Which triangle of the draw this is. It lets one pipeline serve several stages.
    @location(1) @interpolate(flat, either) stage: u32,
}

@vertex
fn vs_post(@builtin(vertex_index) index: u32) -> Pixel {
    let uv = vec2f(f32(index % 3u == 1u), f32(index % 3u == 2u)) * 2.0;
    return Pixel(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv, index / 3u);
}

fn tap(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, clamped, uv, 0.0);
}

// The next mipmap: one filtered tap averages four texels. At the same size, it is a copy.
@fragment
fn fs_halve(in: Pixel) -> @location(0) vec4f {
    return tap(in.uv);
}
