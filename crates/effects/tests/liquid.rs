use glam::{Mat4, Vec2, Vec3, Vec4, vec2};
use std::f32::consts::{PI, TAU};
use vitrine_effects::liquid::Container;
use vitrine_effects::liquid::slosh::{Oscillator, Pushes, Sway, natural_frequency};
use vitrine_effects::{Scene, Value};
use vitrine_geometry::Random;

const WATER: Oscillator = Oscillator { frequency: 6.0, recovery: 1.0 };

/// The frame's plane in the world, and the share of container `kind` under it.
fn surface(scene: &mut Scene, kind: usize) -> (Vec4, f32) {
    let live: Vec<f32> = scene.frame(160, 90).live.chunks(4).map(bytemuck::pod_read_unaligned).collect();
    let (model, plane) = (Mat4::from_cols_slice(&live), Vec4::from_slice(&live[16..]));
    let vessel = Container::built_in(kind).vessel;
    let up = model.inverse().transform_vector3(plane.truncate());
    (plane, vessel.below(up, plane.w - plane.truncate().dot(model.w_axis.truncate())).0 / vessel.volume())
}

#[test]
fn an_upright_capsule_fills_to_the_known_heights() {
    let capsule = Container::built_in(0).vessel;
    for (fill, height) in [(0.0416, 0.1), (0.2, 0.25), (0.5, 0.5), (0.9584, 0.9)] {
        assert!((capsule.level(Vec3::Y, fill).depth / 2.0 - height).abs() < 3e-4, "fill {fill}");
    }
}

#[test]
fn every_container_keeps_its_volume_and_stays_level_at_any_tilt() {
    let mut random = Random(3);
    for (kind, container) in ["capsule", "bottle", "flask", "conical"].into_iter().enumerate() {
        let mut scene = Scene::new("liquid", "classic").unwrap();
        scene.set("container", Value::Choice(container)).unwrap();
        scene.set("sway", Value::Number(0.0)).unwrap();
        for _ in 0..15 {
            let fill = random.between(0.002, 0.998);
            scene.set("fill", Value::Number(fill.into())).unwrap();
            scene.set("tilt", Value::Number(random.around(180.0).into())).unwrap();
            let (plane, share) = surface(&mut scene, kind);
            assert!(
                (share / fill - 1.0).abs() < 1e-3 && plane.truncate().abs_diff_eq(Vec3::Y, 1e-5),
                "{container} at {fill}"
            );
        }
    }
}

#[test]
fn natural_frequencies() {
    assert!((natural_frequency(0.5, 1.0) / TAU - 0.95597).abs() < 1e-4);
    assert!((natural_frequency(0.035, 0.1) / TAU - 3.6154).abs() < 1e-3);
    assert!(natural_frequency(0.0, 0.0).is_normal());
}

/// The slope at each sixth of a second, with the hand moved as `hand` says and sampled at `rate` Hz.
fn slopes(rate: usize, seconds: usize, oscillator: Oscillator, hand: fn(f32) -> f32) -> Vec<f32> {
    let mut pushes = Pushes::default();
    let mut step = |frame: usize| {
        pushes.hand = Vec3::X * hand(frame as f32 / rate as f32);
        pushes.advance(1.0 / rate as f32, oscillator);
        pushes.slope.x
    };
    let all: Vec<f32> = (1..=rate * seconds).map(&mut step).collect();
    all.into_iter().skip(rate / 6 - 1).step_by(rate / 6).collect()
}

fn peak(slopes: &[f32]) -> f32 {
    slopes.iter().fold(0.0, |most, slope| slope.abs().max(most))
}

fn shove(time: f32) -> f32 {
    0.3 - 0.3 * (time.min(1.0) * TAU).cos()
}

#[test]
fn slosh_agrees_at_30_60_and_144_hz() {
    let fine = slopes(144, 4, WATER, shove);
    assert!(peak(&fine) > 0.5 && fine[0] < 0.0, "accelerating along +X piles the liquid up behind");
    for rate in [30, 60] {
        let gaps: Vec<f32> = slopes(rate, 4, WATER, shove).iter().zip(&fine).map(|(a, b)| a - b).collect();
        assert!(peak(&gaps) < 0.02 * peak(&fine), "{rate} Hz is off by {}", peak(&gaps));
    }
}

#[test]
fn it_settles_at_a_steady_velocity() {
    let slopes = slopes(60, 10, WATER, |time| time * 0.5);
    assert!(peak(&slopes[..6]) > 0.1 && peak(&slopes[54..]) < 1e-3);
}

#[test]
fn recovery_is_the_rate_of_decay() {
    for recovery in [0.5f32, 1.5] {
        // One period is one second, so samples a second apart differ by the decay alone.
        let slopes = slopes(60, 4, Oscillator { frequency: TAU.hypot(recovery), recovery }, shove);
        assert!(((peak(&slopes[12..18]) / peak(&slopes[18..])).ln() - recovery).abs() < 0.03);
    }
}

#[test]
fn no_time_passing_changes_nothing() {
    let mut pushes = Pushes::default();
    pushes.hand = Vec3::ONE;
    pushes.advance(0.1, WATER);
    let before = pushes.slope;
    pushes.turn_to(0.0, true);
    pushes.turn_to(1.0, true);
    pushes.advance(0.0, WATER);
    assert!(before != Vec2::ZERO && pushes.slope == before);
}

#[test]
fn an_angle_that_wraps_stirs_no_more_than_any_other() {
    let stirred = |from: f32, to: f32| {
        let mut pushes = Pushes::default();
        pushes.turn_to(from, true);
        pushes.turn_to(to, true);
        pushes.advance(0.1, WATER);
        pushes.slope.x
    };
    assert!(stirred(-0.05, 0.05) > 0.005 && (stirred(PI - 0.05, 0.05 - PI) - stirred(-0.05, 0.05)).abs() < 1e-4);
}

#[test]
fn the_closed_form_sway_obeys_the_equation() {
    const DT: f32 = 0.01;
    for time in [0.0, 2.7, 1e6] {
        let [a, b, c] = [-1.0, 0.0, 1.0].map(|step| Sway::at(time + step * f64::from(DT), 1.0, WATER));
        let (rate, change) = ((c.slope - a.slope) / (2.0 * DT), (a.slope - 2.0 * b.slope + c.slope) / (DT * DT));
        let force =
            -(a.offset - 2.0 * b.offset + c.offset) / (DT * DT) / 9.81 - (c.lean - a.lean) / (2.0 * DT) * 0.45 / 6.0;
        assert!((change + 2.0 * rate + 36.0 * (b.slope - force)).length() < 0.03, "at {time}");
    }
}

#[test]
fn violent_shaking_keeps_the_volume_and_settles() {
    let (mut scene, mut random) = (Scene::new("liquid", "full").unwrap(), Random(4));
    scene.set("fill", Value::Number(0.6)).unwrap();
    let (calm, _) = surface(&mut scene, 2);
    assert!(scene.press(vec2(0.5, 0.65), false));
    for _ in 0..90 {
        scene.drag(vec2(random.around(30.0), random.around(30.0)));
        scene.advance(random.between(0.0, 0.05).into());
        let (plane, share) = surface(&mut scene, 2);
        assert!((share - 0.6).abs() < 6e-4 && plane.truncate().angle_between(Vec3::Y).tan() <= 0.6001);
    }
    scene.release();
    assert!((0..400).any(|_| !scene.advance(0.05)), "it is still moving after 20 s");
    assert_eq!(surface(&mut scene, 2).0, calm);
}
