//! Finds the space inside a model by casting a grid of rays through it along each axis.

use glam::{Vec3, Vec3Swizzles, Vec4, vec2};
use vitrine_geometry::Mesh;
use vitrine_geometry::model::Interior;

/// Samples along each side of the model's box, and along each side of a cell.
const SIDE: usize = 72;
const GROUP: usize = 4;
const CELLS: usize = SIDE / GROUP;

/// What the rays along one axis met.
struct Rays {
    /// The first and last hit of each ray, in samples.
    spans: Vec<(f32, f32)>,
    /// At each sample of each ray, the entries less the exits since the sample before.
    crossings: Vec<i32>,
}

/// `points` are in samples, and the rays run along their z.
fn cast(points: &[Vec3], indices: &[u32]) -> Rays {
    let mut rays =
        Rays { spans: vec![(f32::MAX, f32::MIN); SIDE * SIDE], crossings: vec![0; SIDE * SIDE * (SIDE + 1)] };
    for triangle in indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| points[triangle[corner] as usize]);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        // Casting truncates, so these are the whole numbers above `low` and up to `high`.
        let range = |low: f32, high: f32| (low + 1.0) as usize..((high + 1.0) as usize).min(SIDE);
        for y in range(low.y, high.y) {
            for x in range(low.x, high.x) {
                let ray = vec2(x as f32, y as f32);
                let side = |from: Vec3, to: Vec3| (from.xy() - ray).perp_dot(to.xy() - ray);
                let weights = Vec3::new(side(b, c), side(c, a), side(a, b));
                if weights.min_element() > 0.0 || weights.max_element() < 0.0 {
                    let z = weights.dot(Vec3::new(a.z, b.z, c.z)) / weights.element_sum();
                    let span = &mut rays.spans[y * SIDE + x];
                    *span = (span.0.min(z), span.1.max(z));
                    rays.crossings[(y * SIDE + x) * (SIDE + 1) + ((z + 1.0) as usize).min(SIDE)] +=
                        weights.x.signum() as i32;
                }
            }
        }
    }
    rays
}

/// `mesh` is centred on the origin, in a box of `size`.
pub fn survey(mesh: &Mesh, size: Vec3) -> Interior {
    let sample = size.max(Vec3::splat(1e-6)) / SIDE as f32;
    // Slightly uneven, so that rays miss the edges and diagonals that modellers put on round numbers.
    let first = size / -2.0 + sample * Vec3::new(0.4931, 0.5077, 0.5013);
    let mut points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| (vertex.position - first) / sample).collect();
    let axes = [(); 3].map(|_| {
        let rays = cast(&points, &mesh.indices);
        points.iter_mut().for_each(|point| *point = point.yzx());
        rays
    });

    // In a closed mesh every ray leaves as often as it enters, and the count tells inside from outside exactly.
    // In any other, a point is inside if the mesh lies on both sides of it along two axes: a cup, a tube, a bottle in pieces.
    let leaks = |rays: &Rays| rays.crossings.chunks(SIDE + 1).filter(|ray| ray.iter().sum::<i32>() != 0).count();
    let is_closed = axes.iter().map(leaks).sum::<usize>() < 12;
    let mut sums = vec![Vec4::ZERO; CELLS.pow(3)];
    let mut winding = 0;
    for index in 0..SIDE.pow(3) {
        let [x, y, z] = [index / SIDE % SIDE, index / SIDE / SIDE, index % SIDE];
        winding = if z == 0 { 0 } else { winding } + axes[0].crossings[(y * SIDE + x) * (SIDE + 1) + z];
        let between = |axis: usize, [a, b, along]: [usize; 3]| {
            let (enter, leave) = axes[axis].spans[b * SIDE + a];
            usize::from(enter < along as f32 && leave >= along as f32 && leave - enter > 0.01)
        };
        let walls = between(0, [x, y, z]) + between(1, [y, z, x]) + between(2, [z, x, y]);
        if walls >= 2 && (winding != 0 || !is_closed) {
            sums[(x / GROUP * CELLS + y / GROUP) * CELLS + z / GROUP] += Vec4::new(x as f32, y as f32, z as f32, 1.0);
        }
    }

    let is_flat = size.min_element() < 1e-4 || sums.iter().map(|sum| sum.w).sum::<f32>() < 30.0;
    let cell = |sum: &Vec4| (first + sum.truncate() / sum.w * sample).extend(sum.w * sample.element_product());
    let cells = sums.iter().filter(|sum| sum.w > 0.0 && !is_flat).map(cell).collect();
    Interior { cells, cell_size: sample * GROUP as f32, hull: hull(mesh) }
}

/// The farthest vertices in 98 directions. Those of a huge mesh are thinned first.
fn hull(mesh: &Mesh) -> Vec<Vec3> {
    let thinned: Vec<Vec3> =
        mesh.vertices.iter().step_by(mesh.vertices.len() / 20_000 + 1).map(|vertex| vertex.position).collect();
    let lattice =
        (0..125).map(|index| Vec3::new((index % 5) as f32, (index / 5 % 5) as f32, (index / 25) as f32) - 2.0);
    let farthest = |direction: Vec3| {
        let reaches = thinned.iter().map(|point| (point.dot(direction), *point));
        reaches.fold((f32::MIN, Vec3::ZERO), |best, next| if next.0 > best.0 { next } else { best }).1
    };
    lattice.filter(|direction| direction.abs().max_element() == 2.0).map(farthest).collect()
}
