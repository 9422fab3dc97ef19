//! What the robot hides behind. Paint is a linear colour, and in w the material, plus 8 on the wall that moves.

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use std::f32::consts::PI;
use vitrine_geometry::{Mesh, Random, Vertex, noise, shapes};

/// The size of the wall that the reader drags.
pub const WALL: Vec3 = vec3(2.3, 2.05, 0.32);

const PLASTER: Vec4 = vec4(0.74, 0.7, 0.64, 0.0);
const OCHRE: Vec4 = vec4(0.56, 0.29, 0.15, 0.0);
const STONE: Vec4 = vec4(0.42, 0.36, 0.3, 1.0);
const TERRACOTTA: Vec4 = vec4(0.42, 0.14, 0.07, 1.0);
const WOOD: Vec4 = vec4(0.36, 0.21, 0.1, 2.0);
const DOOR: Vec4 = vec4(0.04, 0.14, 0.19, 2.0);
const LEAVES: Vec4 = vec4(0.07, 0.13, 0.05, 3.0);
const TILES: Vec4 = vec4(0.42, 0.14, 0.07, 4.0);
const LANTERN: Vec4 = vec4(1.0, 0.5, 0.16, 5.0);
const MOVES: Vec4 = vec4(0.0, 0.0, 0.0, 8.0);

/// Adds a box that stands on `foot`.
fn add_block(mesh: &mut Mesh, foot: Vec3, size: Vec3, bevel: f32, paint: Vec4) {
    mesh.add(&shapes::block(size, bevel, usize::from(bevel > 0.0)), foot + Vec3::Y * size.y / 2.0, 0.0, paint);
}

fn add_moving_wall(mesh: &mut Mesh, face: Vec4) {
    add_block(mesh, Vec3::ZERO, WALL - vec3(0.0, 0.1, 0.0), 0.025, face + MOVES);
    add_block(mesh, Vec3::ZERO, vec3(WALL.x + 0.1, 0.2, WALL.z + 0.1), 0.025, STONE + MOVES);
    add_block(mesh, Vec3::Y * (WALL.y - 0.11), vec3(WALL.x + 0.14, 0.1, WALL.z + 0.16), 0.03, TERRACOTTA + MOVES);
}

pub fn lone_wall() -> Mesh {
    let mut mesh = Mesh::default();
    add_moving_wall(&mut mesh, vec4(0.13, 0.085, 0.075, 0.0));
    mesh
}

/// One bay of an arcade, centred on the origin: a round arch on two piers.
/// In a row it has one, twice as wide, which its neighbour shares.
fn arch(width: f32, height: f32, paint: Vec4, in_row: bool) -> Mesh {
    const SEGMENTS: usize = 14;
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
    let (mut side, batten, out) = (Mesh::default(), WOOD * vec4(0.72, 0.66, 0.6, 1.0), size / 2.0 - 0.04);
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

fn potted_cypress(tall: f32, random: &mut Random) -> Mesh {
    let points = |points: &[(f32, f32)]| points.iter().map(|point| vec2(point.0, point.1)).collect::<Vec<_>>();
    let pot = points(&[(0.2, 0.0), (0.31, 0.25), (0.32, 0.46), (0.36, 0.47), (0.36, 0.54), (0.3, 0.55), (0.0, 0.5)]);
    let crown = points(&[(0.0, 0.45), (0.36, 0.55), (0.42, tall * 0.45), (0.22, tall * 0.8), (0.0, tall)]);
    let (mut mesh, mut leaves) = (Mesh::default(), shapes::lathe(&shapes::rounded(&crown, 2), 10));
    let shift = random.around(30.0);
    for vertex in &mut leaves.vertices {
        let at = vertex.position;
        vertex.position += vertex.normal * 0.13 * noise(vec2(at.x * 5.0 + at.z * 3.0 + shift, at.y * 4.0 - at.z * 3.0));
    }
    mesh.add(&shapes::lathe(&pot, 14), Vec3::ZERO, 0.0, TERRACOTTA);
    mesh.add(&leaves, Vec3::ZERO, 0.0, LEAVES);
    // Sprigs break up the outline. Each is drawn from both sides.
    for _ in 0..90 {
        let root = leaves.vertices[(random.between(0.15, 1.0) * leaves.vertices.len() as f32) as usize];
        let (first, paint) = (mesh.vertices.len() as u32, (LEAVES * random.between(0.9, 1.7)).with_w(LEAVES.w));
        let (at, side) = (root.position + Vec3::Y * random.around(0.08), random.direction() * 0.09);
        for position in [at - side, at + side, at + root.normal * 0.11 + Vec3::Y * 0.2] {
            mesh.vertices.push(Vertex { position, paint, ..root });
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 1].map(|corner| first + corner));
    }
    mesh
}

/// One side of the cloister, facing +Z from z = -7.
fn cloister() -> Mesh {
    let (mut mesh, bay) = (Mesh::default(), arch(2.0, 3.0, PLASTER, true));
    for index in -3..=3 {
        let x = index as f32 * 2.0;
        mesh.place(&bay, vec3(x, 0.0, -7.0), 0.0);
        if index % 2 == 0 {
            add_block(&mut mesh, vec3(x, 0.0, -8.7), vec3(1.2, 2.2, 0.16), 0.0, STONE);
            add_block(&mut mesh, vec3(x, 0.0, -8.68), vec3(0.96, 2.06, 0.16), 0.0, DOOR);
        } else {
            add_block(&mut mesh, vec3(x, 1.72, -8.6), vec3(0.15, 0.24, 0.15), 0.0, LANTERN);
            add_block(&mut mesh, vec3(x, 1.96, -8.6), vec3(0.23, 0.05, 0.23), 0.0, DOOR);
            for (across, y, size) in [
                (-0.075, 1.72, vec3(0.022, 0.24, 0.17)),
                (0.075, 1.72, vec3(0.022, 0.24, 0.17)),
                (0.0, 1.69, vec3(0.19, 0.035, 0.19)),
            ] {
                add_block(&mut mesh, vec3(x + across, y, -8.6), size, 0.0, DOOR);
            }
        }
    }
    add_block(&mut mesh, vec3(0.0, 0.0, -8.9), vec3(18.1, 3.85, 0.3), 0.0, OCHRE);
    add_block(&mut mesh, vec3(0.0, 2.92, -6.96), vec3(14.0, 0.12, 0.5), 0.0, STONE);
    let mut roof = shapes::block(vec3(18.0, 0.1, 2.7), 0.0, 0);
    roof.add_grid(108, 1, &mut |ridge, up| {
        let normal = vec3([-0.7, 0.7][ridge % 2], 0.7, 0.0);
        let position = vec3(ridge as f32 / 6.0 - 9.0, [0.05, 0.14][ridge % 2], 1.4 - up as f32 * 2.75);
        Vertex { position, normal, ..Vertex::default() }
    });
    mesh.add_posed(&roof, vec3(0.0, 3.5, -7.8), Quat::from_rotation_x(0.36), Vec3::ONE, TILES);
    mesh
}

pub fn mesh() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(3));
    add_moving_wall(&mut mesh, PLASTER);
    for (size, x, y, z, yaw) in [
        (0.8, 3.15, 0.0, -1.0, 0.25),
        (0.58, 3.18, 0.8, -1.0, -0.2),
        (0.55, 2.15, 0.0, 1.7, 0.5),
        (0.8, -4.6, 0.0, -4.4, 0.3),
        (0.7, 4.6, 0.0, -5.2, 0.9),
    ] {
        mesh.place(&crate_of(size), vec3(x, y, z), yaw);
    }
    add_block(&mut mesh, vec3(-0.75, 0.0, 1.85), vec3(2.1, 0.62, 0.3), 0.025, OCHRE);
    add_block(&mut mesh, vec3(-0.75, 0.6, 1.85), vec3(2.2, 0.08, 0.42), 0.025, STONE);
    let mut gate = arch(1.9, 2.6, OCHRE, false);
    add_block(&mut gate, Vec3::Y * 2.6, vec3(2.06, 0.1, 0.64), 0.03, TERRACOTTA);
    mesh.place(&gate, vec3(-2.2, 0.0, 0.0), 0.0);
    for (x, z, tall) in
        [(3.3, -4.2, 2.6), (-3.0, -5.9, 2.9), (1.0, -6.0, 2.4), (5.9, 5.9, 2.8), (-5.9, 5.8, 2.5), (-6.0, -1.0, 2.2)]
    {
        mesh.place(&potted_cypress(tall, random), vec3(x, 0.0, z), 0.0);
    }
    let side = cloister();
    for quarter in 0..4 {
        mesh.place(&side, Vec3::ZERO, quarter as f32 * PI / 2.0);
    }
    mesh
}
