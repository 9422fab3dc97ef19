//! The set's light, in the order of the `light` parameter's options.

use crate::Light;
use glam::vec3;

pub const REACH: f32 = 7.0;
pub const ALL: [Light; 4] = [NIGHT, FOG, SUNSET, MIDNIGHT];

const NIGHT: Light = Light {
    sun: vec3(-0.55, 0.5, 0.45),
    sunlight: vec3(0.22, 0.32, 0.55),
    zenith: vec3(0.004, 0.009, 0.03),
    horizon: vec3(0.026, 0.058, 0.14),
    bounce: vec3(0.1, 0.06, 0.04),
    visibility: 44.0,
};

const FOG: Light = Light {
    sun: vec3(0.3, 0.7, -0.4),
    sunlight: vec3(0.08, 0.16, 0.14),
    zenith: vec3(0.004, 0.014, 0.014),
    horizon: vec3(0.018, 0.06, 0.055),
    bounce: vec3(0.03, 0.05, 0.035),
    visibility: 13.0,
};

const SUNSET: Light = Light {
    sun: vec3(-0.75, 0.2, -0.2),
    sunlight: vec3(0.8, 0.36, 0.16),
    zenith: vec3(0.012, 0.02, 0.07),
    horizon: vec3(0.11, 0.055, 0.04),
    bounce: vec3(0.04, 0.02, 0.04),
    visibility: 45.0,
};

const MIDNIGHT: Light = Light {
    sun: vec3(0.4, 0.6, 0.5),
    sunlight: vec3(0.08, 0.14, 0.26),
    zenith: vec3(0.002, 0.003, 0.008),
    horizon: vec3(0.005, 0.011, 0.028),
    bounce: vec3(0.01, 0.02, 0.04),
    visibility: 60.0,
};
