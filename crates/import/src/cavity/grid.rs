//! A lattice of points over a box, and which of the links between neighbours a mesh cuts.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

/// Points along x, y and z. Height has the most, as a spill point is found to the nearest layer.
pub const SIDES: [usize; 3] = [56, 128, 56];
/// From a point's number to its next neighbour's, along each axis.
pub const STRIDES: [usize; 3] = [1, SIDES[0] * SIDES[2], SIDES[0]];
pub const POINTS: usize = SIDES[0] * SIDES[1] * SIDES[2];
/// How far, in links, each triangle reaches past its edges. This closes the hairline gaps between a model's pieces.
const OVERLAP: f32 = 0.3;
/// A point this near to a triangle could be inside along one axis and outside along another, so all its links are cut.
const ON_WALL: f32 = 2e-3;

/// Where a link is cut, from 0 to 255, and in the high bits the triangle that cuts it.
#[derive(Clone, Copy)]
pub struct Cut(u32);

pub struct Grid<'a> {
    first: Vec3,
    pub step: Vec3,
    triangles: &'a [[Vec3; 3]],
    /// For each point, a bit for each axis along which the link to the next point is cut.
    pub walls: Vec<u8>,
    /// For each such link, its first cut and its last.
    cuts: Vec<[u32; 2]>,
}

pub fn coordinates(point: usize) -> [usize; 3] {
    [point % SIDES[0], point / STRIDES[1], point / SIDES[0] % SIDES[2]]
}

impl Cut {
    fn along(self) -> u32 {
        self.0 & 255
    }

    pub fn triangle(self) -> usize {
        (self.0 >> 8) as usize
    }
}

impl<'a> Grid<'a> {
    /// The outermost points lie outside the box.
    pub fn new(triangles: &'a [[Vec3; 3]], [low, high]: [Vec3; 2]) -> Grid<'a> {
        let size = (high - low).max(Vec3::splat((high - low).max_element() * 1e-3));
        let step = size / (Vec3::from(SIDES.map(|side| side as f32)) - 2.0);
        // Slightly uneven, so that points miss the faces that modellers put on round numbers.
        let first = low - step * vec3(0.5069, 0.4923, 0.4987);
        let mut grid = Grid { first, step, triangles, walls: vec![0; POINTS], cuts: vec![[0; 2]; POINTS * 3] };
        (0..triangles.len()).for_each(|triangle| grid.cut_by(triangle));
        grid
    }

    /// From links to the mesh's own space.
    pub fn position(&self, at: Vec3) -> Vec3 {
        self.first + at * self.step
    }

    pub fn position_of(&self, point: usize) -> Vec3 {
        self.position(Vec3::from(coordinates(point).map(|at| at as f32)))
    }

    pub fn is_cut(&self, point: usize, axis: usize) -> bool {
        self.walls[point] >> axis & 1 == 1
    }

    fn in_links(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|corner| (corner - self.first) / self.step)
    }

    /// The first cut that is met from one end of a link.
    pub fn cut(&self, point: usize, axis: usize, from_far_end: bool) -> Option<Cut> {
        self.is_cut(point, axis).then(|| Cut(self.cuts[point * 3 + axis][usize::from(from_far_end)]))
    }

    /// A cut's share of the way along its link, and its normal in links.
    pub fn plane_of(&self, cut: Cut) -> (f32, Vec3) {
        let [a, b, c] = self.in_links(cut.triangle());
        ((cut.along() as f32 + 0.5) / 256.0, (b - a).cross(c - a).normalize_or_zero())
    }

    fn cut_by(&mut self, triangle: usize) {
        let corners @ [a, b, c] = self.in_links(triangle);
        let (low, high) = (a.min(b).min(c) - OVERLAP, a.max(b).max(c) + OVERLAP);
        let ends = Vec3::from(SIDES.map(|side| side as f32 - 1.0));
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { return };
        if low.cmpgt(ends).any() || high.cmplt(Vec3::ZERO).any() {
            return;
        }
        // Each edge as a plane that faces out of the triangle.
        let edges = [0, 1, 2].map(|edge| {
            let outward = (corners[(edge + 1) % 3] - corners[edge]).cross(normal).normalize_or_zero();
            (outward, outward.dot(corners[edge]) + OVERLAP)
        });
        for axis in (0..3).filter(|axis| normal[*axis].abs() > ON_WALL / 2.0) {
            // Turned so that the links run along z.
            let turn = |vector: Vec3| [vector.yzx(), vector.zxy(), vector][axis];
            let (low, high, ends, facing) =
                (turn(low).max(Vec3::ZERO), turn(high).min(turn(ends)), turn(ends), turn(normal));
            let (slope, depth) = (-facing.xy() / facing.z, normal.dot(a) / facing.z);
            let lines = edges.map(|(outward, reach)| {
                (turn(outward).xy() + slope * turn(outward).z, reach - turn(outward).z * depth)
            });
            let strides = [1, 2].map(|next| STRIDES[(axis + next) % 3]);
            for row in low.y.ceil() as usize..=high.y as usize {
                let (mut from, mut to) = (low.x, high.x);
                for (outward, reach) in lines {
                    let limit = (reach - outward.y * row as f32) / outward.x;
                    (from, to) =
                        if outward.x.is_sign_positive() { (from, to.min(limit)) } else { (from.max(limit), to) };
                }
                for column in (from.ceil() as usize..=to as usize).filter(|_| from <= to) {
                    let z = depth + slope.dot(vec2(column as f32, row as f32));
                    if z >= low.z && z <= high.z && z < ends.z {
                        let point = column * strides[0] + row * strides[1] + z as usize * STRIDES[axis];
                        self.mark(point, axis, Cut((triangle as u32) << 8 | (z * 256.0) as u32 & 255));
                        if ((z - z.round()) * facing.z).abs() < ON_WALL {
                            self.isolate(point + usize::from(z.round() > z) * STRIDES[axis], triangle);
                        }
                    }
                }
            }
        }
    }

    fn isolate(&mut self, point: usize, triangle: usize) {
        for (axis, at) in coordinates(point).into_iter().enumerate() {
            self.mark(point, axis, Cut((triangle as u32) << 8));
            if at > 0 {
                self.mark(point - STRIDES[axis], axis, Cut((triangle as u32) << 8 | 255));
            }
        }
    }

    fn mark(&mut self, point: usize, axis: usize, cut: Cut) {
        let is_first = !self.is_cut(point, axis);
        let [near, far] = &mut self.cuts[point * 3 + axis];
        if is_first || cut.along() < Cut(*near).along() {
            *near = cut.0;
        }
        if is_first || cut.along() > Cut(*far).along() {
            *far = cut.0;
        }
        self.walls[point] |= 1 << axis;
    }
}
