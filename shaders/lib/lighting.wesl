//! The parts of the lighting model, for a material that `vitrine::surface` does not suit.

import vitrine::frame::frame;
import vitrine::maths::{ease, square};
import vitrine::scene::{REACH, lights};
import vitrine::textures::{comparing, shadow_map};

/// Light from the sky and the ground, on a surface that faces this way.
fn ambient(normal: vec3f) -> vec3f {
    return mix(lights.bounce, lights.skylight, normal.y * 0.5 + 0.5);
}

/// That and the sun, with no shadow.
fn lambert(normal: vec3f) -> vec3f {
    return lights.sunlight * saturate(dot(normal, lights.sun)) + ambient(normal);
}

/// Schlick's reflectance for glass, water or varnish, from the cosine between the normal and the view.
fn reflectance(cosine: f32) -> f32 {
    let away = 1.0 - saturate(cosine);
    return 0.04 + 0.96 * away * square(square(away));
}

/// The share of the sun's light in its highlight: GGX, with N.L folded in.
fn highlight(normal: vec3f, view: vec3f, glossiness: f32) -> f32 {
    return sun_lobe(normal, view, glossiness) * reflectance(dot(view, normalize(view + lights.sun + 1e-6)));
}

// The same, for a surface that reflects everything.
fn sun_lobe(normal: vec3f, view: vec3f, glossiness: f32) -> f32 {
    let alpha = max(square(1.0 - glossiness), 0.002);
    let halfway = normalize(view + lights.sun + 1e-6);
    let n_l = saturate(dot(normal, lights.sun));
    let n_v = saturate(dot(normal, view));
    let off_peak = cross(normal, halfway);
    let lobe = square(alpha / (dot(off_peak, off_peak) + square(alpha * dot(normal, halfway))));
    let visibility = 0.5 / max(mix(2.0 * n_l * n_v, n_l + n_v, alpha), 1e-4);
    return lobe * visibility * n_l;
}

// What a metal mirrors: a bright sky with a glow round the sun, over dark ground. `blur` is its roughness.
fn metal_surroundings(direction: vec3f, blur: f32) -> vec3f {
    let sunward = square(square(dot(direction, lights.sun) * 0.5 + 0.5));
    let above = mix(lights.horizon * 1.3, lights.skylight, saturate(direction.y * 1.5))
        + lights.sunlight * (0.1 + sunward * 0.55);
    let below = lights.bounce + lights.sunlight * 0.09 * square(1.0 + min(direction.y, 0.0));
    return mix(below, above, ease(-0.06 - blur, 0.06 + blur, direction.y + 0.1));
}

// A rough metal scatters its light so widely that it is lit like a matt surface.
fn metal_light(color: vec3f, normal: vec3f, view: vec3f, glossiness: f32, sun: f32, sky: f32) -> vec3f {
    let roughness = 1.0 - glossiness;
    let tint = mix(color, vec3f(1.0), (reflectance(dot(normal, view)) - 0.04) * glossiness);
    let mirrored = metal_surroundings(reflect(-view, normal), roughness) * sky
        + lights.sunlight * (sun * sun_lobe(normal, view, glossiness) * 0.5);
    let scattered = lights.sunlight * (sun * saturate(dot(normal, lights.sun)) * 0.8) + ambient(normal) * sky;
    return tint * mix(mirrored, scattered, roughness * roughness);
}

/// The share of the sun that reaches a fragment, from its `from_sun`. It is 1 in a scene without shadows.
fn sunlit(from_sun: vec3f) -> f32 {
    return (sunlit_at(from_sun, vec2f(0.97, 0.26)) + sunlit_at(from_sun, vec2f(-0.71, 0.71))
        + sunlit_at(from_sun, vec2f(-0.26, -0.97))) / 3.0;
}

// One filtered comparison, `aside` by about that many texels.
fn sunlit_at(from_sun: vec3f, aside: vec2f) -> f32 {
    @if(shadows) {
        return textureSampleCompareLevel(shadow_map, comparing, from_sun.xy + aside / 1400.0, from_sun.z);
    }
    @else {
        return 1.0;
    }
}

// What faces away from the sun need not ask the map.
fn sunlit_if(faces_sun: bool, from_sun: vec3f) -> f32 {
    if faces_sun {
        return sunlit(from_sun);
    }
    return 0.0;
}

fn seen_from_sun(world: vec3f) -> vec4f {
    return frame.sun_projection * vec4f(world, 1.0);
}

// A point's UV and depth in the shadow map. Past the map's edge it is lifted clear of every shadow.
fn in_shadow_map(world: vec3f, normal: vec3f) -> vec3f {
    let clip = seen_from_sun(world + normal * REACH * 0.0036);
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, clip.z - 0.0008 - ease(0.95, 1.6, max(abs(clip.x), abs(clip.y))));
}
