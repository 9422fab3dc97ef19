// The X-ray's passes. Your walls need no stencil of their own: whatever is nearer than the character hides it, and a
// pass called `seen` takes the mark back wherever the character itself shows. The floor is at the effect's node.

import effect::{XRAY_STYLE_OUTLINE, XRAY_STYLE_RIM, params};
import engines::library::{FOREIGN, nearer, unpacked};
import package::extras::{fs_outline, fs_styled_glow, polished, vs_outline};
import package::technique::{above_floor, body, fs_glow, vs_body};
import vitrine::surface::Surface;
import vitrine::vertex::{Fragment, MeshVertex, PAINT, Vertex, is_made_of};
import vitrine::view::to_eye;

const live_has_body_map = 1.0;

// The engine has moved the joints. All of a mesh of yours takes body-color.
fn posed(mesh: MeshVertex) -> Vertex {
    var vertex = unpacked(mesh);
    vertex.material = select(vertex.material, PAINT, is_made_of(vertex.material, FOREIGN));
    return vertex;
}

@fragment
fn fs_lit_body(in: Fragment, @builtin(front_facing) front: bool) -> Surface {
    var surface = body(in, front);
    let shiny = polished(surface, in, to_eye(in.world));
    surface.glossiness = mix(surface.glossiness, shiny.glossiness, params.polish);
    surface.emission = mix(surface.emission, shiny.emission, params.polish);
    return surface;
}

// Another shader may have drawn the body, and its depth is not ours to the last bit.
@vertex
fn vs_seen(mesh: MeshVertex) -> Fragment {
    return nearer(vs_body(mesh), 0.001);
}

// In any other style, it shrinks to nothing.
@vertex
fn vs_round_hidden(mesh: MeshVertex) -> Fragment {
    var grown = vs_outline(mesh);
    grown.world *= f32(params.xray_style == XRAY_STYLE_OUTLINE);
    return grown;
}

@fragment
fn fs_round_hidden(in: Fragment) -> @location(0) vec4f {
    return above_floor(in.world, fs_outline(in));
}

@fragment
fn fs_hidden(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    if params.xray_style == XRAY_STYLE_RIM && params.boost + params.shade == 0.0 {
        return fs_glow(in, front);
    }
    return fs_styled_glow(in, front);
}
