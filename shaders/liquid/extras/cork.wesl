// The cork or the cap of a built-in container.

import effect::{live, params};
import vitrine::maths::{ease, square};
import vitrine::noise::noise;
import vitrine::picture::unlit;
import vitrine::surface::{matt, new_surface};
import vitrine::vertex::{MeshVertex, in_world, is_made_of, project, transformed};
import vitrine::view::to_eye;

const METAL = 1.0;

struct Cork {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // Its place on the container.
    @location(3) own: vec3f,
    @location(4) is_metal: f32,
}

@vertex
fn vs_cork(mesh: MeshVertex) -> Cork {
    var vertex = in_world(mesh);
    let is_metal = f32(is_made_of(vertex.material, METAL));
    vertex.position.y -= 0.2 * (1.0 - params.cork) * (1.0 - is_metal);
    let out = project(transformed(vertex, live.pose));
    return Cork(out.clip, out.world, out.normal, out.uv, mesh.position, is_metal);
}

@fragment
fn fs_cork(in: Cork) -> @location(0) vec4f {
    let pores = noise(select(vec2f(in.uv.x, in.own.y * 1.3), in.own.xz, in.uv.y > 0.8)).rg;
    let albedo = vec3f(0.5, 0.3, 0.15) * (0.55 + pores.x * 0.9) * (0.35 + 0.65 * ease(0.33, 0.45, pores.y))
        * (0.55 + 0.45 * ease(0.9, 1.08, in.own.y));
    var surface = new_surface(albedo * 0.6, normalize(in.normal));
    // The glass's key lamp lights it too.
    surface.emission = albedo * (saturate(dot(surface.normal, vec3f(-0.8, 0.42, 0.43)) * 0.8 + 0.2) * 0.8 + 0.15);
    let bounced = reflect(-to_eye(in.world), surface.normal);
    let brass = vec3f(0.9, 0.6, 0.2) * (0.08 + square(square(dot(bounced, vec3f(-0.6, 0.6, 0.5)) * 0.5 + 0.5)) * 1.6);
    return unlit(mix(matt(surface), brass, in.is_metal));
}
