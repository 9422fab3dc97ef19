//! The parts of saved state that are not parameters.

use crate::values::{list, tidy};
use crate::{Failure, View};
use vitrine_effects::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl View {
    /// What a speed's phase carries over from changes during playback; undefined when that is nothing.
    #[wasm_bindgen(unchecked_return_type = "[number, number] | undefined")]
    pub fn phase(&self, name: &str) -> Result<JsValue, Failure> {
        let offset = self.scene.settings.phase_offset(self.scene.settings.id(name)?);
        Ok(if offset == [0.0; 2] { JsValue::UNDEFINED } else { list(&mut offset.into_iter().map(JsValue::from)) })
    }

    #[wasm_bindgen(js_name = setPhase)]
    pub fn set_phase(&mut self, name: &str, x: f64, y: f64) -> Result<(), Failure> {
        let id = self.scene.settings.id(name)?;
        if !self.scene.settings.is_rate(id) || !(x + y).is_finite() {
            return Err(Error::BadPhase { param: self.scene.settings.param(id).name }.into());
        }
        self.scene.settings.set_phase_offset(id, [x, y]);
        Ok(())
    }

    /// What the reader has drawn.
    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub fn strokes(&self) -> JsValue {
        let rows = self.scene.settings.drawing.as_ref().map(|drawing| drawing.save()).unwrap_or_default();
        list(&mut rows.iter().map(|row| list(&mut row.iter().copied().map(tidy))))
    }

    #[wasm_bindgen(js_name = clearPhases)]
    pub fn clear_phases(&mut self) {
        let settings = &mut self.scene.settings;
        (0..settings.params().count()).for_each(|id| settings.set_phase_offset(id, [0.0; 2]));
    }

    #[wasm_bindgen(js_name = clearStrokes)]
    pub fn clear_strokes(&mut self) {
        if let Some(drawing) = &mut self.scene.settings.drawing {
            drawing.clear();
        }
    }

    /// What to tell the reader while there is no room to draw more.
    #[wasm_bindgen(js_name = drawingNotice)]
    pub fn drawing_notice(&self) -> Option<String> {
        self.scene.settings.drawing.as_ref()?.notice().map(String::from)
    }

    #[wasm_bindgen(js_name = addStroke)]
    pub fn add_stroke(&mut self, numbers: &[f32]) -> Result<(), Failure> {
        let settings = &mut self.scene.settings;
        Ok(settings.drawing.as_mut().ok_or(Error::TakesNoDrawing { effect: settings.spec.name })?.restore(numbers)?)
    }
}
