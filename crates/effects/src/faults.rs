//! The usual faults of each technique, for `fault` to switch on. They are a part of the wasm of their own.
//!
//! Each effect's `faults.rs` changes a finished frame. A fault of the shader is in `shaders/faults` instead.

use crate::{Frame, Settings, State};

pub(crate) struct Fault<'a> {
    pub name: &'static str,
    pub settings: &'a Settings,
    pub time: f64,
    /// The frame is the one beside it, with whatever it takes to show the fault, and the fix.
    pub is_fixed: bool,
}

pub(crate) type Spoil = fn(&Fault, &mut Frame);

static FROM_PART: fn() -> Spoil = from_part!("faults", Spoil, crate::spoil);

pub(crate) fn apply(settings: &Settings, time: f64, is_fixed: bool, frame: &mut Frame) {
    if let Some(name) = settings.fault().filter(|_| crate::parts::has_arrived("faults")) {
        FROM_PART()(&Fault { name, settings, time, is_fixed }, frame);
    }
}

pub(crate) fn change(frame: &mut Frame, step: &str, change: fn(&mut State)) {
    let draws = frame.passes.iter_mut().flat_map(|pass| &mut pass.draws);
    draws.filter(|draw| draw.pipeline.step == step).for_each(|draw| change(&mut draw.pipeline.state));
}

pub(crate) fn leave_out(frame: &mut Frame, step: &str) {
    frame.passes.iter_mut().for_each(|pass| pass.draws.retain(|draw| draw.pipeline.step != step));
}
