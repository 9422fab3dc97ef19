//! What effects build their scenes from.

use std::cell::RefCell;
use std::rc::Rc;
use vitrine_core::pipeline::{PLAIN, PLAIN_WITH_EXTRAS, mesh, sky};
use vitrine_core::{Blend, Frame, Geometry, Map, Pipeline, State};
use vitrine_geometry::{Mesh, shapes};

/// The plain scene: `endless_ground` with a grid on it, under a gradient.
pub const PLAIN_GROUND: Pipeline = mesh("ground", "vs_world", "fs_plain_ground").when(PLAIN);
pub const PLAIN_SKY: Pipeline = sky("fs_plain_sky").when(PLAIN);

/// The page as a cut-out's ground, which shows only the shade and the light that fall on it.
pub const fn page(fragment: &'static str) -> Pipeline {
    mesh("ground", "vs_world", fragment).blended(Blend::Over).when(PLAIN_WITH_EXTRAS)
}

/// Draws `ground` under the plain sky or, for a cut-out, `page`.
pub fn draw_ground(frame: &mut Frame, ground: &Pipeline, page: &Pipeline) {
    if frame.is_cut_out {
        frame.pass_over_copy();
    }
    frame.draw(if frame.is_cut_out { page } else { ground }, &endless_ground());
    frame.sky(&PLAIN_SKY);
}

/// Draws a mesh or the model from above, as something that stands near the ground.
pub const fn plan(map: &'static Map) -> Pipeline {
    mesh("plan", "vs_plan", "fs_plan").with(State::PLAN).to(map).of(Geometry::Any).whole()
}

/// Ground that runs on until haze has hidden it.
pub fn endless_ground() -> Rc<Mesh> {
    shared(|| shapes::floor(500.0))
}

type Builder = fn() -> Mesh;

/// A mesh that never changes: built when a frame first needs it, then shared by every scene.
// The export keeps the list out of the effects' parts, each of which would empty it on arrival.
#[cfg_attr(feature = "split", unsafe(no_mangle))]
pub fn shared(build: Builder) -> Rc<Mesh> {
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
