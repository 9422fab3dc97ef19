//! The land round the city, with its river and roads.

use super::bridge::deck;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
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

pub fn height(at: Vec2) -> f32 {
    let outskirts = smoothstep(RADIUS + 0.6, RADIUS + 7.0, at.length());
    let ridges = (1.0 - 1.5 * noise(at * 0.15 + 7.0).abs()) * (1.0 + smoothstep(9.0, 30.0, at.length()) * 0.7)
        + (0.25 + noise(at * 0.03) * 1.3) * smoothstep(24.0, 110.0, at.length()) * 5.0;
    ridges.max(0.0) * outskirts * smoothstep(0.9, 5.0, from_river(at).abs())
}

/// How built up the land outside the city is, from 0 to 1: most in the valley and along the highways.
pub fn settled(at: Vec2) -> f32 {
    let to_road = (from_river(at).abs() * 0.55).min(at.x.abs()).min((at.y + 3.0 * BLOCK).abs());
    let spread = 1.0 - to_road * 0.3 - (at.length() - RADIUS) * 0.035 - height(at) * 0.2;
    smoothstep(0.1, 0.9, spread + noise(at * 0.35) * 0.6)
}

/// The lowest that the eye may be, to clear both towers and hills.
pub fn skyline(at: Vec2) -> f32 {
    height(at) + 0.7 + 2.3 * smoothstep(RADIUS, 2.0, at.length())
}

/// A vertex's `uv.x` is how `settled` it is.
pub fn hills() -> Mesh {
    let mut mesh = Mesh::rings(SIDES, 26, &|ring| PLAIN + ring * 0.5 + (ring / 13.0).powf(7.0), &height);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.uv.x = settled(vertex.position.xz()));
    mesh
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
    let x = share * 56.0 - 28.0;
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
        for turn in [Vec2::X, Vec2::Y] {
            // Two of the avenues run on as highways, and two cross the river.
            let is_highway = if turn.x == 0.0 { street == 0 } else { street == -3 };
            let is_bridged = turn.x == 0.0 && (street == 0 || street == 3);
            let reach = if is_highway { 15.0 } else { (PLAIN * PLAIN * 1.1 - aside * aside).sqrt() };
            let first = mesh.vertices.len();
            let path = |share: f32| turn.rotate(vec2((share * 2.0 - 1.0) * reach, aside));
            add_strip(
                &mut mesh,
                if is_highway || is_bridged { (reach * 12.0) as usize } else { 36 },
                0.07,
                Paint::NONE,
                &path,
            );
            for vertex in &mut mesh.vertices[first..] {
                let at = vec2(vertex.position.x, vertex.position.z);
                let ashore = if is_bridged { 1.0 } else { smoothstep(0.45, 0.7, from_river(at).abs()) };
                let in_town = smoothstep(reach.max(PLAIN) + 0.3, reach.max(PLAIN) * 0.85, at.length());
                vertex.position.y += if is_bridged { deck(at.y - river_at(-aside)) } else { 0.0 } + height(at) * 0.06;
                vertex.paint = road(aside * 7.3 + turn.x, ashore * in_town * if is_avenue { 1.0 } else { 0.5 });
            }
        }
    }
    for aside in [-0.54, 0.54] {
        add_strip(&mut mesh, 120, 0.07, road(aside, 1.1), &|share| beside_river(share, aside));
    }
    mesh
}
