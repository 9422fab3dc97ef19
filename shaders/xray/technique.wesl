// A character that shows through walls.
//
//   occluders    draws whatever may hide the character, and sets the stencil to 1 there.
//   body         draws the character as usual, and clears the stencil where it shows.
//   mark-hidden  draws it again with the depth test reversed, which passes only behind something.
//                Where the stencil is 1, that something is an occluder, and the stencil becomes 2.
//   depth-reset  forgets the occluders' depth there, so that the hidden parts can hide one another.
//   glow         draws it a last time where the stencil is 2, adding light where it turns away from the eye.

import effect::{body_map, live, params};
import vitrine::maths::power_of;
import vitrine::normals::facing_normal;
import vitrine::picture::{behind, unlit};
import vitrine::surface::{Surface, mesh_pixel, mesh_surface, new_surface, shade_mesh};
import vitrine::textures::repeating;
import vitrine::vertex::{Fragment, IS_MODEL, MeshVertex, PAINT, is_made_of, posed, project, sent_far};
import vitrine::view::to_eye;

const FLOOR_LEVEL = 0.0;

// body

@vertex
fn vs_body(mesh: MeshVertex) -> Fragment {
    return project(posed(mesh));
}

fn body(in: Fragment, front: bool) -> Surface {
    let texel = textureSample(body_map, repeating, in.uv * params.body_tiling + params.body_offset).rgb;
    if IS_MODEL && live.has_body_map == 0.0 {
        // The reader's model keeps its own materials unless it is given a map.
        return mesh_surface(in, front);
    }
    let paint = select(vec3f(1.0), params.body_color.rgb, IS_MODEL || is_made_of(in.material, PAINT));
    return new_surface(texel * paint * select(in.color, vec3f(1.0), IS_MODEL), facing_normal(in.normal, front));
}

@fragment
fn fs_body(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade_mesh(body(in, front), in);
}

// mark-hidden

// What has sunk into the floor would not show without the wall either, so it is not marked and does not glow.
fn above_floor(world: vec3f, pixel: vec4f) -> vec4f {
    if world.y < FLOOR_LEVEL {
        discard;
    }
    return pixel;
}

@fragment
fn fs_mark(in: Fragment) -> @location(0) vec4f {
    return mesh_pixel(in, above_floor(in.world, vec4f()));
}

// depth-reset

// Its mesh is a box round the character. The back faces are drawn, which show from inside the box too.
@vertex
fn vs_depth_reset(mesh: MeshVertex) -> Fragment {
    return sent_far(project(posed(mesh)));
}

// glow

// 0 where the surface faces the eye, and 1 at its outline.
fn rim_factor(n_dot_v: f32, power: f32) -> f32 {
    return power_of(1.0 - saturate(n_dot_v), 1.0 / power);
}

fn rim(in: Fragment, front: bool) -> f32 {
    return rim_factor(dot(facing_normal(in.normal, front), to_eye(in.world)), params.power);
}

fn xray_light(amount: f32) -> vec3f {
    return params.color.rgb * amount;
}

// Each fragment starts from the same copy of the scene, so a nearer layer replaces a farther one and never adds to it.
@fragment
fn fs_glow(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return mesh_pixel(in, above_floor(in.world, unlit(behind(in.clip) + xray_light(rim(in, front)))));
}
