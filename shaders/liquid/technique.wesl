// A sloshing liquid inside a glass bottle.
//
// There is no liquid mesh. The processor places a plane so that the volume under it is right, and tips it to slosh.
//   liquid  draws both faces of the whole container, and cuts away all that is above the plane. The inside of the
//           far wall shows through the cut. In one flat colour, it passes for the surface.
//   glass   draws the container again, pushed out along its normals, over what is already there.

import effect::{live, params};
import vitrine::maths::{ease, power_of, square};
import vitrine::normals::facing_normal;
import vitrine::picture::covering;
import vitrine::scene::lights;
import vitrine::surface::{Surface, glowing, mesh_pixel, shade, shade_over};
import vitrine::vertex::{Fragment, MeshVertex, Vertex, in_world, project, transformed};
import vitrine::view::to_eye;

// The heights on the container between which its glass thins, so that a thick bottle's neck stays open.
const SHOULDER = 0.3;
const NECK = 0.7;
// How much more opaque the glass is where it shines, and at its edge, where the eye looks through more of it.
const SHINE_OPACITY = 6.0;
const EDGE_OPACITY = 3.0;

@vertex
fn vs_liquid(mesh: MeshVertex) -> Fragment {
    return project(transformed(in_world(mesh), live.pose));
}

// How far a point is above the plane, as a share of the container's height.
fn above_plane(world: vec3f) -> f32 {
    return (dot(world, live.plane_normal) - live.plane_offset) / live.height;
}

// The share of this pixel under the plane. `covering` draws that share of its samples; `discard` would cut jaggedly.
fn under(height: f32) -> f32 {
    return saturate(0.5 - height / max(fwidth(height), 1e-6));
}

// The share in the line of foam: above its lower edge, fainter if under a pixel wide, and not past the cut.
fn foam(height: f32, width: f32) -> f32 {
    let pixel = max(fwidth(height), 1e-6);
    return saturate(0.5 + (height + width) / pixel) * saturate(width / pixel) * step(height, pixel);
}

// The trick: a back face is seen only through the cut, so it takes the colour of the top.
fn liquid(foam_share: f32, front: bool) -> Surface {
    return glowing(select(params.top_color.rgb, mix(params.color.rgb, params.foam_color.rgb, foam_share), front));
}

// 0 where the wall faces the eye, and 1 at its outline.
fn rim_factor(n_dot_v: f32, power: f32) -> f32 {
    return smoothstep(0.5, 1.0, 1.0 - power_of(saturate(n_dot_v), power));
}

fn rim_light(world: vec3f, normal: vec3f, front: bool) -> vec3f {
    let rim = rim_factor(dot(normalize(normal), to_eye(world)), params.rim_power);
    return params.rim_color.rgb * params.rim_intensity * rim * f32(front);
}

@fragment
fn fs_liquid(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let height = above_plane(in.world);
    var surface = liquid(foam(height, params.foam_width), front);
    surface.emission += rim_light(in.world, in.normal, front);
    return covering(shade(surface), under(height));
}

fn thickened(mesh: MeshVertex) -> Vertex {
    var vertex = in_world(mesh);
    let share = mix(live.body_glass, live.neck_glass, ease(SHOULDER, NECK, vertex.position.y));
    vertex.position += vertex.normal * params.glass_thickness * share;
    return transformed(vertex, live.pose);
}

@vertex
fn vs_glass(mesh: MeshVertex) -> Fragment {
    return project(thickened(mesh));
}

// Blinn's highlight, from the cosine between the normal and the direction halfway between the eye and the sun.
fn glint(n_dot_h: f32, gloss: f32) -> f32 {
    return power_of(n_dot_h, gloss);
}

fn glass(normal: vec3f, view: vec3f) -> Surface {
    let shine = glint(dot(normal, normalize(view + lights.sun)), params.glass_gloss);
    let edge = square(square(1.0 - saturate(dot(normal, view))));
    var surface = glowing(params.glass_color.rgb + lights.sunlight * params.glass_specular_color.rgb * shine);
    surface.opacity = saturate(params.glass_color.a * (1.0 + SHINE_OPACITY * shine + EDGE_OPACITY * edge));
    return surface;
}

@fragment
fn fs_glass(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return mesh_pixel(in, shade_over(glass(facing_normal(in.normal, front), to_eye(in.world)), in.clip));
}
