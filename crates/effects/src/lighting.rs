use crate::{FrameUniforms, Spec};
use glam::{Mat4, Vec3, vec3};

/// A scene's light, in linear colour. `shaders/common/lighting.wgsl` applies it.
pub struct Lighting {
    /// Towards the sun; any length.
    pub sun: Vec3,
    pub sunlight: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// Light from below.
    pub bounce: Vec3,
    /// The distance at which haze has taken half of a colour.
    pub visibility: f32,
    /// The half-width of the area that gets shadows and a ground map.
    pub reach: f32,
}

pub const PLAIN: Lighting = Lighting {
    sun: vec3(0.5, 0.8, 0.6),
    sunlight: vec3(1.0, 0.93, 0.82),
    zenith: vec3(0.035, 0.075, 0.2),
    horizon: vec3(0.27, 0.33, 0.46),
    bounce: vec3(0.07, 0.065, 0.06),
    visibility: 42.0,
    reach: 8.0,
};

impl Spec {
    /// The uniforms that a scene never changes. The rest are zero.
    pub(crate) fn fixed_uniforms(&self, dressed: bool) -> FrameUniforms {
        let lighting = &self.lighting[usize::from(dressed)];
        let Lighting { sun, sunlight, zenith, horizon, bounce, visibility, reach } = *lighting;
        let [sunlight, zenith, horizon] = [sunlight, zenith, horizon].map(|color| color.extend(1.0));
        let (sun, skylight) = (sun.normalize(), (zenith + horizon) * 0.55);
        FrameUniforms {
            dressed: u8::from(dressed).into(),
            sun_projection: lighting.sun_projection(),
            on_level: skylight + sunlight * sun.y,
            skylight,
            sun,
            sunlight,
            zenith,
            horizon,
            bounce,
            visibility,
            reach,
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

impl Lighting {
    /// An orthographic view from the sun that holds the ground within `reach` and what stands on it.
    fn sun_projection(&self) -> Mat4 {
        let sun = self.sun.normalize();
        let right = Vec3::Y.cross(sun).normalize();
        let tallest = self.reach * 0.3;
        let half_height = self.reach * sun.y + tallest / 2.0;
        Mat4::from_cols(
            (right / self.reach).extend(0.0),
            sun.cross(right).extend(-tallest / 2.0) / half_height,
            (sun / (-4.0 * self.reach)).extend(0.5),
            glam::Vec4::W,
        )
        .transpose()
    }
}
