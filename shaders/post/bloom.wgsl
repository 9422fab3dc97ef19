// Bloom starts at a quarter of the picture's size, halves down to a few rows, and blurs back up.

// The chain holds light times this, so that it also fits a target that stops at 1.
const HEADROOM = 0.25;

// The brightest glow that the last level holds.
const GLOW_RANGE = 8.0;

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

fn averaged(uv: vec2f, reach: f32) -> vec3f {
    let at = corners(uv, reach);
    return (tap(at[0]).rgb + tap(at[1]).rgb + tap(at[2]).rgb + tap(at[3]).rgb) * 0.25;
}

@fragment
fn fs_bright(in: Pixel) -> @location(0) vec4f {
    let at = corners(in.uv, 0.25);
    return vec4f((excess(at[0]) + excess(at[1]) + excess(at[2]) + excess(at[3])) * 0.25 * HEADROOM, 1.0);
}

@fragment
fn fs_shrink(in: Pixel) -> @location(0) vec4f {
    return vec4f(averaged(in.uv, 0.42), 1.0);
}

fn spread(uv: vec2f, coarse_share: f32) -> vec3f {
    return mix(textureSampleLevel(second, clamped, uv, 0.0).rgb, averaged(uv, 1.1), coarse_share);
}

@fragment
fn fs_spread(in: Pixel) -> @location(0) vec4f {
    return vec4f(spread(in.uv, 0.62), 1.0);
}

// The last level leans on the blurred ones, as its own texels would show as squares. It is stored as a square root, in a
// format that is cheap to read.
@fragment
fn fs_gather(in: Pixel) -> @location(0) vec4f {
    return vec4f(sqrt(spread(in.uv, 0.88) * params.bloom / HEADROOM / GLOW_RANGE), 1.0);
}
