//! Generated model files, most of them a cube from 0 to 2.

#![allow(dead_code)]

use base64::Engine;
use serde_json::{Value, json};
use vitrine_import::{Facts, Imported, Source};

pub const QUADS: [[u32; 4]; 6] = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];

pub fn corners() -> Vec<[f32; 3]> {
    (0..8).map(|corner| [1, 2, 4].map(|bit| if corner & bit > 0 { 2.0 } else { 0.0 })).collect()
}

pub fn indices() -> Vec<u32> {
    QUADS.iter().flat_map(|[a, b, c, d]| [*a, *b, *c, *a, *c, *d]).collect()
}

pub fn load_with(name: &str, bytes: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> Result<(Imported, Facts), String> {
    let source = Source::open(name, bytes.as_ref().to_vec()).map_err(|error| error.to_string())?;
    let wanted = source.wanted();
    let given = files.iter().filter(|file| wanted.iter().any(|name| name == file.0));
    let (imported, survey) = source
        .import(given.map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect())
        .map_err(|error| error.to_string())?;
    Ok((imported, survey.facts()))
}

pub fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<(Imported, Facts), String> {
    load_with(name, bytes, &[])
}

#[track_caller]
pub fn assert_cube(name: &str, bytes: impl AsRef<[u8]>) -> Imported {
    let (imported, facts) = load(name, bytes).unwrap();
    assert_eq!(facts, Facts { triangles: 12, bounds: [[0.0; 3], [2.0; 3]], watertight: true, volume: Some(8.0) });
    imported
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let message = load(name, bytes).err().expect("it should have been refused");
    assert!(message.contains(cause) && message.contains(name), "{message}");
}

pub fn obj() -> String {
    let vertices = corners().into_iter().map(|[x, y, z]| format!("v {x} {y} {z}\n"));
    vertices.chain(QUADS.map(|[a, b, c, d]| format!("f {} {} {} {}\n", a + 1, b + 1, c + 1, d + 1))).collect()
}

fn facets() -> Vec<[[f32; 3]; 3]> {
    indices().chunks(3).map(|triangle| [0, 1, 2].map(|corner| corners()[triangle[corner] as usize])).collect()
}

pub fn text_stl() -> String {
    let facet = |facet: &[[f32; 3]; 3]| {
        let vertices: String = facet.iter().map(|[x, y, z]| format!("  vertex {x:e} {y} {z}\n")).collect();
        format!("facet normal 0 0 1\n outer loop\n{vertices} endloop\nendfacet\n")
    };
    facets()
        .chunks(6)
        .map(|half| format!("solid half\n{}endsolid half\n", half.iter().map(facet).collect::<String>()))
        .collect()
}

pub fn binary_stl(header: &str) -> Vec<u8> {
    let mut bytes = format!("{header:80}").into_bytes();
    bytes.extend(12u32.to_le_bytes());
    for facet in facets() {
        bytes.extend([&[0; 12], bytemuck::bytes_of(&facet), &[0; 2]].concat());
    }
    bytes
}

/// A glTF document under construction, with one buffer.
#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// Accessor 0 has the positions and 1 the indices.
    pub fn of(positions: &[[f32; 3]], indices: &[u32]) -> Gltf {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }], "accessors": [], "bufferViews": [],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        });
        let mut gltf = Gltf { json, buffer: Vec::new() };
        gltf.accessor(positions, 5126, "VEC3");
        gltf.accessor(indices, 5125, "SCALAR");
        gltf
    }

    pub fn cube() -> Gltf {
        Gltf::of(&corners(), &indices())
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        views.push(json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() }));
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        views.len() - 1
    }

    pub fn accessor(&mut self, elements: &[impl bytemuck::Pod], component: u32, shape: &str) -> usize {
        let view = self.view(bytemuck::cast_slice(elements));
        let accessors = self.json["accessors"].as_array_mut().unwrap();
        accessors
            .push(json!({ "bufferView": view, "componentType": component, "type": shape, "count": elements.len() }));
        accessors.len() - 1
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn with(mut self, change: impl FnOnce(&mut Gltf)) -> Gltf {
        change(&mut self);
        self
    }

    fn document(&self, uri: Option<String>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len(), "uri": uri }]);
        json.to_string()
    }

    pub fn external(&self, uri: &str) -> String {
        self.document(Some(uri.into()))
    }

    pub fn embedded(&self) -> String {
        self.external(&format!(
            "data:application/octet-stream;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(&self.buffer)
        ))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.document(None).into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let total = word(28 + json.len() + self.buffer.len());
        [
            &b"glTF"[..],
            &word(2),
            &total,
            &word(json.len()),
            b"JSON",
            &json,
            &word(self.buffer.len()),
            b"BIN\0",
            &self.buffer,
        ]
        .concat()
    }
}

/// The cube's top follows joint 1, which rises by 2 in a second.
pub fn skinned() -> Gltf {
    Gltf::cube().with(|gltf| {
        let joints: Vec<[u8; 4]> = corners().iter().map(|corner| [u8::from(corner[1] > 0.0), 0, 0, 0]).collect();
        gltf.primitive()["attributes"]["JOINTS_0"] = gltf.accessor(&joints, 5121, "VEC4").into();
        gltf.primitive()["attributes"]["WEIGHTS_0"] = gltf.accessor(&[[1.0f32, 0.0, 0.0, 0.0]; 8], 5126, "VEC4").into();
        let (times, moves) = (
            gltf.accessor(&[0.0f32, 1.0], 5126, "SCALAR"),
            gltf.accessor(&[[0.0f32; 3], [0.0, 2.0, 0.0]], 5126, "VEC3"),
        );
        gltf.json["nodes"] = json!([{ "mesh": 0, "skin": 0 }, { "children": [2] }, {}]);
        gltf.json["skins"] = json!([{ "joints": [1, 2] }]);
        gltf.json["animations"] = json!([{
            "name": "Rise", "samplers": [{ "input": times, "output": moves }],
            "channels": [{ "sampler": 0, "target": { "node": 2, "path": "translation" } }],
        }]);
    })
}

/// The cube's second target raises its top by 2. It is stored at half weight, and a clip takes that from 0 to 1.
pub fn morphing() -> Gltf {
    Gltf::cube().with(|gltf| {
        let raised: Vec<_> = corners().iter().map(|corner| [0.0, corner[1], 0.0]).collect();
        let [unused, raised] = [&corners(), &raised].map(|shifts| gltf.accessor(shifts, 5126, "VEC3"));
        gltf.primitive()["targets"] = json!([{ "POSITION": unused }, { "POSITION": raised }]);
        gltf.json["meshes"][0]["weights"] = json!([0, 0.5]);
        let [input, output] =
            [&[0.0f32, 1.0][..], &[0.0, 0.0, 0.0, 1.0]].map(|keys| gltf.accessor(keys, 5126, "SCALAR"));
        let channels = json!([{ "sampler": 0, "target": { "node": 0, "path": "weights" } }]);
        gltf.json["animations"] = json!([{ "samplers": [{ "input": input, "output": output }], "channels": channels }]);
    })
}

/// Three cubes in a row, the last of them twice the size.
pub fn instanced() -> Gltf {
    Gltf::cube().with(|gltf| {
        let moves = gltf.accessor(&[[0.0f32; 3], [3.0, 0.0, 0.0], [6.0, 0.0, 0.0]], 5126, "VEC3");
        let scales = gltf.accessor(&[[1.0f32; 3], [1.0; 3], [2.0; 3]], 5126, "VEC3");
        let attributes = json!({ "TRANSLATION": moves, "SCALE": scales });
        gltf.json["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    })
}

/// The cube with all five maps.
pub fn textured() -> Gltf {
    Gltf::cube().with(|gltf| {
        let uvs = gltf.accessor(&[[0.5f32; 2]; 8], 5126, "VEC2");
        gltf.primitive()["attributes"] = json!({ "POSITION": 0, "TEXCOORD_0": uvs, "TEXCOORD_1": uvs });
        gltf.primitive()["material"] = 0.into();
        let moved = json!({ "KHR_texture_transform": { "scale": [2, 3], "offset": [0.5, 0] } });
        gltf.json["materials"] = json!([{
            "pbrMetallicRoughness": { "baseColorTexture": { "index": 0, "extensions": moved }, "metallicRoughnessTexture": { "index": 0 } },
            "normalTexture": { "index": 1 }, "occlusionTexture": { "index": 0, "texCoord": 1 }, "emissiveTexture": { "index": 0 },
            "emissiveFactor": [1, 1, 1], "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
        }]);
        gltf.json["textures"] = json!([{ "source": 0, "sampler": 0 }, { "extensions": { "KHR_texture_basisu": { "source": 1 } } }]);
        gltf.json["samplers"] = json!([{ "magFilter": 9728, "wrapS": 33071, "wrapT": 33648 }]);
        gltf.json["images"] = json!([{ "uri": "a.png" }, { "uri": "b.ktx2" }]);
    })
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut bytes, mut directory) = (Vec::new(), Vec::new());
    let word = |number: usize| (number as u32).to_le_bytes();
    for (name, contents) in files {
        let packed = miniz_oxide::deflate::compress_to_vec(contents, 6);
        let sizes = [rawzip::crc32(contents).to_le_bytes(), word(packed.len()), word(contents.len()), word(name.len())];
        let header = [&[20, 0, 0, 0, 8, 0, 0, 0, 33, 0][..], &sizes.concat()].concat();
        directory.extend([b"PK\x01\x02\x14\0", &header[..], &[0; 10], &word(bytes.len()), name.as_bytes()].concat());
        bytes.extend([b"PK\x03\x04", &header[..], name.as_bytes(), &packed].concat());
    }
    let end = [*b"PK\x05\x06", [0; 4], word(files.len() * 0x10001), word(directory.len()), word(bytes.len())].concat();
    [bytes, directory, end, vec![0; 2]].concat()
}

/// With `KHR_meshopt_compression`, the vertices are in the codec's second version.
pub fn meshopt(extension_name: &str) -> Gltf {
    Gltf::cube().with(|gltf| {
        let packed = meshoptimizer_rs::codec::encode_vertex_buffer(
            bytemuck::cast_slice(&corners()),
            8,
            12,
            meshoptimizer_rs::codec::VertexEncoding::new(extension_name.starts_with("KHR").into(), 2).unwrap(),
            &mut Default::default(),
        )
        .unwrap();
        let view = gltf.view(&packed);
        let mut extension = gltf.json["bufferViews"][view].clone();
        (extension["count"], extension["byteStride"], extension["mode"]) = (8.into(), 12.into(), "ATTRIBUTES".into());
        gltf.json["bufferViews"][0]["extensions"] = json!({ extension_name: extension });
        gltf.buffer[..96].fill(0);
    })
}

pub fn draco() -> Gltf {
    use draco_core::{
        DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder, PointAttribute,
    };
    let (mut mesh, mut positions) = (Mesh::new(), PointAttribute::new());
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 8);
    positions.buffer_mut().write(0, bytemuck::cast_slice(&corners()));
    mesh.set_num_points(8);
    mesh.add_attribute(positions);
    mesh.set_num_faces(12);
    mesh.set_faces_from_flat_indices(&indices());
    let (mut encoder, mut packed) = (MeshEncoder::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();
    Gltf::cube().with(|gltf| {
        gltf.buffer.fill(0);
        let view = gltf.view(packed.data());
        gltf.primitive()["extensions"] =
            json!({ "KHR_draco_mesh_compression": { "bufferView": view, "attributes": { "POSITION": 0 } } });
    })
}
