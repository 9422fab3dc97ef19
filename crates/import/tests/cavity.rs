//! The cavities of generated vessels, against their known volumes.

mod support;

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use serde_json::json;
use support::{Gltf, load};
use vitrine_geometry::model::Model;
use vitrine_geometry::{Mesh, Paint, Random, Vessel, shapes};
use vitrine_import::{Surveyed, survey_cavity};

const SIDES: usize = 48;

fn spun(profile: &[(f32, f32)]) -> Mesh {
    shapes::lathe(&profile.iter().map(|point| Vec2::from(*point)).collect::<Vec<_>>(), SIDES)
}

fn together(pieces: &[(&Mesh, Vec3)]) -> Mesh {
    let mut all = Mesh::default();
    pieces.iter().for_each(|(piece, at)| all.add(piece, *at, 0.0, Paint::NONE));
    all
}

fn gltf_of(mesh: &Mesh) -> Gltf {
    Gltf::of(&mesh.vertices.iter().map(|vertex| vertex.position.into()).collect::<Vec<_>>(), &mesh.indices)
}

fn import(mesh: &Mesh) -> Model {
    load("a.glb", gltf_of(mesh).glb()).unwrap().0.model
}

/// `inside` is the closed shape that `vessel` should hold, where it stands.
#[track_caller]
fn assert_holds(what: &str, vessel: &Mesh, inside: Mesh) -> Surveyed {
    let model = import(vessel);
    let found = survey_cavity(&model, false);
    let (exact, longest) = (Vessel::new(inside), model.extent.longest);
    let error = found.capacity.unwrap_or(0.0) as f32 / exact.volume() - 1.0;
    assert!(error.abs() < 0.02, "{what} holds {:.1}% too much", error * 100.0);
    assert!(found.cavity.mesh.indices.len() <= 6000 * 3, "{what} has {} indices", found.cavity.mesh.indices.len());

    let centre = Vec3::AXES.map(|axis| Vec2::from(vessel.extent(axis)).element_sum() / 2.0);
    let (ours, random) = (Vessel::new(found.cavity.mesh.clone()), &mut Random(6));
    for round in 0..12 {
        let (up, fill) = (if round < 4 { Vec3::Y } else { random.direction() }, random.unit());
        let level = ours.level(up, fill).offset * longest + up.dot(centre.into());
        let share = exact.below(up, level).0 / exact.volume();
        assert!((share - fill).abs() < 0.015, "{what} is {share} full for {fill} along {up}");
    }
    found
}

fn cup(radius: f32, height: f32, wall: f32, base: f32) -> (Mesh, Mesh) {
    let outer = radius + wall;
    let solid = spun(&[(0.0, 0.0), (outer, 0.0), (outer, height), (radius, height), (radius, base), (0.0, base)]);
    (solid, spun(&[(0.0, base), (radius, base), (radius, height), (0.0, height)]))
}

fn ring(radius: f32, tube: f32) -> Mesh {
    let around = |step: usize| vec2(radius, 0.0) + Vec2::from_angle((step % 24) as f32 * 0.2618) * tube;
    shapes::lathe(&(0..=24).map(around).collect::<Vec<_>>(), 32)
}

#[test]
fn cups_of_any_proportions_fill_to_the_brim() {
    let random = &mut Random(3);
    for round in 0..8 {
        let (radius, height) = (random.between(0.2, 1.0), random.between(0.5, 3.0));
        let (wall, base) = (radius * random.between(0.005, 0.4), height * random.between(0.01, 0.3));
        let (solid, inside) = cup(radius, height, wall, base);
        assert_holds(&format!("cup {round}"), &solid, inside);
    }
}

#[test]
fn a_mug_fills_but_not_its_handle_or_saucer() {
    let (mut mug, inside) = cup(0.4, 0.8, 0.05, 0.08);
    mug.add_posed(&ring(0.2, 0.05), vec3(0.66, 0.4, 0.0), Quat::from_rotation_x(1.571), Vec3::ONE, Paint::NONE);
    assert_holds("a mug", &mug, inside.clone());
    let saucer = spun(&[(0.0, -0.06), (0.7, -0.06), (1.5, 0.2), (1.45, 0.2), (0.7, 0.0), (0.0, 0.0)]);
    assert_holds("a cup on a saucer", &together(&[(&mug, Vec3::ZERO), (&saucer, Vec3::ZERO)]), inside);
}

#[test]
fn a_wine_glass_fills_only_its_bowl() {
    let bowl = [(0.0, 1.02), (0.3, 1.15), (0.44, 1.45), (0.36, 2.0)];
    let outside =
        [(0.0, 0.0), (0.4, 0.0), (0.4, 0.03), (0.04, 0.1), (0.04, 0.97), (0.31, 1.13), (0.455, 1.45), (0.375, 2.0)];
    let glass: Vec<_> = outside.into_iter().chain(bowl.into_iter().rev()).collect();
    assert_holds("a wine glass", &spun(&glass), spun(&[&bowl[..], &[(0.0, 2.0)]].concat()));
}

#[test]
fn a_shallow_bowl_on_a_solid_cone_fills_but_a_cans_lid_does_not() {
    let dish = [(0.0, 0.8), (0.3, 0.8), (0.45, 1.0)];
    let glass = spun(&[(0.0, 0.0), (0.04, 0.0), (0.5, 1.0), dish[2], dish[1], dish[0]]);
    assert_holds("a cocktail glass", &glass, spun(&[dish[0], dish[1], dish[2], (0.0, 1.0)]));
    let can = spun(&[(0.0, 0.0), (0.33, 0.0), (0.33, 1.2), (0.3, 1.2), (0.3, 1.16), (0.0, 1.16)]);
    assert_holds("a can", &can, can.clone());
}

#[test]
fn a_thick_pan_fills_but_not_its_long_handle() {
    let (mut pan, inside) = cup(0.5, 0.2, 0.05, 0.11);
    pan.add(&shapes::block(vec3(0.9, 0.12, 0.14), 0.0, 0), vec3(0.97, 0.13, 0.0), 0.0, Paint::NONE);
    let share = survey_cavity(&import(&pan), false).capacity.unwrap() as f32 / Vessel::new(inside).volume();
    assert!((share - 1.0).abs() < 0.02, "{share}");
}

#[test]
fn bottles_fill_within_their_walls_open_or_sealed() {
    let inner = [(0.0, 0.1), (0.3, 0.1), (0.3, 1.1), (0.06, 1.5), (0.06, 1.9)];
    let outer = [(0.0, 0.0), (0.4, 0.0), (0.4, 1.15), (0.14, 1.55), (0.14, 1.9)];
    let inside = || spun(&[&inner[..], &[(0.0, 1.9)]].concat());
    assert_holds(
        "a thick bottle",
        &spun(&outer.into_iter().chain(inner.into_iter().rev()).collect::<Vec<_>>()),
        inside(),
    );

    let mut void = inside();
    void.indices.reverse();
    let skin = spun(&[&outer[..], &[(0.14, 2.0), (0.0, 2.0)]].concat());
    assert_holds("a printed bottle", &together(&[(&skin, Vec3::ZERO), (&void, Vec3::ZERO)]), inside());

    let mut inside_out = skin.clone();
    inside_out.indices.reverse();
    assert_holds("a bottle wound inwards", &inside_out, skin.clone());
    let tray = spun(&[(0.0, -0.1), (1.6, -0.1), (1.6, 0.1), (1.5, 0.1), (1.5, -0.001), (0.0, -0.001)]);
    assert_holds("a bottle on a tray", &together(&[(&skin, Vec3::ZERO), (&tray, Vec3::ZERO)]), skin);
}

#[test]
fn a_cup_with_no_thickness_spills_at_its_lowest_point() {
    let mut sheet = spun(&[(0.0, 0.0), (0.5, 0.0), (0.5, 1.0)]);
    sheet
        .vertices
        .iter_mut()
        .filter(|vertex| vertex.position.y == 1.0 && vertex.position.x > 0.4)
        .for_each(|vertex| vertex.position.y = 0.7);
    assert_holds("a notched cup", &sheet, spun(&[(0.0, 0.0), (0.5, 0.0), (0.5, 0.7), (0.0, 0.7)]));
}

#[test]
fn a_single_closed_skin_fills_inside() {
    let mut leaning = Mesh::default();
    leaning.add_posed(
        &shapes::capsule(0.2, 2.0, 24),
        Vec3::ZERO,
        Quat::from_scaled_axis(vec3(0.6, 0.0, 0.7)),
        Vec3::ONE,
        Paint::NONE,
    );
    let dimpled = spun(&[(0.0, 0.0), (0.5, 0.1), (0.6, 0.6), (0.3, 1.0), (0.0, 0.85)]);
    let block = shapes::block(vec3(1.0, 5.0, 2.0), 0.0, 0);
    for (what, mesh) in [
        ("a block", block),
        ("a rock", shapes::rock(&mut Random(1), 12)),
        ("a ring", ring(1.0, 0.3)),
        ("a rod", leaning),
        ("an apple", dimpled),
    ] {
        assert_holds(what, &mesh, mesh.clone());
    }
}

#[test]
fn no_closed_skin_leaks_however_it_lies_in_the_grid() {
    let random = &mut Random(9);
    for round in 0..12 {
        let (mut turned, turn) = (Mesh::default(), Quat::from_scaled_axis(random.direction() * random.unit().powi(6)));
        turned.add_posed(&shapes::capsule(random.between(0.2, 0.9), 2.0, 24), Vec3::ZERO, turn, Vec3::ONE, Paint::NONE);
        assert_holds(&format!("capsule {round}"), &turned, turned.clone());
    }
}

#[test]
fn a_bottle_in_pieces_or_without_a_base_fills_like_a_whole_one() {
    let profile = [(0.0, -0.5), (0.25, -0.5), (0.25, 0.1), (0.08, 0.3), (0.08, 0.5), (0.0, 0.5)];
    let mut pieces = spun(&profile[..3]);
    pieces.add(&shapes::lathe(&profile.map(Vec2::from)[2..5], 30), Vec3::ZERO, 0.1, Paint::NONE);
    assert_holds("a bottle in pieces", &pieces, spun(&profile));
    assert_holds("a bottle with no base", &spun(&profile[1..]), spun(&profile));
}

#[test]
fn the_up_axis_decides_what_is_held() {
    let (upright, inside) = cup(0.4, 1.0, 0.05, 0.1);
    let mut lying = Mesh::default();
    lying.add_posed(&upright, Vec3::ZERO, Quat::from_rotation_x(std::f32::consts::FRAC_PI_2), Vec3::ONE, Paint::NONE);
    let [on_its_side, stood_up] =
        [false, true].map(|z_up| survey_cavity(&import(&lying), z_up).capacity.unwrap() as f32);
    assert!((stood_up / Vessel::new(inside).volume() - 1.0).abs() < 0.02, "{stood_up}");
    assert!(on_its_side < stood_up * 0.6, "{on_its_side}");
}

fn survey_with_glass(glass: &Mesh, opaque: &Mesh) -> Surveyed {
    let all = together(&[(glass, Vec3::ZERO), (opaque, Vec3::ZERO)]);
    let gltf = gltf_of(&all).with(|gltf| {
        let [own, other] = <[_; 2]>::from(all.indices.split_at(glass.indices.len())).map(|run| gltf.accessor(run, 5125, "SCALAR"));
        gltf.json["materials"] = json!([{ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0.3] } }]);
        gltf.json["meshes"][0]["primitives"] =
            json!([{ "attributes": { "POSITION": 0 }, "indices": own, "material": 0 }, { "attributes": { "POSITION": 0 }, "indices": other }]);
    });
    survey_cavity(&load("a.glb", gltf.glb()).unwrap().0.model, false)
}

#[track_caller]
fn assert_glass_holds(glass: &Mesh, opaque: &Mesh, inside: Mesh) {
    let found = survey_with_glass(glass, opaque);
    let share = found.capacity.unwrap() as f32 / Vessel::new(inside).volume();
    assert!(found.cavity.is_in_glass && (share - 1.0).abs() < 0.02, "{share}");
}

#[test]
fn where_some_parts_are_see_through_they_are_the_vessel() {
    let (glass, inside) = cup(0.3, 1.0, 0.02, 0.05);
    assert_glass_holds(&glass, &together(&[(&cup(1.0, 2.0, 0.1, 0.1).0, Vec3::X * 2.0)]), inside.clone());
    assert_glass_holds(&glass, &together(&[(&shapes::capsule(0.2, 0.6, 16), Vec3::Y * 0.4)]), inside);

    let wall = [(0.0, 0.0), (0.3, 0.0), (0.3, 0.5), (0.3, 0.7), (0.3, 1.2), (0.0, 1.2)];
    let round_label = together(&[(&spun(&wall[..3]), Vec3::ZERO), (&spun(&wall[3..]), Vec3::ZERO)]);
    assert_glass_holds(&round_label, &spun(&wall[2..4]), spun(&wall));
}

#[test]
fn glass_with_opaque_back_faces_is_all_made_glass() {
    let glass = cup(0.3, 1.0, 0.02, 0.05).0;
    let mut backs = glass.clone();
    backs.indices.reverse();
    let found = survey_with_glass(&glass, &backs);
    assert!(found.capacity.is_some() && !found.cavity.is_in_glass);
}

#[test]
fn a_sheet_holds_nothing() {
    for lean in [Vec3::ZERO, Vec3::ONE] {
        let mut sheet = Mesh::default();
        sheet.add_posed(&shapes::floor(1.0), Vec3::ZERO, Quat::from_scaled_axis(lean), Vec3::ONE, Paint::NONE);
        assert_eq!(survey_cavity(&import(&sheet), false).capacity, None);
    }
}
