use glam::{Vec2, vec2};
use vitrine_effects::crack::Strokes;
use vitrine_effects::{Scene, Value};

fn live(scene: &mut Scene) -> Vec<f32> {
    scene.frame(160, 90).live.chunks(4).map(bytemuck::pod_read_unaligned).collect()
}

fn assert_near(actual: &[f32], expected: &[f32]) {
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{actual:?} against {expected:?}");
}

#[test]
fn water_drifts_as_the_formula_says_however_late() {
    let mut water = Scene::new("water", "classic").unwrap();
    for time in [10.0, 1e9 + 10.0] {
        water.seek(time).unwrap();
        assert_near(&live(&mut water), &[0.25, 0.5, 0.5, 0.25]);
    }
}

#[test]
fn changing_a_speed_during_playback_moves_nothing() {
    for (effect, name, value) in [
        ("water", "uv-animation-1", Value::Vec2(-3.3, 2.1)),
        ("water", "speed", Value::Number(3.1)),
        ("sweep", "flow-speed", Value::Number(-2.0)),
        ("sweep", "flow-speed", Value::Number(0.0)),
        ("crack", "breath-speed", Value::Number(7.0)),
        ("xray", "speed", Value::Number(0.3)),
    ] {
        let mut scene = Scene::new(effect, "classic").unwrap();
        scene.playing = true;
        scene.seek(123.4).unwrap();
        let before = live(&mut scene);
        scene.set(name, value).unwrap();
        assert_near(&live(&mut scene), &before);
    }
}

#[test]
fn the_band_wraps_over_its_course_unless_it_stands_still() {
    let mut sweep = Scene::new("sweep", "classic").unwrap();
    let [_, _, _, start, low, length, ..] = live(&mut sweep)[..] else { unreachable!() };
    sweep.seek(f64::from(length) / 1.6 * 3.0 + 0.5).unwrap();
    assert_near(&live(&mut sweep)[3..], &[start + 0.8, low]);
    sweep.set("flow-speed", Value::Number(0.0)).unwrap();
    sweep.set("flow-position", Value::Number(7.5)).unwrap();
    assert_eq!(live(&mut sweep)[3], 7.5);
}

#[test]
fn any_stroke_is_bounded_and_on_the_ground() {
    let mut strokes = Strokes::default();
    strokes.begin(Vec2::ONE);
    strokes.end();
    assert!(strokes.all().is_empty(), "a dot is no crack");
    strokes.begin(Vec2::ZERO);
    for index in 0..10_000 {
        strokes.extend([Vec2::from_angle(index as f32) * 40.0, Vec2::NAN, vec2(f32::INFINITY, 0.0)][index % 3]);
    }
    let points = strokes.all().concat();
    assert_eq!(points.len(), Strokes::MOST_POINTS);
    assert!(points.iter().all(|point| point.length() < 5.7));
}

#[test]
fn arrow_keys_move_the_wall_from_anywhere_and_back_and_upend_the_bottle() {
    let value = |scene: &Scene, name| scene.settings.get(scene.settings.id(name).unwrap());
    let mut xray = Scene::new("xray", "full").unwrap();
    xray.set("wall-position", Value::Vec2(3.0, -1.0)).unwrap();
    assert!(xray.nudge(Vec2::NEG_X) && xray.nudge(Vec2::NEG_Y));
    assert!(matches!(value(&xray, "wall-position"), Value::Vec2(x, z) if x < 2.9 && z < -1.1));
    assert!(xray.nudge(Vec2::X) && xray.nudge(Vec2::Y));
    assert_eq!(value(&xray, "wall-position"), Value::Vec2(3.0, -1.0));

    let mut liquid = Scene::new("liquid", "full").unwrap();
    assert!((0..12).all(|_| liquid.nudge(Vec2::Y)));
    assert!(matches!(value(&liquid, "tilt"), Value::Number(tilt) if tilt.abs() == 180.0));
}
