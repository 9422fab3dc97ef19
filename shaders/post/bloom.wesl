// Bloom starts at a quarter of the picture's size, halves down to a few rows, and blurs back up.
// Each level holds the square root of its light, so that faint glow does not band in 10 bits.

import effect::params;
import post::screen::{Pixel, second, tap};
import vitrine::packing::unpack;
import vitrine::textures::clamped;

// The brightest glow that a level holds.
const GLOW_RANGE = 8.0;

const SHRINKING = 0u;
const GATHERING = 2u;

// The part of a colour above the threshold, with a soft knee. A cap keeps one hot pixel from flaring.
fn excess(uv: vec2f) -> vec3f {
    let light = unpack(tap(uv).rgb);
    let peak = max(max(light.r, light.g), max(light.b, 1e-4));
    let knee = params.bloom_threshold * 0.5 + 1e-4;
    let soft = clamp(peak - params.bloom_threshold + knee, 0.0, 2.0 * knee);
    let over = max(soft * soft / (4.0 * knee), peak - params.bloom_threshold);
    return light * min(over, 8.0) / peak;
}

// Four taps at the corners of a square, `reach` target pixels out.
fn corners(uv: vec2f, reach: f32) -> mat4x2f {
    let out = vec2f(dpdx(uv.x), dpdy(uv.y)) * reach;
    let across = vec2f(out.x, -out.y);
    return mat4x2f(uv + out, uv - out, uv + across, uv - across);
}

@fragment
fn fs_bright(in: Pixel) -> @location(0) vec4f {
    let at = corners(in.uv, 0.25);
    let light = (excess(at[0]) + excess(at[1]) + excess(at[2]) + excess(at[3])) * 0.25;
    return vec4f(sqrt(light * params.bloom / GLOW_RANGE), 1.0);
}

// `source` is the level before. On the way up, `second` is this level from the way down. The last level leans on the
// blurred ones, as its own texels would show as squares.
@fragment
fn fs_blur(in: Pixel) -> @location(0) vec4f {
    let at = corners(in.uv, select(1.1, 0.42, in.stage == SHRINKING));
    let taps = mat4x3f(tap(at[0]).rgb, tap(at[1]).rgb, tap(at[2]).rgb, tap(at[3]).rgb);
    let blurred = (taps[0] * taps[0] + taps[1] * taps[1] + taps[2] * taps[2] + taps[3] * taps[3]) * 0.25;
    let own = textureSampleLevel(second, clamped, in.uv, 0.0).rgb;
    let own_share = select(select(0.38, 0.12, in.stage == GATHERING), 0.0, in.stage == SHRINKING);
    return vec4f(sqrt(mix(blurred, own * own, own_share)), 1.0);
}
