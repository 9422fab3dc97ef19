//! The city and its land. A building's paint is two random numbers, its height, and 1 on a beacon.

use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};
use vitrine_geometry::{Mesh, Random, Vertex, noise, shapes, smoothstep};

/// The distance between streets.
pub const BLOCK: f32 = 0.8;
pub const RADIUS: f32 = 5.6;

/// Signed, so that it can be interpolated across a triangle.
fn from_river(at: Vec2) -> f32 {
    at.y - 2.5 + 0.28 * at.x - 0.8 * (at.x * 0.55 + 0.6).sin()
}

fn height(at: Vec2) -> f32 {
    let outskirts = smoothstep(RADIUS + 0.6, RADIUS + 6.0, at.length());
    let ridges = (1.0 - 1.5 * noise(at * 0.17 + 7.0).abs()) * (1.0 + smoothstep(9.0, 26.0, at.length()) * 1.7);
    ridges.max(0.0) * outskirts * smoothstep(0.5, 4.0, from_river(at).abs())
}

/// The lowest that the eye may be, to clear both towers and hills.
pub fn skyline(at: Vec2) -> f32 {
    height(at) + 0.7 + 2.3 * smoothstep(RADIUS, 2.0, at.length())
}

pub fn plain() -> Mesh {
    rings(0.0, 16, &|ring| ring * 0.4)
}

pub fn hills() -> Mesh {
    rings(6.4, 26, &|ring| ring * (0.4 + ring * ring * ring * 0.00016))
}

/// The land from `start` outwards, `count` rings at the distances that `out` gives. Paint is the distance to the river.
fn rings(start: f32, count: usize, out: &dyn Fn(f32) -> f32) -> Mesh {
    const SIDES: usize = 80;
    let mut mesh = Mesh::default();
    mesh.add_grid(SIDES, count, &mut |side, ring| {
        let at =
            Vec2::from_angle((side % SIDES) as f32 / SIDES as f32 * std::f32::consts::TAU) * (start + out(ring as f32));
        Vertex { paint: Vec4::X * from_river(at), ..Vertex::on_land(at, 0.2, &height) }
    });
    mesh
}

fn add_box(mesh: &mut Mesh, base: Vec3, size: Vec3, paint: Vec4) {
    let mut part = shapes::block(size, 0.0, 0);
    // The last face is the underside, which nobody sees.
    part.indices.truncate(30);
    mesh.add(&part, base + Vec3::Y * size.y / 2.0, 0.0, paint);
}

fn add_tower(mesh: &mut Mesh, at: Vec2, plot: Vec2, tall: f32, random: &mut Random) {
    let paint = vec4(random.unit(), random.unit(), tall, 0.0);
    let mut top = vec3(at.x, 0.0, at.y);
    let mut size = vec3(plot.x, 0.0, plot.y);
    if tall > 0.9 && random.unit() < 0.25 {
        let radius = plot.min_element() / 2.0;
        let profile = [(1.0, 0.0), (1.0, 0.92), (1.0, 0.92), (0.6, 1.0), (0.6, 1.0), (0.0, 1.0)];
        mesh.add(&shapes::lathe(&profile.map(|point| vec2(point.0 * radius, point.1 * tall)), 14), top, 0.0, paint);
        top.y = tall;
    } else {
        let tiers = 1 + (tall.min(1.7) * random.between(0.6, 1.7)) as usize;
        for tier in 1..=tiers {
            size.y = (tall - top.y) * if tier == tiers { 1.0 } else { random.between(0.45, 0.75) };
            add_box(mesh, top, size, paint);
            top.y += size.y;
            size *= vec3(random.between(0.66, 0.9), 1.0, random.between(0.66, 0.9));
        }
        if tall > 0.3 {
            add_box(
                mesh,
                top + vec3(random.around(0.03), 0.0, random.around(0.03)),
                (size * 0.55).with_y(0.045),
                paint,
            );
        } else if random.unit() < 0.55 {
            add_box(mesh, top + (size * random.direction() * 0.25).with_y(0.0), (size * 0.3).with_y(0.025), paint);
        }
    }
    if tall > 1.35 {
        add_box(mesh, top, vec3(0.014, tall * 0.16, 0.014), paint.with_z(0.0));
        add_box(mesh, top + Vec3::Y * tall * 0.16, Vec3::splat(0.028), paint.with_w(1.0));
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

pub fn towers() -> Mesh {
    city(0.0)
}

/// The city round a square that is kept clear for the reader's model.
pub fn suburbs() -> Mesh {
    city(2.6)
}

fn city(clearing: f32) -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(12));
    for index in 0..14 * 14 {
        let centre = (vec2((index % 14) as f32, (index / 14) as f32) - 6.5) * BLOCK;
        let downtown = smoothstep(3.9, 0.5, centre.distance(vec2(-0.3, -0.7)));
        let whole_block = random.unit() < downtown * 0.95;
        for lot in 0..if whole_block { 1 } else { 4 } {
            let corner = vec2((lot % 2) as f32, (lot / 2) as f32) - 0.5;
            let at = if whole_block { centre } else { centre + corner * 0.33 };
            let plot =
                vec2(random.between(0.75, 1.0), random.between(0.75, 1.0)) * if whole_block { 0.54 } else { 0.29 };
            let reach = if whole_block { random.between(0.9, 2.7) } else { random.between(0.2, 1.1) };
            let tall = 0.08 + random.unit() * random.unit() * 0.4 + downtown * reach;
            if from_river(at).abs() > 0.62
                && at.length() < RADIUS + 0.3 - random.unit() * 0.7
                && random.unit() < 0.93
                && at.length() > clearing
            {
                add_tower(&mut mesh, at, plot, tall, random);
            }
        }
    }
    mesh
}
