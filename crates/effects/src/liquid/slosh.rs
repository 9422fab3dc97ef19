//! The surface's slope s, on x and z, obeys s'' + 2 recovery s' + k² s = k² force,
//! where the force is -acceleration / g plus a share of the container's turning.
//!
//! The equation is linear, so the idle sway's share has a closed form and only the reader's pushes are stepped.

use crate::turn;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use std::f32::consts::TAU;

const GRAVITY: f32 = 9.81;
/// The share of a turn that drags the surface round with it.
pub(super) const STIR: f32 = 0.45;
/// The turn, in radians, that stirs as much as filling the container does.
const POURING: f32 = 3.0;
const TICK: f32 = 1.0 / 480.0;

/// A cylinder's first sloshing mode, in radians a second.
pub fn natural_frequency(radius: f32, depth: f32) -> f32 {
    let wave_number = 1.841_183_8 / radius.max(0.02);
    let tanh = 1.0 - 2.0 / (std::f32::consts::E.powf(2.0 * wave_number * depth.max(0.02)) + 1.0);
    (wave_number * GRAVITY * tanh).sqrt()
}

/// Eases a slope into `most`, so that it never hits a hard stop.
pub fn limit(slope: Vec2, most: f32) -> Vec2 {
    slope * most / (most * most + slope.length_squared()).sqrt().max(1e-6)
}

#[derive(Clone, Copy)]
pub struct Oscillator {
    /// k, in radians a second.
    pub frequency: f32,
    pub recovery: f32,
}

/// The idle motion: two swirls in opposite directions, and the slosh that they keep up.
#[derive(Default)]
pub struct Sway {
    pub offset: Vec2,
    /// Where the top leans, in radians.
    pub lean: Vec2,
    pub slope: Vec2,
}

impl Sway {
    /// In radians a second. The other swirl is three times as fast, so both close together.
    const SLOW: f32 = 1.1;
    pub const CYCLE: f32 = TAU / Sway::SLOW;

    pub fn at(time: f64, size: f32, Oscillator { frequency: k, recovery }: Oscillator) -> Sway {
        let mut sway = Sway::default();
        for (rate, start, reach, lean) in [(3.0 * Sway::SLOW, 0.4, 0.08, 0.07), (-Sway::SLOW, 0.3, 0.14, 0.11)] {
            // With x and z as a complex number, a swirl is e^(i rate t) and `rotate` is multiplication.
            let swirl = turn(f64::from(rate) * time + start) * size;
            let force = vec2(reach * rate * rate / GRAVITY, -STIR * lean * rate / k);
            let resistance = vec2(k * k - rate * rate, 2.0 * recovery * rate);
            let gain = vec2(resistance.x, -resistance.y) * k * k / resistance.length_squared();
            sway.offset += swirl * reach;
            sway.lean += swirl * lean;
            sway.slope += swirl.rotate(force).rotate(gain);
        }
        sway
    }
}

/// What the reader's hand does to the container and the liquid. It is stepped at a fixed rate.
#[derive(Default)]
pub struct Pushes {
    /// Where the hand is, from the container's own place.
    pub hand: Vec3,
    /// Where the container is: it follows the hand on a stiff spring.
    pub offset: Vec3,
    pub slope: Vec2,
    /// From 0 to 1: it builds with shaking and dies away.
    pub agitation: f32,
    last_hand: Vec3,
    velocity: Vec3,
    slope_rate: Vec2,
    tilt: Option<f32>,
    fill: Option<f32>,
    /// Radians turned that have yet to stir the liquid.
    turned: f32,
    /// Time that has passed but is less than a tick.
    unspent: f32,
}

impl Pushes {
    /// Notes the container's angle. A change stirs the liquid by the shorter way round, if it `stirs` at all.
    pub fn turn_to(&mut self, radians: f32, stirs: bool) {
        if let Some(last) = self.tilt.replace(radians).filter(|_| stirs) {
            self.turned += radians - last - TAU * ((radians - last) / TAU).round();
        }
    }

    /// Notes the fill. Liquid that is poured in or drawn off stirs the rest, as a turn would.
    pub fn fill_to(&mut self, share: f32, stirs: bool) {
        if let Some(last) = self.fill.replace(share).filter(|_| stirs) {
            self.turned += (share - last) * POURING;
        }
    }

    pub fn is_astir(&self) -> bool {
        let motion = self.hand.length() + self.offset.length() + self.velocity.length() + self.turned.abs();
        motion + self.slope.length() + self.slope_rate.length() * 0.2 + self.agitation * 0.1 > 0.0
    }

    /// Returns whether anything is still moving.
    pub fn advance(&mut self, seconds: f32, oscillator: Oscillator) -> bool {
        if seconds > 0.0 {
            let turn_rate = std::mem::take(&mut self.turned) / seconds;
            self.unspent += seconds;
            while self.unspent >= TICK {
                self.unspent -= TICK;
                // The hand is taken to have moved evenly since the last frame.
                self.tick(self.hand.lerp(self.last_hand, self.unspent / seconds), turn_rate, oscillator);
            }
            self.last_hand = self.hand;
        }
        let left = self.offset.length() + self.velocity.length() + self.slope.length() + self.slope_rate.length() * 0.2;
        if self.hand == Vec3::ZERO && self.turned == 0.0 && left + self.agitation * 0.1 < 1e-3 {
            *self = Pushes { tilt: self.tilt, fill: self.fill, ..Pushes::default() };
        }
        self.is_astir()
    }

    fn tick(&mut self, hand: Vec3, turn_rate: f32, Oscillator { frequency: k, recovery }: Oscillator) {
        const GRIP: f32 = 14.0;
        let acceleration = (hand - self.offset) * GRIP * GRIP - self.velocity * 2.0 * GRIP;
        self.velocity += acceleration * TICK;
        self.offset += self.velocity * TICK;

        let force = -acceleration.xz() / GRAVITY + vec2(STIR * turn_rate / k, 0.0);
        self.slope_rate += ((force - self.slope) * k * k - self.slope_rate * 2.0 * recovery) * TICK;
        // Steeper than this a real wave breaks and loses its energy, so violent shaking settles as soon as mild.
        self.slope = (self.slope + self.slope_rate * TICK).clamp_length_max(2.0);
        self.slope_rate = self.slope_rate.clamp_length_max(2.0 * k);

        let shaking = (acceleration.length() * 0.035 + turn_rate.abs() * 0.12).min(2.5);
        self.agitation += (shaking * (1.0 - self.agitation) - 0.45 * self.agitation) * TICK;
    }
}
