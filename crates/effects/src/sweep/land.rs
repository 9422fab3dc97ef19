//! The land round the city, with its river and roads.

use glam::{Vec2, Vec3, vec2, vec3};
use vitrine_geometry::{Mesh, Paint, Vertex, noise, smoothstep};

/// The distance between streets.
pub const BLOCK: f32 = 0.8;
/// The city's.
pub const RADIUS: f32 = 5.6;

/// Where the hills begin.
const PLAIN: f32 = RADIUS + 0.4;
const SIDES: usize = 120;

/// The z of the river's middle.
pub fn river_at(x: f32) -> f32 {
    2.5 - 0.28 * x + 0.8 * (x * 0.55 + 0.6).sin()
}

pub fn from_river(at: Vec2) -> f32 {
    at.y - river_at(at.x)
}

fn height(at: Vec2) -> f32 {
    let outskirts = smoothstep(RADIUS + 0.6, RADIUS + 7.0, at.length());
    let ridges = (1.0 - 1.5 * noise(at * 0.15 + 7.0).abs()) * (1.0 + smoothstep(9.0, 30.0, at.length()) * 0.7)
        + (0.25 + noise(at * 0.03) * 1.3) * smoothstep(24.0, 110.0, at.length()) * 5.0;
    ridges.max(0.0) * outskirts * smoothstep(0.9, 5.0, from_river(at).abs())
}

/// The lowest that the eye may be, to clear both towers and hills.
pub fn skyline(at: Vec2) -> f32 {
    height(at) + 0.7 + 2.3 * smoothstep(RADIUS, 2.0, at.length())
}

pub fn hills() -> Mesh {
    Mesh::rings(SIDES, 26, &|ring| PLAIN + ring * 0.5 + (ring / 13.0).powf(7.0), &height)
}

pub fn plain() -> Mesh {
    Mesh::rings(SIDES, 4, &|ring| PLAIN * (ring / 4.0).sqrt(), &height)
}

/// Adds a band along `path`, which runs from 0 to 1. Its UV is the metres across and along it.
fn add_strip(mesh: &mut Mesh, steps: usize, half_width: f32, paint: Paint, path: &dyn Fn(f32) -> Vec2) {
    mesh.add_grid(1, steps, &mut |side, step| {
        let (share, side) = (step as f32 / steps as f32, side as f32 * 2.0 - 1.0);
        let heading = path(share + 0.001) - path(share);
        let at = path(share) + heading.perp().normalize() * side * half_width;
        let along = if heading.x == 0.0 { at.y } else { at.x };
        Vertex {
            position: vec3(at.x, height(at) + 0.004, at.y),
            normal: Vec3::Y,
            uv: vec2(side * half_width, along),
            paint,
        }
    });
}

fn beside_river(share: f32, aside: f32) -> Vec2 {
    let x = share * 44.0 - 22.0;
    vec2(x, river_at(x) + aside)
}

pub fn river() -> Mesh {
    let mut mesh = Mesh::default();
    add_strip(&mut mesh, 120, 0.36, Paint::NONE, &|share| beside_river(share, 0.0));
    mesh
}

/// What the shader's `Road` reads.
fn road(random: f32, brightness: f32) -> Paint {
    Paint::data([random, brightness])
}

pub fn roads() -> Mesh {
    let mut mesh = Mesh::default();
    for street in -6i8..=6 {
        let (aside, is_avenue) = (f32::from(street) * BLOCK, street % 3 == 0);
        let reach = (RADIUS * RADIUS * 1.1 - aside * aside).sqrt();
        for turn in [Vec2::X, Vec2::Y] {
            let first = mesh.vertices.len();
            let path = |share: f32| turn.rotate(vec2((share * 2.0 - 1.0) * reach, aside));
            add_strip(&mut mesh, 40, 0.07, Paint::NONE, &path);
            for vertex in &mut mesh.vertices[first..] {
                let at = vec2(vertex.position.x, vertex.position.z);
                let ashore = if is_avenue && turn.x == 0.0 { 1.0 } else { smoothstep(0.45, 0.7, from_river(at).abs()) };
                let in_town = smoothstep(RADIUS + 0.25, RADIUS - 0.6, at.length());
                vertex.paint = road(aside * 7.3 + turn.x, ashore * in_town * if is_avenue { 1.0 } else { 0.5 });
            }
        }
    }
    for aside in [-0.54, 0.54] {
        add_strip(&mut mesh, 120, 0.07, road(aside, 1.1), &|share| beside_river(share, aside));
    }
    mesh
}
