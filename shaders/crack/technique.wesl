// A glowing fissure in ground that has no hole.
//
// The pit is an outline, extruded downwards under unbroken ground. Three passes make it show:
//   mask         flattens it onto the ground, and marks in the stencil buffer the pixels that it covers;
//   depth-reset  forgets the ground's depth at those pixels, so that it no longer hides the pit. This needs no code;
//   interior     draws the pit's walls and floor, at those pixels only.

import effect::{live, params};
import vitrine::surface::{Surface, glowing, shade};
import vitrine::vertex::{Fragment, MeshVertex, Vertex, in_world, project};

const GROUND_LEVEL = 0.0;

// mask

@vertex
fn vs_mask(mesh: MeshVertex) -> Fragment {
    var vertex = in_world(mesh);
    vertex.position.y = GROUND_LEVEL;
    return project(vertex);
}

// interior

// The mesh is one metre deep, has no lid, and faces inwards.
fn deepened(given: Vertex) -> Vertex {
    var vertex = given;
    vertex.position.y *= params.pit_depth;
    return vertex;
}

@vertex
fn vs_pit(mesh: MeshVertex) -> Fragment {
    return project(deepened(in_world(mesh)));
}

// The light at height y: none at the lip, the full colour at `depth`, and more below, however deep the pit is.
// It breathes as a sine.
fn glow(light: vec3f, y: f32, depth: f32, breath_amount: f32, breath_angle: f32) -> vec3f {
    return light * (1.0 - breath_amount + breath_amount * sin(breath_angle)) * abs(y) / depth;
}

fn pit(height: f32) -> Surface {
    let light = params.color.rgb * params.intensity;
    return glowing(glow(light, height - GROUND_LEVEL, params.depth, params.breath_amount, live.breath_angle));
}

@fragment
fn fs_pit(in: Fragment) -> @location(0) vec4f {
    return shade(pit(in.world.y));
}
