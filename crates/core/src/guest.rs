use crate::stamp;
use glam::{Mat3, Mat4, Quat, Vec3};
use std::rc::Rc;
use vitrine_geometry::model::{Cavity, Clip, Model};

/// The reader's own model, as a scene holds it.
#[derive(Clone, Default)]
pub struct Guest {
    pub model: Rc<Model>,
    /// Differs between models, so that what was drawn of the last one is drawn again.
    pub serial: u32,
    pub z_up: bool,
    pub clip: usize,
    /// What it holds with that up axis, once that has been surveyed for an effect that fills it.
    pub cavity: Option<Rc<Cavity>>,
    /// The `turn` parameter, in radians. A frame's copy has it.
    pub turn: f32,
    /// An effect that plays the clip sets this on its frame's copy, which is then framed by that clip.
    pub is_playing: bool,
}

impl Guest {
    pub fn stamp(&self) -> u32 {
        let flags = u8::from(self.z_up) + 2 * u8::from(self.cavity.is_some());
        stamp(&[self.serial as f32, flags.into(), self.turn])
    }

    pub fn played_clip(&self) -> Option<&Clip> {
        self.model.rig.clips.get(self.clip).filter(|_| self.is_playing)
    }

    /// Its sides when it stands upright and unturned, in the largest size that fits `room`.
    pub fn size_in(&self, room: Vec3) -> Vec3 {
        let size = self.played_clip().map_or(self.model.extent.size, |clip| clip.size);
        let upright = if self.z_up { Vec3::new(size.x, size.z, size.y) } else { size };
        // A model that reaches the room's corners would crowd the picture, so its diagonal is held in too.
        upright / (upright / room).max_element().max(upright.length() / (room.length() * 0.72))
    }

    /// The sides of the box round it, once it has been turned.
    pub fn turned_size_in(&self, room: Vec3) -> Vec3 {
        Mat3::from_rotation_y(self.turn).abs() * self.size_in(room)
    }

    /// Stands it on `foot` in that size, turned by `yaw` radians more.
    pub fn placement(&self, room: Vec3, foot: Vec3, yaw: f32) -> Mat4 {
        let size = self.size_in(room);
        let turn = Quat::from_rotation_y(yaw + self.turn)
            * Quat::from_rotation_x(if self.z_up { -std::f32::consts::FRAC_PI_2 } else { 0.0 });
        // A floor of the model's own stays clear of the ground.
        let middle = foot + Vec3::Y * (size.y / 2.0 + 0.005);
        Mat4::from_scale_rotation_translation(Vec3::splat(size.max_element()), turn, middle)
    }
}
