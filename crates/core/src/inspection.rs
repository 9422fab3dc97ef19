//! The frame debugger. It only edits a frame's description, so what it shows comes from the real frame.

use crate::params::common::{EXPOSURE, TONEMAP};
use crate::pipeline::fill;
use crate::{Blend, Compare, Draw, Frame, Pass, Pipeline, Refresh, State, Stencil, Target};

pub const VIEWS: [&str; 5] = ["color", "depth", "stencil", "normal", "wireframe"];
const COLOR: usize = 0;
const DEPTH: usize = 1;
const STENCIL: usize = 2;
const WIREFRAME: usize = 4;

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

#[derive(Default)]
pub struct Inspection {
    /// The frame stops after this many steps.
    pub stop: Option<usize>,
    /// A position in `VIEWS`.
    pub view: usize,
    /// Steps, by name, that have another state or, with none, are switched off.
    pub edits: Vec<(String, Option<State>)>,
    /// The share of the picture, from the left, that shows the `classic` preset.
    pub wipe: f32,
}

impl Pass {
    fn is_listed(&self) -> bool {
        !matches!(self.refresh, Refresh::Baked(_)) && !self.draws.is_empty()
    }
}

impl Frame {
    /// The steps and post passes in order. A step comes with its first draw's target and state.
    pub fn steps(&self) -> Vec<(&'static str, Option<(Target, State)>)> {
        let mut steps: Vec<(&str, _)> = Vec::new();
        for pass in self.passes.iter().filter(|pass| pass.is_listed()) {
            for Draw { pipeline, .. } in &pass.draws {
                if steps.last().is_none_or(|last| last.0 != pipeline.step) {
                    steps.push((pipeline.step, Some((pass.target, pipeline.state))));
                }
            }
        }
        if self.bloom {
            steps.push(("bloom", None));
        }
        steps.push(("tone-map", None));
        steps
    }
}

impl Inspection {
    fn edit(&self, name: &str) -> Option<Option<State>> {
        self.edits.iter().find(|edit| edit.0 == name).map(|edit| edit.1)
    }

    pub fn apply(&self, frame: &mut Frame) {
        if self.stop.is_none() && self.view == COLOR && self.edits.is_empty() {
            return;
        }
        let mut left = self.stop.unwrap_or(usize::MAX);
        let mut last_target = Target::Scene;
        let mut kept = Vec::new();
        for mut pass in std::mem::take(&mut frame.passes) {
            if pass.is_listed() {
                if left == 0 {
                    break;
                }
                self.trim(&mut pass.draws, &mut left);
                // What an edit leaves in a target must not pass for the real thing afterwards.
                if matches!(pass.refresh, Refresh::Cached(_)) && (left == 0 || !self.edits.is_empty()) {
                    pass.refresh = Refresh::Always;
                }
                last_target = pass.target;
            }
            kept.push(pass);
        }
        frame.passes = kept;

        let tone_mapped = left > usize::from(frame.bloom) && self.edit("tone-map").is_none();
        let in_scene = last_target == Target::Scene && self.stop != Some(0);
        frame.bloom &= left > 0 && self.view == COLOR && self.edit("bloom").is_none();
        // The parameters that all effects share come first, one float each.
        if !tone_mapped || self.view != COLOR {
            frame.params[TONEMAP] = 1.0;
        }
        if !in_scene || self.view != COLOR {
            frame.params[EXPOSURE] = 1.0;
        }
        if !in_scene {
            show_target(frame, last_target);
        } else if self.view != COLOR {
            show_buffer(frame, self.view);
        }
    }

    /// Applies the edits, and drops what comes after the next `left` steps.
    fn trim(&self, draws: &mut Vec<Draw>, left: &mut usize) {
        let (mut step, mut edit) = (None, None);
        draws.retain_mut(|Draw { pipeline, .. }| {
            if step.replace(pipeline.step) != step {
                edit = if *left == 0 { Some(None) } else { self.edit(pipeline.step) };
                *left = left.saturating_sub(1);
            }
            pipeline.state = edit.flatten().unwrap_or(pipeline.state);
            edit != Some(None)
        });
    }
}

fn cover(frame: &mut Frame, fragment: &'static str, stencil: Stencil) {
    frame.fill(&fill("view", fragment).with(State { depth_test: Compare::Always, stencil, ..State::BACKDROP }));
}

/// The frame stopped before the scene, so it shows the map that was being drawn.
fn show_target(frame: &mut Frame, target: Target) {
    frame.pass(Target::Scene);
    let fragment = match target {
        Target::Shadow => "fs_show_shadow",
        Target::Map(map) => SHOW_MAP[map.slot],
        Target::Scene => "fs_nothing",
    };
    cover(frame, fragment, Stencil::IGNORE);
}

/// WebGL2 can read neither depth nor stencil, so further draws test against them instead.
fn show_buffer(frame: &mut Frame, view: usize) {
    let mut drawn = Vec::new();
    for pass in frame.passes.iter().filter(|pass| pass.target == Target::Scene) {
        drawn.extend(pass.draws.iter().filter(|draw| draw.mesh.is_some()).cloned());
    }
    frame.pass_over_copy();
    cover(frame, if view == STENCIL || view == WIREFRAME { "fs_show_faintly" } else { "fs_nothing" }, Stencil::IGNORE);
    if view == STENCIL {
        cover(frame, "fs_show_first_mark", Stencil { test: Compare::NotEqual, ..Stencil::IGNORE });
        return cover(frame, "fs_show_second_mark", Stencil::only(2));
    }
    for draw in drawn {
        let own = draw.pipeline.state;
        let (fragment, state) = if view == WIREFRAME {
            ("fs_show_edge", State { lines: true, ..State::BACKDROP })
        } else if own.depth_write && own.depth_test != Compare::Always {
            // A surface drawn again at Equal lands on just the samples where its depth is still the buffer's.
            let (depth_test, stencil, blend) = (Compare::Equal, Stencil::IGNORE, Blend::Replace);
            let again = State { depth_test, depth_write: false, stencil, blend, ..own };
            (if view == DEPTH { "fs_show_depth" } else { "fs_show_normal" }, again)
        } else {
            continue;
        };
        frame.push(Draw { pipeline: Pipeline { fragment, state, ..draw.pipeline }, ..draw });
    }
}
