//! The effects. Each is one module here, one WGSL file and one entry in `EFFECTS`.

mod crack;
pub mod liquid;
mod sweep;
mod water;
pub mod xray;

pub use crack::Strokes;

use crate::Spec;
use std::cell::RefCell;
use std::rc::Rc;
use vitrine_geometry::{Mesh, shapes};

pub static EFFECTS: [&Spec; 5] = [&crack::SPEC, &sweep::SPEC, &liquid::SPEC, &water::SPEC, &xray::SPEC];

/// Ground that runs on until haze has hidden it.
fn endless_ground() -> Rc<Mesh> {
    shared(|| shapes::floor(500.0))
}

type Builder = fn() -> Mesh;

/// A mesh that never changes: built when a frame first needs it, then shared by every scene.
fn shared(build: Builder) -> Rc<Mesh> {
    thread_local! {
        static BUILT: RefCell<Vec<(Builder, Rc<Mesh>)>> = const { RefCell::new(Vec::new()) };
    }
    BUILT.with_borrow_mut(|built| {
        let known = built.iter().position(|(builder, _)| std::ptr::fn_addr_eq(*builder, build));
        if known.is_none() {
            built.push((build, Rc::new(build())));
        }
        built[known.unwrap_or(built.len() - 1)].1.clone()
    })
}
