//! What effects are made of. Nothing here knows any effect, or touches a GPU, a clock or the DOM.
//!
//! An effect declares itself in a [`Spec`], and as an [`Effect`] describes each [`Frame`] for a renderer.

#[macro_use]
mod uniforms;
#[macro_use]
pub mod params;
#[macro_use]
pub mod pipeline;
#[macro_use]
pub mod parts;

pub mod camera;
mod easing;
mod effect;
mod error;
mod frame;
mod guest;
mod inspection;
mod light;
pub mod maps;
mod pacing;
mod settings;
#[cfg(feature = "sources")]
pub mod sources;
mod state;
pub mod text;
mod tint;

pub use camera::Orbit;
pub use easing::Easing;
pub use effect::{Drawing, Effect, Interaction, Pointer, Preset, Spec};
pub use error::{Error, Name, find};
pub use frame::{Draw, Frame, FrameUniforms, Pass, Refresh, stamp, turn, wrap};
pub use guest::Guest;
pub use inspection::{INSET_SHARE, Inspection, Probe, Question, VIEWS};
pub use light::{Light, Lights};
pub use maps::{MOST_MAPS, Map, MapFormat, MapSize};
pub use pacing::Pacer;
pub use params::{Kind, Param, Value};
pub use pipeline::{Geometry, Linking, Pipeline, Target, Variant};
pub use settings::{MOST_DECLARED, Settings};
pub use state::{Blend, Compare, Cull, State, Stencil, StencilOp};
