//! The loop that the character patrols: a rounded rectangle, laid clear of the wall wherever that stands.

use super::courtyard::WALL;
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use std::f32::consts::{FRAC_PI_2, PI};

/// Half the loop's sides, where nothing is in its way.
const USUAL: Vec2 = vec2(2.1, 1.0);
/// The loop stays within this of the middle, which is free of props and in the picture.
pub const YARD: Vec2 = vec2(2.7, 1.45);
/// How far the wall may be off the middle of a loop that goes round it.
const SLACK: f32 = 0.15;
/// From the wall's middle to a loop that passes it by.
const BERTH: Vec2 = vec2(WALL.x / 2.0 + 0.6, WALL.z / 2.0 + 0.6);

#[derive(Clone, Copy)]
pub struct Route {
    middle: Vec2,
    half: Vec2,
}

impl Route {
    /// It goes round the wall while the yard has room for that, and otherwise keeps to the wall's roomier side.
    pub fn past(wall: Vec2) -> Route {
        let middle = wall - wall.clamp(Vec2::splat(-SLACK), Vec2::splat(SLACK));
        if (middle.abs() + USUAL).cmple(YARD).all() {
            return Route { middle, half: USUAL };
        }
        let [beside_end, beside_face] = [0, 1].map(|axis| {
            let near = (wall[axis].abs() - BERTH[axis]).min(USUAL[axis]);
            let far = (near - USUAL[axis] * 2.0).max(-YARD[axis]);
            let mut route = Route { middle: Vec2::ZERO, half: USUAL };
            (route.middle[axis], route.half[axis]) = (near.midpoint(far) * wall[axis].signum(), (near - far) / 2.0);
            route
        });
        let room = |route: Route| route.half.min_element() + route.half.max_element() * 0.1;
        if room(beside_end) > room(beside_face) { beside_end } else { beside_face }
    }

    /// The point after that many laps, and the turn that faces +Z along the route there.
    pub fn at(&self, laps: f32) -> (Vec3, Quat) {
        let radius = self.half.min_element();
        let (straight, bend) = ((self.half - radius) * 2.0, radius * FRAC_PI_2);
        let halves = (laps * 2.0).floor();
        let mut left = (laps * 2.0 - halves) * (straight.element_sum() + bend * 2.0);
        let [across, first_bend, along, second_bend] = [straight.x, bend, straight.y, bend].map(|length| {
            let gone = left.min(length);
            left -= gone;
            gone
        });
        let angle = (first_bend + second_bend) / radius;
        let flat = vec2(across, along) - straight / 2.0 + Vec2::from_angle(angle - FRAC_PI_2) * radius;
        let half_turn = Quat::from_rotation_y(halves * PI);
        let at = half_turn * vec3(flat.x, 0.0, flat.y) + vec3(self.middle.x, 0.0, self.middle.y);
        (at, half_turn * Quat::from_rotation_y(FRAC_PI_2 - angle))
    }
}
