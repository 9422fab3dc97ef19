//! An outline extruded down from y = 0 to y = -1, with a floor and no lid.

use super::outline::{area, contains};
use glam::{Vec2, Vec3, vec3};
use vitrine_geometry::{Mesh, Vertex};

/// Walls in `layers` bands, facing the opening. A vertex's `uv` is the way into the rock at its corner,
/// which neighbouring faces share, so a shader can roughen the walls without opening gaps.
pub fn walls(loops: &[Vec<Vec2>], layers: usize) -> Mesh {
    let mut mesh = Mesh::default();
    for corners in loops {
        let corner = |index: usize| corners[index % corners.len()];
        let facing = |edge: usize| (corner(edge + 1) - corner(edge)).normalize_or_zero().perp();
        for edge in corners.len()..corners.len() * 2 {
            let normal = vec3(facing(edge).x, 0.0, facing(edge).y);
            mesh.add_grid(1, layers, &mut |end, layer| {
                let at = corner(edge + end);
                let position = vec3(at.x, layer as f32 / layers as f32 - 1.0, at.y);
                Vertex {
                    position,
                    normal,
                    uv: (facing(edge + end - 1) + facing(edge + end)) / -2.0,
                    ..Vertex::default()
                }
            });
        }
    }
    mesh
}

/// The floor, which flattened to y = 0 is also the opening.
pub fn floor(loops: &[Vec<Vec2>]) -> Mesh {
    let mut mesh = Mesh::default();
    let mut earcut = earcut::Earcut::new();
    let mut triangles: Vec<u32> = Vec::new();
    let owners: Vec<Option<usize>> = loops.iter().map(|corners| rim_around(loops, corners)).collect();
    for (rim, corners) in loops.iter().enumerate().filter(|(_, corners)| area(corners) > 0.0) {
        let mut points = corners.clone();
        let mut island_starts = Vec::new();
        for (island, _) in loops.iter().zip(&owners).filter(|(_, owner)| **owner == Some(rim)) {
            island_starts.push(points.len() as u32);
            points.extend_from_slice(island);
        }
        earcut.earcut(points.iter().map(|point| [point.x, -point.y]), &island_starts, &mut triangles);
        let first = mesh.vertices.len() as u32;
        for index in &triangles {
            mesh.indices.push(first + index);
        }
        for point in points {
            mesh.vertices.push(Vertex { position: vec3(point.x, -1.0, point.y), normal: Vec3::Y, ..Vertex::default() });
        }
    }
    mesh
}

/// For an island, the smallest rim that it stands in.
fn rim_around(loops: &[Vec<Vec2>], island: &[Vec2]) -> Option<usize> {
    if area(island) > 0.0 {
        return None;
    }
    (0..loops.len())
        .filter(|rim| area(&loops[*rim]) > 0.0 && contains(&loops[*rim], island[0]))
        .min_by(|a, b| area(&loops[*a]).total_cmp(&area(&loops[*b])))
}
