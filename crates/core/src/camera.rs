use glam::{Mat4, Vec2, Vec3, Vec4, vec3};
use std::cell::Cell;
use vitrine_geometry::{Mesh, Ray};

/// Where the reader has put the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Degrees about the vertical; 0 looks along -Z.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    /// A factor on the effect's own distance.
    pub distance: f32,
}

/// How an effect frames its subject.
#[derive(Clone, Copy)]
pub struct Framing {
    pub target: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub metres: f32,
    pub lowest_pitch: f32,
    /// The tangent of half the vertical field of view.
    pub lens: f32,
    /// The subject's width over its height. A narrower picture widens the lens to keep it in.
    pub aspect: f32,
}

impl Framing {
    /// For a cut-out, which reaches `half` across and up the picture from the point at `height`, as seen from any side.
    pub fn round(height: f32, half: Vec2, [yaw, pitch]: [f32; 2], metres: f32) -> Framing {
        let (target, lens, aspect) = (Vec3::Y * height, half.y / metres, half.x / half.y);
        Framing { target, yaw, pitch, metres, lowest_pitch: pitch * 0.4, lens, aspect }
    }

    pub fn home(&self) -> Orbit {
        Orbit { yaw: self.yaw, pitch: self.pitch, distance: 1.0 }
    }

    pub fn limit(&self, orbit: Orbit) -> Orbit {
        Orbit {
            yaw: orbit.yaw - 360.0 * (orbit.yaw / 360.0).round(),
            pitch: orbit.pitch.max(self.lowest_pitch).min(90.0),
            distance: orbit.distance.clamp(0.35, 2.5),
        }
    }

    pub fn eye(&self, orbit: Orbit) -> Vec3 {
        let (yaw, pitch) = (Vec2::from_angle(orbit.yaw.to_radians()), Vec2::from_angle(orbit.pitch.to_radians()));
        self.target + vec3(yaw.y * pitch.x, pitch.y, yaw.x * pitch.x) * self.metres * orbit.distance
    }
}

#[derive(Clone, Copy)]
pub struct Camera {
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// The tangents of half the field of view.
    pub lens: Vec2,
}

/// How far the eye keeps from the scenery.
pub const CLEARANCE: f32 = 0.3;
const FAR: f32 = 900.0;

impl Camera {
    pub fn new(framing: &Framing, eye: Vec3, yaw: f32, aspect: f32) -> Camera {
        // Taking `right` from the yaw keeps the view well defined straight overhead.
        let heading = Vec2::from_angle(yaw.to_radians());
        let right = vec3(heading.x, 0.0, -heading.y);
        let forward = (framing.target - eye).normalize_or(Vec3::NEG_Z);
        let height = framing.lens * (framing.aspect / aspect).max(1.0);
        Camera { eye, right, up: right.cross(forward), forward, lens: Vec2::new(height * aspect, height) }
    }

    pub fn view_projection(&self) -> Mat4 {
        let row = |axis: Vec3| axis.extend(-axis.dot(self.eye));
        // However wide the lens, the near plane's corners stay within the clearance, so it cuts nothing open.
        let near = CLEARANCE * 0.9 / self.lens.extend(1.0).length();
        let depth = (row(self.forward) - Vec4::W * near) * (FAR / (FAR - near));
        Mat4::from_cols(row(self.right) / self.lens.x, row(self.up) / self.lens.y, depth, row(self.forward)).transpose()
    }

    /// The ray through a point of the picture, from (0, 0) at the top left to (1, 1).
    pub fn ray(&self, point: Vec2) -> Ray {
        let across = (point * 2.0 - 1.0) * self.lens;
        Ray { origin: self.eye, direction: (self.forward + self.right * across.x - self.up * across.y).normalize() }
    }
}

/// Lifts the eye until it clears every triangle of `scenery`.
/// The lift falls away steeply but without a step, so an orbit rides over an obstacle instead of jumping.
pub fn lifted_over(scenery: &Mesh, eye: Vec3) -> Vec3 {
    let mut top = f32::MIN;
    for corners in scenery.indices.chunks_exact(3) {
        let corner = |index: usize| scenery.vertices[corners[index] as usize].position;
        let (a, b, c) = (corner(0), corner(1), corner(2));
        let high = a.max(b).max(c);
        let aside = (eye - eye.max(a.min(b).min(c)).min(high)).with_y(0.0).length();
        top = top.max(high.y - (aside - CLEARANCE).max(0.0) * 3.0);
    }
    eye.with_y(eye.y.max(top + CLEARANCE))
}

/// [`lifted_over`] with its last answer, so that a still camera does not walk the scenery in every frame.
#[derive(Default)]
pub struct Lift(Cell<(usize, Vec3, Vec3)>);

impl Lift {
    pub fn over(&self, scenery: &Mesh, eye: Vec3) -> Vec3 {
        let (mesh, known) = (std::ptr::from_ref(scenery).addr(), self.0.get());
        if known.0 != mesh || known.1 != eye {
            self.0.set((mesh, eye, lifted_over(scenery, eye)));
        }
        self.0.get().2
    }
}
