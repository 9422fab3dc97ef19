//! What is read of glTF's materials. `tests/browser/materials.test.js` looks at how they are drawn.

mod support;

use glam::{Vec3, vec3};
use serde_json::{Value, json};
use support::*;
use vitrine_geometry::ModelPaint;
use vitrine_geometry::model::{Layer, Material};
use vitrine_import::{Image, Imported};

fn with_material(material: Value) -> Imported {
    assert_cube("a.glb", textured().with(|gltf| gltf.json["materials"][0] = material).glb())
}

#[test]
fn each_map_has_its_own_image_sampler_and_uvs() {
    let imported = assert_cube("a.glb", textured().glb());
    let Material { maps, factors, .. } = imported.model.mesh.materials[0];
    assert_eq!(
        imported.images,
        ["a.png", "a.png", "b.ktx2"].map(|name| Image::Named(name.into())),
        "as colour, and as data"
    );
    assert_eq!(
        maps.map(|map| (map.image, map.wrap, map.magnifies_sharply)),
        [(0, [1, 2], 1), (1, [1, 2], 1), (2, [0, 0], 0), (1, [1, 2], 1), (0, [1, 2], 1)]
    );
    assert_eq!(factors.places.map(|place| place.has_second_uvs), [0.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!(
        (factors.places[0].across, factors.places[0].down, factors.emission),
        (vec3(2.0, 0.0, 0.5), vec3(0.0, 3.0, 0.0), Vec3::splat(4.0))
    );
}

#[test]
fn alpha_modes_choose_the_layers() {
    let layers = |material: Value| {
        let mesh = with_material(material).model.mesh;
        (
            mesh.parts.iter().map(|part| mesh.material_of(part).layer).collect::<Vec<_>>(),
            ModelPaint::from(mesh.vertices[0].paint).color[3],
        )
    };
    let faint = json!({ "baseColorFactor": [1, 1, 1, 0.2], "metallicFactor": 0 });
    assert_eq!(layers(json!({ "pbrMetallicRoughness": faint })), (vec![Layer::SOLID], 255));
    assert_eq!(layers(json!({ "pbrMetallicRoughness": faint, "alphaMode": "MASK" })), (vec![Layer::CUT], 51));
    assert_eq!(layers(json!({ "pbrMetallicRoughness": faint, "alphaMode": "BLEND" })), (vec![Layer::SEE_THROUGH], 51));
    assert_eq!(layers(json!({ "alphaMode": "BLEND" })), (vec![Layer::CUT, Layer::SEE_THROUGH], 255));
    let (glass, alpha) = layers(
        json!({ "pbrMetallicRoughness": faint, "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } } }),
    );
    assert!(glass == [Layer::SEE_THROUGH] && alpha < 50);
}

#[test]
fn a_shadow_plane_and_what_is_invisible_do_not_decide_the_framing() {
    for (alpha, scale, notices) in [(0.5, [20.0, 0.0, 20.0], 1), (0.0, [20.0; 3], 0)] {
        let gltf = Gltf::cube().with(|gltf| {
            gltf.json["meshes"] = json!([gltf.json["meshes"][0], { "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }]);
            gltf.json["materials"] = json!([{ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, alpha] } }]);
            (gltf.json["nodes"], gltf.json["scenes"]) = (json!([{ "mesh": 1, "scale": scale }, { "mesh": 0 }]), json!([]));
        });
        let (imported, facts) = load("a.glb", gltf.glb()).unwrap();
        assert_eq!((imported.model.extent.size, imported.model.extent.longest), (Vec3::ONE, 2.0));
        assert_eq!((facts.triangles, imported.notices.len(), imported.model.mesh.indices.len()), (24, notices, 36));
    }
}

#[test]
fn whatever_is_left_out_gives_a_notice() {
    let notice = |change: fn(&mut Gltf)| assert_cube("a.glb", textured().with(change).glb()).notices.concat();
    assert_eq!(notice(|_| ()), "");
    assert!(
        notice(|gltf| gltf.json["extensionsUsed"] = json!(["KHR_materials_sheen", "KHR_materials_unlit"]))
            .ends_with("without KHR_materials_sheen.")
    );
    assert!(notice(|gltf| gltf.json["images"][0] = json!({ "bufferView": 99 })).contains("buffer view 99"));
    assert!(notice(|gltf| gltf.json["materials"] = json!([])).contains("no material 0"));
    let with_lines = |gltf: &mut Gltf| {
        let own = gltf.primitive().clone();
        gltf.json["meshes"][0]["primitives"] = json!([own, { "attributes": { "POSITION": 0 }, "mode": 1 }]);
    };
    assert!(notice(with_lines).contains("lines"));
}
