//! The X-ray's robot: its gait, its way past the wall, and how much of its walk is behind cover.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use vitrine_effects::xray::route::Route;
use vitrine_effects::xray::walk;
use vitrine_effects::{Frame, Orbit, Scene, Value};
use vitrine_geometry::Random;

fn place(pose: &[Mat4], joint: usize) -> Vec3 {
    pose[joint].w_axis.truncate()
}

fn walls(count: usize) -> impl Iterator<Item = Vec2> {
    let mut random = Random(4);
    let anywhere = move |_| vec2(random.around(2.0), random.around(2.0)) * random.between(0.2, 2.0);
    [Vec2::ZERO].into_iter().chain((0..count).map(anywhere))
}

fn moments(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |moment| moment as f64 / count as f64 * f64::from(walk::LAP_SECONDS))
}

#[test]
fn the_robot_never_jumps_slides_or_overreaches() {
    for wall in walls(12) {
        let (route, mut planted) = (Route::past(wall), 0);
        for frame in 0..2000 {
            let [now, next] = [frame, frame + 1].map(|frame| walk::pose(&route, 1e6 + f64::from(frame) / 120.0));
            assert!((0..12).all(|joint| place(&now, joint).distance(place(&next, joint)) < 0.04), "{wall} {frame}");
            for first in walk::SIDES {
                let ankle = place(&now, first + 4);
                assert!(place(&now, first + 3).distance(ankle) < walk::THIGH + 0.02, "{wall} {frame}");
                if [&now, &next].iter().all(|pose| pose[first + 4].y_axis.truncate().abs_diff_eq(Vec3::Y, 1e-6)) {
                    assert!(ankle.distance(place(&next, first + 4)) < 1e-4 && (ankle.y - walk::ANKLE).abs() < 1e-4);
                    planted += 1;
                }
            }
        }
        assert!(planted > 800);
    }
}

#[test]
fn it_keeps_clear_of_the_wall_and_in_the_picture() {
    let mut scene = Scene::new("xray", "full").unwrap();
    for (index, wall) in walls(150).enumerate() {
        scene.set("wall-position", Value::Vec2(wall.x.into(), wall.y.into())).unwrap();
        for time in moments(60) {
            scene.seek(time).unwrap();
            let frame = scene.frame([160, 90, 50][index % 3], 90);
            let from_wall = ((place(&frame.joints, walk::TORSO).xz() - wall).abs() - vec2(1.22, 0.24)).max(Vec2::ZERO);
            assert!(from_wall.length() > 0.45, "it touches a wall at {wall}");
            for joint in 0..12 {
                let seen = frame.uniforms.view_projection.project_point3(place(&frame.joints, joint));
                assert!(seen.xy().abs().max_element() < 1.0, "it leaves the picture with a wall at {wall}");
            }
        }
    }
}

/// Whether one of the frame's occluders is between the eye and a point.
fn is_hidden(frame: &Frame, point: Vec3) -> bool {
    let draws = frame.passes.iter().flat_map(|pass| &pass.draws).filter(|draw| draw.pipeline.step == "occluders");
    let sight = point - frame.uniforms.eye;
    draws.filter_map(|draw| draw.mesh.as_ref()).any(|mesh| {
        mesh.indices.as_chunks::<3>().0.iter().any(|corners| {
            let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize].position - frame.uniforms.eye);
            let weights = vec3(sight.dot(b.cross(c)), sight.dot(c.cross(a)), sight.dot(a.cross(b)));
            weights.max_element() < 0.0 && (0.0..1.0).contains(&(a.dot(b.cross(c)) / weights.element_sum()))
        })
    })
}

#[test]
fn cover_hides_it_for_most_of_its_walk_from_every_side() {
    let mut scene = Scene::new("xray", "full").unwrap();
    let home = scene.orbit();
    let mut share_from = |yaw: f32| {
        scene.set_orbit(Some(Orbit { yaw: home.yaw + yaw, ..home })).unwrap();
        let is_covered = |time: &f64| {
            scene.seek(*time).unwrap();
            let frame = scene.frame(160, 90);
            // A quarter of its joints, so feet alone do not count.
            (0..12).filter(|joint| is_hidden(&frame, place(&frame.joints, *joint))).count() >= 3
        };
        moments(28).filter(is_covered).count() as f32 / 28.0
    };
    let shares: Vec<f32> = (0..24).map(|side| share_from(side as f32 * 15.0)).collect();
    assert!(shares[0] >= 0.75 && shares.iter().all(|share| *share >= 0.5), "{shares:.2?}");
}
