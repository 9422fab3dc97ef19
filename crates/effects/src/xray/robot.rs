//! The robot's parts, each in its joint's space. Paint is a linear colour, and in w the joint plus 16 times the finish.

use super::walk::{HEAD, SIDES, TORSO};
use glam::{Vec3, vec3};
use vitrine_geometry::{Mesh, Paint, shapes};

/// The shader library's `BARE` and `LAMP` materials.
const BARE: u16 = 1;
const GLOWING: u16 = 2;

const PAINTED: Paint = Paint::new(1.0, 1.0, 1.0);
const IVORY: Paint = Paint::new(0.8, 0.77, 0.7).of(BARE);
const STEEL: Paint = Paint::new(0.05, 0.055, 0.07).of(BARE);
const VISOR: Paint = Paint::new(0.006, 0.009, 0.016).of(BARE);
const LAMP: Paint = Paint::new(0.25, 0.9, 1.0).of(GLOWING);

/// A rounded box: its joint, finish, centre, size and corner radius, in centimetres.
type Part = (usize, Paint, [i8; 3], [i8; 3], i8);

const MIDDLE: [Part; 11] = [
    (TORSO, STEEL, [0, 3, 0], [30, 17, 23], 7),
    (TORSO, STEEL, [0, 14, 0], [22, 14, 20], 6),
    (TORSO, PAINTED, [0, 37, 0], [52, 42, 40], 15),
    (TORSO, IVORY, [0, 37, 16], [29, 23, 12], 5),
    (TORSO, LAMP, [0, 39, 20], [8, 8, 7], 3),
    (TORSO, IVORY, [0, 39, -24], [34, 32, 17], 6),
    (TORSO, STEEL, [0, 60, 0], [14, 12, 14], 5),
    (HEAD, IVORY, [0, 23, 1], [60, 43, 48], 17),
    (HEAD, VISOR, [0, 22, 16], [47, 28, 23], 11),
    (HEAD, STEEL, [12, 52, -4], [2, 20, 2], 1),
    (HEAD, LAMP, [12, 64, -4], [6, 6, 6], 3),
];

/// The left side. Joints above `HEAD` count from that side's first.
const PAIRED: [Part; 12] = [
    (HEAD, LAMP, [10, 23, 25], [7, 12, 7], 3),
    (HEAD, PAINTED, [30, 22, 0], [10, 21, 21], 5),
    (TORSO, STEEL, [8, 37, -33], [8, 22, 8], 4),
    (2, IVORY, [1, 0, 0], [19, 18, 20], 8),
    (2, STEEL, [0, -14, 0], [8, 24, 8], 4),
    (3, PAINTED, [0, -11, 0], [14, 22, 15], 6),
    (3, STEEL, [0, -26, 0], [11, 14, 13], 5),
    (4, STEEL, [0, -14, 0], [11, 34, 12], 5),
    (5, IVORY, [0, 0, 2], [14, 13, 14], 6),
    (5, PAINTED, [0, -16, 0], [17, 24, 18], 7),
    (6, IVORY, [0, -4, 5], [19, 13, 30], 6),
    (6, STEEL, [0, -10, 5], [20, 4, 31], 2),
];

pub fn mesh() -> Mesh {
    let mut mesh = Mesh::default();
    let metres = |[x, y, z]: [i8; 3]| vec3(x.into(), y.into(), z.into()) / 100.0;
    for (parts, side, first) in [(&MIDDLE[..], 1.0, 0), (&PAIRED, 1.0, SIDES[0]), (&PAIRED, -1.0, SIDES[1])] {
        for &(joint, finish, at, size, radius) in parts {
            let joint = if joint > HEAD { first + joint - 2 } else { joint };
            let part = shapes::block(metres(size), f32::from(radius) / 100.0, 1 + radius as usize / 8);
            mesh.add(&part, metres(at) * Vec3::ONE.with_x(side), 0.0, finish.on(joint as u16));
        }
    }
    mesh
}

/// A box round every pose, on the torso. It resets the depth for a fraction of the robot's own triangles.
pub fn bounds() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add(&shapes::block(vec3(1.25, 2.3, 1.4), 0.0, 0), Vec3::Y * 0.3, 0.0, Paint::NONE.on(TORSO as u16));
    mesh
}
