//! A material returns a `Surface`. These functions light it, and `shade` also makes it a pixel.

import vitrine::lighting::{ambient, highlight, metal_light, reflectance, sunlit};
import vitrine::material::{base_texel, bump_map, bump_sampler, emission_map, emission_sampler, metal_roughness_map};
import vitrine::material::{metal_roughness_sampler, occlusion_map, occlusion_sampler, own, presence, texel_of, uv_on};
import vitrine::maths::{brightest, square};
import vitrine::normals::{facing_normal, normal_in_world};
import vitrine::picture::{over, unlit};
import vitrine::scene::lights;
import vitrine::sky::sky_gradient;
import vitrine::vertex::Fragment;
import vitrine::view::to_eye;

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
    /// From 0 to 1. Only `glossy` reads it, and only on the reader's model.
    metal: f32,
}

/// The normal of level ground.
const UP = vec3f(0.0, 1.0, 0.0);

/// Rough, opaque and in the open.
fn new_surface(albedo: vec3f, normal: vec3f) -> Surface {
    return Surface(albedo, normal, 0.0, 1.0, 1.0, vec3f(), 1.0, 0.0);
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
        color *= base_texel(in.uv).rgb;
    }
    return color;
}

/// The mesh's own look in the scene's shadows: the reader's model's material, or that colour with a little gloss.
fn mesh_surface(in: Fragment, front: bool) -> Surface {
    var surface = new_surface(mesh_color(in), facing_normal(in.normal, front));
    surface.glossiness = 0.45;
    surface.sun = sunlit(in.from_sun);
    @if(model) {
        surface = with_material(surface, in, front);
    }
    return surface;
}

@if(model)
fn with_material(plain: Surface, in: Fragment, front: bool) -> Surface {
    var surface = plain;
    let finish = texel_of(metal_roughness_map, metal_roughness_sampler, own.metal_roughness_place,
        uv_on(own.metal_roughness_place, in.own_uvs));
    surface.metal = own.metal * finish.b;
    // The sun is a disc, so even a mirror's highlight has a size.
    surface.glossiness = min(1.0 - own.roughness * finish.g, 0.9);
    let open = texel_of(occlusion_map, occlusion_sampler, own.occlusion_place, uv_on(own.occlusion_place, in.own_uvs)).r;
    surface.sky = mix(1.0, open, own.occlusion);
    surface.emission = own.emission
        * texel_of(emission_map, emission_sampler, own.emission_place, uv_on(own.emission_place, in.own_uvs)).rgb;
    if own.normal_place.is_present > 0.0 {
        let uv = uv_on(own.normal_place, in.own_uvs);
        let bent = (textureSample(bump_map, bump_sampler, uv).rgb * 2.0 - 1.0) * vec3f(vec2f(own.normal_scale), 1.0);
        surface.normal = facing_normal(normal_in_world(bent, normalize(in.normal + 1e-12), in.world, uv), front);
    }
    if own.is_unlit > 0.0 {
        surface = Surface(vec3f(), plain.normal, 0.0, 0.0, 0.0, plain.albedo, 1.0, 0.0);
    }
    return surface;
}

/// A fragment shader's result, cut out or made see-through where the reader's model says so.
fn mesh_pixel(in: Fragment, pixel: vec4f) -> vec4f {
    @if(model) {
        let share = presence(in.uv, in.opacity);
        // Glass lets less through at its edges, and none through its highlights.
        let edge = square(1.0 - abs(dot(normalize(in.normal + 1e-12), to_eye(in.world))));
        let shine = max(edge * edge * 0.7, square(square(square(brightest(pixel.rgb)))));
        return vec4f(pixel.rgb, mix(share, 1.0, shine * f32(own.transmission > 0.0)));
    }
    @else {
        return pixel;
    }
}

/// The light that leaves a surface too rough to show a highlight.
fn matt(surface: Surface) -> vec3f {
    let direct = lights.sunlight * (surface.sun * saturate(dot(surface.normal, lights.sun)));
    return surface.albedo * (direct + ambient(surface.normal) * surface.sky) + surface.emission;
}

/// That, with the sun's highlight and the sky's reflection. `view` points at the eye.
fn glossy(surface: Surface, view: vec3f) -> vec3f {
    let normal = surface.normal;
    let glints = lights.sunlight * (surface.sun * highlight(normal, view, surface.glossiness));
    let mirrored = sky_gradient(reflect(-view, normal)) * reflectance(dot(normal, view)) * square(surface.glossiness);
    var light = matt(surface) + glints + mirrored * surface.sky;
    @if(model) {
        let metal = metal_light(surface.albedo, normal, view, surface.glossiness, surface.sun, surface.sky);
        light = mix(light, metal + surface.emission, surface.metal);
    }
    return light;
}

/// What a fragment shader returns for a matt surface.
fn shade(surface: Surface) -> vec4f {
    return unlit(matt(surface));
}

/// That for a built-in mesh. The reader's model is glossy, cut out or see-through, as its material says.
fn shade_mesh(surface: Surface, in: Fragment) -> vec4f {
    @if(model) {
        return mesh_pixel(in, unlit(glossy(surface, to_eye(in.world))));
    }
    @else {
        return shade(surface);
    }
}

/// As `shade`, for a surface that is see-through, in a pass whose blend is `in-shader`.
fn shade_over(surface: Surface, clip: vec4f) -> vec4f {
    return unlit(over(matt(surface), surface.opacity, clip));
}
