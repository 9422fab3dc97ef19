//! The wasm-bindgen facade: an [`Engine`] for the page and a [`View`] for each embed.

#![cfg(all(target_arch = "wasm32", any(feature = "webgpu", feature = "webgl2")))]

mod drawn;
mod engine;
mod image;
mod inspect;
mod maths;
mod model;
mod shader;
mod state;
#[cfg(test)]
mod tests;
mod values;
mod view;

pub use engine::Engine;
pub use model::OwnModel;
pub use shader::Shader;
pub use view::View;

use wasm_bindgen::prelude::*;

/// It is 2 KB less to download than the default allocator.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Says that a part of the wasm has been instantiated. Until then an effect's views list no steps of their own.
#[wasm_bindgen(js_name = noteArrival)]
pub fn note_arrival(part: String) {
    vitrine_effects::parts::note_arrival(part);
}

/// The names of all effects' parameters.
#[wasm_bindgen(js_name = everyParam, unchecked_return_type = "string[]")]
pub fn every_param() -> JsValue {
    values::list(&mut vitrine_effects::EFFECTS.iter().flat_map(|spec| spec.params()).map(|param| param.name.into()))
}

/// Crosses into JavaScript as an ordinary `Error`.
pub enum Failure {
    Input(vitrine_effects::Error),
    UnknownLayer(String),
    NoContext,
    NoAdapter,
    NoDevice(wgpu::RequestDeviceError),
}

impl Failure {
    fn message(&self) -> String {
        match self {
            Failure::Input(error) => error.message(),
            Failure::UnknownLayer(layer) => ["Unknown UV layer \"", layer, "\". Use 1 or 2."].concat(),
            Failure::NoContext => "the canvas gave no context".into(),
            Failure::NoAdapter => "the browser gave no adapter".into(),
            Failure::NoDevice(error) => error.to_string(),
        }
    }
}

impl From<vitrine_effects::Error> for Failure {
    fn from(error: vitrine_effects::Error) -> Failure {
        Failure::Input(error)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> JsValue {
        js_sys::Error::new(&failure.message()).into()
    }
}
