//! Finds the space inside a model by casting a grid of rays through it along each axis.

use glam::{Vec3, Vec3Swizzles, Vec4, vec2};
use std::ops::Range;
use vitrine_geometry::Mesh;
use vitrine_geometry::model::Interior;

/// Samples along each side of the model's box, and along each side of a cell.
const SIDE: usize = 72;
const GROUP: usize = 4;
const CELLS: usize = SIDE / GROUP;

/// What one ray met.
#[derive(Clone, Copy)]
struct Ray {
    /// Its first and last hit, in samples.
    span: (f32, f32),
    /// Its entries less its exits.
    balance: i32,
}

impl Ray {
    /// The first sample past its first hit, and the first past its last.
    fn samples(&self) -> (u8, u8) {
        let (enter, leave) = self.span;
        if leave - enter > 0.01 { ((enter + 1.0) as u8, (leave + 1.0) as u8) } else { (0, 0) }
    }
}

/// The rays along z, x and y.
struct Rays {
    axes: [Vec<Ray>; 3],
    /// At each sample of each ray along z, the entries less the exits since the sample before.
    crossings: Vec<i16>,
}

impl Rays {
    /// `points` are in samples.
    fn cast(points: &[Vec3], indices: &[u32]) -> Rays {
        let missed = Ray { span: (f32::MAX, f32::MIN), balance: 0 };
        let mut rays =
            Rays { axes: [(); 3].map(|_| vec![missed; SIDE * SIDE]), crossings: vec![0; SIDE * SIDE * (SIDE + 1)] };
        // The first sample past each point, a byte an axis.
        let next = |point: &Vec3| {
            u32::from_le_bytes((*point + 1.0).extend(0.0).to_array().map(|axis| (axis as u8).min(SIDE as u8)))
        };
        let next: Vec<u32> = points.iter().map(next).collect();
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| next[corner as usize]);
            // A ray can meet a triangle only if that straddles a row of samples both ways, as few of a dense mesh do.
            let straddles = ((a ^ b) | (a ^ c)).to_le_bytes().map(|bits| bits != 0);
            for (axis, (across, up)) in [(0, 1), (1, 2), (2, 0)].into_iter().enumerate() {
                if straddles[across] & straddles[up] {
                    let range = |along: usize| {
                        let [a, b, c] = [a, b, c].map(|bytes| (bytes >> (8 * along) & 255) as usize);
                        a.min(b).min(c)..a.max(b).max(c)
                    };
                    let turned = triangle
                        .map(|corner| points[corner as usize])
                        .map(|point| [point, point.yzx(), point.zxy()][axis]);
                    rays.hit(axis, turned, range(across), range(up));
                }
            }
        }
        rays
    }

    /// Tries some of an axis's rays against a triangle, which is turned so that they run along its z.
    fn hit(&mut self, axis: usize, [a, b, c]: [Vec3; 3], columns: Range<usize>, rows: Range<usize>) {
        for y in rows {
            for x in columns.clone() {
                let at = vec2(x as f32, y as f32);
                let side = |from: Vec3, to: Vec3| (from.xy() - at).perp_dot(to.xy() - at);
                let weights = Vec3::new(side(b, c), side(c, a), side(a, b));
                if weights.cmpgt(Vec3::ZERO).all() || weights.cmplt(Vec3::ZERO).all() {
                    let z = weights.dot(Vec3::new(a.z, b.z, c.z)) / weights.element_sum();
                    let (ray, way) = (&mut self.axes[axis][y * SIDE + x], if weights.x > 0.0 { 1 } else { -1 });
                    *ray = Ray { span: (ray.span.0.min(z), ray.span.1.max(z)), balance: ray.balance + i32::from(way) };
                    if axis == 0 {
                        let crossing =
                            &mut self.crossings[(y * SIDE + x) * (SIDE + 1) + ((z + 1.0) as usize).min(SIDE)];
                        *crossing = crossing.wrapping_add(way);
                    }
                }
            }
        }
    }

    /// For each cell, the sum of the samples that are inside the mesh, and in w their number.
    ///
    /// In a closed mesh every ray leaves as often as it enters, and the count tells inside from outside exactly. In any
    /// other, a point is inside if the mesh lies on both sides of it along two axes: a cup, a tube, a bottle in pieces.
    fn inside(&self) -> Vec<Vec4> {
        let is_closed = self.axes.iter().flatten().filter(|ray| ray.balance != 0).count() < 12;
        let [along_z, along_x, along_y] =
            self.axes.each_ref().map(|rays| rays.iter().map(Ray::samples).collect::<Vec<_>>());
        let within = |(enter, leave): (u8, u8), at: usize| u32::from((enter <= at as u8) & (leave > at as u8));
        let mut sums = vec![Vec4::ZERO; CELLS.pow(3)];
        for (column, crossings) in self.crossings.chunks(SIDE + 1).enumerate() {
            let (x, y, (enter, leave)) = (column % SIDE, column / SIDE, along_z[column]);
            let mut winding = 0i16;
            let cells =
                if is_closed { enter as usize / GROUP..(leave as usize).div_ceil(GROUP).min(CELLS) } else { 0..CELLS };
            for cell in cells {
                let (mut count, mut heights) = (0, 0);
                for z in cell * GROUP..(cell + 1) * GROUP {
                    winding = winding.wrapping_add(crossings[z]);
                    let walls =
                        within((enter, leave), z) + within(along_x[z * SIDE + y], x) + within(along_y[x * SIDE + z], y);
                    let is_inside = usize::from((walls >= 2) & ((winding != 0) | !is_closed));
                    (count, heights) = (count + is_inside, heights + is_inside * z);
                }
                let sum = [x * count, y * count, heights, count].map(|sum| sum as f32);
                sums[(x / GROUP * CELLS + y / GROUP) * CELLS + cell] += Vec4::from(sum);
            }
        }
        sums
    }
}

/// `mesh` is centred on the origin, in a box of `size`.
pub fn survey(mesh: &Mesh, size: Vec3) -> Interior {
    let sample = size.max(Vec3::splat(1e-6)) / SIDE as f32;
    // Slightly uneven, so that rays miss the edges and diagonals that modellers put on round numbers.
    let first = size / -2.0 + sample * Vec3::new(0.4931, 0.5077, 0.5013);
    let scale = sample.recip();
    let points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| (vertex.position - first) * scale).collect();
    let sums = Rays::cast(&points, &mesh.indices).inside();

    let is_flat = size.min_element() < 1e-4 || sums.iter().map(|sum| sum.w).sum::<f32>() < 30.0;
    let cell = |sum: &Vec4| (first + sum.truncate() / sum.w * sample).extend(sum.w * sample.element_product());
    let cells = sums.iter().filter(|sum| sum.w > 0.0 && !is_flat).map(cell).collect();
    let hull = hull(&points).into_iter().map(|point| first + point * sample).collect();
    Interior { cells, cell_size: sample * GROUP as f32, hull }
}

/// The farthest points in 98 directions, chosen among the outermost of each cell and of each axis.
fn hull(points: &[Vec3]) -> Vec<Vec3> {
    let mut outermost = vec![(-1.0, Vec3::ZERO); CELLS.pow(3)];
    let mut extremes = [points[0]; 6];
    for point in points {
        for axis in 0..3 {
            if point[axis] < extremes[axis][axis] {
                extremes[axis] = *point;
            } else if point[axis] > extremes[axis + 3][axis] {
                extremes[axis + 3] = *point;
            }
        }
        let [x, y, z] = point.to_array().map(|axis| (axis as usize / GROUP).min(CELLS - 1));
        let out = *point - SIDE as f32 / 2.0;
        let (reach, best) = (out.length_squared(), &mut outermost[(x * CELLS + y) * CELLS + z]);
        if reach > best.0 {
            *best = (reach, *point);
        }
    }
    let candidates: Vec<Vec3> =
        outermost.iter().filter(|best| best.0 >= 0.0).map(|best| best.1).chain(extremes).collect();
    let lattice =
        (0..125).map(|index| Vec3::new((index % 5) as f32, (index / 5 % 5) as f32, (index / 25) as f32) - 2.0);
    let farthest = |direction: Vec3| {
        let reaches = candidates.iter().map(|point| (point.dot(direction), *point));
        reaches.fold((f32::MIN, Vec3::ZERO), |best, next| if next.0 > best.0 { next } else { best }).1
    };
    lattice.filter(|direction| direction.abs().max_element() == 2.0).map(farthest).collect()
}
