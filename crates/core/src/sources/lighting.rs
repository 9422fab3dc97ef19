use glam::{Mat4, Vec3, vec3};

/// A scene's light, in linear colour. Shaders get it as the constants of `vitrine::scene`.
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
    /// What `@if` may ask of the scene: `shadows`, `night`, `fair_weather` or `panorama`.
    pub conditions: &'static [&'static str],
}

pub const PLAIN_LIGHT: Lighting = Lighting {
    sun: vec3(0.5, 0.8, 0.6),
    sunlight: vec3(1.0, 0.93, 0.82),
    zenith: vec3(0.035, 0.075, 0.2),
    horizon: vec3(0.27, 0.33, 0.46),
    bounce: vec3(0.07, 0.065, 0.06),
    visibility: 42.0,
    reach: 8.0,
    conditions: &[],
};

impl Lighting {
    /// Each constant's name, meaning and WGSL value.
    pub(super) fn constants(&self) -> [(&'static str, &'static str, String); 10] {
        let list = |numbers: &[f32]| numbers.iter().map(|x| format!("{x:?}")).collect::<Vec<_>>().join(", ");
        let vector = |value: Vec3| format!("vec3f({})", list(&value.to_array()));
        let (sun, skylight) = (self.sun.normalize(), (self.zenith + self.horizon) * 0.55);
        let projection = format!("mat4x4f({})", list(&self.sun_projection().to_cols_array()));
        [
            ("SUN", "The unit vector towards the sun.", vector(sun)),
            ("SUNLIGHT", "The sun's light.", vector(self.sunlight)),
            ("ZENITH", "The sky straight up.", vector(self.zenith)),
            ("HORIZON", "The sky at the horizon.", vector(self.horizon)),
            ("BOUNCE", "Light from below.", vector(self.bounce)),
            ("SKYLIGHT", "Light from the whole sky.", vector(skylight)),
            ("DAYLIGHT", "The sky's light and the sun's, on level ground.", vector(skylight + self.sunlight * sun.y)),
            ("VISIBILITY", "The distance at which haze takes half of a colour.", list(&[self.visibility])),
            ("REACH", "Half the width of the area that has shadows.", list(&[self.reach])),
            ("SUN_PROJECTION", "From the world to the sun's view.", projection),
        ]
    }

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
