//! From a mesh's vertex to a fragment. The same calls serve a built-in mesh and the reader's own model.

import vitrine::frame::{frame, joints};
import vitrine::lighting::{in_shadow_map, seen_from_sun};
import vitrine::material::{own, uv_on};
import vitrine::sky::{air_before, haziness};

/// Whether this draw is of the reader's own model.
@if(model)
const IS_MODEL = true;
@else
const IS_MODEL = false;

/// A material that an effect may tint.
const PAINT = 0.0;
/// One that keeps its own colour.
const BARE = 1.0;
/// One that gives off its colour.
const LAMP = 2.0;
/// A part of the reader's model that has no UVs.
const NO_UVS = 3.0;

/// A vertex as its mesh stores it. Give it to `in_world` or `posed`.
struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @if(!model) @location(3) color: vec3f,
    @if(!model) @location(4) material_and_joint: vec2u,
    @if(model) @location(3) root_of_color: vec4f,
    @if(model) @location(4) bound_joints: vec4u,
    @if(model) @location(5) weights: vec4f,
    @if(model) @location(6) second_uv: vec2f,
}

/// A vertex in the world, where a unit is a metre and y is up.
struct Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    /// Linear.
    color: vec3f,
    /// For `is_made_of`.
    material: f32,
    @if(model) own_uvs: vec4f,
    @if(model) opacity: f32,
}

/// What a vertex shader returns, and a fragment shader is given.
struct Fragment {
    /// In a fragment shader, the pixel.
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    /// No longer of unit length.
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec3f,
    /// For `sunlit`.
    @location(4) from_sun: vec3f,
    /// For `hazed`. It is clear at `classic`.
    @location(5) air: vec4f,
    /// For `is_made_of`.
    @location(6) material: f32,
    @if(model) @location(7) own_uvs: vec4f,
    @if(model) @location(8) opacity: f32,
}

/// Whether a vertex's or a fragment's `material` is that one.
fn is_made_of(material: f32, wanted: f32) -> bool {
    return abs(material - wanted) < 0.5;
}

/// The vertex where its mesh stands.
fn in_world(mesh: MeshVertex) -> Vertex {
    return placed(unpacked(mesh));
}

/// The same, moved by its joints.
fn posed(mesh: MeshVertex) -> Vertex {
    return placed(transformed(unpacked(mesh), pose_of(mesh)));
}

/// Moves a vertex by a matrix that scales evenly.
fn transformed(vertex: Vertex, matrix: mat4x4f) -> Vertex {
    var moved = vertex;
    moved.position = (matrix * vec4f(vertex.position, 1.0)).xyz;
    moved.normal = (matrix * vec4f(vertex.normal, 0.0)).xyz;
    return moved;
}

/// Puts a vertex in the picture.
fn project(vertex: Vertex) -> Fragment {
    var out = at_clip(vertex, frame.view_projection * vec4f(vertex.position, 1.0));
    // These change slowly, so they are worked out at the vertices.
    @if(shadows) {
        out.from_sun = in_shadow_map(vertex.position, vertex.normal);
    }
    @if(extras) {
        out.air = air_before(vertex.position, haziness(vertex.position));
    }
    return out;
}

/// The same pixels, at the far plane.
fn sent_far(fragment: Fragment) -> Fragment {
    var far = fragment;
    far.clip.z = far.clip.w * 0.999999;
    return far;
}

/// UVs for a texture. Unless it is `made_for_mesh`, and the mesh has UVs, they are projected onto the reader's model.
fn texture_uv(in: Fragment, made_for_mesh: bool) -> vec2f {
    @if(model) {
        let facing = abs(in.normal);
        let side = select(in.world.xy, in.world.zy, facing.x > facing.z);
        let projected = select(side, in.world.xz, facing.y > max(facing.x, facing.z)) * 5.0 + 0.31;
        return select(projected, in.uv, made_for_mesh && !is_made_of(in.material, NO_UVS));
    }
    @else {
        return in.uv;
    }
}

fn at_clip(vertex: Vertex, clip: vec4f) -> Fragment {
    const CLEAR_AIR = vec4f(0.0, 0.0, 0.0, 1.0);
    var out: Fragment;
    out.clip = clip;
    out.world = vertex.position;
    out.normal = vertex.normal;
    out.uv = vertex.uv;
    out.color = vertex.color;
    out.air = CLEAR_AIR;
    out.material = vertex.material;
    @if(model) {
        out.own_uvs = vertex.own_uvs;
        out.opacity = vertex.opacity;
    }
    return out;
}

// A vertex as the sun sees it, with what it takes to cut holes in its shadow.
struct Caster {
    @builtin(position) clip: vec4f,
    @if(model) @location(0) uv: vec2f,
    @if(model) @location(1) opacity: f32,
}

fn casting(vertex: Vertex) -> Caster {
    @if(model) {
        return Caster(seen_from_sun(vertex.position), vertex.uv, vertex.opacity);
    }
    @else {
        return Caster(seen_from_sun(vertex.position));
    }
}

fn unpacked(mesh: MeshVertex) -> Vertex {
    @if(model) {
        let root = mesh.root_of_color;
        let uvs = vec4f(mesh.uv, mesh.second_uv);
        let material = select(NO_UVS, PAINT, own.has_uvs > 0.0);
        return Vertex(mesh.position, mesh.normal, uv_on(own.base_place, uvs), root.rgb * root.rgb, material, uvs, root.a);
    }
    @else {
        return Vertex(mesh.position, mesh.normal, mesh.uv, mesh.color, f32(mesh.material_and_joint.x));
    }
}

fn placed(vertex: Vertex) -> Vertex {
    var moved = vertex;
    @if(model) {
        moved = transformed(vertex, frame.model);
        moved.normal = normalize(moved.normal + 1e-12);
    }
    return moved;
}

@if(!model)
fn joint_of(mesh: MeshVertex) -> u32 {
    return mesh.material_and_joint.y;
}

fn pose_of(mesh: MeshVertex) -> mat4x4f {
    @if(model) {
        let bound = mesh.bound_joints;
        return joints[bound.x] * mesh.weights.x + joints[bound.y] * mesh.weights.y + joints[bound.z] * mesh.weights.z
            + joints[bound.w] * mesh.weights.w;
    }
    @else {
        return joints[joint_of(mesh)];
    }
}
