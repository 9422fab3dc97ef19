//! The effects. Each is one module here, one WGSL file and one entry in `EFFECTS`.

mod crack;
pub mod liquid;
mod sweep;
mod water;
pub mod xray;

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
// The export keeps the list out of the effects' parts, each of which would empty it on arrival.
#[cfg_attr(feature = "split", unsafe(no_mangle))]
fn shared(build: Builder) -> Rc<Mesh> {
    thread_local! {
        static BUILT: RefCell<Vec<(Builder, Rc<Mesh>)>> = const { RefCell::new(Vec::new()) };
    }
    let known = BUILT.with_borrow(|built| built.iter().find(|known| std::ptr::fn_addr_eq(known.0, build)).cloned());
    known.map(|known| known.1).unwrap_or_else(|| {
        let mesh = Rc::new(build());
        BUILT.with_borrow_mut(|built| built.push((build, mesh.clone())));
        mesh
    })
}
