//! glTF and GLB. The `gltf` crate parses the document; its own accessor readers are not used,
//! as they know neither quantization nor compression and panic on damaged data.

mod accessors;
mod materials;
mod nodes;
mod primitives;
mod rig;

use crate::soup::Soup;
use crate::{Companions, ErrorKind, Result, without_mark};
use ::gltf::json::{self, Index, Root};
use accessors::Data;
use serde_json::Value;

/// Those that change how geometry is stored. Any other can be ignored at the cost of some looks.
const UNDERSTOOD: [&str; 3] = ["KHR_draco_mesh_compression", "KHR_mesh_quantization", "EXT_meshopt_compression"];

pub struct Document {
    root: Root,
    /// A GLB's own buffer.
    blob: Option<Vec<u8>>,
}

/// What `index` refers to, or an error that says what kind of thing is missing.
fn item<'a, T>(list: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| format!("it refers to {kind} {index}, which is out of range").into())
}

impl Document {
    pub fn parse(mut bytes: Vec<u8>) -> Result<Document> {
        if !bytes.starts_with(b"glTF") {
            return Ok(Document { root: parse_json(without_mark(&bytes))?, blob: None });
        }
        let claimed = bytes.get(8..12).map_or(0, bytemuck::pod_read_unaligned::<u32>) as usize;
        if !(20..=bytes.len()).contains(&claimed) {
            return Err("the file is cut short".into());
        }
        let glb = ::gltf::Glb::from_slice(&bytes[..claimed])
            .map_err(|error| format!("it is not a GLB 2.0 file that can be read ({error})"))?;
        let (root, start, length) = (parse_json(&glb.json)?, 28 + glb.json.len(), glb.bin.map(|bin| bin.len()));
        let blob = length.map(|length| {
            bytes.truncate(start + length);
            bytes.drain(..start);
            bytes
        });
        Ok(Document { root, blob })
    }

    pub fn external_buffers(&self) -> Vec<String> {
        let needed = self.root.buffers.iter().filter(|buffer| !accessors::is_fallback(buffer));
        needed.filter_map(|buffer| buffer.uri.clone()).filter(|uri| !uri.starts_with("data:")).collect()
    }

    pub fn read(self, companions: Companions) -> Result<Soup> {
        let (root, mut soup) = (&self.root, Soup::default());
        for extension in root.extensions_required.iter().filter(|name| !UNDERSTOOD.contains(&name.as_str())) {
            if extension.contains("compression") {
                return Err(ErrorKind::Unsupported.because(format!(
                    "it needs {extension}. Export it with Draco, EXT_meshopt_compression or no compression"
                )));
            }
            if !["KHR_texture_transform", "EXT_texture_webp"].contains(&extension.as_str()) {
                soup.notice(format!("It uses {extension}, which is ignored."));
            }
        }
        soup.named_images =
            root.images.iter().filter_map(|image| image.uri.clone()).filter(|uri| !uri.starts_with("data:")).collect();
        if has_needless_strides(root) {
            soup.notice("Its skin or animation data has a byte stride, which glTF does not allow there. It is read all the same.".into());
        }
        let tree = nodes::Tree::new(root)?;
        let drawn = primitives::plan(root, &tree)?;
        let data = Data::new(root, self.blob, companions)?;
        let mut rig = rig::Rig::new(&data, &tree);
        primitives::add_all(&mut soup, &data, &mut rig, drawn)?;
        rig.finish(&mut soup);
        Ok(soup)
    }
}

fn has_needless_strides(root: &Root) -> bool {
    let samplers = root
        .animations
        .iter()
        .flat_map(|animation| &animation.samplers)
        .flat_map(|sampler| [sampler.input, sampler.output]);
    let mut accessors = samplers.chain(root.skins.iter().filter_map(|skin| skin.inverse_bind_matrices));
    accessors.any(|index| root.get(index).and_then(|accessor| root.get(accessor.buffer_view?)?.byte_stride).is_some())
}

fn parse_json(bytes: &[u8]) -> Result<Root> {
    let unreadable = |error: serde_json::Error| {
        format!("its JSON is {} ({error})", if error.is_eof() { "cut short" } else { "not valid glTF 2.0" })
    };
    let end = bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
    let mut document: Value = serde_json::from_slice(&bytes[..end]).map_err(unreadable)?;
    // The format allows a scene with no nodes and a channel with no node, but the parser does not.
    for scene in
        document.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
    {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in document.get_mut("animations").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut) {
            channels.retain(|channel| channel["target"]["node"].is_number());
        }
    }
    Ok(json::deserialize::from_value(document).map_err(unreadable)?)
}
