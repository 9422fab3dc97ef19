use glam::{Mat4, Quat, Vec3};
use std::rc::Rc;
use vitrine_geometry::model::Model;

/// The reader's own model, as a scene holds it.
#[derive(Clone)]
pub struct Guest {
    pub model: Rc<Model>,
    /// Differs between models, so that what was drawn of the last one is drawn again.
    pub serial: u32,
    pub z_up: bool,
    pub clip: usize,
}

impl Guest {
    pub fn stamp(&self) -> u32 {
        (self.serial + 1) << 1 | u32::from(self.z_up)
    }

    /// Its sides when it stands upright in the largest size that fits `room`.
    pub fn size_in(&self, room: Vec3) -> Vec3 {
        let size = self.model.size;
        let upright = if self.z_up { Vec3::new(size.x, size.z, size.y) } else { size };
        // A model that reaches the room's corners would crowd the picture, so its diagonal is held in too.
        upright / (upright / room).max_element().max(upright.length() / (room.length() * 0.72))
    }

    /// Stands it on `foot` in that size, turned by `yaw` radians.
    pub fn placement(&self, room: Vec3, foot: Vec3, yaw: f32) -> Mat4 {
        let size = self.size_in(room);
        let turn = Quat::from_rotation_y(yaw)
            * Quat::from_rotation_x(if self.z_up { -std::f32::consts::FRAC_PI_2 } else { 0.0 });
        Mat4::from_scale_rotation_translation(Vec3::splat(size.max_element()), turn, foot + Vec3::Y * size.y / 2.0)
    }
}
