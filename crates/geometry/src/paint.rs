//! What a vertex has besides its place, normal and UV. `shaders/lib/vertex.wesl` reads it.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Paint {
    /// Linear.
    pub color: Vec3,
    /// Which of its shader's materials it is.
    pub material: u16,
    /// Which joint moves it.
    pub joint: u16,
}

impl Paint {
    pub const NONE: Paint = Paint::new(0.0, 0.0, 0.0);

    pub const fn new(red: f32, green: f32, blue: f32) -> Paint {
        Paint { color: Vec3::new(red, green, blue), material: 0, joint: 0 }
    }

    pub const fn of(self, material: u16) -> Paint {
        Paint { material, ..self }
    }

    pub const fn on(self, joint: u16) -> Paint {
        Paint { joint, ..self }
    }

    pub fn times(self, factor: impl std::ops::Mul<Vec3, Output = Vec3>) -> Paint {
        Paint { color: factor * self.color, ..self }
    }

    /// In its place, up to four floats of the mesh's own, which its vertex shader reads from location 5 on.
    pub fn data<Data: Pod>(data: Data) -> Paint {
        let mut paint = Paint::NONE;
        bytemuck::bytes_of_mut(&mut paint)[..size_of::<Data>()].copy_from_slice(bytemuck::bytes_of(&data));
        paint
    }
}

/// What an imported model's vertex has in a `Paint`'s place.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct ModelPaint {
    /// The square root of its linear colour, and its alpha.
    pub color: [u8; 4],
    pub joints: [u8; 4],
    /// They add up to 255.
    pub weights: [u8; 4],
    /// Half floats.
    pub second_uv: [u16; 2],
}

impl From<Paint> for ModelPaint {
    fn from(paint: Paint) -> ModelPaint {
        bytemuck::cast(paint)
    }
}
