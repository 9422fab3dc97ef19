//! Transitions, the turntable, and the cycles that loops close on.

use vitrine_effects::{Frame, Orbit, Scene, Value};
use vitrine_geometry::Random;

fn eased(effect: &str, seconds: f32) -> Scene {
    let mut scene = Scene::new(effect, "full").unwrap();
    scene.easing.seconds = seconds;
    scene.frame(16, 9);
    scene
}

fn shown(scene: &mut Scene) -> (Vec<f32>, [f32; 3]) {
    let Frame { params, uniforms, .. } = scene.frame(16, 9);
    (params, uniforms.eye.to_array())
}

fn heading(scene: &mut Scene) -> f32 {
    let right = scene.frame(16, 9).uniforms.right;
    (-right.z).atan2(right.x).to_degrees()
}

#[test]
fn a_value_moves_one_way_and_arrives_on_time_at_any_frame_rate() {
    let mut random = Random(2);
    for _ in 0..20 {
        let (seconds, to) = (random.between(0.2, 3.0), random.between(1.5, 4.0));
        let mut scene = eased("liquid", seconds);
        let id = scene.settings.id("exposure").unwrap();
        scene.set("exposure", Value::Number(to.into())).unwrap();
        assert_eq!((scene.settings.number(id), shown(&mut scene).0[id]), (to, 1.0));
        let (mut last, mut passed) = (1.0, 0.0);
        while passed < seconds {
            let step = random.between(0.005, 0.1);
            assert!(scene.advance(step.into()));
            passed += step;
            let now = shown(&mut scene).0[id];
            assert!(now >= last && now <= to && (now < to || passed > seconds * 0.95));
            last = now;
        }
        assert_eq!(last, to);
        assert!(!scene.advance(0.01));
    }
}

#[test]
fn seeking_ends_it_and_a_seed_or_a_gesture_never_eases() {
    let change = |scene: &mut Scene, name| scene.set(name, Value::Number(3.0)).unwrap();
    let acts: [&dyn Fn(&mut Scene); 3] =
        [&|scene| change(scene, "seed"), &|scene| scene.move_camera(40.0, 5.0, 1.2), &|scene| {
            change(scene, "depth");
            scene.frame(16, 9);
            scene.seek(0.0).unwrap();
        }];
    for act in acts {
        let [mut slow, mut sudden] = [5.0, 0.0].map(|seconds| eased("crack", seconds));
        act(&mut slow);
        act(&mut sudden);
        assert_eq!(shown(&mut slow), shown(&mut sudden));
    }
}

#[test]
fn the_camera_goes_the_shorter_way_round() {
    let mut scene = Scene::new("liquid", "full").unwrap();
    let aim = |scene: &mut Scene, yaw| scene.set_orbit(Some(Orbit { yaw, pitch: 10.0, distance: 1.0 })).unwrap();
    aim(&mut scene, 170.0);
    scene.frame(16, 9);
    scene.easing.seconds = 1.0;
    aim(&mut scene, -170.0);
    for _ in 0..10 {
        scene.advance(0.1);
        assert!(heading(&mut scene).abs() > 169.9);
    }
    assert!((heading(&mut scene) + 170.0).abs() < 0.01);
}

#[test]
fn a_rising_fill_sloshes_and_then_rests() {
    let mut scene = eased("liquid", 0.5);
    scene.set("fill", Value::Number(0.9)).unwrap();
    let frames = (0..6000).take_while(|_| scene.advance(1.0 / 60.0)).count();
    assert!((90..3000).contains(&frames), "it moved for {frames} frames");
}

#[test]
fn the_turntable_turns_either_way_and_a_new_period_does_not_jump() {
    for (period, time, degrees) in [(8.0, 2.0, 90.0), (-8.0, 2.0, -90.0), (8.0, 8e6 + 1.0, 45.0), (0.0, 2.0, 0.0)] {
        let mut scene = Scene::new("liquid", "full").unwrap();
        scene.set("speed", Value::Number(0.0)).unwrap();
        scene.set("turntable", Value::Number(period)).unwrap();
        scene.seek(time).unwrap();
        scene.playing = true;
        assert_eq!(scene.advance(0.0), period != 0.0);
        assert!((heading(&mut scene) - degrees).abs() < 0.01);
        scene.set("turntable", Value::Number(3.0)).unwrap();
        assert!((heading(&mut scene) - degrees).abs() < 0.01);
    }
}

#[test]
fn after_its_cycle_a_subject_is_back_where_it_was() {
    for (effect, preset) in [("liquid", "wine"), ("sweep", "full"), ("sweep", "scan"), ("xray", "classic")] {
        let mut scene = Scene::new(effect, preset).unwrap();
        let cycle = f64::from(scene.cycle());
        let [start, half, whole] = [0.0, 0.5, 1.0].map(|share| {
            scene.seek(0.3 + cycle * share).unwrap();
            let live = scene.frame(16, 9).live;
            live.chunks(4).map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap())).collect::<Vec<_>>()
        });
        let is_alike = |other: &[f32]| start.iter().zip(other).all(|(a, b)| (a - b).abs() < 1e-3);
        assert!(is_alike(&whole) && !is_alike(&half), "{effect} {preset}");
    }
}
