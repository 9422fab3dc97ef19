//! Turns a frame into one pixel that answers a question about its last step. `web/inspector/probe.ts` reads the answers.

use super::trim::take_last;
use super::views::{UNTESTED, again, append, covering, scene_draws, where_nearest};
use crate::{Blend, Compare, Cull, Frame, State, Stencil, StencilOp, Target};
use glam::{Mat4, Vec2, vec2};

/// It draws the pixel's samples closer together, so that they agree. More would cost large triangles their precision.
const ZOOM: f32 = 4.0;
const HIGHEST_STENCIL: u8 = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    /// Red if any of its faces is there, and green if one is that is not culled.
    Covers,
    /// Green if it passes the stencil test, and red if it passes the depth test too.
    Passes,
    /// Magenta if its own shader draws nothing there.
    Draws,
    /// The depth after it in red and green, and the stencil in blue.
    Leaves,
    /// The picture at its own size, though its last pass shades only that pixel. A colour may depend on those around it.
    Shows,
}

#[derive(Clone, Copy)]
pub struct Probe {
    pub question: Question,
    /// From the top left.
    pub pixel: [u32; 2],
    /// The size of the picture that it is a pixel of.
    pub picture: [u32; 2],
}

pub(super) fn ask(frame: &mut Frame, Probe { question, pixel, .. }: Probe, step: &str) {
    if question == Question::Shows {
        frame.only_pixel = Some(pixel);
        return;
    }
    crop(frame, pixel);
    let last = take_last(frame, step);
    // No test reads a map, and a shadow map costs as much for one pixel as for all.
    frame.passes.retain(|pass| pass.target == Target::Scene || !pass.is_listed());
    if question == Question::Covers {
        frame.passes.clear();
        frame.pass(Target::Scene);
    }
    if question == Question::Leaves {
        append(frame, last.clone());
    }

    let blank = if question == Question::Draws { "fs_answer_magenta" } else { "fs_answer_black" };
    let mut draws = vec![covering(blank, UNTESTED)];
    for draw in &if question == Question::Leaves { scene_draws(frame) } else { last } {
        let own = draw.pipeline.state;
        let facing = State { cull: own.cull, blend: Blend::Lighten, ..UNTESTED };
        let stencilled = State { stencil: Stencil { pass: StencilOp::Keep, ..own.stencil }, ..facing };
        match question {
            Question::Covers => draws.extend([
                again(draw, "fs_answer_red", State { cull: Cull::None, ..facing }),
                again(draw, "fs_answer_green", facing),
            ]),
            Question::Passes => draws.extend([
                again(draw, "fs_answer_green", stencilled),
                again(draw, "fs_answer_red", State { depth_test: own.depth_test, biased: own.biased, ..stencilled }),
            ]),
            Question::Draws => {
                let blend = if matches!(own.blend, Blend::Coverage | Blend::Over) { own.blend } else { Blend::Replace };
                draws.push(again(draw, draw.pipeline.fragment, State { blend, ..own }));
            }
            Question::Leaves if own.depth_write => draws.push(again(draw, "fs_answer_depth", where_nearest(own))),
            Question::Leaves | Question::Shows => {}
        }
    }
    for reference in (0..HIGHEST_STENCIL).filter(|_| question == Question::Leaves) {
        let stencil = Stencil { test: Compare::Less, reference, pass: StencilOp::Keep };
        draws.push(covering("fs_answer_count", State { stencil, blend: Blend::Screen, ..UNTESTED }));
    }
    append(frame, draws);
}

fn crop(frame: &mut Frame, pixel: [u32; 2]) {
    let [size, corner] = [frame.size, pixel].map(|[x, y]| vec2(x as f32, y as f32));
    let (middle, scale): (Vec2, _) = (((corner + 0.5) / size * 2.0 - 1.0) * vec2(1.0, -1.0), size * ZOOM);
    let uniforms = &mut frame.uniforms;
    let cropping = Mat4::from_scale(scale.extend(1.0)) * Mat4::from_translation(-middle.extend(0.0));
    uniforms.view_projection = cropping * uniforms.view_projection;
    uniforms.sky_edge = ((uniforms.sky_edge - middle.y) * scale.y).clamp(-1.0, 1.0);
    (frame.size, frame.bloom, frame.is_cut_out, frame.is_raw) = ([1, 1], false, false, true);
}
