//! With no scene, the water is a round pool.

use glam::{Quat, Vec2, Vec3, vec3};
use std::f32::consts::TAU;
use vitrine_geometry::{Mesh, Paint, Random, shapes};

/// To the middle of the coping, under which the water ends.
const RADIUS: f32 = 4.9;

pub fn surface() -> Mesh {
    const RINGS: usize = 24;
    Mesh::rings(72, RINGS, &|ring| ring * RADIUS / RINGS as f32, &|_| 0.0)
}

/// It shoals towards the edge, which keeps waves from topping the coping.
pub fn bed() -> Mesh {
    Mesh::rings(48, 12, &|ring| ring * 0.5, &|at| (at.length_squared() / (RADIUS * RADIUS)).powi(2) * 1.1 - 1.4)
}

/// Two courses of dressed stones.
pub fn coping() -> Mesh {
    const STONES: usize = 30;
    let (mut mesh, random) = (Mesh::default(), &mut Random(5));
    for (shift, height, tall, breadth, tone) in [(0.0, 0.22, 0.2, 0.62, 2.6), (0.5, -0.2, 0.7, 0.44, 1.7)] {
        let size = vec3(TAU * (RADIUS + breadth / 2.0) / STONES as f32, tall, breadth);
        let stone = shapes::block(size, 0.05, 2);
        for index in 0..STONES {
            let angle = (index as f32 + shift) * TAU / STONES as f32;
            let (out, turn) = (Vec2::from_angle(angle) * RADIUS, Quat::from_rotation_y(angle));
            let paint = Paint::new(0.3, 0.26, 0.21).times(tone * random.between(0.82, 1.1));
            mesh.add_posed(&stone, vec3(out.y, height + random.around(0.012), out.x), turn, Vec3::ONE, paint);
        }
    }
    mesh
}

/// What stands in it, less the parts that would show under its wall.
pub fn stones() -> Mesh {
    super::cove::stones().trimmed(&|vertex| vertex.position.y > -0.1)
}
