use glam::{Vec2, Vec3Swizzles, vec2};
use vitrine_effects::crack::fissure::{Fissure, Joint, STEP};
use vitrine_effects::crack::outline::is_open;
use vitrine_effects::crack::{outline, pit};
use vitrine_geometry::Random;

fn open_area(loops: &[Vec<Vec2>]) -> f32 {
    loops.iter().map(|corners| outline::area(corners)).sum()
}

/// The floor covers exactly the opening, face up, and the crack's wide joints are inside it.
fn assert_valid(fissure: &Fissure) -> Vec<Vec<Vec2>> {
    let loops = outline::trace(fissure);
    let floor = pit::floor(&loops);
    let mut covered = 0.0;
    for triangle in floor.indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| floor.vertices[triangle[corner] as usize].position);
        assert!((b - a).cross(c - a).y >= -1e-6);
        covered += (b - a).cross(c - a).y / 2.0;
    }
    assert!((covered - open_area(&loops)).abs() <= 0.004 * covered + 1e-4, "{covered} against {}", open_area(&loops));
    assert!(
        pit::walls(&loops, 2)
            .vertices
            .iter()
            .all(|vertex| vertex.position.is_finite() && vertex.normal.is_normalized())
    );
    for [joint, _] in fissure.spans.iter().filter(|span| span[0].half_width > 0.12) {
        assert!(is_open(&loops, joint.at));
    }
    loops
}

#[test]
fn every_seed_gives_a_valid_crack_of_its_own() {
    let mut areas: Vec<u32> =
        (0..100).map(|seed| open_area(&assert_valid(&Fissure::from_seed(seed))).to_bits()).collect();
    areas.sort();
    areas.dedup();
    assert_eq!(areas.len(), 100);
}

#[test]
fn a_crack_grows_as_it_is_torn_open() {
    let areas = [0.0, 0.1, 0.3, 0.6, 1.0].map(|open| {
        let mut fissure = Fissure::from_seed(2);
        fissure.tear(open);
        open_area(&assert_valid(&fissure))
    });
    assert!(areas[0] == 0.0 && areas.is_sorted_by(|a, b| a < b), "{areas:?}");
}

#[test]
fn crossing_cracks_have_no_wall_inside_each_other() {
    let joint = |x, y| Joint { at: vec2(x, y), half_width: 0.4, travel: 0.0 };
    let loops = assert_valid(&Fissure {
        spans: vec![[joint(-3.0, 0.0), joint(3.0, 0.0)], [joint(0.0, -3.0), joint(0.0, 3.0)]],
        runs: Vec::new(),
    });
    assert_eq!(loops.len(), 1);
    let walls = pit::walls(&loops, 1);
    for wall in walls.vertices.chunks(4) {
        let middle = wall[0].position.midpoint(wall[1].position).xz();
        assert!(middle.abs().min_element() > 0.35 || middle.length() > 3.0, "a wall stands at {middle}");
        assert!(is_open(&loops, middle + wall[0].normal.xz() * 0.05), "the wall at {middle} faces the rock");
    }
}

#[test]
fn a_loop_leaves_an_island() {
    let mut fissure = Fissure::default();
    fissure.follow(&(0..90).map(|step| Vec2::from_angle(step as f32 * STEP / 3.0) * 3.0).collect::<Vec<_>>());
    let loops = assert_valid(&fissure);
    assert!(is_open(&loops, vec2(-3.0, 0.0)) && !is_open(&loops, Vec2::ZERO));
}

#[test]
fn scribbles_are_valid() {
    for seed in 0..25 {
        let (mut random, mut at, mut heading) = (Random(seed), Vec2::ZERO, 0.0);
        let mut step = |_| {
            heading += random.around(1.2);
            at = (at + Vec2::from_angle(heading) * STEP).clamp_length_max(5.6);
            at
        };
        let mut fissure = Fissure::from_seed(seed);
        fissure.follow(&(0..seed * 25).map(&mut step).collect::<Vec<_>>());
        assert_valid(&fissure);
    }
}
