//! Meshes, procedural shapes and the volume under a plane. Nothing here needs a GPU.

mod mesh;
pub mod model;
mod paint;
mod random;
mod ray;
pub mod shapes;
mod vessel;

pub use mesh::{Mesh, Vertex};
pub use paint::{ModelPaint, Paint};
pub use random::{Random, noise};
pub use ray::Ray;
pub use vessel::{Level, Vessel};

/// Eases from 0 at `from` to 1 at `to`, which may come in either order.
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
