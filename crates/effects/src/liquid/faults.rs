use super::Live;
use super::slosh::{self, Oscillator, STIR, Sway};
use super::table::{MAX_WOBBLE, RECOVERY, SWAY, WOBBLE_SPEED};
use crate::faults::Fault;
use crate::{Frame, turn};
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::{E, TAU};

const FRAME: f64 = 1.0 / 60.0;

pub(crate) fn spoil(&Fault { name, settings, time, is_fixed }: &Fault, frame: &mut Frame) {
    let Some(mut live) = bytemuck::try_pod_read_unaligned::<Live>(&frame.live).ok().filter(|_| !is_fixed) else {
        return;
    };
    let half_depth = live.plane_offset - live.plane_normal.dot(live.centre);
    let natural = slosh::natural_frequency(live.surface_radius, 2.0 * half_depth);
    let own = Oscillator { frequency: natural * settings.number(WOBBLE_SPEED), recovery: settings.number(RECOVERY) };
    let sway = |time: f64, oscillator| Sway::at(time, settings.number(SWAY), oscillator);
    let sloped = |slope: Vec2| {
        let slope = slosh::limit(slope, settings.number(MAX_WOBBLE));
        vec3(-slope.x, 1.0, -slope.y).normalize()
    };
    let normal = match name {
        "tilted-level" => live.pose.transform_vector3(Vec3::Y),
        // A sixtieth of a second is stepped in each frame, on a screen that shows thirty.
        "frame-rate" => {
            sloped(sway(time, Oscillator { frequency: own.frequency / 2.0, recovery: own.recovery / 2.0 }).slope)
        }
        "follows-velocity" => sloped((sway(time - FRAME, own).offset - sway(time, own).offset) / FRAME as f32),
        "angle-wrap" => sloped(live.slope + Vec2::X * wraps(time, own, &|time| sway(time, own).lean.x)),
        _ => return,
    };
    let pivot = live.centre + live.plane_normal * half_depth;
    (live.plane_normal, live.plane_offset) = (normal, normal.dot(pivot));
    frame.set_live(&live);
}

/// The slosh that is left from each time that the lean passed upright, and its angle went from 0 to a whole turn.
fn wraps(time: f64, Oscillator { frequency, recovery }: Oscillator, lean: &dyn Fn(f64) -> f32) -> f32 {
    let latest = (time / FRAME).floor();
    let kick = |back: u8| {
        let then = (latest - f64::from(back)) * FRAME;
        let turns = (lean(then).signum() - lean(then - FRAME).signum()) / 2.0;
        let age = time - then;
        turns * TAU * STIR * E.powf(-recovery * age as f32) * turn(f64::from(frequency) * age).y
    };
    (0..=u8::MAX).map(kick).sum()
}
