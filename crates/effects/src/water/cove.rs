//! The cove: open to the sea towards -Z.

use crate::stage::shared;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use vitrine_geometry::{Mesh, Paint, Random, Vertex, noise, shapes, smoothstep};

/// The set's materials, besides the land.
const ROCK: u16 = 1;
pub const PLANT: u16 = 2;

pub fn height(at: Vec2) -> f32 {
    let from_centre = at - vec2(-2.4, -1.0);
    let mouth = smoothstep(0.55, 1.0, from_centre.normalize_or_zero().dot(vec2(-0.35, -0.94)));
    let inland = from_centre.length() * (1.0 - 1.6 * mouth) - 7.4 + noise(at * 0.22) * 1.1;
    let dunes = smoothstep(2.0, 9.0, inland) * (1.8 + 2.0 * noise(at * 0.13 + 4.0));
    let shelf = if inland < 0.0 { inland * 0.45 / (1.0 - inland * 0.1) } else { inland * 0.2 / (1.0 + inland * 0.12) };
    shelf * (0.55 + 0.45 * smoothstep(0.0, -3.0, inland)) + dunes + noise(at * 0.7) * 0.05
}

/// The water's surface, fine enough for the swell to move.
pub fn sheet() -> Mesh {
    Mesh::terrain(40, 16.0, 800.0, &|_| 0.0)
}

/// The same, for a rough sea's shorter waves.
pub fn fine_sheet() -> Mesh {
    Mesh::terrain(110, 26.0, 800.0, &|_| 0.0)
}

/// x, z and size in tenths.
const BOULDERS: [(i8, i8, i8); 16] = [
    (-90, -72, 19),
    (-64, -36, 9),
    (-49, -27, 5),
    (24, -104, 22),
    (34, -66, 11),
    (3, -112, 11),
    (21, -50, 7),
    (30, 19, 7),
    (39, 25, 4),
    (-50, 30, 5),
    (-127, -120, 33),
    (-104, -118, 12),
    (-108, -34, 14),
    (-96, 32, 11),
    (56, 62, 9),
    (-56, 68, 7),
];

fn boulders() -> impl Iterator<Item = (Vec2, f32)> {
    BOULDERS.iter().map(|&(x, z, size)| (vec2(x.into(), z.into()) / 10.0, f32::from(size) / 10.0))
}

/// The lowest that the eye may be, to clear the land and ride over the boulders.
pub fn clearance(at: Vec2) -> f32 {
    let ground = height(at).max(0.0);
    let over_plants = ground + smoothstep(0.0, 0.6, ground) * (0.9 + (at.length() - 8.5).max(0.0) * 0.45);
    boulders().fold(over_plants, |lowest, (centre, size)| {
        lowest.max(size * 1.6 * smoothstep(size * 2.4, size, at.distance(centre)))
    })
}

/// How far from the middle, in this direction, the water is deep enough for the eye to fit between bed and waves.
pub fn diving_room(towards: Vec2) -> f32 {
    let beachward = towards.normalize_or_zero().dot(vec2(0.95, 0.31));
    3.3 - 1.9 * (beachward - 0.22).max(0.0)
}

fn add_rock(mesh: &mut Mesh, at: Vec3, scale: Vec3, detail: usize, random: &mut Random) {
    let paint = Paint::new(0.31, 0.245, 0.18).times(random.between(0.8, 1.15)).of(ROCK);
    mesh.add_posed(&shapes::rock(random, detail), at, Quat::IDENTITY, scale, paint);
}

pub fn land() -> Mesh {
    Mesh::terrain(56, 15.0, 160.0, &height)
}

/// How far the swell moves the waterline up and down.
const SWELL: f32 = 0.14;
/// And how far on a rock in deep water.
const HIGHEST_WAVE: f32 = 0.45;

pub fn beach() -> Mesh {
    shared(land).trimmed(&|&Vertex { position: at, .. }| at.y > -SWELL)
}

/// The part of it that waves can wet, and the rest.
pub fn shore() -> Mesh {
    shared(beach).trimmed(&is_wetted)
}

pub fn dunes() -> Mesh {
    let mut dunes = (*shared(beach)).clone();
    let is_dry = |corners: &&[u32]| !corners.iter().any(|corner| is_wetted(&dunes.vertices[*corner as usize]));
    dunes.indices = dunes.indices.chunks(3).filter(is_dry).flatten().copied().collect();
    dunes
}

fn is_wetted(vertex: &Vertex) -> bool {
    vertex.position.y < 0.24 && vertex.position.length() < 17.0
}

/// Below this part of it, the water hides everything.
pub fn bed() -> Mesh {
    shared(land)
        .trimmed(&|&Vertex { position: at, .. }| at.y < SWELL * 2.0)
        .trimmed(&|&Vertex { position: at, .. }| at.y > -3.6)
}

pub fn dry_rocks() -> Mesh {
    shared(rocks).trimmed(&|&Vertex { position: at, .. }| at.y > -HIGHEST_WAVE.min(SWELL - height(at.xz()) * 0.3))
}

pub fn sunken_rocks() -> Mesh {
    shared(rocks)
        .trimmed(&|&Vertex { position: at, .. }| at.y < SWELL)
        .trimmed(&|&Vertex { position: at, .. }| at.y > height(at.xz()))
}

/// The water that the land does not cover.
pub fn sea() -> Mesh {
    shared(sheet).trimmed(&is_at_sea)
}

pub fn rough_sea() -> Mesh {
    shared(fine_sheet).trimmed(&is_at_sea)
}

fn is_at_sea(vertex: &Vertex) -> bool {
    height(vertex.position.xz()) < SWELL * 1.3
}

/// The part of it that can foam.
pub fn surf() -> Mesh {
    let is_by_rock = |at: Vec2| boulders().any(|(centre, size)| at.distance(centre) < size * 1.25 + 0.7);
    shared(sea)
        .trimmed(&|&Vertex { position: at, .. }| at.length() < 22.0 && (height(at.xz()) > -0.7 || is_by_rock(at.xz())))
}

pub fn rocks() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(4));
    for (at, size) in boulders() {
        // Tall enough to stand on the bed and still break the surface.
        let (bed, top) = (height(at), height(at).max(0.0) + size * 0.95);
        let scale = vec3(size * 1.25, (top - bed) * 0.75, size * 1.1);
        add_rock(&mut mesh, vec3(at.x, top - scale.y * 0.85, at.y), scale, if size > 0.8 { 6 } else { 4 }, random);
    }
    for _ in 0..28 {
        let at = vec2(random.around(6.5), random.around(6.0));
        let scale = vec3(1.2, 0.9, 1.0) * (0.09 + random.unit() * random.unit() * 0.4);
        add_rock(&mut mesh, vec3(at.x, height(at), at.y), scale, 2, random);
    }
    mesh
}

/// The plain scene's bed: a shoal under its stones.
pub fn tile_height(at: Vec2) -> f32 {
    -0.8 - 4.0 * smoothstep(0.0, 11.0, at.distance(vec2(2.2, -0.6)))
}

pub fn tiles() -> Mesh {
    Mesh::rings(32, 14, &|ring| ring, &tile_height)
}

/// The plain scene's rocks, which give the water a scale.
pub fn stones() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(8));
    for (x, z, size) in [(2.6, -1.8, 1.0), (3.7, -1.0, 0.5), (1.8, -0.7, 0.3)] {
        add_rock(&mut mesh, vec3(x, 0.0, z), vec3(1.2, 1.0, 1.0) * size, 2 + (size * 4.0) as usize, random);
    }
    mesh
}
