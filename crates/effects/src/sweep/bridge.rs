//! A suspension bridge over the river.

use super::city::{add_box, floodlit};
use super::land::river_at;
use glam::{Quat, Vec3, vec3};
use vitrine_geometry::{Mesh, Paint, shapes};

const HALF_LENGTH: f32 = 0.72;
const HALF_WIDTH: f32 = 0.085;
/// From the middle to a tower.
const HALF_SPAN: f32 = 0.33;
const TOWER: f32 = 0.42;

/// The height of the road, at a distance from the middle.
pub fn deck(along: f32) -> f32 {
    0.1 * (1.0 - (along / HALF_LENGTH).powi(2)).max(0.0)
}

/// The main cable sags between the towers, and runs down from them to the banks.
fn cable(along: f32) -> f32 {
    let from_tower = along.abs() / HALF_SPAN - 1.0;
    let slack =
        if from_tower < 0.0 { from_tower * (2.0 + from_tower) * 0.66 } else { -from_tower * (1.2 - from_tower * 0.3) };
    TOWER * (1.0 + slack)
}

fn add_rod(mesh: &mut Mesh, from: Vec3, to: Vec3, [wide, thick]: [f32; 2], light: f32) {
    let mut rod = shapes::block(vec3(wide, from.distance(to) + 0.002, thick), 0.0, 0);
    // Its ends are hidden.
    rod.indices.truncate(24);
    let lean = Quat::from_rotation_x((to.z - from.z).atan2(to.y - from.y));
    mesh.add_posed(&rod, from.midpoint(to), lean, Vec3::ONE, Paint::data(floodlit(light)));
}

/// It carries the avenue at `x`.
pub fn add_bridge(mesh: &mut Mesh, x: f32) {
    const BAYS: usize = 13;
    let at = |aside: f32, height: f32, along: f32| vec3(x + aside, height, river_at(x) + along);
    for bay in 0..BAYS {
        let [from, to] = [bay, bay + 1].map(|end| (end as f32 / BAYS as f32 * 2.0 - 1.0) * HALF_LENGTH);
        for side in [-HALF_WIDTH, HALF_WIDTH] {
            // The road itself is one of the streets, between these girders.
            add_rod(mesh, at(side, deck(from), from), at(side, deck(to), to), [0.03, 0.04], 0.12);
            add_rod(mesh, at(side, cable(from), from), at(side, cable(to), to), [0.008; 2], 1.5);
            if bay > 0 {
                add_rod(mesh, at(side, deck(from), from), at(side, cable(from), from), [0.004; 2], 0.5);
            }
        }
    }
    for along in [-HALF_SPAN, HALF_SPAN] {
        add_box(mesh, at(0.0, 0.0, along), vec3(0.27, 0.045, 0.1), floodlit(0.08));
        for side in [-HALF_WIDTH, HALF_WIDTH] {
            add_box(mesh, at(side, 0.0, along), vec3(0.04, TOWER + 0.03, 0.05), floodlit(0.3));
        }
        for height in [0.24, TOWER - 0.04] {
            add_box(mesh, at(0.0, height, along), vec3(HALF_WIDTH * 2.0, 0.04, 0.035), floodlit(0.4));
        }
    }
}
