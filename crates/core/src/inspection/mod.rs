//! The frame debugger. It only edits a frame's description, so what it shows comes from the real frame.

mod cutaway;
mod probe;
mod trim;
mod views;

pub use cutaway::INSET_SHARE;
pub use probe::{Probe, Question};
#[cfg(feature = "sources")]
pub(crate) use views::SHOW_MAP;

use crate::parts::has_arrived;
use crate::{Draw, Frame, Orbit, Pass, Pipeline, Refresh, State};
use glam::Vec3;

pub const VIEWS: [&str; 6] = ["color", "depth", "stencil", "normal", "wireframe", "touched"];

#[derive(Default)]
pub struct Inspection {
    /// The frame stops after this many steps.
    pub stop: Option<usize>,
    /// Or else after the first step with this name.
    pub stop_name: String,
    /// A position in `VIEWS`.
    pub view: usize,
    /// Steps, by name, that have another state or, with none, are switched off.
    pub edits: Vec<(String, Option<State>)>,
    /// The share of the picture, from the left, that shows the `classic` preset.
    pub wipe: f32,
    /// That share has the present settings instead, with no fault, for a renderer to draw with the original shader.
    pub is_against_original: bool,
    /// Where an onlooker stands. The yaw counts from the camera's.
    pub cutaway: Option<Orbit>,
    /// The frame is to answer this about the step that it stops at.
    pub probe: Option<Probe>,
}

impl Pass {
    fn is_listed(&self) -> bool {
        !matches!(self.refresh, Refresh::Baked(_)) && !self.draws.is_empty()
    }
}

impl Frame {
    /// The steps and post passes in order. A step comes with its first draw's pipeline.
    pub fn steps(&self) -> Vec<(&'static str, Option<Pipeline>)> {
        let mut steps: Vec<(&str, _)> = Vec::new();
        for pass in self.passes.iter().filter(|pass| pass.is_listed()) {
            for Draw { pipeline, .. } in &pass.draws {
                if steps.last().is_none_or(|last| last.0 != pipeline.step) {
                    steps.push((pipeline.step, Some(*pipeline)));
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

/// With a `subject`, which is the point that the camera looks at, a cutaway is seen from outside.
type Apply = fn(&Inspection, &mut Frame, subject: Option<Vec3>);

static FROM_PART: fn() -> Apply = from_part!("inspector", Apply, apply);

impl Inspection {
    pub fn apply(&self, frame: &mut Frame, subject: Option<Vec3>) {
        if has_arrived("inspector") {
            FROM_PART()(self, frame, subject);
        }
    }
}

fn apply(inspection: &Inspection, frame: &mut Frame, subject: Option<Vec3>) {
    let Some(trimmed) = trim::trim(inspection, frame) else { return };
    match (inspection.probe, inspection.cutaway.zip(subject)) {
        (Some(probe), _) => probe::ask(frame, probe, trimmed.last_step),
        (_, Some((orbit, subject))) if trimmed.is_in_scene() => cutaway::show(frame, orbit, subject),
        _ => views::show(frame, inspection.view, &trimmed),
    }
}
