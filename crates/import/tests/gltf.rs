mod support;

use glam::{Vec3, vec3};
use serde_json::json;
use support::*;
use vitrine_import::Image;

#[test]
fn embedded_external_binary_and_compressed() {
    assert_cube("a.glb", meshopt("KHR_meshopt_compression").glb());
    let cube = Gltf::cube();
    assert_cube("a.gltf", cube.embedded());
    assert_cube("download", cube.glb());
    assert_cube("a.glb", meshopt("EXT_meshopt_compression").glb());
    assert_cube("a.glb", draco().glb());
    assert_eq!(
        load_with("a.gltf", cube.external("ü b.bin"), &[("ü b.bin", &cube.buffer)]).unwrap().1.volume,
        Some(8.0)
    );
    assert_refused("a.gltf", cube.external("ü b.bin"), "ü b.bin is missing");
}

#[test]
fn interleaved_quantized_and_sparse_accessors() {
    let quantized = Gltf::cube().with(|gltf| {
        let padded: Vec<[u16; 6]> = corners()
            .iter()
            .map(|corner| [7.0, 7.0, corner[0], corner[1], corner[2], 7.0].map(|x| (x * 32767.5) as u16))
            .collect();
        let index = gltf.accessor(&padded, 5123, "VEC3");
        (gltf.json["accessors"][index]["normalized"], gltf.json["accessors"][index]["byteOffset"]) =
            (true.into(), 4.into());
        gltf.json["bufferViews"][index]["byteStride"] = 12.into();
        gltf.json["nodes"][0]["scale"] = json!([2, 2, 2]);
        gltf.primitive()["attributes"]["POSITION"] = index.into();
    });
    assert_cube("a.glb", quantized.glb());
    let sparse = Gltf::cube().with(|gltf| {
        let places = gltf.view(&[1, 2, 3, 4, 5, 6, 7]);
        let sparse = json!({ "count": 7, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": 0, "byteOffset": 12 } });
        gltf.json["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": 8, "sparse": sparse });
    });
    assert_cube("a.glb", sparse.glb());
}

#[test]
fn strips_fans_and_no_indices() {
    let strip = Gltf::of(&corners(), &[6, 7, 2, 3, 1, 7, 5, 6, 4, 2, 0, 1, 4, 5])
        .with(|gltf| gltf.primitive()["mode"] = 5.into());
    assert_cube("a.glb", strip.glb());
    let fan = Gltf::of(&corners(), &QUADS[1]).with(|gltf| gltf.primitive()["mode"] = 6.into());
    let (imported, facts) = load("a.glb", fan.glb()).unwrap();
    assert!(facts.triangles == 2 && imported.model.mesh.vertices.iter().all(|vertex| vertex.normal == Vec3::Z));
    let loose: Vec<[f32; 3]> = indices().iter().map(|index| corners()[*index as usize]).collect();
    assert_cube("a.glb", Gltf::of(&loose, &[0]).with(|gltf| gltf.primitive()["indices"] = json!(null)).glb());
}

#[test]
fn mirrored_nodes_and_the_default_scene() {
    let gltf = Gltf::cube().with(|gltf| {
        gltf.json["nodes"] = json!([{ "mesh": 0, "scale": [9, 9, 9] }, { "children": [2], "translation": [2, 0, 0] }, { "mesh": 0, "scale": [-1, 1, 1] }]);
        (gltf.json["scenes"], gltf.json["scene"]) = (json!([{ "nodes": [0] }, { "nodes": [1] }, {}]), 1.into());
    });
    assert_cube("a.glb", gltf.glb());
}

#[test]
fn any_units_and_origin_come_out_centred_and_one_long() {
    for (scale, shift) in [(1e-5, 0.0), (4096.0, -1e6), (0.01, 5e6)] {
        let gltf = Gltf::cube().with(|gltf| {
            gltf.json["nodes"][0] =
                json!({ "mesh": 0, "scale": [scale, scale * 2.0, scale], "translation": [shift, 0, 0] })
        });
        let model = load("a.glb", gltf.glb()).unwrap().0.model;
        assert!(
            model.mesh.vertices.iter().all(|vertex| vertex.position.abs().abs_diff_eq(vec3(0.25, 0.5, 0.25), 1e-5))
        );
    }
}

#[test]
fn textures_are_named_or_embedded_and_a_bad_one_is_a_notice() {
    let textured = |image: serde_json::Value| {
        let gltf = Gltf::cube().with(|gltf| {
            gltf.primitive()["material"] = 0.into();
            gltf.json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
            (gltf.json["textures"], gltf.json["images"]) = (json!([{ "source": 0 }]), json!([image]));
        });
        assert_cube("a.glb", gltf.glb())
    };
    assert_eq!(textured(json!({ "uri": "skin.png" })).images, [Image::Named("skin.png".into())]);
    assert_eq!(textured(json!({ "uri": "data:image/png;base64,AQI=" })).images, [Image::Embedded(vec![1, 2])]);
    assert!(textured(json!({ "bufferView": 9 })).notices[0].contains("buffer view 9"));
}

#[test]
fn instances_are_counted_and_placed() {
    let facts = load("a.glb", instanced().glb()).unwrap().1;
    assert_eq!((facts.triangles, facts.bounds[1], facts.volume), (36, [10.0, 4.0, 4.0], Some(80.0)));
    assert_refused(
        "a.glb",
        instanced().with(|gltf| gltf.json["accessors"][2]["count"] = 500_000.into()).glb(),
        "6000000 triangles",
    );
}

#[test]
fn whole_numbers_may_be_written_as_decimals() {
    let text = Gltf::cube().embedded();
    assert_cube("a.gltf", text.replace("\"count\":8", "\"count\":8.0").replace("5126", "5.126e3"));
}

#[test]
fn a_model_that_is_wound_inwards_is_turned_right_side_out() {
    let (imported, facts) =
        load("a.glb", Gltf::of(&corners(), &indices().into_iter().rev().collect::<Vec<_>>()).glb()).unwrap();
    assert_eq!(facts.volume, Some(-8.0));
    assert!(imported.model.mesh.vertices.iter().all(|vertex| vertex.normal.dot(vertex.position) > 0.0));
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    type Damage = fn(&mut Gltf);
    let damages: [(Damage, &str); 9] = [
        (|gltf| gltf.json["nodes"] = json!([{ "mesh": 0, "children": [1] }, { "children": [0] }]), "cycle"),
        (|gltf| gltf.buffer[96] = 8, "index 8 is out of range"),
        (|gltf| gltf.buffer[..4].fill(0xff), "NaN"),
        (|gltf| gltf.primitive()["mode"] = 1.into(), "no triangles"),
        (|gltf| gltf.primitive()["indices"] = 7.into(), "accessor 7"),
        (|gltf| gltf.buffer.truncate(100), "cut short"),
        (|gltf| gltf.json["accessors"][0]["count"] = u64::MAX.into(), "over the limit"),
        (|gltf| gltf.json["extensionsRequired"] = json!(["XYZ_mesh_compression"]), "XYZ_mesh_compression"),
        (
            |gltf| {
                gltf.json["accessors"][1]["count"] = 30_000.into();
                (gltf.json["nodes"], gltf.json["scenes"]) = (vec![json!({ "mesh": 0 }); 501].into(), json!([]));
            },
            "5010000 triangles, over the limit",
        ),
    ];
    for (damage, cause) in damages {
        assert_refused("a.glb", Gltf::cube().with(damage).glb(), cause);
    }
    assert_refused("a.glb", b"glTF\x01\0\0\0", "glTF 1.0");
    assert_refused("a.gltf", r#"{ "asset": { "version": "1.0" } }"#, "glTF 1.0");
    assert_refused("a.gltf", r#"{ "error": 404 }"#, "JSON, but not glTF");
    let page = load_with("a.gltf", Gltf::cube().external("a.bin"), &[("a.bin", b"<!DOCTYPE html>")]);
    assert!(page.is_err_and(|message| message.contains("a.bin is a web page")));
    assert_refused("a.glb", &Gltf::cube().glb()[..200], "cut short");
    assert_refused("a.gltf", &Gltf::cube().embedded()[..200], "cut short");
}
