//! Vitrine's effects, as parameters and frame descriptions. Nothing here touches a GPU, a clock or the DOM.
//!
//! A [`Scene`] holds one effect with its settings, camera and time, and describes each [`Frame`] for a renderer.

#[macro_use]
extern crate vitrine_core;

mod faults;
mod pulses;
mod scene;
mod stage;

pub use scene::Scene;
pub use vitrine_core::*;

macro_rules! effects {
    ($($name:ident,)*) => {
        $(pub mod $name;)*
        /// The one list of effects, in the showcase's order.
        pub static EFFECTS: &[&Spec] = &[$(&$name::SPEC),*];

        fn spoil(fault: &faults::Fault, frame: &mut Frame) {
            $(if fault.settings.spec.name == $name::SPEC.name {
                $name::faults::spoil(fault, frame);
            })*
        }
    };
}

effects! {
    crack,
    sweep,
    liquid,
    water,
    xray,
}
