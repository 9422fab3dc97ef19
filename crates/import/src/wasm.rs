//! The worker's interface. `web/models/protocol.ts` has the shapes of what it returns.

use crate::{Companions, Image, Source, Survey};
use bytemuck::{Pod, cast_slice};
use js_sys::{Array, Float32Array, Object, Reflect, Uint32Array};
use std::rc::Rc;
use vitrine_geometry::Mesh;
use wasm_bindgen::prelude::*;

/// The text readers allocate for every line, and this is much quicker at that than the default.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn object<const N: usize>(fields: [(&str, JsValue); N]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields {
        let _ = Reflect::set(&object, &key.into(), &value);
    }
    object.into()
}

fn list(items: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
    items.into_iter().map(Into::into).collect::<Array>().into()
}

fn floats(items: &[impl Pod]) -> JsValue {
    Float32Array::from(cast_slice::<_, f32>(items)).into()
}

fn mesh(mesh: &Mesh) -> JsValue {
    let whole = |numbers: &[u32]| Uint32Array::from(numbers).into();
    object([
        ("vertices", floats(&mesh.vertices)),
        ("indices", whole(&mesh.indices)),
        ("parts", whole(cast_slice(&mesh.parts))),
    ])
}

#[wasm_bindgen]
pub struct Job {
    source: Option<Source>,
    companions: Companions,
    survey: Option<Survey>,
}

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Job, JsError> {
        console_error_panic_hook::set_once();
        let source = Source::open(name, bytes)?;
        Ok(Job { source: Some(source), companions: Companions::new(), survey: None })
    }

    pub fn wanted(&self) -> Vec<String> {
        self.source.as_ref().map_or(Vec::new(), Source::wanted)
    }

    pub fn provide(&mut self, name: String, bytes: Vec<u8>) {
        self.companions.insert(name, bytes);
    }

    pub fn drawable(&mut self) -> Result<JsValue, JsError> {
        let source = self.source.take().ok_or(JsError::new("This job has run already."))?;
        let (imported, survey) = source.import(std::mem::take(&mut self.companions))?;
        self.survey = Some(survey);
        let model = &imported.model;
        let clips = model.clips.iter().zip(&imported.clip_names).map(|(clip, name)| {
            object([
                ("name", name.into()),
                ("seconds", clip.seconds.into()),
                ("joints", clip.joints.into()),
                ("matrices", floats(&clip.matrices)),
            ])
        });
        let images = imported.images.iter().map(|image| match image {
            Image::Embedded(bytes) => js_sys::Uint8Array::from(&bytes[..]).into(),
            Image::Named(path) => JsValue::from(path),
        });
        Ok(object([
            ("mesh", mesh(&model.mesh)),
            ("bound", if Rc::ptr_eq(&model.mesh, &model.bound) { JsValue::UNDEFINED } else { mesh(&model.bound) }),
            ("points", floats(&[&[model.size, model.interior.cell_size][..], &model.interior.hull].concat())),
            ("cells", floats(&model.interior.cells)),
            ("clips", list(clips)),
            ("images", list(images)),
            ("namedImages", list(&imported.named_images)),
            ("notices", list(&imported.notices)),
            ("up", if imported.z_up { "z" } else { "y" }.into()),
        ]))
    }

    pub fn facts(&self) -> JsValue {
        self.survey.as_ref().map(Survey::facts).map_or(JsValue::UNDEFINED, |facts| {
            let [min, max] = facts.bounds.map(|corner| list(corner.to_array()));
            object([
                ("triangles", facts.triangles.into()),
                ("bounds", object([("min", min), ("max", max)])),
                ("watertight", facts.watertight.into()),
                ("volume", facts.volume.map_or(JsValue::NULL, JsValue::from)),
            ])
        })
    }
}
