// Glass that bends what is behind it, and mirrors a photographer's lamps.

import effect::{live, params};
import package::extras::{Wall, wall_at};
import package::technique::{above_plane, glass, thickened};
import vitrine::frame::frame;
import vitrine::lighting::reflectance;
import vitrine::material::presence;
import vitrine::maths::{ease, square};
import vitrine::normals::facing_normal;
import vitrine::picture::{behind_shifted, unlit};
import vitrine::scene::lights;
import vitrine::surface::{Surface, matt, mesh_surface, shade_mesh};
import vitrine::vertex::{Fragment, IS_MODEL, MeshVertex};
import vitrine::view::{on_screen, to_eye};

// How much of a rectangular lamp shows in a direction. `size` is in tangents of its half-angles.
fn softbox(direction: vec3f, axis: vec3f, size: vec2f, blur: f32) -> vec3f {
    let across = normalize(vec3f(axis.z, 0.0, -axis.x));
    let at = vec2f(dot(direction, across), dot(direction, cross(axis, across))) / max(dot(direction, axis), 0.02);
    let inside = saturate((size - abs(at)) / blur + 0.5);
    return vec3f(inside.x * inside.y * f32(dot(direction, axis) > 0.0), at / size);
}

fn key_lamp(direction: vec3f, blur: f32) -> vec3f {
    let key = softbox(direction, vec3f(-0.66, 0.75, -0.04), vec2f(0.36, 0.26), blur);
    return vec3f(21.0, 19.0, 16.5) * key.x * square(saturate(0.95 + 0.25 * key.z - 0.3 * dot(key.yz, key.yz)));
}

// What a polished surface mirrors.
fn studio(direction: vec3f, blur: f32) -> vec3f {
    let strip = softbox(vec3f(abs(direction.x), direction.yz), vec3f(0.99, -0.05, -0.12), vec2f(0.07, 1.25), blur);
    let room = mix(lights.bounce * 0.8, lights.zenith * 0.6, saturate(direction.y * 2.0 + 0.6));
    let strip_color = select(vec3f(2.6, 2.0, 1.4), vec3f(10.0, 13.0, 16.0), direction.x > 0.0);
    return room + key_lamp(direction, blur) + strip_color * strip.x * square(saturate(1.0 - strip.z * strip.z));
}

// What glass does to the scene behind it: moves it across the picture, lets a share through, and adds light.
struct Pane {
    shift: vec2f,
    passed: vec3f,
    added: vec3f,
}

fn real_glass(in: Wall, normal: vec3f, view: vec3f, classic: Surface) -> Pane {
    let facing = abs(dot(normal, view));
    let edge = 1.0 - facing;
    let dry = saturate(above_plane(in.world) * live.height * 6.0);
    // Past the inner wall's outline the ray stays in solid glass, which is darker and bends it hard.
    let inner_outline = sqrt(1.0 - square(in.radius / (in.radius + params.glass_thickness)));
    let solid = ease(0.06, -0.04, facing - inner_outline);
    let bend = -normal * params.glass_thickness * params.refraction
        * (edge * edge * 1.2 + solid * 0.32 + edge * 2.5 * dry * dry);
    let tint = mix(vec3f(1.0), params.glass_color.rgb,
        saturate(params.glass_color.a * 2.5 + solid * 0.6) * params.reflections);
    let passed = tint * (1.0 - solid * 0.5 * params.reflections);

    // Where the glass curves away fast, lamps are blurred over a pixel so that they do not break into dashes.
    let curve = fwidth(normal.x) + fwidth(normal.y) + fwidth(normal.z);
    let blur = 0.4 * inverseSqrt(params.glass_gloss) + curve * 2.2;
    let outer = studio(reflect(-view, normal), blur) * reflectance(facing) * saturate(facing * 3.0 - 0.4);
    // The far wall, where liquid does not hide it, is a concave mirror: the key lamp again, small and upside down.
    let inner = key_lamp(reflect(-view, reflect(normal, view)), blur * 2.0) * 0.012 * dry;
    // Lamps behind the bottle draw its outline, warm on one side and cool on the other, on both walls of the glass.
    let side = dot(normal, frame.right);
    let backlight = select(vec3f(1.0, 0.6, 0.32), vec3f(0.45, 0.72, 1.0), side > 0.0) * (0.08 + square(side * side))
        * (0.7 + 0.5 * normal.y);
    let lines = square(saturate(1.0 - abs(facing - inner_outline - 0.05) / (0.05 + curve))) * 0.3
        + square(saturate(1.0 - facing * 3.0)) * 1.6 + square(edge * edge) * 0.15;
    // The reader's model may have flat faces that catch no lamp, so its glass is a little frosted.
    let frost = params.glass_color.rgb * f32(IS_MODEL) * (0.2 + dry)
        * (0.012 + 0.03 * square(normal.y * 0.4 + 0.6 - side * 0.4));
    let outline = backlight * lines * (params.glass_color.rgb * 0.6 + 0.5);
    let reflected = (outer + inner + frost + outline) * params.glass_specular_color.rgb;
    let opacity = classic.opacity * (1.0 - 0.93 * params.reflections);
    let added = matt(classic) * opacity + reflected * params.reflections;
    return Pane(on_screen(bend, in.world), passed * (1.0 - opacity), added);
}

@vertex
fn vs_real_glass(mesh: MeshVertex, @if(!model) @location(5) radius: f32) -> Wall {
    // The reader's model makes do with the radius of the liquid's surface.
    @if(model) let radius = live.surface_radius * 0.7 + 0.1;
    return wall_at(thickened(mesh), radius);
}

@fragment
fn fs_real_glass(in: Wall, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let normal = facing_normal(in.normal, front);
    let view = to_eye(in.world);
    @if(model) {
        _ = presence(in.uv, in.opacity);
    }
    let pane = real_glass(in, normal, view, glass(normal, view));
    return unlit(behind_shifted(in.clip, pane.shift) * pane.passed + pane.added);
}

// The model's own glass colours what is in it, but may not hide it.
@fragment
fn fs_tint(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    const MOST_OPAQUE = 0.35;
    var surface = mesh_surface(in, front);
    // Coloured glass is lit from behind as well.
    surface.emission += surface.albedo * 0.35;
    let pixel = shade_mesh(surface, in);
    return vec4f(pixel.rgb, min(pixel.a, MOST_OPAQUE));
}
