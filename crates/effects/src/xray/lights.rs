//! The set's light, in the order of the `light` parameter's options.

use crate::Light;
use glam::vec3;

pub const REACH: f32 = 12.8;
pub const ALL: [Light; 4] = [DUSK, EMBERS, MIDNIGHT, FOG];

const DUSK: Light = Light {
    sun: vec3(0.6, 0.6, 0.5),
    sunlight: vec3(0.2, 0.25, 0.42),
    zenith: vec3(0.015, 0.04, 0.13),
    horizon: vec3(0.075, 0.08, 0.19),
    bounce: vec3(0.035, 0.028, 0.035),
    visibility: 70.0,
};

const EMBERS: Light = Light {
    sun: vec3(-0.7, 0.42, 0.45),
    sunlight: vec3(0.6, 0.24, 0.1),
    zenith: vec3(0.03, 0.025, 0.09),
    horizon: vec3(0.2, 0.075, 0.06),
    bounce: vec3(0.05, 0.025, 0.02),
    visibility: 70.0,
};

const MIDNIGHT: Light = Light {
    sun: vec3(-0.45, 0.75, -0.4),
    sunlight: vec3(0.2, 0.3, 0.48),
    zenith: vec3(0.006, 0.012, 0.04),
    horizon: vec3(0.025, 0.04, 0.085),
    bounce: vec3(0.015, 0.015, 0.025),
    visibility: 70.0,
};

const FOG: Light = Light {
    sun: vec3(0.1, 0.8, 0.5),
    sunlight: vec3(0.07, 0.1, 0.1),
    zenith: vec3(0.04, 0.065, 0.07),
    horizon: vec3(0.06, 0.095, 0.1),
    bounce: vec3(0.025, 0.03, 0.03),
    visibility: 14.0,
};
