use glam::Vec3;
use vitrine_geometry::{Random, Vessel, shapes};

fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "got {actual}, expected {expected}");
}

#[test]
fn a_sphere_is_as_deep_at_any_tilt() {
    let (sphere, mut random) = (Vessel::new(shapes::capsule(1.0, 2.0, 128)), Random(1));
    assert_near(sphere.volume(), 4.18879, 0.006);
    for _ in 0..20 {
        let level = sphere.level(random.direction(), 0.15625);
        assert_near(level.depth, 0.5, 0.001);
        assert_near(level.surface_area, std::f32::consts::PI * 0.75, 0.005);
    }
}

#[test]
fn a_cube_on_its_corner() {
    let cube = Vessel::new(shapes::block(Vec3::ONE, 0.0, 0));
    assert_near(cube.level(Vec3::ONE.normalize(), 1.0 / 6.0).depth, 0.57735, 1e-4);
}

#[test]
fn empty_and_full_are_the_extremes() {
    let cube = Vessel::new(shapes::block(Vec3::ONE, 0.0, 0));
    assert_eq!((cube.level(Vec3::Y, 0.0).offset, cube.level(Vec3::Y, 1.0).offset), (-0.5, 0.5));
}

/// Counting lattice points is independent of the solver's own sums.
#[test]
fn the_level_holds_the_volume_asked_for() {
    let (size, mut random) = (Vec3::new(1.0, 3.0, 0.5), Random(2));
    let vessel = Vessel::new(shapes::block(size, 0.0, 0));
    let point = |index: u32| Vec3::new((index % 60) as f32, (index / 60 % 60) as f32, (index / 3600) as f32);
    for _ in 0..8 {
        let (up, fill) = (random.direction(), random.unit());
        let offset = vessel.level(up, fill).offset;
        let under = (0..216_000).filter(|index| (((point(*index) + 0.5) / 60.0 - 0.5) * size).dot(up) < offset).count();
        assert_near(under as f32 / 216_000.0, fill, 0.001);
    }
}
