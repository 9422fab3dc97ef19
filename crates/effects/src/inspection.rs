//! The frame debugger. It only edits a frame's description, so what it shows comes from the real frame.

use crate::frame::BAKED;
use crate::params::common::{EXPOSURE, TONEMAP};
use crate::{Blend, Compare, Frame, State, Stencil, Step, Target};

pub const VIEWS: [&str; 5] = ["color", "depth", "stencil", "normal", "wireframe"];
/// The entry point that shows each of an effect's maps.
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
const STENCIL: usize = 2;
const WIREFRAME: usize = 4;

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

impl Frame {
    /// The draws and post passes in order. A draw comes with its target and its state.
    pub fn steps(&self) -> Vec<(&'static str, Option<(Target, State)>)> {
        let mut steps = Vec::new();
        for pass in &self.passes {
            for step in pass.steps.iter().filter(|step| !step.name.is_empty()) {
                steps.push((step.name, Some((pass.target, step.state))));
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

    pub(crate) fn apply(&self, frame: &mut Frame) {
        if self.stop.is_none() && self.view == 0 && self.edits.is_empty() {
            return;
        }
        let mut left = self.stop.unwrap_or(usize::MAX);
        let mut last_target = Target::Scene;
        let mut kept = Vec::new();
        for mut pass in std::mem::take(&mut frame.passes) {
            if pass.stamp != Some(BAKED) && !pass.steps.is_empty() {
                if left == 0 {
                    break;
                }
                self.trim(&mut pass.steps, &mut left);
                // What an edit leaves in a target must not pass for the real thing afterwards.
                pass.stamp = pass.stamp.filter(|_| self.edits.is_empty() && left > 0);
                last_target = pass.target;
            }
            kept.push(pass);
        }
        frame.passes = kept;

        let tone_mapped = left > usize::from(frame.bloom) && self.edit("tone-map").is_none();
        let in_scene = matches!(last_target, Target::Scene | Target::SceneOverCopy) && self.stop != Some(0);
        frame.bloom &= left > 0 && self.view == 0 && self.edit("bloom").is_none();
        // The parameters that all effects share come first, one float each.
        if !tone_mapped || self.view > 0 {
            frame.params[TONEMAP] = 1.0;
        }
        if !in_scene || self.view > 0 {
            frame.params[EXPOSURE] = 1.0;
        }
        if !in_scene {
            show_target(frame, last_target);
        } else if self.view > 0 {
            show_buffer(frame, self.view);
        }
    }

    /// Applies the edits, and drops what comes after the next `left` steps.
    fn trim(&self, steps: &mut Vec<Step>, left: &mut usize) {
        let mut edit = None;
        steps.retain_mut(|step| {
            if !step.name.is_empty() {
                edit = if *left == 0 { Some(None) } else { self.edit(step.name) };
                *left = left.saturating_sub(1);
            }
            step.state = edit.flatten().unwrap_or(step.state);
            edit != Some(None)
        });
    }
}

fn cover(frame: &mut Frame, fragment: &'static str, stencil: Stencil) {
    let state = State { depth_test: Compare::Always, stencil, ..State::BACKDROP };
    frame.push(Step { name: "", mesh: None, vertex: "vs_screen", fragment, state });
}

/// The frame stopped before the scene, so it shows the map that was being drawn.
fn show_target(frame: &mut Frame, target: Target) {
    frame.pass(Target::Scene);
    let fragment = match target {
        Target::Shadow => "fs_show_shadow",
        Target::Map(map) => SHOW_MAP[map],
        _ => "fs_nothing",
    };
    cover(frame, fragment, Stencil::IGNORE);
}

/// WebGL2 can read neither depth nor stencil, so further draws test against them instead.
fn show_buffer(frame: &mut Frame, view: usize) {
    let mut drawn = Vec::new();
    for pass in frame.passes.iter().filter(|pass| matches!(pass.target, Target::Scene | Target::SceneOverCopy)) {
        drawn.extend(pass.steps.iter().filter(|step| step.mesh.is_some()).cloned());
    }
    frame.pass(Target::SceneOverCopy);
    cover(frame, if view == STENCIL || view == WIREFRAME { "fs_show_faintly" } else { "fs_nothing" }, Stencil::IGNORE);
    if view == STENCIL {
        cover(frame, "fs_show_first_mark", Stencil { test: Compare::NotEqual, ..Stencil::IGNORE });
        return cover(frame, "fs_show_second_mark", Stencil::only(2));
    }
    for step in drawn {
        // A surface drawn again at Equal lands on just the samples where its depth is still the buffer's.
        let again = State {
            depth_test: Compare::Equal,
            depth_write: false,
            stencil: Stencil::IGNORE,
            blend: Blend::Replace,
            ..step.state
        };
        if view == WIREFRAME {
            frame.push(Step { fragment: "fs_show_edge", state: State { lines: true, ..State::BACKDROP }, ..step });
        } else if step.state.depth_write && step.state.depth_test != Compare::Always {
            frame.push(Step {
                fragment: if view == 1 { "fs_show_depth" } else { "fs_show_normal" },
                state: again,
                ..step
            });
        }
    }
}
