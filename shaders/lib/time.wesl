//! Motion that stays smooth when the clock wraps, which it does every 1,000 s. Give rates in whole thousandths.

import vitrine::frame::frame;
import vitrine::maths::TAU;

/// A ramp from 0 to 1, `rate` times a second.
fn drift(rate: f32) -> f32 {
    return fract(frame.seconds * rate);
}

/// Two such ramps, for sliding a texture.
fn drift2(x: f32, y: f32) -> vec2f {
    return fract(frame.seconds * vec2f(x, y));
}

/// A sine wave, `rate` times a second. `phase` is in radians.
fn wave(rate: f32, phase: f32) -> f32 {
    return sin(TAU * drift(rate) + phase);
}
