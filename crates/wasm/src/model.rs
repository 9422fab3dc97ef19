//! Receives what the importer's worker made. It has been checked there.

use crate::View;
use crate::image::Bitmap;
use crate::values::list;
use js_sys::{Array, Uint8Array};
use std::rc::Rc;
use vitrine_effects::Guest;
use vitrine_geometry::model::{Cavity, Model, Sections};
use vitrine_render::Image;
use wasm_bindgen::prelude::*;
use web_sys::ImageBitmap;

/// A list of `Uint8Array`s, and how many of them have been taken.
struct Arrays<'a>(&'a Array, u32);

impl Sections for Arrays<'_> {
    fn next_length(&self) -> usize {
        self.0.get(self.1).unchecked_into::<Uint8Array>().length() as usize
    }

    fn take(&mut self, into: &mut [u8]) {
        self.0.get(self.1).unchecked_into::<Uint8Array>().copy_to(into);
        self.1 += 1;
    }
}

/// A model that any number of views can show.
#[wasm_bindgen]
pub struct OwnModel {
    model: Rc<Model>,
    images: Vec<Option<Rc<dyn Image>>>,
}

#[wasm_bindgen]
impl OwnModel {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] sections: &Array) -> OwnModel {
        OwnModel { model: Rc::new(Model::from_sections(&mut Arrays(sections, 0))), images: Vec::new() }
    }

    /// Copies of what it was made from: for the next instance of the wasm, or only what a survey needs.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn sections(&self, only_still: bool) -> JsValue {
        let count = if only_still { Model::STILL_SECTIONS } else { usize::MAX };
        list(&mut self.model.sections().into_iter().take(count).map(|bytes| Uint8Array::from(bytes).into()))
    }

    #[wasm_bindgen(js_name = addImage)]
    pub fn add_image(&mut self, image: Option<ImageBitmap>) {
        self.images.push(image.map(|image| Rc::new(Bitmap(image)) as _));
    }
}

impl OwnModel {
    pub(crate) fn guest(&self, cavity: &Array) -> Guest {
        let cavity = (cavity.length() > 0).then(|| Rc::new(Cavity::from_sections(&mut Arrays(cavity, 0))));
        Guest { model: self.model.clone(), serial: 0, z_up: false, clip: 0, cavity, turn: 0.0, is_playing: false }
    }
}

#[wasm_bindgen]
impl View {
    /// `serial` must differ from the last model's. `cavity` has its sections, or none.
    #[wasm_bindgen(js_name = showModel)]
    pub fn show_model(
        &mut self,
        own: &OwnModel,
        serial: u32,
        z_up: bool,
        clip: usize,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] cavity: &Array,
    ) {
        self.scene.set_model(Some(Guest { serial, z_up, clip, ..own.guest(cavity) }));
        self.images.model = own.images.clone();
    }

    #[wasm_bindgen(js_name = hideModel)]
    pub fn hide_model(&mut self) {
        self.scene.set_model(None);
        self.images.model.clear();
    }
}
