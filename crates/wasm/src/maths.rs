//! Rust's own sine, cosine, power and arctangent would add several kilobytes, and the browser has them already.
//! The linker takes these in their place.

use js_sys::Math;

#[unsafe(no_mangle)]
extern "C" fn sinf(x: f32) -> f32 {
    Math::sin(x.into()) as f32
}

#[unsafe(no_mangle)]
extern "C" fn cosf(x: f32) -> f32 {
    Math::cos(x.into()) as f32
}

#[unsafe(no_mangle)]
extern "C" fn powf(base: f32, exponent: f32) -> f32 {
    Math::pow(base.into(), exponent.into()) as f32
}

#[unsafe(no_mangle)]
extern "C" fn atan2f(y: f32, x: f32) -> f32 {
    Math::atan2(y.into(), x.into()) as f32
}
