//! Skins, moving nodes and morph targets, as they are played.

mod support;

use glam::{Mat4, Vec3, vec3};
use serde_json::{Value, json};
use support::*;
use vitrine_geometry::ModelPaint;
use vitrine_import::Imported;

/// The box round the model at a moment of a clip, in the clip's own frame.
fn played(imported: &Imported, clip: usize, seconds: f32) -> [Vec3; 2] {
    let (rig, mut vertices) = (&imported.model.rig, imported.model.bound.vertices.clone());
    let pose = rig.pose(&rig.clips[clip], seconds);
    if let Some((first, moved)) = rig.morphed(&vertices, &pose.weights) {
        vertices[first..][..moved.len()].copy_from_slice(&moved);
    }
    vertices.iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], vertex| {
        let ModelPaint { joints, weights, .. } = vertex.paint.into();
        let share = |slot: usize| {
            pose.joints[joints[slot] as usize].transform_point3(vertex.position) * f32::from(weights[slot])
        };
        let at = (0..4).map(share).sum::<Vec3>() / 255.0;
        [low.min(at), high.max(at)]
    })
}

#[track_caller]
fn assert_box(actual: [Vec3; 2], low: Vec3, high: Vec3) {
    assert!(actual[0].abs_diff_eq(low, 0.01) && actual[1].abs_diff_eq(high, 0.01), "{actual:?}");
}

fn clip(gltf: &mut Gltf, name: &str, path: &str, keys: &[(f32, [f32; 3])]) -> Value {
    let (times, values): (Vec<_>, Vec<_>) = keys.iter().copied().unzip();
    let (input, output) = (gltf.accessor(&times, 5126, "SCALAR"), gltf.accessor(&values, 5126, "VEC3"));
    json!({ "name": name, "samplers": [{ "input": input, "output": output }], "channels": [{ "sampler": 0, "target": { "node": 0, "path": path } }] })
}

fn moving(path: &str, keys: &[(f32, [f32; 3])]) -> Imported {
    load("a.glb", Gltf::cube().with(|gltf| gltf.json["animations"] = json!([clip(gltf, "a", path, keys)])).glb())
        .unwrap()
        .0
}

#[test]
fn a_skin_is_framed_by_all_that_its_clip_goes_through() {
    let imported = assert_cube("a.glb", skinned().glb());
    assert_eq!(
        (&imported.clip_names[..], imported.model.rig.clips[0].size),
        (&["Rise".to_string()][..], vec3(0.5, 1.0, 0.5))
    );
    assert_box(played(&imported, 0, 0.5), vec3(-0.25, -0.5, -0.25), Vec3::splat(0.25));
    let stretched =
        assert_cube("a.glb", skinned().with(|gltf| gltf.json["nodes"][2]["translation"] = json!([0, 2, 0])).glb());
    assert_eq!(stretched.model.extent.size, vec3(0.5, 1.0, 0.5), "it stands in its stored pose");
}

#[test]
fn a_clip_that_rescales_the_model_is_framed_as_it_is_played() {
    assert_box(
        played(&moving("scale", &[(0.0, [100.0; 3]), (1.0, [100.0; 3])]), 0, 0.3),
        Vec3::splat(-0.5),
        Vec3::splat(0.5),
    );
    let grown = Gltf::cube().with(|gltf| {
        gltf.json["animations"] = json!([clip(gltf, "a", "scale", &[(0.0, [0.0; 3]), (1.0, [1.0; 3])])]);
        gltf.json["nodes"][0]["scale"] = json!([0, 0, 0]);
    });
    assert_box(played(&assert_cube("a.glb", grown.glb()), 0, 1.0), Vec3::splat(-0.5), Vec3::splat(0.5));
}

#[test]
fn travel_is_taken_out_and_the_bob_is_kept() {
    let walk = moving("translation", &[(0.0, [0.0; 3]), (0.5, [0.0, 2.0, 3.0]), (1.0, [0.0, 0.0, 6.0])]);
    let [start, middle, end] = [0.0, 0.5, 1.0].map(|seconds| played(&walk, 0, seconds)[0]);
    assert!(
        start.abs_diff_eq(end, 1e-4) && (middle - start).abs_diff_eq(Vec3::Y * 0.5, 0.02),
        "{start} {middle} {end}"
    );

    let round_trip = moving("translation", &[(0.0, [0.0; 3]), (10.0, [50.0, 0.0, 0.0]), (20.0, [0.0; 3])]);
    assert_box(played(&round_trip, 0, 7.3), Vec3::splat(-0.5), Vec3::splat(0.5));
}

#[test]
fn long_and_many_clips_keep_a_quick_wobble() {
    let wobble = |seconds: usize| -> Vec<_> {
        (0..=seconds * 4).map(|key| (key as f32 / 4.0, [0.0, (key % 2) as f32, 0.0])).collect()
    };
    let many = Gltf::cube().with(|gltf| {
        gltf.json["animations"] = vec![clip(gltf, "a", "translation", &wobble(30)); 100].into();
        gltf.json["nodes"] = (0..250)
            .map(|node| if node < 249 { json!({ "children": [node + 1] }) } else { json!({ "mesh": 0 }) })
            .collect();
    });
    for (imported, last, late) in
        [(moving("translation", &wobble(900)), 0, 890.0), (load("a.glb", many.glb()).unwrap().0, 99, 20.0)]
    {
        let rise = played(&imported, last, late + 0.25)[0].y - played(&imported, last, late)[0].y;
        assert!((rise - 1.0 / 3.0).abs() < 0.02 && imported.notices.is_empty(), "{rise} {:?}", imported.notices);
    }
}

#[test]
fn the_usual_clip_is_a_walk_or_else_the_first_that_moves() {
    let usual = |names: &[&str]| {
        let gltf = Gltf::cube().with(|gltf| {
            let keys = [(0.0, [0.0; 3]), (1.0, [0.0, 1.0, 0.0])];
            let one = |name: &&str| clip(gltf, name, "translation", &keys[..if name.contains("Pose") { 1 } else { 2 }]);
            gltf.json["animations"] = names.iter().map(one).collect();
        });
        let imported = load("a.glb", gltf.glb()).unwrap().0;
        imported.clip_names[imported.usual_clip].clone()
    };
    assert_eq!(usual(&["TPose", "Dance"]), "Dance");
    assert_eq!(usual(&["Idle", "WalkPose", "Walk_A", "Walk_B"]), "Walk_A");
    assert_eq!(usual(&["TPose"]), "TPose");
}

#[test]
fn morph_targets_have_their_stored_weights_and_are_animated() {
    let (imported, facts) = load("a.glb", morphing().glb()).unwrap();
    assert_eq!(facts.bounds[1], [2.0, 3.0, 2.0]);
    assert_box(played(&imported, 0, 0.0), vec3(-0.25, -0.5, -0.25), vec3(0.25, 0.0, 0.25));
    assert_box(played(&imported, 0, 1.0), vec3(-0.25, -0.5, -0.25), vec3(0.25, 0.5, 0.25));
    let own_weights = morphing().with(|gltf| gltf.json["nodes"][0]["weights"] = json!([0, 2]));
    assert_eq!(load("a.glb", own_weights.glb()).unwrap().1.bounds[1], [2.0, 6.0, 2.0]);
}

#[test]
fn skins_on_one_skeleton_share_its_joints() {
    const BONES: usize = 60;
    let positions: Vec<[f32; 3]> =
        (0..BONES * 3).map(|corner| [(corner % 3 / 2) as f32, (corner / 3) as f32, (corner % 3 % 2) as f32]).collect();
    let skins = |count: usize, skeletons: usize| {
        Gltf::of(&positions, &(0..BONES as u32 * 3).collect::<Vec<_>>()).with(|gltf| {
            let joints: Vec<[u8; 4]> = (0..BONES * 3).map(|corner| [(corner / 3) as u8, 0, 0, 0]).collect();
            gltf.primitive()["attributes"]["JOINTS_0"] = gltf.accessor(&joints, 5121, "VEC4").into();
            gltf.primitive()["attributes"]["WEIGHTS_0"] = gltf.accessor(&[[1.0f32, 0.0, 0.0, 0.0]; BONES * 3], 5126, "VEC4").into();
            // Each skin has a scale of its own, as a quantizer leaves it.
            let mut skin = |index: usize| {
                let binds = gltf.accessor(&[Mat4::from_scale(Vec3::splat(0.1 / (index + 1) as f32)); BONES], 5126, "MAT4");
                json!({ "inverseBindMatrices": binds, "joints": (0..BONES).map(|bone| index % skeletons * BONES + bone).collect::<Vec<_>>() })
            };
            let skins: Value = (0..count).map(&mut skin).collect();
            let users = (0..count).map(|skin| json!({ "mesh": 0, "skin": skin }));
            (gltf.json["skins"], gltf.json["scenes"]) = (skins, json!([]));
            gltf.json["nodes"] = vec![json!({}); BONES * skeletons].into_iter().chain(users).collect();
            gltf.json["animations"] = json!([clip(gltf, "a", "translation", &[(0.0, [0.0; 3]), (1.0, [0.0, 0.1, 0.0])])]);
        })
    };
    for (skeletons, joints, notices) in [(1, BONES + 1, 0), (5, 0, 1)] {
        let (imported, facts) = load("a.glb", skins(5, skeletons).glb()).unwrap();
        assert_eq!((imported.model.rig.joints.len(), imported.notices.len()), (joints, notices));
        assert!((facts.bounds[1][1] - 5.9).abs() < 1e-4, "{facts:?}");
    }
}
