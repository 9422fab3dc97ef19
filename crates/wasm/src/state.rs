//! The parts of saved state that are not parameters.

use crate::values::{list, tidy};
use crate::{Failure, View, failure};
use glam::vec2;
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
            return Err(failure(&["The phase of ", name, " cannot be read: only a speed has one, as two numbers."]));
        }
        self.scene.settings.set_phase_offset(id, [x, y]);
        Ok(())
    }

    /// What the reader has drawn: x, z, x, z and so on for each stroke.
    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub fn strokes(&mut self) -> JsValue {
        let strokes = self.scene.strokes().map_or(&[][..], |strokes| strokes.all());
        let flat = |line: &Vec<glam::Vec2>| list(&mut line.iter().flat_map(|point| [tidy(point.x), tidy(point.y)]));
        list(&mut strokes.iter().filter(|line| line.len() > 2).map(flat))
    }

    #[wasm_bindgen(js_name = clearPhases)]
    pub fn clear_phases(&mut self) {
        let settings = &mut self.scene.settings;
        (0..settings.spec.params().count()).for_each(|id| settings.set_phase_offset(id, [0.0; 2]));
    }

    #[wasm_bindgen(js_name = clearStrokes)]
    pub fn clear_strokes(&mut self) {
        if let Some(strokes) = self.scene.strokes() {
            strokes.clear();
        }
    }

    #[wasm_bindgen(js_name = hasNoRoomForStrokes)]
    pub fn has_no_room_for_strokes(&mut self) -> bool {
        self.scene.strokes().is_some_and(|strokes| strokes.is_full())
    }

    #[wasm_bindgen(js_name = addStroke)]
    pub fn add_stroke(&mut self, numbers: &[f32]) -> Result<(), Failure> {
        let mut points = numbers.chunks_exact(2).map(|point| vec2(point[0], point[1]));
        let added = self
            .scene
            .strokes()
            .filter(|_| numbers.len().is_multiple_of(2))
            .is_some_and(|strokes| strokes.add(&mut points));
        if added {
            Ok(())
        } else {
            Err(failure(&["Strokes are pairs of numbers, 600 points at most, and only the crack takes them."]))
        }
    }
}
