use crate::Mesh;
use glam::Vec3;

/// Where a liquid stands in a vessel.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// The surface is the plane `dot(point, up) = offset`, in the vessel's own space.
    pub offset: f32,
    pub depth: f32,
    pub surface_area: f32,
}

/// A closed proxy of a container, built once and kept small: each solve walks it a few times.
pub struct Vessel {
    proxy: Mesh,
    volume: f32,
}

impl Vessel {
    pub fn new(proxy: Mesh) -> Vessel {
        let unmeasured = Vessel { proxy, volume: 0.0 };
        Vessel { volume: unmeasured.below(Vec3::Y, unmeasured.extent(Vec3::Y).1 + 1.0).0, ..unmeasured }
    }

    pub fn proxy(&self) -> &Mesh {
        &self.proxy
    }

    pub fn volume(&self) -> f32 {
        self.volume
    }

    pub fn extent(&self, direction: Vec3) -> (f32, f32) {
        self.proxy.extent(direction)
    }

    /// The level that leaves the share `fill` of the volume below it, when `up` is the unit normal of the surface.
    pub fn level(&self, up: Vec3, fill: f32) -> Level {
        let (bottom, top) = self.extent(up);
        let (mut low, mut high) = (bottom, top);
        let (mut offset, mut surface_area) = (bottom + (top - bottom) * fill, 0.0);
        for _ in 0..if fill > 0.0 && fill < 1.0 { 24 } else { 0 } {
            let volume;
            (volume, surface_area) = self.below(up, offset);
            let excess = volume - fill * self.volume;
            if excess.abs() < self.volume * 2e-5 * fill {
                break;
            }
            *(if excess > 0.0 { &mut high } else { &mut low }) = offset;
            // Newton's step, as the surface's area is the volume's derivative; bisection where it overshoots.
            let newton = offset - excess / surface_area;
            offset = if newton >= low && newton <= high { newton } else { (low + high) / 2.0 };
        }
        Level { offset, depth: offset - bottom, surface_area }
    }

    /// The volume under a plane and the area of the cut. Tetrahedra are measured from a point
    /// on the plane, so the cut itself adds no volume and need not be built.
    pub fn below(&self, up: Vec3, offset: f32) -> (f32, f32) {
        let points: Vec<(Vec3, f32)> = (self.proxy.vertices.iter())
            .map(|vertex| (vertex.position - up * offset, vertex.position.dot(up) - offset))
            .collect();
        let (mut volume, mut area) = (0.0, 0.0);
        for triangle in self.proxy.indices.chunks_exact(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| points[triangle[corner] as usize]);
            let share = submerged_share(a.1, b.1, c.1);
            if share > 0.0 {
                let normal = (b.0 - a.0).cross(c.0 - a.0) * share;
                volume += f64::from(normal.dot(a.0));
                area -= f64::from(normal.dot(up));
            }
        }
        (volume as f32 / 6.0, area as f32 / 2.0)
    }
}

/// The share of a triangle's area below zero, from its corners' heights.
fn submerged_share(a: f32, b: f32, c: f32) -> f32 {
    let tip = |lone: f32, left: f32, right: f32| lone * lone / ((lone - left) * (lone - right));
    match (a < 0.0, b < 0.0, c < 0.0) {
        (false, false, false) => 0.0,
        (true, true, true) => 1.0,
        (true, false, false) => tip(a, b, c),
        (false, true, false) => tip(b, a, c),
        (false, false, true) => tip(c, a, b),
        (false, true, true) => 1.0 - tip(a, b, c),
        (true, false, true) => 1.0 - tip(b, a, c),
        (true, true, false) => 1.0 - tip(c, a, b),
    }
}
