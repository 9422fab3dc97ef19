//! What the crack has done to the paving round it.

use super::fissure::{Fissure, Joint};
use super::outline::{is_open, to_edge};
use super::ruins::stone;
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use vitrine_geometry::{Mesh, Random, Vertex, shapes};

/// Bounds the cost of a scribble.
const MOST_RUNS: usize = 60;
/// A slab's corners: the first are along the lip, and the others are where it has broken from the ground.
const ON_LIP: usize = 5;
const CORNERS: usize = 9;

#[derive(Default)]
pub struct Debris {
    /// The tops of the slabs. A vertex's `uv` is where it lay in the paving.
    pub slabs: Mesh,
    /// Their broken sides, and loose stones.
    pub rubble: Mesh,
}

impl Debris {
    pub fn new(fissure: &Fissure, crack: &[Vec<Vec2>]) -> Debris {
        let mut debris = Debris { slabs: Mesh::default(), rubble: loose_stones(crack) };
        for &[from, to] in fissure.runs.iter().filter(|run| run[0].half_width > 0.13).take(MOST_RUNS) {
            debris.add_slab(from, to, crack);
            debris.add_slab(to, from, crack);
        }
        debris
    }

    /// Heaves up the ground on the left of a run, by as much as the crack has opened there.
    fn add_slab(&mut self, from: Joint, to: Joint, crack: &[Vec<Vec2>]) {
        // Seeded by place, so that a slab keeps its shape while the crack grows.
        let random = &mut Random(from.at.x.to_bits() ^ to.travel.to_bits());
        let (out, width) = ((to.at - from.at).perp().normalize_or_zero(), from.half_width.midpoint(to.half_width));
        let (breadth, roll) = (random.between(0.5, 1.0), random.around(0.6));
        let heave = (width - 0.1).min(0.6) * random.between(0.12, 0.62);
        // Most rise at the lip. The others tip towards it, as if about to slide in.
        let is_sliding = random.unit() < 0.3;
        let mut corners = [Vec3::ZERO; CORNERS];
        let mut lip = 0.0;
        for (index, corner) in corners.iter_mut().enumerate() {
            let along = [0.03, 0.27, 0.5, 0.73, 0.97, 0.95, 0.7, 0.3, 0.05][index];
            let start = from.at.lerp(to.at, along);
            let back =
                if index < ON_LIP { 0.0 } else { [0.6, 1.0, 1.0, 0.6][index - ON_LIP] * random.between(0.8, 1.2) };
            if index < ON_LIP {
                lip = to_edge(crack, start, out).min(width * 1.5 + 0.1);
            }
            let at = start + out * (lip + back * breadth + 0.01);
            if is_open(crack, at + out * 0.12) {
                return;
            }
            let rise = if is_sliding { back * 0.8 } else { 1.0 - back * 0.8 };
            *corner = vec3(at.x, 0.012 + heave * (rise + roll * (along - 0.5)).max(0.0), at.y);
        }

        let middle = corners.iter().sum::<Vec3>() / CORNERS as f32;
        let normal = (corners[6] - corners[0]).cross(corners[4] - corners[8]).normalize_or(Vec3::Y);
        let paint = stone(random).times(0.06);
        let around = |index: usize| corners[index % CORNERS];
        self.slabs.add_grid(CORNERS, 1, &mut |index, is_edge| {
            let position = if is_edge == 1 { around(index) } else { middle };
            Vertex { position, normal, uv: vec2(position.x, position.z) - out * width, paint }
        });
        for index in 0..CORNERS {
            let normal = Vec3::Y.cross(around(index + 1) - around(index)).normalize_or_zero();
            self.rubble.add_grid(1, 1, &mut |end, is_top| {
                let top = around(index + 1 - end);
                Vertex { position: top.with_y(top.y * is_top as f32), normal, uv: Vec2::ZERO, paint }
            });
        }
    }
}

/// In clusters, less those that the crack has swallowed or that would hide its lip.
fn loose_stones(crack: &[Vec<Vec2>]) -> Mesh {
    let random = &mut Random(21);
    let rocks = [(); 4].map(|_| shapes::rock(random, 2));
    let (mut mesh, mut cluster) = (Mesh::default(), Vec2::ZERO);
    for index in 0..48 {
        if index % 6 == 0 {
            cluster = Vec2::from_angle(index as f32 * 0.4) * (3.0 + index as f32 * 0.06);
        }
        let at = cluster + vec2(random.around(0.55), random.around(0.55));
        let size = if index % 6 == 0 { random.between(0.14, 0.24) } else { random.between(0.035, 0.1) };
        let (turn, paint) = (Quat::from_rotation_y(random.around(3.0)), stone(random).times(0.5));
        let sides = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        if !sides.iter().any(|side| is_open(crack, at + *side * (size + 0.25))) {
            mesh.add_posed(&rocks[index % 4], vec3(at.x, size * 0.35, at.y), turn, vec3(1.3, 0.8, 1.0) * size, paint);
        }
    }
    mesh
}
