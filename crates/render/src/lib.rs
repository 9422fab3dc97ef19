//! Executes the frames that `vitrine-effects` describes. This is the only crate that draws with wgpu.
//!
//! One [`Gpu`] and one [`Program`] an effect serve any number of [`Painter`]s, each of which holds one picture's targets.

mod gpu;
mod link;
mod maps;
#[cfg(feature = "native")]
mod offscreen;
mod painter;
mod post;
mod program;
mod resources;
mod upload;

pub use gpu::Gpu;
pub use maps::{Image, Images, Pixels};
#[cfg(feature = "native")]
pub use offscreen::Offscreen;
pub use painter::Painter;
pub use program::Program;
