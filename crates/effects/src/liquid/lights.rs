//! The set's light, in the order of the `light` parameter's options.

use crate::Light;
use glam::vec3;

pub const REACH: f32 = 3.2;
pub const ALL: [Light; 5] = [BAR, MOONLIGHT, CELLAR, EVENING, MORNING];

const BAR: Light = Light {
    sun: vec3(-0.55, 0.8, -0.3),
    sunlight: vec3(1.5, 1.25, 1.0),
    zenith: vec3(0.07, 0.14, 0.17),
    horizon: vec3(0.1, 0.052, 0.025),
    bounce: vec3(0.2, 0.11, 0.06),
    visibility: 1000.0,
};

const MOONLIGHT: Light = Light {
    sun: vec3(0.55, 0.75, -0.35),
    sunlight: vec3(0.5, 0.75, 1.5),
    zenith: vec3(0.07, 0.11, 0.2),
    horizon: vec3(0.05, 0.036, 0.085),
    bounce: vec3(0.06, 0.05, 0.16),
    visibility: 1000.0,
};

const CELLAR: Light = Light {
    sun: vec3(-0.7, 0.62, -0.1),
    sunlight: vec3(1.5, 1.0, 0.55),
    zenith: vec3(0.05, 0.03, 0.025),
    horizon: vec3(0.06, 0.034, 0.015),
    bounce: vec3(0.18, 0.07, 0.025),
    visibility: 1000.0,
};

const EVENING: Light = Light {
    sun: vec3(0.5, 0.8, -0.2),
    sunlight: vec3(1.7, 1.5, 1.1),
    zenith: vec3(0.07, 0.15, 0.11),
    horizon: vec3(0.12, 0.085, 0.04),
    bounce: vec3(0.2, 0.14, 0.06),
    visibility: 1000.0,
};

const MORNING: Light = Light {
    sun: vec3(-0.65, 0.65, -0.3),
    sunlight: vec3(3.4, 3.0, 2.4),
    zenith: vec3(0.42, 0.52, 0.5),
    horizon: vec3(0.62, 0.52, 0.38),
    bounce: vec3(0.45, 0.32, 0.18),
    visibility: 1000.0,
};
