// The last pass: bloom, exposure, tone mapping, the one sRGB encoding, and dither.

import effect::{TONEMAP_FILMIC, params};
import post::bloom::GLOW_RANGE;
import post::screen::{Pixel, second, source};
import vitrine::packing::unpack;
import vitrine::textures::clamped;

// A toe, a straight middle and a long shoulder. A little of each channel leaks into the others,
// so a bright colour burns towards white as it does on film.
fn filmic(light: vec3f) -> vec3f {
    let x = mix(light, vec3f(dot(light, vec3f(0.3, 0.5, 0.2))), 0.025);
    return x * (x + 0.018) / (x * (x * 0.96 + 0.33) + 0.105);
}

fn srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear + 1e-9, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3f(0.0031308));
}

fn on_screen(light: vec3f) -> vec3f {
    let exposed = light * params.exposure;
    return srgb(select(exposed, filmic(exposed), params.tonemap == TONEMAP_FILMIC));
}

// Under one step of the output, in an even pattern that holds still: it hides banding and adds no shimmer.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.754878, 0.56984))) - 0.5) * (0.96 / 255.0);
}

fn for_target(encoded: vec3f) -> vec3f {
    var shown = encoded;
    // Such a target encodes sRGB itself, or holds light as it is.
    @if(linear_target) {
        shown = select(pow((max(shown, vec3f()) + 0.055) / 1.055, vec3f(2.4)), shown / 12.92, shown < vec3f(0.04045));
    }
    return shown;
}

fn present(light: vec3f, pixel: vec2f) -> vec4f {
    return vec4f(for_target(on_screen(light) + dither(pixel)), 1.0);
}

fn scene(pixel: vec2f) -> vec3f {
    return unpack(textureLoad(source, vec2i(pixel), 0).rgb);
}

@fragment
fn fs_present(in: Pixel) -> @location(0) vec4f {
    let glow = textureSampleLevel(second, clamped, in.uv, 0.0).rgb;
    return present(scene(in.at.xy) + glow * glow * GLOW_RANGE, in.at.xy);
}

@fragment
fn fs_present_without_bloom(in: Pixel) -> @location(0) vec4f {
    return present(scene(in.at.xy), in.at.xy);
}
