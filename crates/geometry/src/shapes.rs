//! The parts that scenes are built from.

use crate::{Mesh, Paint, Random, Vertex};
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::{PI, TAU};

/// Spins a profile of (radius, height) points, listed from the bottom up, about the Y axis.
/// A repeated point makes a crease.
pub fn lathe(profile: &[Vec2], sides: usize) -> Mesh {
    let last = profile.len() - 1;
    let mut mesh = Mesh::default();
    mesh.add_grid(sides, last, &mut |side, ring| {
        let point = profile[ring];
        let towards = |other: usize| (profile[other] - point).normalize_or_zero();
        let tangent = (towards((ring + 1).min(last)) - towards(ring.saturating_sub(1))).normalize_or_zero();
        let round = Vec2::from_angle((side % sides) as f32 / sides as f32 * TAU);
        let spin = |flat: Vec2| vec3(flat.x * round.y, flat.y, flat.x * round.x);
        let uv = vec2(side as f32 / sides as f32, ring as f32 / last as f32);
        Vertex { position: spin(point), normal: spin(-tangent.perp()), uv, paint: Paint::NONE }
    });
    mesh
}

/// Rounds a profile's corners by cutting them off `times` times. Its ends stay.
pub fn rounded(profile: &[Vec2], times: usize) -> Vec<Vec2> {
    if times == 0 {
        return profile.to_vec();
    }
    let mut cut = vec![profile[0]];
    for pair in profile.windows(2).filter(|pair| pair[0] != pair[1]) {
        cut.push(pair[0].lerp(pair[1], 0.25));
        cut.push(pair[0].lerp(pair[1], 0.75));
    }
    cut.push(profile[profile.len() - 1]);
    rounded(&cut, times - 1)
}

/// The profile of a capsule centred on the origin, with `steps` segments to a cap.
pub fn capsule_profile(radius: f32, height: f32, steps: usize) -> Vec<Vec2> {
    let mut profile = Vec::new();
    for cap in 0..2 {
        let centre = vec2(0.0, (cap as f32 - 0.5) * (height - 2.0 * radius));
        for step in 0..=steps {
            profile
                .push(centre + radius * Vec2::from_angle((cap as f32 - 1.0 + step as f32 / steps as f32) * PI / 2.0));
        }
    }
    profile
}

pub fn capsule(radius: f32, height: f32, sides: usize) -> Mesh {
    lathe(&capsule_profile(radius, height, sides / 4), sides)
}

/// A box centred on the origin, its edges rounded to `radius` in `steps` segments a side.
/// Each face's UVs run from 0 to 1.
pub fn block(size: Vec3, radius: f32, steps: usize) -> Mesh {
    let core = size / 2.0 - radius;
    let mut mesh = Mesh::default();
    for normal in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y, Vec3::NEG_Y] {
        let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z };
        let right = up.cross(normal);
        // Which side of the flat middle a grid line is on, and how far it leans round the edge.
        let line = |index: usize| {
            let (side, out) = if index <= steps { (-1.0, steps - index) } else { (1.0, index - steps - 1) };
            (side, side * out as f32 / steps.max(1) as f32)
        };
        mesh.add_grid(2 * steps + 1, 2 * steps + 1, &mut |column, row| {
            let (across, along) = (line(column), line(row));
            let outward = (normal + right * across.1 + up * along.1).normalize();
            let position = (normal + right * across.0 + up * along.0) * core + outward * radius;
            let uv = vec2((position / size).dot(right), -(position / size).dot(up)) + 0.5;
            Vertex { position, normal: outward, uv, paint: Paint::NONE }
        });
    }
    mesh
}

/// A boulder about one unit in radius: a ball split along random planes, with worn edges.
pub fn rock(random: &mut Random, detail: usize) -> Mesh {
    let planes: Vec<Vec3> = (0..26).map(|_| random.direction() / random.between(0.68, 0.98)).collect();
    let mut mesh = capsule(1.0, 2.0, detail * 4);
    for vertex in &mut mesh.vertices {
        let outward = vertex.position;
        // A 32-norm is a soft maximum: the nearest plane wins, and neighbours blend at the edge.
        let (mut total, mut normal) = (0.02, outward * 0.02);
        for plane in &planes {
            let weight = (0..5).fold(plane.dot(outward).max(0.0), |power, _| power * power);
            total += weight;
            normal += *plane * weight;
        }
        vertex.position = outward / (0..5).fold(total, |root, _| root.sqrt());
        vertex.normal = normal.normalize();
    }
    mesh
}

/// A plant about one unit tall, of `leaves` that arch out from its foot. Thin ones make grass.
/// `uv.y` runs from a leaf's root to its tip.
pub fn rosette(leaves: usize, width: f32, random: &mut Random) -> Mesh {
    let mut mesh = Mesh::default();
    for leaf in 0..leaves {
        let round = Vec2::from_angle(leaf as f32 * 2.4 + random.around(0.4));
        let (out, across) = (vec3(round.x, 0.0, round.y), vec3(round.y, 0.0, -round.x) * width);
        let (lean, length) = ((leaf as f32 + 1.5) / leaves as f32, random.between(0.7, 1.15));
        let first = mesh.vertices.len() as u32;
        for (t, side) in [(0.0, 0.0), (0.4, -1.0), (0.4, 1.0), (0.75, -0.75), (0.75, 0.75), (1.0, 0.0)] {
            let spine = out * lean * t * (0.6 + 0.6 * t) + Vec3::Y * t * (1.25 - lean * t);
            let normal = (Vec3::Y + out * (t * 1.2 - 0.3) + across / width * side * 0.7).normalize();
            mesh.vertices.push(Vertex {
                position: spine * length + across * side,
                normal,
                uv: vec2(side, t),
                paint: Paint::NONE,
            });
        }
        mesh.indices.extend([0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5].map(|corner| first + corner));
    }
    mesh
}

/// A tree one unit tall and about one wide: a lumpy spindle, with `sprigs` that break up its outline.
/// `uv.y` is how much light reaches the foliage. A sprig is one triangle, to be drawn from both sides.
pub fn cypress(sides: usize, sprigs: usize, random: &mut Random) -> Mesh {
    let girth = |y: f32| (y * 9.0).min(1.0).sqrt() * (1.0 - y * y * y.sqrt()) * 0.42;
    let profile = [0.0, 0.08, 0.3, 0.55, 0.8, 1.0].map(|y| vec2(girth(y), y));
    let mut mesh = lathe(&profile, sides);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.uv.y = 0.15);
    for sprig in 0..sprigs {
        let (round, y) = (Vec2::from_angle(sprig as f32 * 2.4), (sprig as f32 + random.unit()) / sprigs as f32);
        let (out, size) = (vec3(round.x, 0.0, round.y), random.between(0.7, 1.4) / (sprigs as f32).sqrt());
        let (root, side) = (out * girth(y) * 0.95 + Vec3::Y * y * 0.94, out.cross(Vec3::Y) + out * random.around(0.8));
        let normal = (out + random.direction() * 0.5 + Vec3::Y * 0.3).normalize();
        let tip = (out * 1.3 + Vec3::Y * 1.2, random.between(0.6, 1.0));
        for (offset, light) in [(side * 0.8, 0.2), (side * -0.8, 0.2), tip] {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.vertices.push(Vertex {
                position: root + offset * size,
                normal,
                uv: vec2(0.0, light),
                paint: Paint::NONE,
            });
        }
    }
    mesh
}

/// A level square at y = 0, `reach` from its centre to each side.
pub fn floor(reach: f32) -> Mesh {
    Mesh::terrain(6, reach / 6.0, reach, &|_| 0.0)
}
