// Entry points that any effect may draw with.

import vitrine::frame::frame;
import vitrine::material::presence;
import vitrine::noise::gradient_noise;
import vitrine::picture::unlit;
import vitrine::surface::{glossy, mesh_pixel, mesh_surface};
import vitrine::vertex::{Caster, Fragment, MeshVertex, Vertex, at_clip, casting, in_world, project};
import vitrine::view::to_eye;

@vertex
fn vs_world(mesh: MeshVertex) -> Fragment {
    return project(in_world(mesh));
}

@vertex
fn vs_shadow(mesh: MeshVertex) -> Caster {
    return casting(in_world(mesh));
}

// Only the reader's model runs this. What is see-through shades that share of the texels, which filtering evens out.
@fragment
fn fs_shadow(in: Caster) {
    @if(model) {
        let texel = vec2u(in.clip.xy) & vec2u(1u);
        if presence(in.uv, in.opacity) < (f32((texel.x ^ texel.y) * 2u + texel.y) + 0.5) / 4.0 {
            discard;
        }
    }
}

// One triangle over the whole target, at the far plane. Its normal is the view ray.
@vertex
fn vs_screen(@builtin(vertex_index) index: u32) -> Fragment {
    return far_away(vec2f(f32(index & 1u) * 4.0 - 1.0, 1.0 - f32(index >> 1u) * 4.0));
}

// The same, from the skyline up: the scene has covered the rest.
@vertex
fn vs_sky(@builtin(vertex_index) index: u32) -> Fragment {
    return far_away(vec2f(f32(index & 1u) * 4.0 - 1.0, frame.sky_edge + f32(index >> 1u) * 4.0));
}

fn far_away(at: vec2f) -> Fragment {
    var vertex: Vertex;
    vertex.position = frame.eye;
    vertex.normal = frame.forward + frame.right * at.x * frame.lens.x + frame.up * at.y * frame.lens.y;
    vertex.uv = at * vec2f(0.5, -0.5) + 0.5;
    return at_clip(vertex, vec4f(at, 1.0, 1.0));
}

@fragment
fn fs_nothing() -> @location(0) vec4f {
    return vec4f();
}

// The same, but not where the reader's model is cut away.
@fragment
fn fs_cut_out(in: Fragment) -> @location(0) vec4f {
    return mesh_pixel(in, vec4f());
}

// For what its vertex shader has lit.
@fragment
fn fs_unlit(@location(3) light: vec3f) -> @location(0) vec4f {
    return unlit(light);
}

@fragment
fn fs_mesh(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return mesh_pixel(in, unlit(glossy(mesh_surface(in, front), to_eye(in.world))));
}

@fragment
fn bake_noise(in: Fragment) -> @location(0) vec4f {
    var total = vec4f(0.5);
    var size = 1.0;
    for (var octave = 0; octave < 6; octave++) {
        let layer = gradient_noise(in.uv + f32(octave) * 0.37, vec2f(4.0 / size));
        total += vec4f(layer.x * size * 0.75, layer.x * (1.0 - size) * 0.3, layer.yz * 0.1 * sqrt(sqrt(size)));
        size *= 0.5;
    }
    return total;
}
