// What a cutaway adds. `frame.view_projection` is the onlooker's, and the rest of `frame` is still the camera's.

import common::inspect::shown;
import vitrine::frame::frame;
import vitrine::maths::{ease, square};
import vitrine::vertex::Fragment;

// As in `crates/core/src/inspection/cutaway.rs`.
const INSET_SHARE = 0.3;
const CAMERA_COLOR = vec3f(0.55, 0.95, 1.0);

@fragment
fn fs_show_backdrop(in: Fragment) -> @location(0) vec4f {
    return shown(mix(vec3f(0.15, 0.18, 0.24), vec3f(0.07, 0.08, 0.11), length(in.uv - vec2f(0.5, 0.4)) * 1.3));
}

// The ground and the set, as a glass that is ruled where it is level. It is screened on, and fades with distance.
@fragment
fn fs_show_sheet(@location(0) world: vec3f, @location(1) normal: vec3f) -> @location(0) vec4f {
    let reach = length(frame.eye);
    let cell = world.xz / exp2(round(log2(reach / 12.0)));
    let pixel = fwidth(cell) + 1e-6;
    let lines = saturate(1.0 - abs(fract(cell + 0.5) - 0.5) / pixel) * saturate(1.0 - pixel * 2.0);
    let facing = normalize(normal + 1e-12);
    let ruled = max(lines.x, lines.y) * ease(0.95, 1.0, facing.y);
    let lit = 0.035 + 0.03 * abs(dot(facing, vec3f(0.8, 0.0, 0.6))) + 0.05 * square(saturate(facing.y));
    return vec4f(vec3f(0.6, 0.78, 1.0) * (lit * 1.3 + 0.16 * ruled) * ease(1.5, 0.6, length(world) / reach), 1.0);
}

@fragment
fn fs_show_mask(@builtin(position) clip: vec4f) -> @location(0) vec4f {
    let hatching = abs(fract((clip.x + clip.y) * frame.pixel.y * 70.0) - 0.5);
    return vec4f(shown(vec3f(1.0, 0.72, 0.2)).rgb, mix(0.5, 0.95, ease(0.2, 0.3, hatching)));
}

// In pixels. Its `z` is below zero behind the onlooker.
fn in_picture(world: vec3f) -> vec3f {
    let clip = frame.view_projection * vec4f(world, 1.0);
    return vec3f((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) / frame.pixel, clip.w);
}

// How much of a pixel a line covers, and how far along it that is.
fn on_line(pixel: vec2f, start: vec3f, end: vec3f, half_width: f32) -> vec2f {
    let way = end.xy - start.xy;
    let along = saturate(dot(pixel - start.xy, way) / max(dot(way, way), 1e-6));
    let covered = saturate(half_width + 0.5 - distance(pixel, start.xy + way * along));
    return vec2f(select(0.0, covered, min(start.z, end.z) > 0.0), along);
}

// The camera as a pyramid, the edges of its view, and a border for its own picture.
@fragment
fn fs_show_camera(in: Fragment) -> @location(0) vec4f {
    let pixel = in.clip.xy;
    let half_width = max(0.0012 / frame.pixel.y, 0.5);
    let reach = length(frame.eye);
    let eye = in_picture(frame.eye);
    var covered = saturate(half_width * 4.0 - distance(pixel, eye.xy)) * step(0.0, eye.z);
    var corner = vec2f(1.0, 1.0);
    for (var side = 0; side < 4; side++) {
        let next = vec2f(-corner.y, corner.x);
        let rays = mat2x3f(frame.right * frame.lens.x, frame.up * frame.lens.y);
        let ray = frame.forward + rays * corner;
        let near = in_picture(frame.eye + ray * reach * 0.13);
        let beside = in_picture(frame.eye + (frame.forward + rays * next) * reach * 0.13);
        let edge = on_line(pixel, near, in_picture(frame.eye + ray * reach * 0.7), half_width * 0.6);
        let solid = max(on_line(pixel, eye, near, half_width).x, on_line(pixel, near, beside, half_width).x);
        covered = max(covered, max(solid, edge.x * (1.0 - edge.y) * 0.45));
        corner = next;
    }
    let past_inset = pixel - floor(INSET_SHARE / frame.pixel + 0.5);
    covered = max(covered, step(abs(max(past_inset.x, past_inset.y)), half_width * 2.0));
    return vec4f(shown(CAMERA_COLOR).rgb, covered);
}
