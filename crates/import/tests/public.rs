//! The public files in `../shared/models`, beside the checkout, against their expected values.

use glam::Vec3;
use serde_json::Value;
use std::path::Path;
use vitrine_import::Source;

#[test]
fn public_models_match_their_expected_values() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/models");
    let Ok(expected) = std::fs::read(folder.join("expected.json")) else {
        return println!("skipped: no public models");
    };
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    for (name, expected) in expected["models"].as_object().unwrap() {
        let path = folder.join(name);
        let source = Source::open(name, std::fs::read(&path).unwrap()).unwrap();
        let read =
            |name: String| Some((name.clone(), std::fs::read(path.with_file_name(name.replace("%20", " "))).ok()?));
        let companions = source.wanted().into_iter().filter_map(read).collect();
        let facts = source.import(companions).unwrap().1.facts();

        assert_eq!(
            (facts.triangles.into(), facts.watertight.into()),
            (expected["triangles"].clone(), expected["watertight"].clone()),
            "{name}"
        );
        let corner =
            |key: &str| Vec3::from([0, 1, 2].map(|axis| expected["bounds"][key][axis].as_f64().unwrap() as f32));
        let tolerance = corner("min").distance(corner("max")) * 1e-5;
        let [low, high] = facts.bounds.map(|corner| Vec3::from(corner.map(|axis| axis as f32)));
        assert!(
            low.abs_diff_eq(corner("min"), tolerance) && high.abs_diff_eq(corner("max"), tolerance),
            "{name}: {facts:?}"
        );
        assert_eq!(facts.volume.is_some(), expected["volume"].is_number(), "{name}");
        if let Some((volume, expected)) = facts.volume.zip(expected["volume"].as_f64()) {
            assert!(
                (volume / expected - 1.0).abs() < if name.contains("rabbit") { 1e-2 } else { 1e-4 },
                "{name}: {volume}"
            );
        }
    }
}
