//! A scene's light, in linear colour. Shaders get it as `vitrine::scene::lights`.

use glam::{Mat4, Vec3, vec3};

#[derive(Clone, Copy)]
pub struct Light {
    /// Towards the sun; any length.
    pub sun: Vec3,
    pub sunlight: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    pub bounce: Vec3,
    pub visibility: f32,
}

uniforms! {
    pub struct Lights {
        /// The unit vector towards the sun.
        sun: Vec3,
        /// The distance at which haze takes half of a colour.
        visibility: f32,
        /// The sun's light.
        sunlight: Vec3,
        spare_1: f32,
        /// The sky straight up.
        zenith: Vec3,
        spare_2: f32,
        /// The sky at the horizon.
        horizon: Vec3,
        spare_3: f32,
        /// Light from below.
        bounce: Vec3,
        spare_4: f32,
        /// Light from the whole sky.
        skylight: Vec3,
        spare_5: f32,
        /// The sky's light and the sun's, on level ground.
        daylight: Vec3,
        spare_6: f32,
    }
}

impl Light {
    pub const PLAIN: Light = Light {
        sun: vec3(0.5, 0.8, 0.6),
        sunlight: vec3(1.0, 0.93, 0.82),
        zenith: vec3(0.035, 0.075, 0.2),
        horizon: vec3(0.27, 0.33, 0.46),
        bounce: vec3(0.07, 0.065, 0.06),
        visibility: 42.0,
    };

    pub fn uniform(&self) -> Lights {
        let Light { sunlight, zenith, horizon, bounce, visibility, .. } = *self;
        let (sun, skylight) = (self.sun.normalize(), (zenith + horizon) * 0.55);
        let daylight = skylight + sunlight * sun.y;
        Lights {
            sun,
            visibility,
            sunlight,
            zenith,
            horizon,
            bounce,
            skylight,
            daylight,
            ..bytemuck::Zeroable::zeroed()
        }
    }

    /// An orthographic view from the sun that holds the ground within `reach` and what stands on it.
    pub(crate) fn projection(&self, reach: f32) -> Mat4 {
        let sun = self.sun.normalize();
        let right = Vec3::Y.cross(sun).normalize();
        let tallest = reach * 0.3;
        let half_height = reach * sun.y + tallest / 2.0;
        Mat4::from_cols(
            (right / reach).extend(0.0),
            sun.cross(right).extend(-tallest / 2.0) / half_height,
            (sun / (-4.0 * reach)).extend(0.5),
            glam::Vec4::W,
        )
        .transpose()
    }
}
