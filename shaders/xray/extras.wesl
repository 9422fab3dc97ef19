// A polished body, and further styles of X-ray.

import effect::{XRAY_STYLE_HOLOGRAM, XRAY_STYLE_OUTLINE, XRAY_STYLE_SILHOUETTE, params};
import package::technique::{above_floor, body, rim, xray_light};
import vitrine::frame::frame;
import vitrine::lighting::sunlit;
import vitrine::maths::{TAU, brightest, ease, square};
import vitrine::picture::{behind, unlit};
import vitrine::scene::lights;
import vitrine::surface::{Surface, glossy, matt, mesh_pixel};
import vitrine::time::drift;
import vitrine::vertex::{Caster, Fragment, IS_MODEL, LAMP, MeshVertex, casting, is_made_of, posed, project};
import vitrine::view::to_eye;

@vertex
fn vs_body_shadow(mesh: MeshVertex) -> Caster {
    return casting(posed(mesh));
}

fn polished(plain: Surface, in: Fragment, view: vec3f) -> Surface {
    var surface = plain;
    surface.glossiness = select(0.66, plain.glossiness, IS_MODEL);
    surface.sun = min(plain.sun, sunlit(in.from_sun));
    surface.sky *= 0.6 + 0.6 * saturate(in.world.y * 0.8);
    let edge = square(square(1.0 - saturate(dot(plain.normal, view)))) * saturate(plain.normal.y + 0.6) * 0.5;
    // A soft lamp by the eye keeps its colours at night.
    let to_lamp = (frame.right + frame.up) * 0.5 + view * 0.7;
    let fill = vec3f(0.24, 0.19, 0.14) * square(dot(plain.normal, to_lamp) * 0.5 + 0.5);
    surface.emission += (lights.horizon + lights.zenith) * edge + plain.albedo * fill
        + in.color * f32(is_made_of(in.material, LAMP)) * 2.0;
    return surface;
}

@fragment
fn fs_polished_body(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let surface = body(in, front);
    let view = to_eye(in.world);
    let plain = select(matt(surface), glossy(surface, view), IS_MODEL);
    return mesh_pixel(in, unlit(mix(plain, glossy(polished(surface, in, view), view), params.polish)));
}

// The wall behind the X-ray. Added light is lost on white, so the brighter the wall is, the more it is darkened.
fn shaded_wall(clip: vec4f) -> vec3f {
    let wall = behind(clip);
    return wall / (1.0 + brightest(wall) * params.shade * 12.0);
}

fn hologram(height: f32, brightness: f32) -> f32 {
    let lines = height * 26.0;
    let scan = 0.5 + 0.5 * sin((lines - drift(1.5)) * TAU) * saturate(1.6 - fwidth(lines) * 3.0);
    let rising = fract(height * 0.45 - drift(0.5));
    return (0.08 + brightness) * (0.12 + scan * scan) + square(square(square(rising))) * ease(1.0, 0.97, rising) * 0.5;
}

fn styled(in: Fragment, edge: f32) -> f32 {
    let lamp = f32(is_made_of(in.material, LAMP)) * params.polish;
    let form = 0.5 + 0.5 * dot(normalize(in.normal), frame.up * 0.8 - frame.forward * 0.6);
    var amount = edge + (lamp + form * form * 0.008) * saturate(params.boost);
    if params.xray_style == XRAY_STYLE_SILHOUETTE {
        // Boost goes to its edges alone, or the whole shape would burn out to one flat colour.
        amount = (0.09 + form * form * 0.05 + edge * edge * params.boost) / (1.0 + params.boost);
    } else if params.xray_style == XRAY_STYLE_OUTLINE {
        amount = lamp * 0.3;
    }
    return select(amount, hologram(in.world.y, edge + lamp), params.xray_style == XRAY_STYLE_HOLOGRAM);
}

@fragment
fn fs_styled_glow(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    // An outline leaves the wall inside it as it is.
    let is_outline = params.xray_style == XRAY_STYLE_OUTLINE;
    // The others light it in their own colour, so that its pattern shows through them.
    let tint = 1.0 + xray_light(select(params.boost * 0.5, 6.0, params.xray_style == XRAY_STYLE_SILHOUETTE));
    let wall = select(shaded_wall(in.clip) * tint, behind(in.clip), is_outline);
    let light = xray_light(styled(in, rim(in, front)) * (1.0 + params.boost));
    return mesh_pixel(in, above_floor(in.world, unlit(wall + light)));
}

// The body, a few pixels larger on every side.
@vertex
fn vs_outline(mesh: MeshVertex) -> Fragment {
    var vertex = posed(mesh);
    vertex.position += vertex.normal * distance(vertex.position, frame.eye) * max(0.0032, frame.pixel_angle * 1.5);
    return project(vertex);
}

@fragment
fn fs_outline(in: Fragment) -> @location(0) vec4f {
    return mesh_pixel(in, unlit(shaded_wall(in.clip) + xray_light(1.0 + params.boost)));
}
