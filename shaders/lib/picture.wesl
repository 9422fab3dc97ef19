//! Light into the picture, and out of it. All light is linear, and may be far above 1.

import vitrine::packing::{pack, unpack};
import vitrine::textures::{clamped, scene_copy};
import vitrine::view::screen_uv;

/// What a fragment shader returns for light that needs no more lighting.
fn unlit(light: vec3f) -> vec4f {
    return pack(light);
}

/// A pixel that covers only a share of its samples, for a pass whose blend is `coverage`.
fn covering(pixel: vec4f, share: f32) -> vec4f {
    return vec4f(pixel.rgb, share);
}

/// The light in a texel that `unlit` or `shade` wrote to a map.
fn light_in(texel: vec4f) -> vec3f {
    return unpack(texel.rgb);
}

/// The scene so far at this pixel, in a pass whose blend is `in-shader`.
fn behind(clip: vec4f) -> vec3f {
    return light_in(textureLoad(scene_copy, vec2i(clip.xy), 0));
}

/// The same from `shift` away, as a share of the picture.
fn behind_shifted(clip: vec4f, shift: vec2f) -> vec3f {
    return light_in(textureSampleLevel(scene_copy, clamped, screen_uv(clip) + shift, 0.0));
}

/// `light` over the scene so far.
fn over(light: vec3f, opacity: f32, clip: vec4f) -> vec3f {
    var background = vec3f();
    if opacity < 1.0 {
        background = behind(clip);
    }
    return mix(background, light, opacity);
}
