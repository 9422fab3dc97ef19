use super::passes;
use crate::faults::{Fault, change};
use crate::{Blend, Compare, Frame, Stencil};
use glam::{Mat4, Vec3};

/// As on uneven ground.
const SUNK_METRES: f32 = 0.22;

pub(crate) fn spoil(fault: &Fault, frame: &mut Frame) {
    if fault.name == "sunk-feet" {
        let lowered = Mat4::from_translation(Vec3::NEG_Y * SUNK_METRES);
        match frame.model {
            Some(_) => frame.uniforms.model = lowered * frame.uniforms.model,
            None => frame.joints.iter_mut().for_each(|joint| *joint = lowered * *joint),
        }
    }
    match fault.name {
        _ if fault.is_fixed => {}
        "through-itself" => change(frame, "mark-hidden", |state| state.stencil = Stencil::write(passes::HIDDEN)),
        "stacked-layers" => {
            change(frame, "glow", |state| (state.depth_test, state.blend) = (Compare::Always, Blend::Screen))
        }
        "sunk-feet" => change(frame, "ground", |state| state.stencil = Stencil::write(passes::OCCLUDED)),
        _ => {}
    }
}
