//! The ruined temple round the crack. Paint is the stone's linear colour.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use std::f32::consts::PI;
use vitrine_geometry::{Mesh, Paint, Random, noise, shapes, smoothstep};

const COLUMN: f32 = 3.1;
/// The radius of the paving.
const TERRACE: f32 = 9.0;
const GRASS: Paint = Paint::new(0.13, 0.15, 0.05);
/// The material of a column's drum.
const FLUTED: u16 = 1;

pub fn stone(random: &mut Random) -> Paint {
    Paint::new(0.33, 0.3, 0.27).times(random.between(0.75, 1.15))
}

/// A fluted drum from y = 0 up, snapped off unevenly if it is `broken`.
fn drum(height: f32, broken: bool, sides: usize, random: &mut Random) -> Mesh {
    const RADIUS: f32 = 0.31;
    let profile = [
        (0.0, 0.0),
        (RADIUS - 0.07, -0.02),
        (RADIUS, 0.03),
        (RADIUS, 0.03),
        (RADIUS, height),
        (RADIUS, height),
        (RADIUS - 0.08, height),
        (0.14, height),
        (0.0, height),
    ];
    // Its ends are hidden in a stack.
    let mut mesh = shapes::lathe(&profile.map(Vec2::from)[if broken { 0..9 } else { 1..7 }], sides);
    let (shift, slant) = (random.around(50.0), random.direction().xz() * 0.6);
    for vertex in &mut mesh.vertices {
        vertex.uv.y = smoothstep(RADIUS - 0.01, RADIUS - 0.04, vertex.position.xz().length());
        if broken && vertex.position.y > height / 2.0 {
            let flat = vertex.position.xz();
            vertex.position.y += noise(flat * 5.0 + shift) * 0.2 + flat.dot(slant);
        }
    }
    mesh
}

fn add_column(mesh: &mut Mesh, at: Vec3, height: f32, random: &mut Random) {
    let yaw = random.around(0.1) + at.x.atan2(at.z);
    let (sides, bevel) = if at.length() < 6.0 { (16, 1) } else { (10, 0) };
    let ring = [(0.43, 0.0), (0.42, 0.1), (0.3, 0.17)].map(Vec2::from);
    let (slab, ring) = (shapes::block(vec3(0.92, 0.2, 0.92), 0.025 * bevel as f32, bevel), shapes::lathe(&ring, sides));
    mesh.add(&slab, at + Vec3::Y * 0.09, yaw, stone(random));
    mesh.add(&ring, at + Vec3::Y * 0.19, yaw, stone(random));
    let drums = (height / 0.9).ceil();
    for index in 0..drums as usize {
        let length = (height - 0.3) / drums;
        let part = drum(length, height < COLUMN && index + 1 == drums as usize, sides, random);
        let base = at + vec3(random.around(0.015), 0.3 + index as f32 * length, random.around(0.015));
        mesh.add(&part, base, yaw, stone(random).of(FLUTED));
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
    add_column(&mut mesh, vec3(2.7, 0.0, 1.95), 1.15, random);
    add_column(&mut mesh, vec3(-4.2, 0.0, -1.5), 2.0, random);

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
    for (x, z, yaw) in [(4.3, -2.6, 0.7), (5.6, -1.3, 1.2), (-5.6, 3.6, 2.4), (-2.2, -5.6, 1.7)] {
        let lying = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
        mesh.add_posed(&drum(0.95, true, 14, random), vec3(x, 0.29, z), lying, Vec3::ONE, stone(random).of(FLUTED));
    }
    for _ in 0..20 {
        let (at, size) = (on_ring(random.around(11.0)) * random.between(1.3, 1.9), random.between(0.3, 0.9));
        let scale = vec3(1.4, random.between(0.6, 1.1), 1.0) * size;
        let at = at.with_y(height(at.xz()));
        mesh.add_posed(&shapes::rock(random, 3), at, Quat::from_rotation_y(at.x), scale, stone(random).times(0.6));
    }
    let kerb = shapes::block(vec3(1.16, 0.7, 0.5), 0.0, 0);
    for index in 0..48 {
        let at = on_ring(index as f32 * 22.0 / 48.0) / 7.9 * (TERRACE + random.around(0.05));
        let sunk = at.with_y(random.around(0.05) - 0.27);
        mesh.add(&kerb, sunk, at.x.atan2(at.z) + random.around(0.04), stone(random).times(0.7));
    }
    mesh
}

/// The hill that the temple stands on, and ranges of mountains beyond its valley.
fn height(at: Vec2) -> f32 {
    let out = at.length();
    let ridges = (1.0 - 1.6 * noise(at * 0.009 + 3.0).abs() - 0.3 * noise(at * 0.04).abs())
        * smoothstep(30.0, 330.0, out).powf(0.6)
        * 33.0;
    let knolls = (noise(at * 0.13) * 4.5 + noise(at * 0.5)) * smoothstep(TERRACE, 24.0, out);
    ridges + knolls - 0.25 - smoothstep(TERRACE, 50.0, out) * 13.0
}

pub fn land() -> Mesh {
    Mesh::rings(200, 19, &|ring| TERRACE * 1.1f32.powf(ring + ring * ring * 0.055), &height)
}

pub fn terrace() -> Mesh {
    Mesh::rings(24, 3, &|ring| ring * TERRACE / 3.0, &|_| 0.0)
}

/// Tufts of grass along the terrace's edge, and cypresses down the hill.
pub fn plants() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(5));
    for _ in 0..150 {
        let at = Vec2::from_angle(random.around(PI)) * random.between(6.3, 12.0);
        let foot = vec3(at.x, if at.length() > TERRACE { height(at) } else { 0.0 }, at.y);
        let size = random.between(0.04, 0.09) * (at.length() - 3.0);
        mesh.add_posed(&shapes::rosette(11, 0.04, random), foot, Quat::IDENTITY, Vec3::splat(size), GRASS);
    }
    // They keep clear of the camera's widest circle.
    for _ in 0..110 {
        let at = Vec2::from_angle(random.around(PI)) * random.between(19.0, 44.0);
        if noise(at * 0.11 + 9.0) > -0.1 {
            let (foot, size) = (vec3(at.x, height(at) - 0.8, at.y), vec3(0.9, random.between(2.4, 4.2), 0.8));
            mesh.add_posed(&shapes::cypress(6, 40, random), foot, Quat::IDENTITY, size, GRASS.times(0.25));
        }
    }
    mesh
}
