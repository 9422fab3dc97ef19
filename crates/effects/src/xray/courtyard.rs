//! What the robot hides behind.

use super::garden::{creeper, cypress};
use crate::stage::shared;
use glam::{Quat, Vec2, Vec3, vec3};
use std::f32::consts::PI;
use vitrine_geometry::{Mesh, Paint, Random, Vertex, noise, shapes, smoothstep};

/// The size of the wall that the reader drags.
pub const WALL: Vec3 = vec3(2.3, 2.05, 0.32);

/// From the middle to an outer wall.
pub const HALF_WIDTH: f32 = 10.9;
/// The height of the lowest point of the skyline.
pub const RIDGE: f32 = 3.85;

/// `shaders/xray/set.wesl` has the same numbers.
enum Material {
    Plaster,
    Stone,
    Wood,
    Leaf,
    Tile,
    Lantern,
}

const PLASTER: Paint = Paint::new(0.46, 0.44, 0.42).of(Material::Plaster as u16);
const OCHRE: Paint = Paint::new(0.42, 0.25, 0.15).of(Material::Plaster as u16);
const TEAL: Paint = Paint::new(0.13, 0.27, 0.3).of(Material::Plaster as u16);
const STONE: Paint = Paint::new(0.42, 0.36, 0.3).of(Material::Stone as u16);
const TERRACOTTA: Paint = Paint::new(0.42, 0.14, 0.07).of(Material::Stone as u16);
const WOOD: Paint = Paint::new(0.6, 0.36, 0.17).of(Material::Wood as u16);
const DOOR: Paint = Paint::new(0.04, 0.14, 0.19).of(Material::Wood as u16);
pub const LEAVES: Paint = Paint::new(0.07, 0.15, 0.04).of(Material::Leaf as u16);
const IRON: Paint = Paint::new(0.03, 0.03, 0.035).of(Material::Stone as u16);
const TILES: Paint = Paint::new(0.3, 0.11, 0.06).of(Material::Tile as u16);
const LANTERN: Paint = Paint::new(1.0, 0.5, 0.16).of(Material::Lantern as u16);
/// The joint of the wall that the reader moves.
const MOVES: u16 = 1;

/// Adds a box that stands on `foot`.
fn add_block(mesh: &mut Mesh, foot: Vec3, size: Vec3, bevel: f32, paint: Paint) {
    mesh.add(&shapes::block(size, bevel, usize::from(bevel > 0.0)), foot + Vec3::Y * size.y / 2.0, 0.0, paint);
}

fn add_moving_wall(mesh: &mut Mesh, face: Paint) {
    add_block(mesh, Vec3::ZERO, WALL - vec3(0.0, 0.1, 0.0), 0.025, face.on(MOVES));
    add_block(mesh, Vec3::ZERO, vec3(WALL.x + 0.1, 0.2, WALL.z + 0.1), 0.025, STONE.on(MOVES));
    add_block(mesh, Vec3::Y * (WALL.y - 0.11), vec3(WALL.x + 0.14, 0.1, WALL.z + 0.16), 0.03, TERRACOTTA.on(MOVES));
}

pub fn lone_wall() -> Mesh {
    let mut mesh = Mesh::default();
    add_moving_wall(&mut mesh, Paint::new(0.13, 0.085, 0.075));
    mesh
}

/// One bay of an arcade, centred on the origin: a round arch on two piers.
/// In a row it has one, twice as wide, which its neighbour shares.
fn arch(width: f32, height: f32, paint: Paint, in_row: bool) -> Mesh {
    const SEGMENTS: usize = 18;
    let (depth, radius) = (0.4, width / 2.0 - 0.24);
    let spring = height - radius - 0.4;
    let mut half = Mesh::default();
    let curve = |step: usize| Vec2::from_angle(PI - step as f32 / SEGMENTS as f32 * PI);
    let vertex = |position, normal| Vertex { position, normal, ..Vertex::default() };
    half.add_grid(SEGMENTS, 1, &mut |step, top| {
        let y = if top == 1 { height } else { spring + curve(step).y * radius };
        vertex(vec3(curve(step).x * radius, y, depth / 2.0), Vec3::Z)
    });
    half.add_grid(SEGMENTS, 1, &mut |step, front| {
        let out = curve(step).extend(0.0);
        vertex(out * radius + vec3(0.0, spring, front as f32 * depth / 2.0), -out)
    });

    let mut bay = Mesh::default();
    for (yaw, side) in [(0.0, 1.0), (PI, -1.0)] {
        bay.add(&half, Vec3::ZERO, yaw, paint);
        if in_row && side < 0.0 {
            continue;
        }
        let wide = if in_row { 0.48 } else { 0.24 };
        for (y, tall, proud, paint) in
            [(0.0, height + 0.002, 0.01, paint), (0.0, 0.3, 0.07, STONE), (spring - 0.1, 0.1, 0.07, STONE)]
        {
            add_block(
                &mut bay,
                vec3(side * (radius + wide / 2.0), y, 0.0),
                vec3(wide + proud, tall, depth + 0.09 + proud),
                0.0,
                paint,
            );
        }
    }
    bay
}

fn crate_of(size: f32) -> Mesh {
    let mut mesh = Mesh::default();
    add_block(&mut mesh, Vec3::Y * 0.01, vec3(size - 0.05, size - 0.025, size - 0.05), 0.0, WOOD);
    let (mut side, batten, out) = (Mesh::default(), WOOD.times(vec3(0.72, 0.66, 0.6)), size / 2.0 - 0.04);
    add_block(&mut side, vec3(out, 0.0, out), vec3(0.09, size, 0.09), 0.0, batten);
    for y in [0.002, size - 0.092] {
        add_block(&mut side, vec3(0.0, y, out), vec3(size - 0.1, 0.09, 0.08), 0.0, batten);
    }
    let brace = shapes::block(vec3(size * 1.2, 0.08, 0.04), 0.0, 0);
    side.add_posed(&brace, vec3(0.0, size / 2.0, out + 0.01), Quat::from_rotation_z(PI / 4.0), Vec3::ONE, batten);
    for quarter in 0..4 {
        mesh.place(&side, Vec3::ZERO, quarter as f32 * PI / 2.0);
    }
    mesh
}

fn lantern() -> Mesh {
    let mut mesh = Mesh::default();
    add_block(&mut mesh, Vec3::ZERO, vec3(0.14, 0.24, 0.14), 0.0, LANTERN);
    add_block(&mut mesh, Vec3::Y * -0.03, vec3(0.19, 0.035, 0.19), 0.0, IRON);
    let hood = shapes::lathe(&[(0.0, 0.0), (0.17, 0.0), (0.17, 0.0), (0.0, 0.12)].map(Vec2::from), 4);
    mesh.add(&hood, Vec3::Y * 0.24, PI / 4.0, IRON);
    for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        add_block(&mut mesh, vec3(x, 0.0, z) * 0.07, vec3(0.025, 0.24, 0.025), 0.0, IRON);
    }
    mesh
}

/// A garden wall along x, with a coping, and flowers that spill over one end.
fn garden_wall(length: f32, tall: f32, paint: Paint, random: &mut Random) -> Mesh {
    let mut mesh = Mesh::default();
    add_block(&mut mesh, Vec3::ZERO, vec3(length, tall, 0.3), 0.0, paint);
    add_block(&mut mesh, Vec3::Y * tall, vec3(length + 0.1, 0.07, 0.42), 0.025, STONE);
    let vine = creeper(length * 0.42, random);
    mesh.place(&vine, vec3(length * 0.27, tall + 0.07, 0.23), 0.0);
    mesh
}

/// One side of the cloister, facing +Z from z = -9.
fn cloister() -> Mesh {
    let (mut mesh, bay) = (Mesh::default(), arch(2.0, 3.0, PLASTER, true));
    for index in -4..=4 {
        let x = index as f32 * 2.0;
        mesh.place(&bay, vec3(x, 0.0, -9.0), 0.0);
        if index % 2 == 0 {
            add_block(&mut mesh, vec3(x, 0.0, -10.7), vec3(1.2, 2.2, 0.16), 0.0, STONE);
            add_block(&mut mesh, vec3(x, 0.0, -10.68), vec3(0.96, 2.06, 0.16), 0.0, DOOR);
        } else {
            mesh.place(&lantern(), vec3(x, 1.72, -10.6), 0.0);
        }
    }
    add_block(&mut mesh, Vec3::NEG_Z * HALF_WIDTH, vec3(22.1, RIDGE, 0.3), 0.0, OCHRE);
    add_block(&mut mesh, vec3(0.0, 2.92, -8.96), vec3(18.0, 0.12, 0.5), 0.0, STONE);
    let mut roof = shapes::block(vec3(22.0, 0.1, 2.7), 0.0, 0).trimmed(&|vertex| vertex.normal.y < 0.5);
    roof.add_grid(132, 1, &mut |ridge, up| {
        let normal = vec3([-0.7, 0.7][ridge % 2], 0.7, 0.0);
        let position = vec3(ridge as f32 / 6.0 - 11.0, [0.03, 0.13][ridge % 2], 1.4 - up as f32 * 2.75);
        Vertex { position, normal, ..Vertex::default() }
    });
    mesh.add_posed(&roof, vec3(0.0, 3.5, -9.8), Quat::from_rotation_x(0.36), Vec3::ONE, TILES);
    mesh
}

/// Plaster, leaves and the rest each have a shader of their own.
pub fn plaster() -> Mesh {
    shared(mesh).trimmed(&is_plaster)
}

pub fn leaves() -> Mesh {
    shared(mesh).trimmed(&|vertex| vertex.paint.material == LEAVES.material)
}

pub fn props() -> Mesh {
    shared(mesh).trimmed(&|vertex| !is_plaster(vertex) && vertex.paint.material != LEAVES.material)
}

fn is_plaster(vertex: &Vertex) -> bool {
    vertex.paint.material == PLASTER.material
}

pub fn floor() -> Mesh {
    Mesh::terrain(2, HALF_WIDTH, HALF_WIDTH, &|_| 0.0)
}

/// They show only from above the roofs.
pub fn fields() -> Mesh {
    let hills = |at: Vec2| (noise(at * 0.02) + 0.3) * smoothstep(25.0, 200.0, at.length()) * 22.0 - 0.02;
    Mesh::rings(64, 22, &|ring| HALF_WIDTH * 1.2f32.powf(ring), &hills)
}

/// Everything, and a lid under the tiles: those that face away from the sun cast no shadow.
pub fn casters() -> Mesh {
    let mut casters = (*shared(mesh)).clone();
    let lids = casters.trimmed(&|vertex| vertex.paint.material == TILES.material && vertex.normal.y < -0.5);
    casters.indices.extend(lids.indices.iter().rev());
    casters
}

fn mesh() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(3));
    add_moving_wall(&mut mesh, PLASTER);
    // Cover stands all round the yard, so that from any side it hides the robot for half of its walk.
    for (size, x, y, z, yaw) in [
        (0.8, -2.0, 0.0, 2.3, 0.1),
        (0.64, -2.0, 0.8, 2.3, -0.25),
        (0.92, -1.08, 0.0, 2.3, -0.1),
        (0.8, 3.65, 0.0, 1.45, 0.3),
        (0.6, 3.65, 0.8, 1.45, 0.7),
        (0.8, -3.6, 0.0, -1.5, 0.2),
        (0.6, -3.6, 0.8, -1.5, 0.6),
        (0.7, 5.6, 0.0, -7.2, 0.9),
    ] {
        mesh.place(&crate_of(size), vec3(x, y, z), yaw);
    }
    for (length, tall, x, z, yaw, paint) in [
        (2.3, 1.2, 1.15, 2.15, 0.0, TEAL),
        (2.2, 1.15, -1.3, -2.15, PI, OCHRE),
        (2.1, 1.75, 3.4, -0.35, PI / 2.0, OCHRE),
        (2.1, 1.75, -3.4, 0.35, -PI / 2.0, TEAL),
    ] {
        mesh.place(&garden_wall(length, tall, paint, random), vec3(x, 0.0, z), yaw);
    }
    let mut gate = arch(1.9, 2.6, TEAL, false);
    gate.place(&creeper(1.9, random), vec3(0.0, 2.66, 0.33), 0.0);
    add_block(&mut gate, Vec3::Y * 2.6, vec3(2.06, 0.1, 0.64), 0.03, TERRACOTTA);
    mesh.place(&gate, vec3(2.3, 0.0, -2.3), 0.0);
    // `shaders/xray/set.wesl` has their light.
    for at in [vec3(-2.6, 0.0, -2.1), vec3(2.45, 0.0, 2.0)] {
        add_block(&mut mesh, at, vec3(0.06, 1.7, 0.06), 0.0, IRON);
        mesh.place(&lantern(), at + Vec3::Y * 1.72, 0.0);
    }
    for (x, z, tall) in [(-4.4, -7.9, 2.8), (1.0, -8.2, 2.4), (7.6, 7.6, 2.8), (-7.6, 7.5, 2.5), (-3.0, 2.3, 2.2)] {
        let pot = [(0.2, 0.0), (0.31, 0.25), (0.32, 0.46), (0.36, 0.47), (0.36, 0.54), (0.3, 0.55), (0.0, 0.5)];
        mesh.add(&shapes::lathe(&pot.map(Vec2::from), 12), vec3(x, 0.0, z), 0.0, TERRACOTTA);
        mesh.place(&cypress(tall - 0.5, random), vec3(x, 0.5, z), 0.0);
    }
    let side = cloister();
    for quarter in 0..4 {
        mesh.place(&side, Vec3::ZERO, quarter as f32 * PI / 2.0);
    }
    mesh
}
