//! Vitrine's five effects, as parameters and frame descriptions. Nothing here touches a GPU, a clock or the DOM.
//!
//! A [`Scene`] holds one effect with its settings, camera and time, and describes each [`Frame`] for a renderer.

#[macro_use]
mod uniforms;
#[macro_use]
mod params;
#[macro_use]
pub mod parts;

mod camera;
mod effect;
pub mod effects;
mod error;
mod frame;
mod guest;
mod inspection;
mod lighting;
mod maps;
mod pacing;
mod scene;
mod settings;
#[cfg(feature = "sources")]
pub mod sources;
mod state;
mod strokes;
pub mod text;
mod tint;

pub use camera::Orbit;
pub use effect::{Interaction, Spec};
pub use effects::EFFECTS;
pub use error::Error;
pub use frame::{Frame, FrameUniforms, Pass, Step, Target};
pub use guest::Guest;
pub use inspection::{Inspection, VIEWS};
pub use maps::{MOST_MAPS, Map, MapFormat, MapSize};
pub use pacing::Pacer;
pub use params::{Kind, Param, Value};
pub use scene::Scene;
pub use settings::Settings;
pub use state::{Blend, Compare, Cull, State, Stencil, StencilOp};
pub use strokes::Strokes;
