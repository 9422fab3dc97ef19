//! Executes the frames that effects describe. This is the only crate that draws with wgpu.
//!
//! A native program needs only [`Renderer`], to draw on a device of its own, or [`Offscreen`]. Under them,
//! one [`Gpu`] and one [`Program`] an effect serve any number of [`Painter`]s, each of which holds one picture's targets.

mod gpu;
mod maps;
mod materials;
#[cfg(feature = "native")]
mod offscreen;
mod painter;
mod post;
mod program;
#[cfg(feature = "native")]
mod renderer;
mod resources;
mod upload;

pub use gpu::Gpu;
pub use maps::{Image, Images, Pixels};
#[cfg(feature = "native")]
pub use offscreen::Offscreen;
pub use painter::Painter;
pub use program::Program;
#[cfg(feature = "native")]
pub use renderer::{Error, Renderer};
