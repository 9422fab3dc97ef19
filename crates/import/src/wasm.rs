//! The worker's interface. `web/files/models/protocol.ts` has the shapes of what it returns.

use crate::{Archive, Companions, Image, Source, Survey, survey_cavity};
use js_sys::{Array, Object, Reflect, Uint8Array};
use vitrine_geometry::model::{Model, Sections};
use wasm_bindgen::prelude::*;

/// Much quicker than the default at the many small allocations of a JSON document.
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

fn arrays(sections: Vec<&[u8]>) -> JsValue {
    list(sections.into_iter().map(Uint8Array::from))
}

struct Given(std::vec::IntoIter<Uint8Array>);

impl Sections for Given {
    fn next_length(&self) -> usize {
        self.0.as_slice().first().map_or(0, |array| array.length() as usize)
    }

    fn take(&mut self, into: &mut [u8]) {
        self.0.next().inspect(|array| array.copy_to(into));
    }
}

/// Finds the cavity of a model that is given by its sections.
#[wasm_bindgen]
pub fn survey(sections: Vec<Uint8Array>, z_up: bool) -> JsValue {
    let found = survey_cavity(&Model::from_sections(&mut Given(sections.into_iter())), z_up);
    object([
        ("sections", arrays(found.cavity.sections())),
        ("capacity", found.capacity.map_or(JsValue::NULL, JsValue::from)),
    ])
}

#[wasm_bindgen]
pub struct Zip(Archive);

#[wasm_bindgen]
impl Zip {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Zip, JsError> {
        Ok(Zip(Archive::open(name, bytes)?))
    }

    pub fn files(&self) -> JsValue {
        list(self.0.files().map(|(path, size)| object([("path", path.into()), ("size", (size as f64).into())])))
    }

    pub fn read(&mut self, index: usize) -> Result<Vec<u8>, JsError> {
        Ok(self.0.read(index)?)
    }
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
        let mesh = &imported.model.mesh;
        let images = imported.images.iter().map(|image| match image {
            Image::Embedded(bytes) => Uint8Array::from(&bytes[..]).into(),
            Image::Named(path) => JsValue::from(path),
        });
        Ok(object([
            ("sections", arrays(imported.model.sections())),
            // The wireframe's buffer has each index twice.
            ("largestBuffer", size_of_val(&mesh.vertices[..]).max(size_of_val(&mesh.indices[..]) * 2).into()),
            ("clips", list(&imported.clip_names)),
            ("usualClip", imported.usual_clip.into()),
            ("images", list(images)),
            ("namedImages", list(&imported.named_images)),
            ("notices", list(&imported.notices)),
            ("up", if imported.z_up { "z" } else { "y" }.into()),
        ]))
    }

    pub fn facts(&self) -> JsValue {
        self.survey.as_ref().map(Survey::facts).map_or(JsValue::UNDEFINED, |facts| {
            let [min, max] = facts.bounds.map(list);
            object([
                ("triangles", facts.triangles.into()),
                ("bounds", object([("min", min), ("max", max)])),
                ("watertight", facts.watertight.into()),
                ("volume", facts.volume.map_or(JsValue::NULL, JsValue::from)),
            ])
        })
    }
}
