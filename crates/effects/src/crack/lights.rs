//! The set's light, in the order of the `light` parameter's options.

use crate::Light;
use glam::vec3;

pub const REACH: f32 = 11.0;
pub const ALL: [Light; 4] = [DUSK, MOONLIGHT, FOG, DAWN];

const DUSK: Light = Light {
    sun: vec3(-0.56, 0.2, -0.8),
    sunlight: vec3(1.15, 0.62, 0.32),
    zenith: vec3(0.14, 0.27, 0.48),
    horizon: vec3(0.08, 0.115, 0.2),
    bounce: vec3(0.04, 0.025, 0.025),
    visibility: 150.0,
};

const MOONLIGHT: Light = Light {
    sun: vec3(0.6, 0.42, -0.68),
    sunlight: vec3(0.2, 0.3, 0.55),
    zenith: vec3(0.008, 0.018, 0.06),
    horizon: vec3(0.035, 0.05, 0.12),
    bounce: vec3(0.015, 0.012, 0.03),
    visibility: 170.0,
};

const FOG: Light = Light {
    sun: vec3(0.3, 0.6, -0.7),
    sunlight: vec3(0.1, 0.11, 0.07),
    zenith: vec3(0.07, 0.09, 0.07),
    horizon: vec3(0.13, 0.155, 0.1),
    bounce: vec3(0.03, 0.04, 0.02),
    visibility: 22.0,
};

const DAWN: Light = Light {
    sun: vec3(0.85, 0.3, 0.3),
    sunlight: vec3(1.9, 1.6, 1.45),
    zenith: vec3(0.16, 0.32, 0.62),
    horizon: vec3(0.5, 0.56, 0.7),
    bounce: vec3(0.12, 0.13, 0.16),
    visibility: 200.0,
};
