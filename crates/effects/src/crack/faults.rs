use super::fissure::Fissure;
use super::strokes::Strokes;
use super::table::{OPEN, ROCK, SEED};
use super::{ROCK_LAYERS, outline, pipelines, pit};
use crate::faults::{Fault, change, leave_out};
use crate::{Compare, Frame, Settings};
use std::rc::Rc;

pub(crate) fn spoil(fault: &Fault, frame: &mut Frame) {
    match fault.name {
        _ if fault.is_fixed => {}
        "ground-covers" => leave_out(frame, "depth-reset"),
        "through-pillars" => change(frame, "mask", |state| state.depth_test = Compare::Always),
        "flickering-mask" => change(frame, "mask", |state| state.biased = false),
        "crossed-walls" => draw_walls_apart(fault.settings, frame),
        _ => {}
    }
}

/// Each of the reader's strokes is a pit of its own, with walls all round.
fn draw_walls_apart(settings: &Settings, frame: &mut Frame) {
    let strokes = settings.drawn().map_or(&[][..], Strokes::all).iter().map(|stroke| {
        let mut fissure = Fissure::default();
        fissure.follow(stroke);
        fissure
    });
    for mut fissure in strokes.chain([Fissure::from_seed(settings.number(SEED) as u32)]) {
        fissure.tear(settings.number(OPEN));
        let walls = Rc::new(pit::walls(&outline::trace(&fissure), if settings.on(ROCK) { ROCK_LAYERS } else { 1 }));
        frame.draw(&pipelines::INTERIOR, &walls);
        frame.draw(&pipelines::ROCK, &walls);
    }
}
