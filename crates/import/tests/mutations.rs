//! Damaged files, from seeds: each must be refused or give a model that is safe to draw.

mod support;

use serde_json::{Value, json};
use support::*;
use vitrine_geometry::Random;

fn rounds() -> u32 {
    std::env::var("MUTATIONS").map_or(250, |rounds| rounds.parse().unwrap())
}

fn below(random: &mut Random, limit: usize) -> usize {
    (random.unit() * limit as f32) as usize
}

/// Returns whether it loaded.
fn check(name: &str, bytes: &[u8], seed: u32) -> bool {
    let outcome = std::panic::catch_unwind(|| load(name, bytes).ok().map(|(imported, _)| imported.model));
    let Some(model) = outcome.unwrap_or_else(|_| panic!("{name} panicked with seed {seed}")) else { return false };
    for mesh in [&model.mesh, &model.bound] {
        assert!(mesh.indices.iter().all(|index| (*index as usize) < mesh.vertices.len()), "{name} {seed}");
        assert!(mesh.vertices.iter().all(|vertex| vertex.normal.is_finite() && vertex.uv.is_finite()), "{name} {seed}");
        assert_eq!(mesh.parts.last().unwrap().end as usize, mesh.indices.len(), "{name} {seed}");
    }
    assert!(model.mesh.vertices.iter().all(|vertex| vertex.position.abs().max_element() < 0.6), "{name} {seed}");
    assert!(model.clips.iter().all(|clip| clip.pose(1.0).iter().all(|joint| joint.is_finite())), "{name} {seed}");
    true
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
        ("meshopt.glb", binary_part(meshopt())),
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
        assert!(loaded > 0 && loaded < rounds() as usize, "{name}: {loaded} loaded");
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
    ];
    for clean in [skinned(), meshopt(), draco()] {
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
