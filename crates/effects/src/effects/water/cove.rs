//! The cove: open to the sea towards -Z. Paint is a linear colour, with w 1 on rock and, on a palm, how far it sways.

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use vitrine_geometry::{Mesh, Random, Vertex, noise, shapes, smoothstep};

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

/// x, z and size in tenths.
const BOULDERS: [(i8, i8, i8); 16] = [
    (-62, -40, 15),
    (-72, -26, 9),
    (-49, -27, 5),
    (19, -62, 19),
    (38, -58, 13),
    (4, -72, 9),
    (34, -34, 6),
    (30, 19, 7),
    (39, 25, 4),
    (-50, 30, 5),
    (-127, -120, 30),
    (-104, -118, 12),
    (-100, -30, 16),
    (-96, 32, 11),
    (56, 62, 9),
    (-56, 68, 7),
];

/// The lowest that the eye may be, to clear the land and ride over the boulders.
pub fn clearance(at: Vec2) -> f32 {
    BOULDERS.iter().fold(height(at).max(0.0) * 1.3, |lowest, &(x, z, size)| {
        let (away, size) = (at.distance(vec2(x.into(), z.into()) / 10.0), f32::from(size) / 10.0);
        lowest.max(size * 1.9 * smoothstep(size * 3.2, size, away))
    })
}

fn add_rock(mesh: &mut Mesh, at: Vec3, scale: Vec3, detail: usize, random: &mut Random) {
    let paint = (vec3(0.34, 0.27, 0.2) * random.between(0.8, 1.15)).extend(1.0);
    mesh.add_posed(&shapes::rock(random, detail), at, Quat::IDENTITY, scale, paint);
}

pub fn land() -> Mesh {
    Mesh::terrain(56, 15.0, 160.0, &height)
}

pub fn rocks() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(4));
    for (x, z, size) in BOULDERS {
        let (at, size) = (vec2(x.into(), z.into()) / 10.0, f32::from(size) / 10.0);
        // Tall enough to stand on the bed and still break the surface.
        let (bed, top) = (height(at), height(at).max(0.0) + size * 0.95);
        let scale = vec3(size * 1.25, (top - bed) * 0.75, size * 1.1);
        add_rock(&mut mesh, vec3(at.x, top - scale.y * 0.85, at.y), scale, if size > 0.8 { 6 } else { 4 }, random);
    }
    for _ in 0..28 {
        let at = vec2(random.around(6.5), random.around(6.0));
        let scale = vec3(1.3, 0.7, 1.0) * (0.08 + random.unit() * random.unit() * 0.4);
        add_rock(&mut mesh, vec3(at.x, height(at), at.y), scale, 2, random);
    }
    mesh
}

/// They hide the line where the sand gives way to scrub.
pub fn bushes() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(2));
    for _ in 0..170 {
        let at = Vec2::from_angle(random.around(std::f32::consts::PI)) * random.between(8.0, 14.0);
        if (0.75..1.9).contains(&height(at)) {
            let (size, green) = (random.between(0.3, 0.7), vec4(random.between(0.1, 0.2), 0.21, 0.05, 0.0));
            mesh.add_posed(
                &shapes::rock(random, 2),
                vec3(at.x, height(at), at.y),
                Quat::IDENTITY,
                vec3(1.3, 0.9, 1.3) * size,
                green,
            );
        }
    }
    mesh
}

/// The plain scene's rocks, which give the water a scale.
pub fn stones() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(8));
    for (x, z, size) in [(2.6, -1.8, 1.0), (3.7, -1.0, 0.5), (1.8, -0.7, 0.3)] {
        add_rock(&mut mesh, vec3(x, 0.0, z), vec3(1.2, 1.0, 1.0) * size, 2 + (size * 4.0) as usize, random);
    }
    mesh
}

fn add_frond(mesh: &mut Mesh, crown: Vec3, out: Vec3, rise: f32, paint: Vec4) {
    const LEAFLETS: usize = 18;
    let spine = |t: f32| crown + out * t * (2.1 - 0.5 * t) + Vec3::Y * t * (rise - 1.25 * t);
    for leaflet in 0..2 * LEAFLETS {
        let t = (leaflet / 2) as f32 / LEAFLETS as f32;
        let side = out.cross(Vec3::Y) * if leaflet % 2 == 0 { 1.0 } else { -1.0 };
        let length = 0.16 + 1.7 * t * (1.0 - t);
        let tip = spine(t + 0.16) + (side - Vec3::Y * 0.55) * length * 0.8;
        let normal = (Vec3::Y + side * 0.5).normalize();
        for (position, light) in [(spine(t), 0.5), (spine(t + 0.95 / LEAFLETS as f32), 0.65), (tip, 1.5)] {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.vertices.push(Vertex {
                position,
                normal,
                uv: Vec2::ZERO,
                paint: (paint * light * (0.7 + t * 0.6)).with_w(t),
            });
        }
    }
}

pub fn palms() -> Mesh {
    let (mut mesh, random) = (Mesh::default(), &mut Random(6));
    for (x, z) in [
        (8.6, -6.6),
        (7.6, -9.0),
        (10.4, -4.2),
        (10.2, -8.4),
        (10.4, 5.0),
        (3.0, 11.5),
        (-8.0, 10.5),
        (-12.0, 2.0),
        (-12.8, -1.0),
    ] {
        let (foot, tall) = (vec3(x, height(vec2(x, z)) - 0.1, z), random.between(1.9, 2.6));
        let lean = -foot.with_y(0.0).normalize() * random.between(0.5, 1.5) + random.direction().with_y(0.0) * 0.4;
        let profile: Vec<Vec2> =
            (0..=8).map(|ring| vec2(0.06 + 0.09 / (1.0 + ring as f32), ring as f32 / 8.0)).collect();
        let mut trunk = shapes::lathe(&profile, 7);
        for vertex in &mut trunk.vertices {
            let t = vertex.position.y;
            vertex.position = vertex.position.with_y(t * tall) + lean * t * (1.6 - 0.6 * t);
        }
        mesh.add(&trunk, foot, 0.0, vec4(0.24, 0.17, 0.11, 0.0));
        for frond in 0..12 {
            let out = Quat::from_rotation_y(frond as f32 * 2.4 + x) * Vec3::X;
            let paint = vec4(random.between(0.06, 0.095), random.between(0.11, 0.14), 0.03, 0.0);
            add_frond(&mut mesh, foot + lean + Vec3::Y * tall, out, 0.2 + frond as f32 * 0.135, paint);
        }
    }
    mesh
}
