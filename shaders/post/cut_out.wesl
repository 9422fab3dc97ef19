// The last pass for a subject with no scene. It has been drawn twice, over black and over a grey backdrop, and what
// differs between the two is what the page would show through it. So glass and shadows need no alpha of their own.

import post::bloom::GLOW_RANGE;
import post::screen::{Pixel, second, source};
import post::tone_map::{dither, for_target, on_screen};
import vitrine::maths::{brightest, ease};
import vitrine::packing::unpack;
import vitrine::textures::clamped;

@group(0) @binding(11) var over_backdrop: texture_2d<f32>;

// Packed. The renderer clears to the same value.
const BACKDROP = 614.0 / 1023.0;
// Alpha has no colour, so coloured glass shows its tint as it would on a page this bright.
const PAGE_BRIGHTNESS = 0.75;
// Less than this is rounding.
const FAINTEST = 0.006;

fn dimmest(color: vec3f) -> f32 {
    return min(min(color.r, color.g), color.b);
}

fn cut_out(in: Pixel, glow: vec3f) -> vec4f {
    let own = textureLoad(source, vec2i(in.at.xy), 0).rgb;
    let backed = textureLoad(over_backdrop, vec2i(in.at.xy), 0).rgb;
    // Edges and the hardware's blends mix packed values, and shaders mix light. The other measure would read too low.
    let passed = saturate(max((backed - own) / BACKDROP, (unpack(backed) - unpack(own)) / unpack(vec3f(BACKDROP))));
    // Light that is screened over the backdrop hides it unevenly, but tints nothing.
    let unabsorbed = saturate(passed + own);
    let tint = min(passed - dimmest(passed), unabsorbed - dimmest(unabsorbed));
    let color = saturate(on_screen(unpack(own) + glow) + tint * PAGE_BRIGHTNESS);
    // Premultiplied colour may not pass its alpha, so glow covers the page as far as it is bright.
    let alpha = max(1.0 - dimmest(passed), brightest(color));

    // Glow and shadows fade out before the frame can cut them off, the fainter the sooner.
    let size = vec2f(textureDimensions(source));
    let to_edge = min(in.at.xy, size - in.at.xy) / min(size.x, size.y);
    let margin = mix(0.16, 0.03, ease(0.0, 0.3, alpha));
    let kept = ease(0.004, margin, to_edge.x) * ease(0.004, margin, to_edge.y) * ease(FAINTEST, FAINTEST * 3.0, alpha);
    let covered = saturate(alpha * kept + dither(in.at.xy));
    return vec4f(for_target(min(color * kept + dither(in.at.xy), vec3f(covered))), covered);
}

@fragment
fn fs_cut_out(in: Pixel) -> @location(0) vec4f {
    let glow = textureSampleLevel(second, clamped, in.uv, 0.0).rgb;
    return cut_out(in, glow * glow * GLOW_RANGE);
}

@fragment
fn fs_cut_out_without_bloom(in: Pixel) -> @location(0) vec4f {
    return cut_out(in, vec3f());
}
