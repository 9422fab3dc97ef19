//! The courtyard's plants.

use super::courtyard::LEAVES;
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use std::f32::consts::TAU;
use vitrine_geometry::{Mesh, Paint, Random, Vertex, noise, shapes};

const PETALS: Vec3 = vec3(0.75, 0.16, 0.36);
const POLLEN: Vec3 = vec3(1.0, 0.8, 0.3);

/// Darker towards its roots, and with a back to each sprig.
pub fn cypress(tall: f32, random: &mut Random) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_posed(&shapes::cypress(7, 170, random), Vec3::ZERO, Quat::IDENTITY, vec3(0.8, tall, 0.8), LEAVES);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.paint.color *= 0.1 + vertex.uv.y * 1.5);
    two_sided(mesh)
}

fn two_sided(mut mesh: Mesh) -> Mesh {
    mesh.indices.extend(mesh.indices.iter().rev().copied().collect::<Vec<_>>());
    mesh
}

/// A shallow cup round the origin, facing +Z, with its edge through `outline`.
fn add_cup(mesh: &mut Mesh, at: Vec3, turn: Quat, outline: &[Vec2], [heart, edge]: [Vec3; 2]) {
    let (first, count) = (mesh.vertices.len() as u32, outline.len() as u32);
    for (point, color) in [(Vec2::ZERO, heart)].into_iter().chain(outline.iter().map(|point| (*point, edge))) {
        let position = at + turn * point.extend(point.length() * 0.4);
        let normal = turn * (point.normalize_or_zero() * -0.5).extend(1.0).normalize();
        mesh.vertices.push(Vertex { position, normal, uv: Vec2::ZERO, paint: Paint { color, ..LEAVES } });
    }
    mesh.indices.extend((0..count).flat_map(|corner| [0, corner + 1, (corner + 1) % count + 1]).map(|at| first + at));
}

/// A flowering creeper that hangs in strands from a line along x, on a wall that faces +Z.
pub fn creeper(length: f32, random: &mut Random) -> Mesh {
    let leaf =
        [(0, -60), (24, -18), (26, 14), (0, 38), (-26, 14), (-24, -18)].map(|(x, y)| vec2(x as f32, y as f32) / 900.0);
    // Five petals, each with two corners and a notch beside it.
    let flower: [Vec2; 15] = std::array::from_fn(|corner| {
        Vec2::from_angle(corner as f32 / 15.0 * TAU) * if corner % 3 == 0 { 0.018 } else { 0.044 }
    });
    let mut mesh = Mesh::default();
    for index in 0..(length * 110.0) as usize {
        let x = random.around(length / 2.0);
        let hang = (0.42 + noise(vec2(x * 5.0, length)) * 0.5) * random.unit().powf(1.5);
        let (at, light) = (vec3(x, 0.03 - hang, random.around(0.04)), random.between(0.6, 1.4));
        let turn = Quat::from_scaled_axis(random.direction() * 0.7 + Vec3::NEG_X * 0.35);
        if index % 7 == 0 {
            add_cup(&mut mesh, at + Vec3::Z * 0.06, turn, &flower, [POLLEN, PETALS * light]);
        } else {
            add_cup(&mut mesh, at, turn, &leaf, [0.7, 1.5].map(|shade| LEAVES.color * shade * light));
        }
    }
    two_sided(mesh)
}
