//! The city.

use super::bridge::add_bridge;
use super::land::{BLOCK, RADIUS, from_river, height, settled};
use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};
use vitrine_geometry::{Mesh, Paint, Random, shapes, smoothstep};

/// What the shader's `Building` reads.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Building {
    tone: f32,
    style: f32,
    height: f32,
    signal: f32,
}

const BEACON: f32 = 1.0;

pub fn floodlit(strength: f32) -> Building {
    Building { tone: 0.0, style: 0.0, height: 0.0, signal: -strength }
}

pub fn add_box(mesh: &mut Mesh, base: Vec3, size: Vec3, building: Building) {
    let mut part = shapes::block(size, 0.0, 0);
    // The last face is the underside, which nobody sees.
    part.indices.truncate(30);
    mesh.add(&part, base + Vec3::Y * size.y / 2.0, 0.0, Paint::data(building));
}

fn add_tower(mesh: &mut Mesh, at: Vec2, plot: Vec2, tall: f32, random: &mut Random) {
    let building = Building { tone: random.unit(), style: random.unit(), height: tall, signal: 0.0 };
    let mut top = vec3(at.x, 0.0, at.y);
    let mut size = vec3(plot.x, 0.0, plot.y);
    if tall > 0.9 && tall < 2.4 && random.unit() < 0.16 {
        let radius = plot.min_element() / 2.0;
        let profile =
            [(1.0, 0.0), (1.0, 0.92), (1.0, 0.92), (0.7, 0.92), (0.7, 0.92), (0.7, 1.0), (0.7, 1.0), (0.0, 1.0)];
        let mut tower = shapes::lathe(&profile.map(|point| vec2(point.0 * radius, point.1 * tall)), 14);
        // Its lines frame seven bays.
        tower.vertices.iter_mut().for_each(|vertex| vertex.uv.x *= 7.0);
        mesh.add(&tower, top, 0.0, Paint::data(Building { height: tall * 0.92, ..building }));
        top.y = tall;
    } else {
        let tiers = 1 + (tall.min(1.7) * random.between(0.6, 1.7)) as usize;
        for tier in 1..=tiers {
            size.y = (tall - top.y) * if tier == tiers { 1.0 } else { random.between(0.45, 0.75) };
            add_box(mesh, top, size, building);
            top.y += size.y;
            size *= vec3(random.between(0.66, 0.9), 1.0, random.between(0.66, 0.9));
        }
        if tall > 0.3 {
            add_box(
                mesh,
                top + vec3(random.around(0.03), 0.0, random.around(0.03)),
                (size * 0.55).with_y(0.045),
                building,
            );
        } else if random.unit() < 0.55 {
            add_box(mesh, top + (size * random.direction() * 0.25).with_y(0.0), (size * 0.3).with_y(0.025), building);
        }
    }
    if tall > 1.35 {
        add_box(mesh, top, vec3(0.014, tall * 0.16, 0.014), Building { height: 0.0, ..building });
        add_box(mesh, top + Vec3::Y * tall * 0.16, Vec3::splat(0.028), Building { signal: BEACON, ..building });
    }
}

/// The plain scene's model.
pub fn blocks() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(5));
    for index in 0..60 {
        let at = vec2((index % 10) as f32 - 4.5, (index / 10) as f32 - 2.5) * 0.7;
        let tall = 0.25 + random.unit() * random.unit() * (2.6 - at.length() * 0.4 - at.y * 0.3);
        add_tower(&mut mesh, at, vec2(random.between(0.42, 0.56), random.between(0.42, 0.56)), tall, random);
    }
    mesh
}

/// A shape turned on a lathe, from hundredths of radius and height.
fn add_round(mesh: &mut Mesh, at: Vec2, profile: &[(u8, u8)], building: Building) {
    let profile: Vec<Vec2> = profile.iter().map(|point| vec2(point.0.into(), point.1.into()) / 100.0).collect();
    mesh.add(&shapes::lathe(&profile, 16), vec3(at.x, 0.0, at.y), 0.0, Paint::data(building));
}

/// The ways to divide a block: each lot's centre and size, in hundredths of a metre.
const LAYOUTS: [&[[i8; 4]]; 5] = [
    &[[0, 0, 54, 54]],
    &[[-17, -17, 28, 28], [17, -17, 28, 28], [-17, 17, 28, 28], [17, 17, 28, 28]],
    &[[0, -21, 62, 16], [0, 21, 62, 16], [-23, 0, 15, 27], [23, 0, 15, 27]],
    &[[-22, 0, 15, 62], [0, 0, 13, 56], [22, 0, 15, 62]],
    &[[0, -15, 62, 30], [-18, 19, 22, 22], [15, 19, 32, 22]],
];

pub fn towers() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(14));
    let (tallest, mast) = (vec2(0.5, -1.5) * BLOCK, vec2(-4.5, 1.5) * BLOCK);

    add_round(&mut mesh, mast, &[(9, 0), (4, 30), (2, 150)], floodlit(0.2));
    add_round(
        &mut mesh,
        mast,
        &[(2, 150), (13, 158), (13, 166), (2, 172), (0, 225)],
        Building { tone: 0.2, style: 0.1, height: 1.66, signal: 0.0 },
    );
    add_bridge(&mut mesh, 0.0);
    add_bridge(&mut mesh, -3.0 * BLOCK);
    for index in 0..14 * 14 {
        let centre = (vec2((index % 14) as f32, (index / 14) as f32) - 6.5) * BLOCK;
        let downtown = smoothstep(4.2, 0.6, centre.distance(vec2(-0.3, -0.7)));
        let layout =
            if random.unit() < downtown * 0.95 || centre == tallest { 0 } else { random.between(1.0, 5.0) as usize };
        let (is_turned, storeys) = (random.unit() < 0.5, random.unit() * random.unit());
        for lot in LAYOUTS[layout] {
            let lot = Vec4::from(lot.map(f32::from)) / 100.0;
            let lot = if is_turned { vec4(lot.y, lot.x, lot.w, lot.z) } else { lot };
            let (at, plot) = (centre + vec2(lot.x, lot.y), vec2(lot.z, lot.w) * random.between(0.85, 1.0));
            let reach = [random.between(1.1, 2.6), random.between(0.2, 1.1), 0.3, 0.5, 0.6][layout];
            let tall =
                if centre == tallest { 3.05 } else { 0.06 + storeys * random.between(0.15, 0.5) + downtown * reach };
            if from_river(at).abs() > 0.56 + plot.y / 2.0
                && at.length() < RADIUS + 0.3 - random.unit() * 0.7
                && centre != mast
            {
                add_tower(&mut mesh, at, plot, tall, random);
            }
        }
    }
    add_suburbs(&mut mesh, random);
    mesh
}

/// Low buildings, which thin out along the valley and the highways.
fn add_suburbs(mesh: &mut Mesh, random: &mut Random) {
    for index in 0..60 * 60 {
        let at = (vec2((index % 60) as f32, (index / 60) as f32) - 29.5) * BLOCK / 2.0;
        let is_free = at.length() > RADIUS + 0.1 && from_river(at).abs() > 0.8;
        if is_free && random.unit() < settled(at) * smoothstep(12.0, 4.0, at.length()) * 0.8 {
            let tall = 0.07 + random.unit() * random.unit() * 0.3;
            let size = vec3(random.between(0.14, 0.27), tall + 0.1, random.between(0.14, 0.27));
            let building = Building { tone: random.unit(), style: random.unit(), height: 1.0, signal: 0.0 };
            add_box(mesh, vec3(at.x, height(at) - 0.1, at.y), size, building);
        }
    }
}
