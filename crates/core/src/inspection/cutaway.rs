//! A frame as an onlooker sees it. Only the projection changes, so every shader still works for the camera.

use super::views::{UNTESTED, again, append, covering, scene_draws};
use crate::camera::{Camera, Framing};
use crate::pipeline::DRESSED;
use crate::{Blend, Compare, Cull, Frame, MapSize, Orbit, Refresh, State, Stencil, StencilOp, Target};
use glam::Vec3;

/// The camera's own picture has this share of each side, as in `shaders/common/cutaway.wesl`.
pub const INSET_SHARE: f32 = 0.3;

pub(super) fn show(frame: &mut Frame, orbit: Orbit, subject: Vec3) {
    let has_mask = scene_draws(frame).iter().any(|draw| is_mask(draw.pipeline.state));
    frame.uniforms.view_projection = onlooker(frame, orbit, subject, has_mask).view_projection();
    frame.is_cut_out = false;
    let mut backdrop = Some(covering("fs_show_backdrop", UNTESTED));
    let mut see_through = Vec::new();
    for pass in &mut frame.passes {
        if matches!(pass.target, Target::Map(map) if map.size == MapSize::HalfView) {
            pass.refresh = Refresh::Always;
        }
        if pass.target != Target::Scene {
            continue;
        }
        for draw in std::mem::replace(&mut pass.draws, backdrop.take().into_iter().collect()) {
            let (pipeline, own) = (draw.pipeline, draw.pipeline.state);
            // Such a step means something only in the camera's own pixels.
            let is_of_picture = own.stencil.test != Compare::Always
                && !(own.blend == Blend::Replace && own.depth_write)
                || own.depth_test == Compare::Greater;
            if draw.mesh.is_none() || is_of_picture {
                continue;
            } else if pipeline.when == DRESSED || pipeline.step == "ground" {
                see_through.extend((own.blend != Blend::Screen).then(|| again(&draw, "fs_show_sheet", State::GLOW)));
            } else if is_mask(own) {
                let marked = State { blend: Blend::Alpha, cull: Cull::None, biased: true, ..State::BACKDROP };
                see_through.push(again(&draw, "fs_show_mask", marked));
            } else {
                pass.draws.push(again(&draw, pipeline.fragment, State { stencil: Stencil::IGNORE, ..own }));
            }
        }
    }
    see_through.push(covering("fs_show_camera", State { blend: Blend::Alpha, ..UNTESTED }));
    append(frame, see_through);
}

fn is_mask(state: State) -> bool {
    state.blend == Blend::Hidden && state.stencil.pass == StencilOp::Replace
}

/// It looks between the subject and the camera, from far enough to see both, and what lies under a mask.
fn onlooker(frame: &Frame, orbit: Orbit, subject: Vec3, has_mask: bool) -> Camera {
    let (eye, right) = (frame.uniforms.eye, frame.uniforms.right);
    let yaw = orbit.yaw + (-right.z).atan2(right.x).to_degrees();
    let (rise, reach) = if has_mask { (0.1, 2.6) } else { (0.2, 1.6) };
    let (target, metres) = (subject + (eye - subject) * Vec3::new(0.3, rise, 0.3), eye.distance(subject) * reach);
    let framing = Framing { target, yaw, pitch: 0.0, metres, lowest_pitch: -90.0, lens: 0.36, aspect: 1.5 };
    let placed = framing.limit(Orbit { yaw, ..orbit });
    Camera::new(&framing, framing.eye(placed), yaw, frame.size[0] as f32 / frame.size[1] as f32)
}
