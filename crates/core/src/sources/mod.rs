//! An effect's shaders and prose: its files in `shaders/`, the modules that are generated for it, and their linking.

mod generated;
mod link;

pub use link::{LinkError, Module, Modules};

use crate::{Light, Map, Pipeline, Spec};

pub struct Sources {
    pub title: &'static str,
    pub summary: &'static str,
    /// The plain scene's. A set gives its own with each frame.
    pub plain_light: Light,
    /// The half-width of the area of the set that gets shadows and a ground map.
    pub reach: f32,
    /// What `@if` may ask of the set: `shadows`, `night`, `fair_weather` or `panorama`.
    pub conditions: &'static [&'static str],
    pub live: Layout,
    /// The structs that `live` has fields of.
    pub live_parts: &'static [Layout],
    /// The technique's passes, each with what it draws.
    pub passes: &'static [(Pipeline, &'static str)],
    /// What each of its steps does, by name.
    pub steps: &'static [(&'static str, &'static str)],
    /// What red, green and blue stand for in each map that holds data. One that is unused is empty.
    pub map_keys: &'static [(&'static Map, [&'static str; 3])],
}

/// A uniform struct, as `uniforms!` declared it.
pub struct Layout {
    pub name: &'static str,
    pub size: usize,
    pub fields: &'static [Field],
}

pub struct Field {
    pub name: &'static str,
    pub rust_type: &'static str,
    pub offset: usize,
    pub note: &'static str,
}

const COMMON_STEPS: &[(&str, &str)] = &[
    ("shadow", "Draws the scene's depth as the sun sees it. Surfaces compare themselves with it to find their shade."),
    ("plan", "Draws what stands on the ground from straight above, into a small map."),
    (
        "ground-map",
        "Blurs the plan into contact darkening and spilled light. It is redrawn only when the plan changes.",
    ),
    ("model", "Draws your own model, lit like the rest of the scene."),
    ("see-through", "Blends your model's see-through parts over all that is behind them, far sides first."),
    ("ground", "Draws the ground: an ordinary opaque surface that writes colour and depth."),
    ("sky", "Fills what is still empty with the sky. Coming late, it shades no pixel that something covers."),
    ("bloom", "Shrinks the brightest pixels to a quarter size and below, then blurs them back up."),
    ("tone-map", "Adds the bloom, maps the light to the screen's range, encodes it as sRGB and dithers it."),
];

impl Spec {
    /// The effect's own note on a step, or else the usual one.
    pub fn step_note(&self, step: &str) -> Option<&'static str> {
        self.sources.steps.iter().chain(COMMON_STEPS).find(|note| note.0 == step).map(|note| note.1)
    }
}
