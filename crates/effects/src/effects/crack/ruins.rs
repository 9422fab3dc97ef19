//! The ruined temple round the crack. Paint is the stone's linear colour.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3, vec4};
use vitrine_geometry::{Mesh, Random, noise, outline, shapes};

const COLUMN: f32 = 3.1;

fn stone(random: &mut Random) -> Vec4 {
    vec4(0.36, 0.32, 0.29, 0.0) * random.between(0.75, 1.15)
}

/// A fluted drum from y = 0 up, snapped off unevenly if it is `broken`.
fn drum(height: f32, broken: bool, sides: usize, random: &mut Random) -> Mesh {
    const RADIUS: f32 = 0.31;
    let profile = [(0.0, 0.0), (RADIUS - 0.03, 0.0), (RADIUS, 0.03), (RADIUS, height - 0.03), (RADIUS - 0.02, height)];
    let cap = [(RADIUS - 0.04, height), (0.14, height), (0.0, height)];
    let profile: Vec<Vec2> = profile.iter().chain(&cap).map(|point| vec2(point.0, point.1)).collect();
    let mut mesh = shapes::lathe(&profile, sides);
    let (shift, slant) = (random.around(50.0), random.direction().xz() * 0.6);
    for vertex in &mut mesh.vertices {
        if broken && vertex.position.y > height / 2.0 {
            let flat = vertex.position.xz();
            vertex.position.y += noise(flat * 5.0 + shift) * 0.2 + flat.dot(slant);
        }
    }
    mesh
}

fn add_column(mesh: &mut Mesh, at: Vec3, height: f32, random: &mut Random) {
    let yaw = random.around(0.1) + at.x.atan2(at.z);
    let sides = if at.length() < 6.0 { 20 } else { 12 };
    let ring = [(0.42, 0.0), (0.44, 0.05), (0.41, 0.11), (0.34, 0.13), (0.3, 0.2)].map(|point| vec2(point.0, point.1));
    let (slab, ring) = (shapes::block(vec3(0.92, 0.2, 0.92), 0.025, 1), shapes::lathe(&ring, sides));
    mesh.add(&slab, at + Vec3::Y * 0.09, yaw, stone(random));
    mesh.add(&ring, at + Vec3::Y * 0.19, yaw, stone(random));
    let drums = (height / 0.9).ceil();
    for index in 0..drums as usize {
        let length = (height - 0.3) / drums;
        let part = drum(length, height < COLUMN && index + 1 == drums as usize, sides, random);
        let base = at + vec3(random.around(0.015), 0.3 + index as f32 * length, random.around(0.015));
        mesh.add(&part, base, yaw, stone(random) + Vec4::W);
    }
    if height >= COLUMN {
        mesh.add_posed(
            &ring,
            at + Vec3::Y * (height + 0.1),
            Quat::from_xyzw(1.0, 0.0, 0.0, 0.0),
            Vec3::ONE,
            stone(random),
        );
        mesh.add(&slab, at + Vec3::Y * (height + 0.19), yaw, stone(random));
    }
}

pub fn lone_pillar() -> Mesh {
    let mut mesh = Mesh::default();
    add_column(&mut mesh, vec3(1.75, 0.0, 1.9), 1.3, &mut Random(2));
    mesh
}

pub fn temple() -> Mesh {
    let random = &mut Random(9);
    let mut mesh = Mesh::default();
    add_column(&mut mesh, vec3(2.35, 0.0, 1.9), 1.25, random);
    add_column(&mut mesh, vec3(-3.6, 0.0, -0.9), 2.0, random);

    // The colonnade stands beyond the camera's circle, so that no orbit passes through it.
    let on_ring = |index: f32| Quat::from_rotation_y(index * std::f32::consts::TAU / 22.0) * Vec3::NEG_Z * 7.9;
    let whole = |index: usize| 0b11_0011_0001_0110_0100_1110 >> (index % 22) & 1 == 1;
    for index in 0..22 {
        let at = on_ring(index as f32);
        add_column(&mut mesh, at, if whole(index) { COLUMN } else { random.between(0.7, 2.3) }, random);
        if whole(index) && whole(index + 1) {
            let middle = on_ring(index as f32 + 0.5) * 0.99;
            let lintel = shapes::block(vec3(2.3, 0.5, 0.7), 0.04, 1);
            mesh.add(&lintel, middle + Vec3::Y * (COLUMN + 0.54), middle.x.atan2(middle.z), stone(random));
        }
    }
    for (x, z, yaw) in [(4.3, -2.6, 0.7), (5.0, -1.7, 1.2), (-4.4, 2.9, 2.4), (-2.2, -5.6, 1.7)] {
        let lying = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
        mesh.add_posed(&drum(0.95, true, 20, random), vec3(x, 0.29, z), lying, Vec3::ONE, stone(random) + Vec4::W);
    }
    for _ in 0..18 {
        let (at, size) = (on_ring(random.around(11.0)) * random.between(1.15, 1.9), random.between(0.3, 0.9));
        let scale = vec3(1.4, random.between(0.6, 1.1), 1.0) * size;
        mesh.add_posed(&shapes::rock(random, 3), at, Quat::from_rotation_y(at.x), scale, stone(random) * 0.6);
    }
    mesh
}

/// Loose stones in clusters, less those that the crack has swallowed.
pub fn rubble(crack: &[Vec<Vec2>]) -> Mesh {
    let random = &mut Random(21);
    let rocks = [(); 4].map(|_| shapes::rock(random, 2));
    let mut mesh = Mesh::default();
    let mut cluster = Vec2::ZERO;
    for index in 0..78 {
        if index % 6 == 0 {
            cluster = Vec2::from_angle(index as f32 * 0.4) * (1.5 + index as f32 * 0.06);
        }
        let at = cluster + vec2(random.around(0.55), random.around(0.55));
        let size = if index % 6 == 0 { random.between(0.14, 0.28) } else { random.between(0.035, 0.11) };
        let (turn, paint) = (Quat::from_rotation_y(random.around(3.0)), stone(random) * 0.5);
        let is_open = |point| crack.iter().filter(|corners| outline::contains(corners, point)).count() % 2 == 1;
        if ![Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].iter().any(|side| is_open(at + *side * size * 0.6)) {
            mesh.add_posed(&rocks[index % 4], vec3(at.x, size * 0.35, at.y), turn, vec3(1.3, 0.8, 1.0) * size, paint);
        }
    }
    mesh
}
