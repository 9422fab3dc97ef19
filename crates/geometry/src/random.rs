use crate::smoothstep;
use glam::{FloatExt, Vec2, Vec3};

/// A seeded sequence that is the same on every platform.
pub struct Random(pub u32);

impl Random {
    /// The next number in [0, 1).
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mut bits = (self.0 ^ (self.0 >> 16)).wrapping_mul(0x85eb_ca6b);
        bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
        (bits >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Within `spread` of zero.
    pub fn around(&mut self, spread: f32) -> f32 {
        self.between(-spread, spread)
    }

    pub fn direction(&mut self) -> Vec3 {
        let y = self.around(1.0);
        let level = Vec2::from_angle(self.around(std::f32::consts::PI)) * (1.0 - y * y).sqrt();
        Vec3::new(level.x, y, level.y)
    }
}

/// Smooth noise in [-1, 1]: three octaves, the widest with features one unit across.
pub fn noise(at: Vec2) -> f32 {
    let octave = |at: Vec2| {
        let cell = at.floor();
        let corner = |x: i32, y: i32| {
            let (x, y) = ((cell.x as i32 + x) as u32, (cell.y as i32 + y) as u32);
            Random(x.wrapping_mul(0x27d4_eb2f) ^ y.wrapping_mul(0x1656_67b1)).around(1.0)
        };
        let across = smoothstep(0.0, 1.0, at.x - cell.x);
        let row = |y| corner(0, y).lerp(corner(1, y), across);
        row(0).lerp(row(1), smoothstep(0.0, 1.0, at.y - cell.y))
    };
    let finer = Vec2::new(1.7, 1.2);
    0.6 * octave(at) + 0.28 * octave(at.rotate(finer)) + 0.12 * octave(at.rotate(finer).rotate(finer))
}
