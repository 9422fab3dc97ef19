//! A closed mesh round some of a grid's points, with its corners on the model's own walls.

use super::grid::{Grid, POINTS, STRIDES, coordinates};
use glam::{Mat3, Vec3};
use meshoptimizer_rs::{Positions, SimplifyOptions, SimplifySettings};

/// As many as can be cut by a plane several times in each frame.
const TRIANGLES: usize = 5000;

/// The cuts on the links round one cell of the grid, measured from its lowest point.
#[derive(Clone, Copy)]
struct Corner {
    cell: usize,
    sum: Vec3,
    count: f32,
    /// The two sides of the least-squares problem: be near to each cut's plane.
    planes: Mat3,
    pull: Vec3,
}

impl Corner {
    /// Where the planes meet, which keeps sharp edges. Where they leave it free, it stays amid the cuts.
    fn place(&self) -> Vec3 {
        const HOLD: f32 = 0.05;
        let at = (self.planes + Mat3::IDENTITY * HOLD).inverse() * (self.pull + self.sum / self.count * HOLD);
        at.clamp(Vec3::ZERO, Vec3::ONE) + Vec3::from(coordinates(self.cell).map(|at| at as f32))
    }
}

/// A link that leaves a space.
pub struct Exit {
    /// The point at its lower end.
    pub link: usize,
    pub axis: usize,
    /// That point is the one inside.
    pub is_forward: bool,
}

pub fn exits(is_in: &[bool]) -> impl Iterator<Item = Exit> {
    let links = (0..POINTS).filter(|point| is_in[*point]).flat_map(|point| {
        let pairs = [0, 1, 2].map(|axis| {
            [(point - STRIDES[axis], false), (point, true)].map(|(link, is_forward)| Exit { link, axis, is_forward })
        });
        pairs.into_iter().flatten()
    });
    links.filter(|exit| is_in[exit.link] != is_in[exit.link + STRIDES[exit.axis]])
}

/// Positions and triangles: a quad across each exit.
pub fn around(grid: &Grid, is_in: &[bool]) -> (Vec<Vec3>, Vec<u32>) {
    let (mut numbers, mut corners, mut indices) = (vec![u32::MAX; POINTS], Vec::<Corner>::new(), Vec::new());
    for Exit { link, axis, is_forward } in exits(is_in) {
        let (share, normal) =
            grid.cut(link, axis, !is_forward).map_or((0.5, Vec3::AXES[axis]), |cut| grid.plane_of(cut));
        let [u, v] = [1, 2].map(|next| (axis + next) % 3);
        let [a, b, c, d] = [(1, 1), (0, 1), (0, 0), (1, 0)].map(|(back_u, back_v)| {
            let cell = link - back_u * STRIDES[u] - back_v * STRIDES[v];
            if numbers[cell] == u32::MAX {
                numbers[cell] = corners.len() as u32;
                corners.push(Corner { cell, sum: Vec3::ZERO, count: 0.0, planes: Mat3::ZERO, pull: Vec3::ZERO });
            }
            let at = Vec3::AXES[axis] * share + Vec3::AXES[u] * back_u as f32 + Vec3::AXES[v] * back_v as f32;
            let corner = &mut corners[numbers[cell] as usize];
            corner.sum += at;
            corner.count += 1.0;
            corner.planes += Mat3::from_cols(normal * normal.x, normal * normal.y, normal * normal.z);
            corner.pull += normal * normal.dot(at);
            numbers[cell]
        });
        indices.extend(if is_forward { [a, b, c, a, c, d] } else { [a, c, b, a, d, c] });
    }
    (corners.iter().map(|corner| grid.position(corner.place())).collect(), indices)
}

pub fn volume(positions: &[Vec3], indices: &[u32]) -> f64 {
    let tetrahedron = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| positions[corner as usize] - positions[0]);
        f64::from(a.dot(b.cross(c)))
    };
    indices.as_chunks().0.iter().map(tetrahedron).sum::<f64>() / 6.0
}

pub fn simplified(positions: &[Vec3], indices: Vec<u32>) -> Vec<u32> {
    let (target_index_count, options) = (indices.len().min(TRIANGLES * 3), SimplifyOptions::EMPTY);
    let settings = SimplifySettings { target_index_count, target_error: 0.01, options };
    let positions = Positions::from_packed(bytemuck::cast_slice(positions));
    meshoptimizer_rs::simplify(&indices, positions, settings, &mut Default::default())
        .map_or(indices, |fewer| fewer.indices)
}
