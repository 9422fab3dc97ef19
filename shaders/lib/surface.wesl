//! A material returns a `Surface`. These functions light it, and `shade` also makes it a pixel.

import vitrine::lighting::{ambient, highlight, reflectance, sunlit};
import vitrine::maths::square;
import vitrine::normals::facing_normal;
import vitrine::picture::{over, unlit};
import vitrine::scene::{SUN, SUNLIGHT};
import vitrine::sky::sky_gradient;
import vitrine::textures::{model_map, repeating};
import vitrine::vertex::Fragment;

/// Make one with `new_surface` or `glowing`, and then set its fields: later versions may add more.
struct Surface {
    /// Linear.
    albedo: vec3f,
    /// Of unit length, in the world.
    normal: vec3f,
    /// From 0 to 1. Only `glossy` reads it.
    glossiness: f32,
    /// The share of the sun that reaches it.
    sun: f32,
    /// The share of the sky that reaches it.
    sky: f32,
    /// Light that it gives off.
    emission: vec3f,
    /// Only `shade_over` reads it.
    opacity: f32,
}

/// The normal of level ground.
const UP = vec3f(0.0, 1.0, 0.0);

/// Rough, opaque and in the open.
fn new_surface(albedo: vec3f, normal: vec3f) -> Surface {
    return Surface(albedo, normal, 0.0, 1.0, 1.0, vec3f(), 1.0);
}

/// Black, but for the light that it gives off.
fn glowing(light: vec3f) -> Surface {
    var surface = new_surface(vec3f(), UP);
    surface.emission = light;
    return surface;
}

/// The mesh's own colour here, with its texture if it is the reader's model.
fn mesh_color(in: Fragment) -> vec3f {
    var color = in.color;
    @if(model) {
        color *= textureSample(model_map, repeating, in.uv).rgb;
    }
    return color;
}

/// The mesh's own look: that colour, a little gloss, and the scene's shadows.
fn mesh_surface(in: Fragment, front: bool) -> Surface {
    var surface = new_surface(mesh_color(in), facing_normal(in.normal, front));
    surface.glossiness = 0.45;
    surface.sun = sunlit(in.from_sun);
    return surface;
}

/// The light that leaves a surface too rough to show a highlight.
fn matt(surface: Surface) -> vec3f {
    let direct = SUNLIGHT * (surface.sun * saturate(dot(surface.normal, SUN)));
    return surface.albedo * (direct + ambient(surface.normal) * surface.sky) + surface.emission;
}

/// That, with the sun's highlight and the sky's reflection. `view` points at the eye.
fn glossy(surface: Surface, view: vec3f) -> vec3f {
    let normal = surface.normal;
    let glints = SUNLIGHT * (surface.sun * highlight(normal, view, surface.glossiness));
    let mirrored = sky_gradient(reflect(-view, normal)) * reflectance(dot(normal, view)) * square(surface.glossiness);
    return matt(surface) + glints + mirrored * surface.sky;
}

/// What a fragment shader returns for a matt surface.
fn shade(surface: Surface) -> vec4f {
    return unlit(matt(surface));
}

/// The same for one that is see-through, in a pass whose blend is `in-shader`.
fn shade_over(surface: Surface, clip: vec4f) -> vec4f {
    return unlit(over(matt(surface), surface.opacity, clip));
}
