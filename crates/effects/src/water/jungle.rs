//! What grows behind the beach. Paint is a linear colour, and `uv.y` how much light reaches it.

use super::cove::{PLANT, height};
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use std::f32::consts::PI;
use vitrine_geometry::{Mesh, Paint, Random, Vertex, shapes};

fn add_frond(mesh: &mut Mesh, crown: Vec3, out: Vec3, rise: f32, paint: Paint) {
    const LEAFLETS: usize = 14;
    let spine = |t: f32| crown + out * t * (2.1 - 0.5 * t) + Vec3::Y * t * (rise - 1.25 * t);
    for leaflet in 0..2 * LEAFLETS {
        let t = (leaflet / 2) as f32 / LEAFLETS as f32;
        let side = out.cross(Vec3::Y) * if leaflet % 2 == 0 { 1.0 } else { -1.0 };
        let length = 0.16 + 1.7 * t * (1.0 - t);
        let tip = spine(t + 0.16) + (side - Vec3::Y * 0.55) * length * 0.8;
        let normal = (Vec3::Y + side * 0.5).normalize();
        for (position, light) in [(spine(t), 0.0), (spine(t + 0.95 / LEAFLETS as f32), 0.05), (tip, 0.4)] {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.vertices.push(Vertex { position, normal, uv: vec2(0.0, light + t * 0.6), paint });
        }
    }
}

fn add_palm(mesh: &mut Mesh, at: Vec2, random: &mut Random) {
    let (foot, tall) = (vec3(at.x, height(at) - 0.1, at.y), random.between(1.7, 2.6));
    let lean = -foot.with_y(0.0).normalize() * random.between(0.5, 1.7) + random.direction().with_y(0.0) * 0.4;
    let profile: Vec<Vec2> = (0..=14).map(|ring| vec2(0.06 + 0.12 / (1.5 + ring as f32), ring as f32 / 14.0)).collect();
    let mut trunk = shapes::lathe(&profile, 5);
    for vertex in &mut trunk.vertices {
        let t = vertex.position.y;
        vertex.position = vertex.position.with_y(t * tall) + lean * t * (1.6 - 0.6 * t);
        vertex.uv.y = 0.06 + (t * 7.0 + 0.1).fract() * 0.2;
    }
    mesh.add(&trunk, foot, 0.0, Paint::new(0.62, 0.43, 0.3).of(PLANT));
    for frond in 0..12 {
        let out = Quat::from_rotation_y(frond as f32 * 2.4 + at.x) * Vec3::X;
        let paint = Paint::new(random.between(0.06, 0.11), random.between(0.13, 0.17), 0.025).of(PLANT);
        add_frond(mesh, foot + lean + Vec3::Y * tall, out, 0.2 + frond as f32 * 0.135, paint);
    }
}

/// A dome of leaves, darker towards its foot.
fn add_bush(mesh: &mut Mesh, foot: Vec3, size: f32, random: &mut Random) {
    const LEAVES: usize = 54;
    let paint = Paint::new(random.between(0.04, 0.085), random.between(0.13, 0.19), 0.05).of(PLANT);
    for leaf in 0..LEAVES {
        let (up, round) = (leaf as f32 / LEAVES as f32, Vec2::from_angle(leaf as f32 * 2.4));
        let normal = vec3(round.x, 0.0, round.y) * (1.0 - up * up).sqrt() + Vec3::Y * up;
        let middle = foot + normal * vec3(1.0, 0.85, 1.0) * size * random.between(0.75, 1.0);
        let along = (normal.cross(random.direction()).normalize_or_zero() + normal * 0.35) * size * 0.32;
        let (across, light) = (normal.cross(along) * 0.6, up * 0.55 + random.unit() * 0.35);
        for (offset, shade) in [(across - along * 0.6, 0.6), (along * 1.2, 1.0), (-across - along * 0.6, 0.4)] {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.vertices.push(Vertex { position: middle + offset, normal, uv: vec2(0.0, light * shade), paint });
        }
    }
}

pub fn mesh() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(6));
    for at in [(86, -66), (76, -95), (108, -42), (112, -84), (108, 50), (48, 118), (-38, 122), (-80, 105), (-125, 20)] {
        add_palm(&mut mesh, vec2(at.0 as f32, at.1 as f32) / 10.0, random);
    }
    // These break up the headland's outline.
    for at in [vec2(6.6, -11.4), vec2(7.4, -12.6), vec2(6.6, -9.9), vec2(7.4, -8.0)] {
        add_bush(&mut mesh, vec3(at.x, height(at), at.y), 0.85, random);
    }
    for index in 0..720 {
        let out = random.unit();
        let at = Vec2::from_angle(random.around(PI)) * (7.5 + out * (4.0 + out * 11.0));
        let foot = vec3(at.x, height(at) - 0.03, at.y);
        // Grass takes the top of the beach and the camera's path, and bushes and broad leaves the dunes.
        let (leaves, width, size, paint) = match foot.y {
            ..0.62 => continue,
            ..0.85 if index % 2 == 0 => continue,
            _ if foot.y < 0.85 || at.y > -4.0 && at.length() < 10.0 => {
                (9, 0.03, 0.5, Paint::new(0.24, 0.24, 0.07).of(PLANT))
            }
            // They are thickest where they hide the ground behind them.
            _ if (index % 7) as f32 > 10.5 - out * 13.0 => continue,
            _ if index % 3 > 0 => {
                add_bush(&mut mesh, foot, 0.5 + out * 0.65, random);
                continue;
            }
            _ => {
                (14, 0.085, 0.7 + out, Paint::new(random.between(0.04, 0.1), random.between(0.1, 0.16), 0.03).of(PLANT))
            }
        };
        let scale = Vec3::splat(size * random.between(0.6, 1.15));
        mesh.add_posed(&shapes::rosette(leaves, width, random), foot, Quat::IDENTITY, scale, paint);
    }
    mesh
}
