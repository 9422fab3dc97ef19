//! What an export takes from a frame. `web/export/drawn.ts` reads it.

use crate::View;
use crate::values::list;
use bytemuck::{bytes_of, cast_slice};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl View {
    /// The uniforms `frame`, `lights`, `live` and `joints`, and then for each built-in mesh that is drawn: its fragment
    /// shader's name, its vertices and its indices.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn drawn(&mut self) -> JsValue {
        let frame = self.scene.frame(1280, 720);
        let mut all = vec![bytes_of(&frame.uniforms), bytes_of(&frame.lights), &frame.live, cast_slice(&frame.joints)];
        for draw in frame.passes.iter().flat_map(|pass| &pass.draws) {
            if let Some(mesh) = draw.mesh.as_ref().filter(|mesh| !mesh.is_imported()) {
                all.extend([draw.pipeline.fragment.as_bytes(), cast_slice(&mesh.vertices), cast_slice(&mesh.indices)]);
            }
        }
        list(&mut all.into_iter().map(|bytes| Uint8Array::from(bytes).into()))
    }
}
