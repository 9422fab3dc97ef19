//! The proxy that an imported model's liquid is solved on, against the exact volume of the mesh.

mod support;

use glam::{Mat4, Quat, Vec3, vec2};
use support::{Gltf, load};
use vitrine_geometry::{Mesh, Random, Vessel, shapes};

/// The mesh as imported, and the vessel made from its interior.
fn import(mesh: &Mesh) -> (Mesh, Vessel) {
    let positions: Vec<[f32; 3]> = mesh.vertices.iter().map(|vertex| vertex.position.into()).collect();
    let model = load("a.glb", Gltf::of(&positions, &mesh.indices).glb()).unwrap().0.model;
    assert!(model.interior.cells.len() <= 6000);
    ((*model.mesh).clone(), Vessel::of_interior(&model.interior, Mat4::IDENTITY))
}

fn assert_fills_like(proxy: &Vessel, closed: Mesh) {
    let (exact, mut random) = (Vessel::new(closed), Random(6));
    for round in 0..60 {
        let (up, fill) = ([Vec3::Y, Vec3::NEG_X].get(round % 6).copied().unwrap_or(random.direction()), random.unit());
        let share = exact.below(up, proxy.level(up, fill).offset).0 / exact.volume();
        assert!((share - fill).abs() < 0.01, "{share} for {fill} along {up}");
    }
}

#[test]
fn closed_meshes_fill_within_one_percent() {
    let ring: Vec<_> =
        (0..=24).map(|step| vec2(1.0, 0.0) + glam::Vec2::from_angle((step % 24) as f32 * 0.2618) * 0.3).collect();
    let mut leaning = Mesh::default();
    leaning.add_posed(
        &shapes::capsule(0.2, 2.0, 24),
        Vec3::ZERO,
        Quat::from_scaled_axis(Vec3::new(0.6, 0.0, 0.7)),
        Vec3::ONE,
        vitrine_geometry::Paint::NONE,
    );
    for mesh in [
        shapes::block(Vec3::new(1.0, 5.0, 2.0), 0.0, 0),
        shapes::rock(&mut Random(1), 12),
        shapes::lathe(&ring, 32),
        leaning,
    ] {
        let (fitted, proxy) = import(&mesh);
        assert_fills_like(&proxy, fitted);
    }
}

#[test]
fn an_open_bottle_in_pieces_fills_like_a_closed_one() {
    let profile = [(0.0, -0.5), (0.25, -0.5), (0.25, 0.1), (0.08, 0.3), (0.08, 0.5), (0.0, 0.5)]
        .map(|point| vec2(point.0, point.1));
    let mut open = shapes::lathe(&profile[..3], 32);
    open.add(&shapes::lathe(&profile[2..5], 20), Vec3::ZERO, 0.1, vitrine_geometry::Paint::NONE);
    assert_fills_like(&import(&open).1, shapes::lathe(&profile, 32));
}

#[test]
fn a_sloping_sheet_holds_nothing() {
    let mut sheet = Mesh::default();
    sheet.add_posed(
        &shapes::floor(1.0),
        Vec3::ZERO,
        Quat::from_scaled_axis(Vec3::ONE),
        Vec3::ONE,
        vitrine_geometry::Paint::NONE,
    );
    assert_eq!(import(&sheet).1.volume(), 0.0);
}
