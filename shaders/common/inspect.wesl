// What the inspector draws after a frame to show its buffers. `web/inspector/legend.ts` has the same colours.

import vitrine::frame::frame;
import vitrine::maths::{ease, square};
import vitrine::picture::{behind, unlit};
import vitrine::sky::haziness;
import vitrine::textures::{comparing, shadow_map};
import vitrine::vertex::Fragment;

// A colour as it should reach the screen.
fn shown(srgb: vec3f) -> vec4f {
    return unlit(pow(max(srgb, vec3f(1e-4)), vec3f(2.2)));
}

// White at the eye, grey at the middle of the scene, black far away.
@fragment
fn fs_show_depth(@location(0) world: vec3f) -> @location(0) vec4f {
    return shown(vec3f(1.0 / (1.0 + square(dot(world - frame.eye, frame.forward)) / dot(frame.eye, frame.eye))));
}

@fragment
fn fs_show_normal(@location(1) normal: vec3f) -> @location(0) vec4f {
    return shown(normalize(normal + 1e-12) * 0.5 + 0.5);
}

@fragment
fn fs_show_faintly(in: Fragment) -> @location(0) vec4f {
    return shown(vec3f(0.04, 0.05, 0.07) + 0.2 * unlit(behind(in.clip)).g);
}

@fragment
fn fs_show_untouched(in: Fragment) -> @location(0) vec4f {
    return shown(vec3f(0.04, 0.05, 0.07) + 0.42 * unlit(behind(in.clip)).g);
}

@fragment
fn fs_show_touched(@builtin(position) clip: vec4f) -> @location(0) vec4f {
    return shown(mix(pow(saturate(behind(clip)) + 1e-6, vec3f(1.0 / 2.2)), vec3f(1.0, 0.25, 0.75), 0.33));
}

@fragment
fn fs_show_first_mark() -> @location(0) vec4f {
    return shown(vec3f(1.0, 0.72, 0.2));
}

@fragment
fn fs_show_second_mark() -> @location(0) vec4f {
    return shown(vec3f(0.15, 0.5, 1.0));
}

struct Edge {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

// Lines take no depth bias from the pipeline, so they bring their own.
@fragment
fn fs_show_edge(@builtin(position) clip: vec4f, @location(0) world: vec3f) -> Edge {
    return Edge(shown(mix(vec3f(0.45, 0.95, 0.8), vec3f(0.1, 0.15, 0.17), haziness(world * 3.0))),
        clip.z - (1.0 - clip.z) * 0.012);
}

// A square map, in the middle of the picture.
fn map_uv(in: Fragment) -> vec3f {
    let centred = (in.uv - 0.5) * frame.lens / min(frame.lens.x, frame.lens.y);
    return vec3f(centred + 0.5, step(max(abs(centred.x), abs(centred.y)), 0.5));
}

// A depth map can only be compared with, so its depth is found by bisection.
@fragment
fn fs_show_shadow(in: Fragment) -> @location(0) vec4f {
    let uv = map_uv(in);
    var depth = 0.5;
    for (var half = 0.25; half > 0.001; half *= 0.5) {
        depth += half * (textureSampleCompareLevel(shadow_map, comparing, uv.xy, depth) * 2.0 - 1.0);
    }
    return shown(vec3f(0.08 + ease(0.85, 0.2, depth)) * uv.z);
}

// Each square map has a generated `fs_show_map` entry point that calls this.
fn shown_square(texel: vec4f, in: Fragment) -> vec4f {
    return shown((texel.rgb + 0.08) * map_uv(in).z);
}
