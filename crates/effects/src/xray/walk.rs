//! The robot's patrol, as a formula of time. Feet are placed first and the legs solved to reach them, so none slides.

use super::route::Route;
use crate::{turn, wrap};
use glam::{FloatExt, Mat4, Quat, Vec2, Vec3, vec3};
use std::f32::consts::{PI, TAU};
use vitrine_geometry::smoothstep;

pub const TORSO: usize = 0;
pub const HEAD: usize = 1;
/// Each side has five joints in a row from here: upper arm, forearm, thigh, shin, foot.
pub const SIDES: [usize; 2] = [2, 7];
pub const FEET: [usize; 2] = [SIDES[0] + 4, SIDES[1] + 4];

pub const THIGH: f32 = 0.29;
pub const ANKLE: f32 = 0.12;
pub const UPPER_ARM: f32 = 0.23;

/// Even, so that the gait closes with the lap.
const STEPS: f32 = 28.0;
const STEPS_A_SECOND: f64 = 1.9;
pub const LAP_SECONDS: f32 = STEPS / STEPS_A_SECOND as f32;
/// The share of its cycle that a foot spends on the ground.
const STANCE: f32 = 0.58;

/// A foot's ankle and turn. It stays on one footprint, rolls off its toe, and swings to the next.
fn foot(route: &Route, steps: f32, side: f32) -> (Vec3, Quat) {
    let cycles = steps / 2.0 + side * 0.25;
    let cycle = cycles - cycles.floor();
    let swing = ((cycle - STANCE) / (1.0 - STANCE)).max(0.0);
    let print = (cycles.floor() + STANCE / 2.0 + smoothstep(0.0, 1.0, swing) - side * 0.25) * 2.0;
    let (at, facing) = route.at(print / STEPS);
    let heel_up = smoothstep(STANCE - 0.2, STANCE + 0.06, cycle) * smoothstep(0.95, STANCE + 0.06, cycle);
    let toe_up = smoothstep(0.8, 1.0, cycle) + smoothstep(0.1, 0.0, cycle);
    let pitch = Quat::from_rotation_x(0.6 * heel_up - 0.3 * toe_up);
    let pivot = Vec3::Z * if heel_up * 2.0 > toe_up { 0.19 } else { -0.09 };
    let ankle = pivot + pitch * (Vec3::Y * ANKLE - pivot) + vec3(side * 0.135, 0.26 * swing * (1.0 - swing), 0.0);
    (at + facing * ankle, facing * pitch)
}

/// A bone that hangs from `top` towards `end`, with its front towards `front`.
fn bone(top: Vec3, end: Vec3, front: Vec3) -> Mat4 {
    let y = (top - end).normalize();
    let x = y.cross(front).normalize();
    Mat4::from_cols(x.extend(0.0), y.extend(0.0), x.cross(y).extend(0.0), top.extend(1.0))
}

fn steps_at(time: f64) -> f32 {
    wrap(time * STEPS_A_SECOND + 27.3, STEPS.into())
}

/// Where on the route a character is, facing +Z along it.
pub fn patrol(route: &Route, time: f64) -> Mat4 {
    let (at, facing) = route.at(steps_at(time) / STEPS);
    Mat4::from_rotation_translation(facing, at)
}

/// Every joint's place in the world.
pub fn pose(route: &Route, time: f64) -> [Mat4; 12] {
    let steps = steps_at(time);
    let (at, facing) = route.at(steps / STEPS);
    let stride = Vec2::from_angle(steps * PI);
    let bob = 0.645.lerp(0.675, Vec2::from_angle(steps * TAU - 0.5).x * 0.5 + 0.5);
    let hips = at + facing * vec3(stride.x * 0.02, bob, 0.0);
    let lean = facing * Quat::from_scaled_axis(vec3(0.07, stride.y * -0.13, stride.x * -0.035));
    // On each straight it glances towards the front of the stage.
    let glance = turn(time * 1.3 + 3.0).y * 0.2 - Vec2::from_angle((steps - 1.5) / STEPS * TAU).x * 0.95;
    let look = facing * Quat::from_scaled_axis(vec3(-0.04, glance, stride.x * 0.04));

    let mut joints = [Mat4::from_rotation_translation(lean, hips); 12];
    joints[HEAD] = Mat4::from_rotation_translation(look, hips + lean * Vec3::Y * 0.62);
    for (first, side) in SIDES.into_iter().zip([1.0, -1.0]) {
        let swing = -stride.y * side * 0.5;
        let shoulder = hips + lean * vec3(side * 0.33, 0.47, 0.0);
        let upper = lean * Quat::from_scaled_axis(vec3(swing + 0.1, 0.0, side * 0.16));
        let lower = upper * Quat::from_rotation_x(swing * 0.45 - 0.6);
        joints[first] = Mat4::from_rotation_translation(upper, shoulder);
        joints[first + 1] = Mat4::from_rotation_translation(lower, shoulder - upper * Vec3::Y * UPPER_ARM);

        let (hip, (ankle, sole)) = (hips + facing * Vec3::X * side * 0.135, foot(route, steps, side));
        let front = facing * Vec3::Z;
        let bend = (THIGH * THIGH - hip.distance_squared(ankle) / 4.0).max(0.0).sqrt();
        let knee = hip.midpoint(ankle) + bone(hip, ankle, front).z_axis.truncate() * bend;
        joints[first + 2] = bone(hip, knee, front);
        joints[first + 3] = bone(knee, ankle, front);
        joints[first + 4] = Mat4::from_rotation_translation(sole, ankle);
    }
    joints
}
