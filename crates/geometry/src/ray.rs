use glam::{Vec2, Vec3, Vec3Swizzles};

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    /// Where the ray meets the plane through `point`, if it does so ahead of its origin.
    pub fn on_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance > 0.0 && distance < 1e4).then(|| self.origin + self.direction * distance)
    }

    /// The x and z at which the ray meets y = 0.
    pub fn on_ground(&self) -> Option<Vec2> {
        self.on_plane(Vec3::ZERO, Vec3::Y).map(Vec3::xz)
    }

    /// Where the ray enters an axis-aligned box.
    pub fn on_box(&self, low: Vec3, high: Vec3) -> Option<Vec3> {
        let (a, b) = ((low - self.origin) / self.direction, (high - self.origin) / self.direction);
        let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
        (enter > 0.0 && enter <= leave).then(|| self.origin + self.direction * enter)
    }
}
