//! The inspector's hold on a view. `web/element/inspection.ts` names the numbers that a step's state crosses as.

use crate::values::list;
use crate::{Failure, View};
use vitrine_effects::{Blend, Compare, Cull, Name, State, Stencil, Target, VIEWS, find};
use wasm_bindgen::prelude::*;

const TESTS: [Compare; 6] =
    [Compare::Always, Compare::Less, Compare::LessEqual, Compare::Equal, Compare::NotEqual, Compare::Greater];
const CULLS: [Cull; 3] = [Cull::None, Cull::Back, Cull::Front];
const BLENDS: [Blend; 7] =
    [Blend::Hidden, Blend::Replace, Blend::Coverage, Blend::Screen, Blend::Lighten, Blend::Over, Blend::Alpha];

#[wasm_bindgen]
impl View {
    /// Each step's name and, for a draw, its target's name and its state.
    #[wasm_bindgen(unchecked_return_type = "[string, string?, ...number[]][]")]
    pub fn steps(&mut self) -> JsValue {
        let frame = self.scene.whole_frame();
        list(&mut frame.steps().into_iter().map(|(name, draw)| {
            let row = js_sys::Array::of1(&name.into());
            if let Some((target, State { depth_test, depth_write, biased, stencil, cull, blend, .. })) = draw {
                row.push(&JsValue::from(match target {
                    Target::Map(map) => map.name,
                    Target::Shadow => "shadow-map",
                    Target::Scene => "scene",
                }));
                let changeable = [depth_test as u8, depth_write.into(), stencil.test as u8, cull as u8, blend as u8];
                for number in changeable.into_iter().chain([stencil.reference, stencil.pass as u8, biased.into()]) {
                    row.push(&number.into());
                }
            }
            row.into()
        }))
    }

    /// Starts an inspection afresh, with no edits.
    pub fn inspect(&mut self, stop: Option<usize>, view: &str, wipe: f32) -> Result<(), Failure> {
        let view = find(Name::View, view, &mut VIEWS.into_iter())?;
        self.scene.inspection = vitrine_effects::Inspection { stop, view, wipe, edits: Vec::new() };
        Ok(())
    }

    /// Gives a step another depth test, depth write, stencil test, cull and blend or, given none, switches it off.
    #[wasm_bindgen(js_name = editStep)]
    pub fn edit_step(&mut self, name: String, numbers: &[u8]) {
        let own = self.scene.whole_frame().steps().into_iter().find(|step| step.0 == name).and_then(|step| step.1);
        let state = match (numbers, own) {
            (&[depth_test, depth_write, stencil, cull, blend], Some((_, own))) => Some(State {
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
