//! glTF and GLB. The `gltf` crate parses the document; its own accessor readers are not used,
//! as they know neither quantization nor compression and panic on damaged data.

mod accessors;
mod animations;
mod attributes;
mod materials;
mod nodes;
mod primitives;
mod shape;
mod skins;

use crate::soup::Soup;
use crate::{Companions, ErrorKind, Result, portable, without_mark};
use ::gltf::json::{self, Index, Root};
use accessors::Data;
use serde_json::Value;

/// Those that are drawn, and those that hold nothing to draw.
const UNDERSTOOD: [&str; 16] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

pub struct Document {
    root: Root,
    /// The materials, textures and samplers, which are read loosely so that damage there costs only a notice.
    looks: Value,
    /// A GLB's own buffer.
    blob: Option<Vec<u8>>,
}

/// What `index` refers to, or an error that says what kind of thing is missing.
fn item<'a, T>(list: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| format!("it refers to {kind} {index}, which is out of range").into())
}

/// An index in an extension's JSON.
fn index_in<T>(value: &Value) -> Option<Index<T>> {
    value.as_u64().map(|index| Index::new(index.min(u32::MAX.into()) as u32))
}

fn too_old() -> crate::Cause {
    ErrorKind::Unsupported.because("it is glTF 1.0. Convert it to glTF 2.0")
}

impl Document {
    pub fn parse(mut bytes: Vec<u8>) -> Result<Document> {
        if !bytes.starts_with(b"glTF") {
            return parse_json(without_mark(&bytes));
        }
        let [version, claimed] = [4, 8].map(|at| bytes.get(at..at + 4).map_or(0, bytemuck::pod_read_unaligned::<u32>));
        if version == 1 {
            return Err(too_old());
        }
        if !(20..=bytes.len()).contains(&(claimed as usize)) {
            return Err("the file is cut short".into());
        }
        let glb = ::gltf::Glb::from_slice(&bytes[..claimed as usize])
            .map_err(|error| format!("it is not a GLB 2.0 file that can be read ({error})"))?;
        let (document, start, length) = (parse_json(&glb.json)?, 28 + glb.json.len(), glb.bin.map(|bin| bin.len()));
        let blob = length.map(|length| {
            bytes.truncate(start + length);
            bytes.drain(..start);
            bytes
        });
        Ok(Document { blob, ..document })
    }

    pub fn external_buffers(&self) -> Vec<String> {
        let needed = self.root.buffers.iter().filter(|buffer| !accessors::is_fallback(buffer));
        needed.filter_map(|buffer| external(&buffer.uri)).collect()
    }

    pub fn read(self, companions: Companions) -> Result<Soup> {
        let (root, mut soup) = (&self.root, Soup::default());
        note_extensions(root, &mut soup)?;
        soup.named_images = root.images.iter().filter_map(|image| external(&image.uri)).collect();
        if has_needless_strides(root) {
            soup.notice("Its skin or animation data has a byte stride, which glTF does not allow there. It is read all the same.".into());
        }
        let tree = nodes::Tree::new(root)?;
        soup.origin = tree.origin;
        let drawn = primitives::plan(root, &tree, &mut soup)?;
        let data = Data::new(root, self.blob, companions)?;
        let (mut joints, mut morphs) = (skins::Joints::new(&data, &tree), animations::Morphs::new(root));
        primitives::add_all(&mut soup, &data, &self.looks, &mut joints, &mut morphs, drawn)?;
        animations::add_all(&mut soup, &data, &tree, joints, morphs);
        Ok(soup)
    }
}

/// The path of a file that is not embedded.
fn external(uri: &Option<String>) -> Option<String> {
    uri.as_deref().filter(|uri| !uri.starts_with("data:")).map(|uri| portable(uri).to_owned())
}

fn note_extensions(root: &Root, soup: &mut Soup) -> Result<()> {
    let is_unknown = |name: &&String| !UNDERSTOOD.contains(&name.as_str());
    if let Some(name) = root.extensions_required.iter().filter(is_unknown).find(|name| name.contains("compression")) {
        return Err(
            ErrorKind::Unsupported.because(format!("it needs {name}. Export it with Draco, meshopt or no compression"))
        );
    }
    let all = root.extensions_used.iter().chain(&root.extensions_required);
    let mut unknown: Vec<&str> = all.filter(is_unknown).map(String::as_str).collect();
    unknown.sort_unstable();
    unknown.dedup();
    unknown.truncate(12);
    if !unknown.is_empty() {
        soup.notice(format!("It is drawn without {}.", unknown.join(", ")));
    }
    Ok(())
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

/// JSON may write a whole number as 24.0 or 2.4e1.
fn make_numbers_whole(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|float| float.fract() == 0.0 && (0.0..9e15).contains(float)) {
                *value = (whole as u64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(make_numbers_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_numbers_whole),
        _ => {}
    }
}

fn each<'a>(value: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut serde_json::Map<String, Value>> {
    value.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}

fn parse_json(bytes: &[u8]) -> Result<Document> {
    let unreadable = |error: serde_json::Error| {
        format!("its JSON is {} ({error})", if error.is_eof() { "cut short" } else { "not valid glTF 2.0" })
    };
    let end = bytes.iter().rposition(|byte| !matches!(byte, 0 | 0x1a)).map_or(0, |last| last + 1);
    // Some exporters write names in the system's own encoding.
    let mut document: Value = serde_json::from_str(&String::from_utf8_lossy(&bytes[..end])).map_err(unreadable)?;
    // Version 1 has objects where version 2 has lists.
    if document["meshes"].is_object() || document["asset"]["version"].as_str().is_some_and(|is| is.starts_with("1.")) {
        return Err(too_old());
    }
    if !document["asset"].is_object() {
        return Err(ErrorKind::Unsupported.because("it is JSON, but not glTF"));
    }
    make_numbers_whole(&mut document);
    // The format allows a scene with no nodes and a channel with no node, but the parser does not.
    for scene in each(&mut document, "scenes") {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in
        each(&mut document, "animations").filter_map(|animation| animation.get_mut("channels")?.as_array_mut())
    {
        channels.retain(|channel| channel["target"]["node"].is_number());
    }
    let mut take = |key: &str| Some((key.to_owned(), document.as_object_mut()?.remove(key)?));
    let looks = ["materials", "textures", "samplers"].into_iter().filter_map(&mut take).collect();
    Ok(Document { root: json::deserialize::from_value(document).map_err(unreadable)?, looks, blob: None })
}
