//! Damaged files, from seeds: each must be refused or give a model that is safe to draw.

mod support;

use serde_json::{Value, json};
use support::*;
use vitrine_geometry::Random;
use vitrine_geometry::model::Model;
use vitrine_import::{Archive, survey_cavity};

fn rounds() -> u32 {
    std::env::var("MUTATIONS").map_or(250, |rounds| rounds.parse().unwrap())
}

fn below(random: &mut Random, limit: usize) -> usize {
    (random.unit() * limit as f32) as usize
}

/// A damaged library is given with a sound model, and an archive's first file is the model.
fn open(name: &str, bytes: &[u8]) -> Option<Model> {
    let loaded = match name {
        "a.mtl" => load_with("a.obj", format!("mtllib a.mtl\nusemtl a\n{}", obj()), &[(name, bytes)]),
        "a.zip" => load("a.obj", Archive::open(name, bytes.to_vec()).ok()?.read(0).ok()?),
        _ => load(name, bytes),
    };
    loaded.ok().map(|(imported, _)| imported.model)
}

/// Returns whether it loaded.
fn check(name: &str, bytes: &[u8], seed: u32) -> bool {
    let outcome = std::panic::catch_unwind(|| {
        let model = open(name, bytes)?;
        for mesh in [&model.mesh, &model.bound] {
            assert!(mesh.indices.iter().all(|index| (*index as usize) < mesh.vertices.len()));
            assert!(mesh.vertices.iter().all(|vertex| vertex.normal.is_finite() && vertex.uv.is_finite()));
            assert!(mesh.parts.iter().all(|part| part.start < part.end && part.end as usize <= mesh.indices.len()));
            let mut factors = mesh
                .parts
                .iter()
                .flat_map(|part| bytemuck::cast_slice::<_, f32>(bytemuck::bytes_of(&mesh.material_of(part).factors)));
            assert!(mesh.is_imported() && factors.all(|factor| factor.is_finite()));
        }
        assert!(model.extent.size.max_element() == 1.0);
        for pose in model.rig.clips.iter().map(|clip| model.rig.pose(clip, clip.seconds * 0.7)) {
            assert!(pose.joints.iter().all(|joint| joint.is_finite()));
            model.rig.morphed(&model.bound.vertices, &pose.weights);
        }
        if seed.is_multiple_of(60) {
            let found = survey_cavity(&model, false);
            assert!(
                found
                    .cavity
                    .mesh
                    .vertices
                    .iter()
                    .all(|vertex| vertex.position.is_finite() && vertex.normal.is_finite())
            );
        }
        Some(())
    });
    outcome.unwrap_or_else(|_| panic!("{name} failed with seed {seed}")).is_some()
}

#[test]
fn damaged_bytes() {
    let binary_part = |gltf: Gltf| (gltf.glb(), gltf.glb().len() - gltf.buffer.len());
    let files = [
        ("a.obj", (format!("vt 0 0\nvn 0 1 0\n{}f 1/1/1 2/1/1 4/1/1 3/1/1 8/1/1", obj()).into_bytes(), 0)),
        ("text.stl", (text_stl().into_bytes(), 0)),
        ("binary.stl", (binary_stl("solid"), 0)),
        ("a.glb", (Gltf::cube().glb(), 0)),
        ("skinned.glb", binary_part(skinned())),
        ("morphing.glb", binary_part(morphing())),
        ("instanced.glb", binary_part(instanced())),
        ("a.mtl", (b"newmtl a\nKd 0.5 0.1 1\nKe 1\nd 0.5\nNs 90\nmap_Kd -s 3 3 1 -o 1 -clamp on \"a b.png\"\nnorm -bm 2 n.png".into(), 0)),
        ("a.zip", (zip(&[("a.obj", obj().as_bytes()), ("b", b"b")]), 0)),
        ("meshopt.glb", binary_part(meshopt("EXT_meshopt_compression"))),
        ("newer meshopt.glb", binary_part(meshopt("KHR_meshopt_compression"))),
        ("draco.glb", binary_part(draco())),
    ];
    for (name, (clean, start)) in files {
        let damaged = |seed: &u32| {
            let (mut bytes, random) = (clean.clone(), &mut Random(seed * 977));
            for _ in 0..1 + seed % 3 {
                let at = start + below(random, bytes.len() - start);
                match below(random, 12) {
                    0 => bytes.truncate(at + 1),
                    1 => bytes.insert(at, b'9'),
                    2..6 => bytes[at] = b"0-9e/ \n\\."[below(random, 9)],
                    _ => bytes[at] = below(random, 256) as u8,
                }
            }
            check(name, &bytes, *seed)
        };
        let loaded = (0..rounds()).filter(damaged).count();
        assert!(loaded > 0 && (loaded < rounds() as usize || name == "a.mtl"), "{name}: {loaded} loaded");
    }
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Number(_) => found.push(value),
        Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
        Value::Object(fields) => fields.values_mut().for_each(|field| numbers(field, found)),
        _ => {}
    }
}

#[test]
fn damaged_numbers_in_gltf() {
    let odd = [
        json!(0),
        json!(1),
        json!(2),
        json!(3),
        json!(7),
        json!(5121),
        json!(65_536),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(-1),
        json!(1e38),
        json!(1e-40),
    ];
    for clean in [skinned(), morphing(), instanced(), textured(), meshopt("KHR_meshopt_compression"), draco()] {
        for seed in 0..rounds() {
            let (mut gltf, random, mut found) = (clean.clone(), &mut Random(seed * 31), Vec::new());
            numbers(&mut gltf.json, &mut found);
            for _ in 0..1 + seed % 2 {
                let at = below(random, found.len());
                *found[at] = odd[below(random, odd.len())].clone();
            }
            check("a.glb", &gltf.glb(), seed);
        }
    }
}
