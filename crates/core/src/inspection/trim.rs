//! Applies the reader's edits to a frame's steps, and stops it early.

use super::Inspection;
use crate::params::common::TONEMAP;
use crate::{Draw, Frame, Refresh, State, Target};

/// Where a frame now ends.
pub(super) struct Trimmed {
    /// `None` if nothing is drawn.
    pub target: Option<Target>,
    /// Empty for a post pass.
    pub last_step: &'static str,
}

impl Trimmed {
    pub fn is_in_scene(&self) -> bool {
        self.target == Some(Target::Scene)
    }
}

impl Inspection {
    fn edit(&self, name: &str) -> Option<Option<State>> {
        self.edits.iter().find(|edit| edit.0 == name).map(|edit| edit.1)
    }
}

/// `None` if nothing is asked of the frame.
pub(super) fn trim(inspection: &Inspection, frame: &mut Frame) -> Option<Trimmed> {
    let Inspection { stop, stop_name, view, edits, cutaway, .. } = inspection;
    if stop.is_none() && stop_name.is_empty() && *view == 0 && edits.is_empty() && cutaway.is_none() {
        return None;
    }
    let steps = frame.steps();
    let named = steps.iter().position(|step| step.0 == stop_name).map(|index| index + 1);
    let mut left = stop.or(named).unwrap_or(usize::MAX);
    let last_step = steps.get(left.wrapping_sub(1)).and_then(|step| step.1).map_or("", |pipeline| pipeline.step);

    let (mut target, mut kept) = (None, Vec::new());
    let (mut step, mut edit) = (None, None);
    for mut pass in std::mem::take(&mut frame.passes) {
        if pass.is_listed() {
            if left == 0 && step != Some(pass.draws[0].pipeline.step) {
                break;
            }
            pass.draws.retain_mut(|Draw { pipeline, .. }| {
                if step.replace(pipeline.step) != step {
                    edit = if left == 0 { Some(None) } else { inspection.edit(pipeline.step) };
                    left = left.saturating_sub(1);
                }
                pipeline.state = edit.flatten().unwrap_or(pipeline.state);
                edit != Some(None)
            });
            // What an edit leaves in a target must not pass for the real thing afterwards.
            if matches!(pass.refresh, Refresh::Cached(_)) && (left == 0 || !edits.is_empty()) {
                pass.refresh = Refresh::Always;
            }
            target = Some(pass.target);
        }
        kept.push(pass);
    }
    frame.passes = kept;

    // The parameters that all effects share come first, one float each.
    if left <= usize::from(frame.bloom) || inspection.edit("tone-map").is_some() {
        frame.params[TONEMAP] = 1.0;
    }
    frame.bloom &= left > 0 && inspection.edit("bloom").is_none();
    Some(Trimmed { target, last_step })
}

/// Takes the draws of the step that a trimmed frame ends on out of it.
pub(super) fn take_last(frame: &mut Frame, step: &str) -> Vec<Draw> {
    let Some(pass) = frame.passes.last_mut() else { return Vec::new() };
    let own = pass.draws.iter().rev().take_while(|draw| draw.pipeline.step == step).count();
    pass.draws.split_off(pass.draws.len() - own)
}
