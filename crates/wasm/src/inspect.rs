//! The inspector's hold on a view. `web/element/inspection.ts` names the numbers that a step's state crosses as.

use crate::values::list;
use crate::{Failure, View};
use vitrine_effects::pipeline::{DRESSED, PLAIN};
use vitrine_effects::{Blend, Compare, Cull, Inspection, Name, Orbit, Pipeline, Probe, Question};
use vitrine_effects::{State, Stencil, Target, VIEWS, find};
use wasm_bindgen::prelude::*;

const TESTS: [Compare; 6] =
    [Compare::Always, Compare::Less, Compare::LessEqual, Compare::Equal, Compare::NotEqual, Compare::Greater];
const CULLS: [Cull; 3] = [Cull::None, Cull::Back, Cull::Front];
const BLENDS: [Blend; 7] =
    [Blend::Hidden, Blend::Replace, Blend::Coverage, Blend::Screen, Blend::Lighten, Blend::Over, Blend::Alpha];

#[wasm_bindgen]
impl View {
    /// Each step's name and, for a draw, its target's name, its entry points, its state and whether it is scenery.
    #[wasm_bindgen(unchecked_return_type = "[string, string?, string?, string?, ...number[]][]")]
    pub fn steps(&mut self) -> JsValue {
        let frame = self.scene.whole_frame();
        list(&mut frame.steps().into_iter().map(|(name, draw)| {
            let row = js_sys::Array::of1(&name.into());
            if let Some(Pipeline { target, vertex, fragment, state, when, .. }) = draw {
                let State { depth_test, depth_write, biased, stencil, cull, blend, .. } = state;
                row.push(&JsValue::from(match target {
                    Target::Map(map) => map.name,
                    Target::Shadow => "shadow-map",
                    Target::Scene => "scene",
                }));
                row.push(&vertex.into());
                row.push(&fragment.into());
                let changeable = [depth_test as u8, depth_write.into(), stencil.test as u8, cull as u8, blend as u8];
                let is_scenery = when == DRESSED || when == PLAIN;
                let fixed = [stencil.reference, stencil.pass as u8, biased.into(), is_scenery.into()];
                for number in changeable.into_iter().chain(fixed) {
                    row.push(&number.into());
                }
            }
            row.into()
        }))
    }

    /// Starts an inspection afresh, with no edits.
    pub fn inspect(&mut self, stop: Option<usize>, stop_name: String, view: &str) -> Result<(), Failure> {
        let view = find(Name::View, view, &mut VIEWS.into_iter())?;
        self.scene.inspection = Inspection { stop, stop_name, view, ..Default::default() };
        Ok(())
    }

    pub fn wipe(&mut self, share: f32, is_against_original: bool) {
        (self.scene.inspection.wipe, self.scene.inspection.is_against_original) = (share, is_against_original);
    }

    #[wasm_bindgen(js_name = cutAway)]
    pub fn cut_away(&mut self, yaw: f32, pitch: f32, distance: f32) {
        self.scene.inspection.cutaway = Some(Orbit { yaw, pitch, distance });
    }

    /// Makes the next frames answer a question about one pixel of a picture of that size.
    pub fn ask(&mut self, question: usize, x: u32, y: u32, width: u32, height: u32) {
        let question =
            [Question::Covers, Question::Passes, Question::Draws, Question::Leaves, Question::Shows][question % 5];
        self.scene.inspection.probe = Some(Probe { question, pixel: [x, y], picture: [width, height] });
    }

    /// Gives a step another depth test, depth write, stencil test, cull and blend or, given none, switches it off.
    #[wasm_bindgen(js_name = editStep)]
    pub fn edit_step(&mut self, name: String, numbers: &[u8]) {
        let own = self.scene.whole_frame().steps().into_iter().find(|step| step.0 == name).and_then(|step| step.1);
        let state = match (numbers, own) {
            (&[depth_test, depth_write, stencil, cull, blend], Some(Pipeline { state: own, .. })) => Some(State {
                depth_test: TESTS[depth_test as usize % 6],
                depth_write: depth_write > 0,
                stencil: Stencil { test: TESTS[stencil as usize % 6], ..own.stencil },
                cull: CULLS[cull as usize % 3],
                blend: BLENDS[blend as usize % 7],
                ..own
            }),
            ([], _) => None,
            _ => return,
        };
        self.scene.inspection.edits.push((name, state));
    }
}
