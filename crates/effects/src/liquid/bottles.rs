//! The shapes of the built-in containers.

use glam::{Vec2, Vec3, vec2};
use vitrine_geometry::{Mesh, Paint, shapes};

/// Profiles of radius and height.
pub struct Shape {
    pub inside: Vec<Vec2>,
    /// The same, with the neck's lip.
    pub glass: Vec<Vec2>,
    pub stopper: Mesh,
    pub is_corked: bool,
}

/// In hundredths, from the base to the foot of the neck: the wine bottle, the two flasks and the beer bottle.
#[rustfmt::skip]
const BODIES: [&[(i8, i8)]; 4] = [
    &[(0, -96), (16, -98), (27, -104), (33, -104), (33, -92), (33, -40), (33, 12), (30, 29), (12, 46), (10, 62)],
    &[(0, -90), (30, -90), (41, -90), (51, -83), (66, -65), (76, -44), (79, -21), (75, 2), (65, 23), (49, 40), (28, 52), (17, 56), (16, 68)],
    &[(0, -92), (55, -92), (75, -92), (73, -74), (50, -26), (26, 26), (17, 42), (17, 62)],
    &[(0, -101), (27, -103), (37, -103), (37, -90), (37, -50), (37, -8), (34, 8), (20, 24), (17, 44), (12, 68), (11, 78)],
];
const BEER: usize = 4;
const MOUTH: f32 = 0.86;
/// The shader's `METAL`.
const METAL: u16 = 1;

/// By the `container` parameter's option.
pub fn shape(option: usize) -> Shape {
    let Some(body) = option.checked_sub(1).map(|index| BODIES[index]) else {
        let capsule = shapes::capsule_profile(0.5, 2.0, 16);
        return Shape { inside: capsule.clone(), glass: capsule, stopper: Mesh::default(), is_corked: false };
    };
    let body: Vec<Vec2> = body.iter().map(|point| vec2(point.0.into(), point.1.into()) / 100.0).collect();
    let (neck, body) = (body[body.len() - 1].x, shapes::rounded(&body, 2));
    // From the mouth's edge, in thousandths. -999 is on the axis.
    let around = |points: &[(i16, i16)]| -> Vec<Vec2> {
        let place = |&(out, up): &(i16, i16)| vec2(neck, MOUTH) + vec2(out.into(), up.into()) / 1000.0;
        points.iter().map(|point| place(point).max(vec2(0.0, f32::MIN))).collect()
    };
    let closure = around(&[(0, 0), (0, 0), (-999, 0)]);
    let lip = shapes::rounded(&around(&[(0, 0), (0, 70), (35, 90), (35, 150), (-30, 155)]), 1);
    let cork = [(-999, 0), (-10, 0), (0, 20), (5, 200), (25, 370), (10, 400), (-20, 405), (-999, 405)];
    let cap = [(-999, 150), (82, 125), (82, 125), (64, 150), (58, 185), (40, 200), (-999, 203)];
    let stopper = if option == BEER { crimped(&around(&cap)) } else { shapes::lathe(&around(&cork), 32) };
    Shape { inside: [&body[..], &closure].concat(), glass: [body, lip].concat(), stopper, is_corked: option != BEER }
}

/// A crown cap, with 21 teeth round its skirt.
fn crimped(profile: &[Vec2]) -> Mesh {
    let mut cap = shapes::lathe(profile, 84);
    for (index, vertex) in cap.vertices.iter_mut().enumerate() {
        let (tooth, skirt) = (index % 85 % 4, f32::from(vertex.position.y < MOUTH + 0.16));
        vertex.position -= vertex.position.with_y(0.0) * [0.0, 0.04, 0.08, 0.04][tooth] * skirt;
        vertex.normal += Vec3::Y.cross(vertex.normal) * [0.0, 0.8, 0.0, -0.8][tooth] * skirt;
        vertex.paint = Paint::NONE.of(METAL);
    }
    cap
}
