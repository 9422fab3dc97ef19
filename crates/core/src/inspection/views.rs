//! Shows a frame's buffers. WebGL2 can read neither depth nor stencil, so further draws test against them instead.

use super::trim::{Trimmed, take_last};
use crate::params::common::{EXPOSURE, TONEMAP};
use crate::pipeline::fill;
use crate::{Blend, Compare, Draw, Frame, Pipeline, State, Stencil, StencilOp, Target};

const COLOR: usize = 0;
const DEPTH: usize = 1;
const STENCIL: usize = 2;
const WIREFRAME: usize = 4;
const TOUCHED: usize = 5;

/// The entry point that shows the map in each slot.
pub(crate) const SHOW_MAP: [&str; crate::MOST_MAPS] = [
    "fs_show_map0",
    "fs_show_map1",
    "fs_show_map2",
    "fs_show_map3",
    "fs_show_map4",
    "fs_show_map5",
    "fs_show_map6",
    "fs_show_map7",
];

/// It is drawn whatever the buffers hold, and leaves them as they are.
pub(super) const UNTESTED: State = State { depth_test: Compare::Always, ..State::BACKDROP };

pub(super) fn covering(fragment: &'static str, state: State) -> Draw {
    Draw { pipeline: fill("view", fragment).with(state), mesh: None, parts: 0..0 }
}

/// The same triangles in the same places.
pub(super) fn again(draw: &Draw, fragment: &'static str, state: State) -> Draw {
    Draw { pipeline: Pipeline { fragment, state, ..draw.pipeline }, ..draw.clone() }
}

/// A surface drawn again at Equal lands on just the samples where its depth is still the buffer's.
pub(super) fn where_nearest(own: State) -> State {
    State { depth_test: Compare::Equal, depth_write: false, stencil: Stencil::IGNORE, blend: Blend::Replace, ..own }
}

pub(super) fn scene_draws(frame: &Frame) -> Vec<Draw> {
    frame.passes.iter().filter(|pass| pass.target == Target::Scene).flat_map(|pass| pass.draws.clone()).collect()
}

/// Unlike `Frame::push`, it keeps their order.
pub(super) fn append(frame: &mut Frame, draws: Vec<Draw>) {
    if let Some(pass) = frame.passes.last_mut() {
        pass.draws.extend(draws);
    }
}

pub(super) fn show(frame: &mut Frame, view: usize, trimmed: &Trimmed) {
    let is_whole = view == COLOR || view == TOUCHED && trimmed.last_step.is_empty();
    if is_whole && trimmed.is_in_scene() {
        return;
    }
    (frame.bloom, frame.params[TONEMAP], frame.params[EXPOSURE]) = (false, 1.0, 1.0);
    let draws = match trimmed.target {
        Some(Target::Scene) if view == TOUCHED => touched(frame, trimmed.last_step),
        Some(Target::Scene) => buffer(frame, view),
        Some(Target::Shadow) => vec![covering("fs_show_shadow", UNTESTED)],
        Some(Target::Map(map)) => vec![covering(SHOW_MAP[map.slot], UNTESTED)],
        None => vec![covering("fs_nothing", UNTESTED)],
    };
    if trimmed.is_in_scene() {
        frame.pass_over_copy()
    } else {
        frame.pass(Target::Scene)
    }
    append(frame, draws);
}

fn buffer(frame: &Frame, view: usize) -> Vec<Draw> {
    let backdrop = if view == STENCIL || view == WIREFRAME { "fs_show_faintly" } else { "fs_nothing" };
    let mut draws = vec![covering(backdrop, UNTESTED)];
    if view == STENCIL {
        let marked = Stencil { test: Compare::NotEqual, ..Stencil::IGNORE };
        draws.push(covering("fs_show_first_mark", State { stencil: marked, ..UNTESTED }));
        draws.push(covering("fs_show_second_mark", State { stencil: Stencil::only(2), ..UNTESTED }));
        return draws;
    }
    for draw in scene_draws(frame).iter().filter(|draw| draw.mesh.is_some()) {
        let own = draw.pipeline.state;
        if view == WIREFRAME {
            draws.push(again(draw, "fs_show_edge", State { lines: true, ..State::BACKDROP }));
        } else if own.depth_write && own.depth_test != Compare::Always {
            let fragment = if view == DEPTH { "fs_show_depth" } else { "fs_show_normal" };
            draws.push(again(draw, fragment, where_nearest(own)));
        }
    }
    draws
}

/// The step is drawn again, tested against what it has left in the buffers.
fn touched(frame: &mut Frame, step: &str) -> Vec<Draw> {
    let last = take_last(frame, step);
    let mut draws = vec![covering("fs_show_untouched", UNTESTED)];
    for draw in &last {
        let own = draw.pipeline.state;
        let stencil = match own.stencil.pass {
            StencilOp::Keep => own.stencil,
            StencilOp::Replace => Stencil::only(own.stencil.reference),
            StencilOp::Increment => Stencil { test: Compare::Less, pass: StencilOp::Keep, ..own.stencil },
        };
        let depth_test = if own.depth_write { Compare::Equal } else { own.depth_test };
        draws.push(again(draw, "fs_show_touched", State { depth_test, stencil, ..where_nearest(own) }));
    }
    append(frame, last);
    draws
}
