//! Receives what the importer's worker made. It has been checked there.

use crate::View;
use crate::image::Bitmap;
use bytemuck::{Pod, cast_slice};
use js_sys::Uint8Array;
use std::rc::Rc;
use vitrine_effects::Guest;
use vitrine_geometry::Mesh;
use vitrine_geometry::model::{Clip, Interior, Model};
use vitrine_render::Image;
use wasm_bindgen::prelude::*;
use web_sys::ImageBitmap;

/// Copies straight into place: a large mesh should not be in memory twice.
fn items<T: Pod>(bytes: &Uint8Array) -> Vec<T> {
    let mut items = vec![T::zeroed(); bytes.length() as usize / size_of::<T>()];
    bytes.copy_to(bytemuck::cast_slice_mut(&mut items));
    items
}

/// A model that any number of views can show.
#[wasm_bindgen]
#[derive(Default)]
pub struct OwnModel {
    model: Rc<Model>,
    images: Vec<Option<Rc<dyn Image>>>,
}

#[wasm_bindgen]
impl OwnModel {
    /// `points` are its size, its cells' size and then its hull.
    #[wasm_bindgen(constructor)]
    pub fn new(points: &Uint8Array, cells: &Uint8Array) -> OwnModel {
        let [size, cell_size, ref hull @ ..] = items(points)[..] else { return OwnModel::default() };
        let interior = Interior { cells: items(cells), cell_size, hull: hull.to_vec() };
        OwnModel { model: Rc::new(Model { size, interior, ..Model::default() }), images: Vec::new() }
    }

    /// The first call gives the model's mesh, and a second the one that its skin is bound to.
    #[wasm_bindgen(js_name = addMesh)]
    pub fn add_mesh(&mut self, vertices: &Uint8Array, indices: &Uint8Array, parts: &Uint8Array) {
        let Some(model) = Rc::get_mut(&mut self.model) else { return };
        model.bound = Rc::new(Mesh { vertices: items(vertices), indices: items(indices), parts: items(parts) });
        if model.mesh.indices.is_empty() {
            model.mesh = model.bound.clone();
        }
    }

    /// Copies of what `addMesh` was given, for the next instance of the wasm. The page keeps none of its own.
    #[wasm_bindgen(unchecked_return_type = "[Uint8Array, Uint8Array, Uint8Array]")]
    pub fn mesh(&self, bound: bool) -> js_sys::Array {
        let Mesh { vertices, indices, parts } = if bound { &*self.model.bound } else { &*self.model.mesh };
        let copy = |bytes: &[u8]| Uint8Array::from(bytes).into();
        js_sys::Array::of3(&copy(cast_slice(vertices)), &copy(cast_slice(indices)), &copy(cast_slice(parts)))
    }

    #[wasm_bindgen(js_name = addClip)]
    pub fn add_clip(&mut self, seconds: f32, joints: usize, matrices: &Uint8Array) {
        if let Some(model) = Rc::get_mut(&mut self.model) {
            model.clips.push(Clip { seconds, joints, matrices: items(matrices) });
        }
    }

    #[wasm_bindgen(js_name = addImage)]
    pub fn add_image(&mut self, image: Option<ImageBitmap>) {
        self.images.push(image.map(|image| Rc::new(Bitmap(image)) as _));
    }
}

#[wasm_bindgen]
impl View {
    /// `serial` must differ from the last model's.
    #[wasm_bindgen(js_name = showModel)]
    pub fn show_model(&mut self, own: &OwnModel, serial: u32, z_up: bool, clip: usize) {
        self.scene.model = Some(Guest { model: own.model.clone(), serial, z_up, clip });
        self.images.model = own.images.clone();
    }

    #[wasm_bindgen(js_name = hideModel)]
    pub fn hide_model(&mut self) {
        self.scene.model = None;
        self.images.model.clear();
    }
}
