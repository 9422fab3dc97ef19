//! The set's light, in the order of the `light` parameter's options.

use crate::Light;
use glam::vec3;

pub const REACH: f32 = 15.0;
pub const ALL: [Light; 4] = [AFTERNOON, SUNSET, STORM, MIST];

const AFTERNOON: Light = Light {
    sun: vec3(-0.3, 0.42, -0.85),
    sunlight: vec3(2.25, 1.9, 1.4),
    zenith: vec3(0.03, 0.2, 0.66),
    horizon: vec3(0.44, 0.66, 0.9),
    bounce: vec3(0.3, 0.3, 0.2),
    visibility: 330.0,
};

const SUNSET: Light = Light {
    sun: vec3(-0.22, 0.17, -0.95),
    sunlight: vec3(2.2, 1.2, 0.6),
    zenith: vec3(0.06, 0.26, 0.72),
    horizon: vec3(0.95, 0.46, 0.3),
    bounce: vec3(0.3, 0.18, 0.14),
    visibility: 220.0,
};

const STORM: Light = Light {
    sun: vec3(-0.5, 0.6, -0.5),
    sunlight: vec3(0.55, 0.56, 0.55),
    zenith: vec3(0.09, 0.12, 0.17),
    horizon: vec3(0.3, 0.35, 0.4),
    bounce: vec3(0.1, 0.11, 0.1),
    visibility: 75.0,
};

const MIST: Light = Light {
    sun: vec3(0.45, 0.5, -0.6),
    sunlight: vec3(1.15, 1.1, 0.85),
    zenith: vec3(0.3, 0.42, 0.46),
    horizon: vec3(0.5, 0.6, 0.6),
    bounce: vec3(0.22, 0.25, 0.2),
    visibility: 42.0,
};
