//! The ways in which an effect draws. It declares them all, so they can be linked, built and checked ahead of need.

use crate::{Blend, Compare, Cull, Map, State};
use vitrine_geometry::model::{Layer, Material};

/// What a frame's shaders are compiled for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    /// The plain scene, with every extra at zero.
    Classic,
    /// The plain scene, with extras.
    Extras,
    /// The effect's own set.
    Dressed,
}

impl Variant {
    pub const ALL: [Variant; 3] = [Variant::Classic, Variant::Extras, Variant::Dressed];
}

/// Some of the variants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct When(u8);

pub const ALWAYS: When = When(0b111);
pub const CLASSIC: When = When(0b001);
pub const PLAIN: When = When(0b011);
pub const PLAIN_WITH_EXTRAS: When = When(0b010);
pub const EXTRAS: When = When(0b110);
pub const DRESSED: When = When(0b100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// The multisampled picture, with depth and stencil.
    Scene,
    /// Depth from the sun.
    Shadow,
    Map(&'static Map),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Geometry {
    /// One triangle that covers the target.
    Screen,
    Mesh,
    /// The reader's own model.
    Model,
    /// A mesh or the model, whichever it is given.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pipeline {
    /// What the inspector calls it. Draws in a row that have one name are one step.
    pub step: &'static str,
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub state: State,
    pub target: Target,
    pub geometry: Geometry,
    /// Its built-in mesh's vertices have `Paint::data`.
    pub has_data: bool,
    /// A frame of any other variant passes over it.
    pub when: When,
    /// It draws the model as one shape with two sides. Otherwise each material has its own sides and blending.
    pub is_whole: bool,
}

/// Draws a mesh, solid, to the scene.
pub const fn mesh(step: &'static str, vertex: &'static str, fragment: &'static str) -> Pipeline {
    let (state, target, geometry) = (State::OPAQUE, Target::Scene, Geometry::Mesh);
    Pipeline { step, vertex, fragment, state, target, geometry, has_data: false, when: ALWAYS, is_whole: false }
}

/// Draws a mesh or the model to the shadow map.
pub const fn shadow(vertex: &'static str) -> Pipeline {
    let casting = mesh("shadow", vertex, "fs_shadow").with(State::SHADOW).of(Geometry::Any).whole().when(DRESSED);
    Pipeline { target: Target::Shadow, ..casting }
}

/// Shades whatever its pass has left empty.
pub const fn fill(step: &'static str, fragment: &'static str) -> Pipeline {
    mesh(step, "vs_screen", fragment).with(State::BACKDROP).of(Geometry::Screen)
}

/// For `Frame::sky`.
pub const fn sky(fragment: &'static str) -> Pipeline {
    fill("sky", fragment).shaded_by("vs_sky", fragment)
}

/// For `Frame::bake`.
pub const fn bake(map: &'static Map, fragment: &'static str) -> Pipeline {
    fill(map.name, fragment).to(map)
}

impl Pipeline {
    pub const fn named(self, step: &'static str) -> Pipeline {
        Pipeline { step, ..self }
    }

    pub const fn shaded_by(self, vertex: &'static str, fragment: &'static str) -> Pipeline {
        Pipeline { vertex, fragment, ..self }
    }

    pub const fn with(self, state: State) -> Pipeline {
        Pipeline { state, ..self }
    }

    pub const fn culling(self, cull: Cull) -> Pipeline {
        self.with(State { cull, ..self.state })
    }

    pub const fn blended(self, blend: Blend) -> Pipeline {
        self.with(State { blend, ..self.state })
    }

    pub const fn whole(self) -> Pipeline {
        Pipeline { is_whole: true, ..self }
    }

    pub const fn to(self, map: &'static Map) -> Pipeline {
        Pipeline { target: Target::Map(map), ..self }
    }

    pub const fn of(self, geometry: Geometry) -> Pipeline {
        Pipeline { geometry, ..self }
    }

    pub const fn with_data(self) -> Pipeline {
        Pipeline { has_data: true, ..self }
    }

    pub const fn when(self, when: When) -> Pipeline {
        Pipeline { when, ..self }
    }

    pub fn is_in(&self, variant: Variant) -> bool {
        self.when.0 >> variant as u8 & 1 == 1
    }

    /// As it draws the model, or anything else. `None` if it does not.
    pub fn form(&self, for_model: bool) -> Option<Pipeline> {
        match (self.geometry, for_model) {
            (Geometry::Model | Geometry::Any, true) => {
                Some(self.culling(if self.is_whole { Cull::None } else { self.state.cull }).of(Geometry::Model))
            }
            (Geometry::Any, false) => Some(self.of(Geometry::Mesh)),
            (Geometry::Model, false) | (_, true) => None,
            _ => Some(*self),
        }
    }

    /// As its form for the model draws a material: not at all, once, or for glass once for each side, far side first.
    pub fn for_material(self, material: &Material) -> [Option<Pipeline>; 2] {
        let (own, has_two_sides) = (self.state, material.is_double_sided > 0);
        if self.is_whole {
            return [None, Some(self)];
        }
        if !material.is_see_through() {
            let is_cut = material.layer == Layer::CUT && own.blend == Blend::Replace;
            let sided = self.culling(if has_two_sides { Cull::None } else { own.cull });
            return [None, Some(sided.blended(if is_cut { Blend::Coverage } else { own.blend }))];
        }
        // The bias keeps a decal in front of the surface that it lies on.
        let state =
            State { depth_test: Compare::LessEqual, depth_write: false, biased: true, blend: Blend::Alpha, ..own };
        let near = self.with(state).named(if self.target == Target::Scene { "see-through" } else { self.step });
        let far = near.culling(if own.cull == Cull::Front { Cull::Back } else { Cull::Front });
        if own.blend == Blend::Hidden { [None; 2] } else { [has_two_sides.then_some(far), Some(near)] }
    }

    pub fn linking(&self, variant: Variant) -> Linking {
        let (entries, is_model) = ([self.vertex, self.fragment], self.geometry == Geometry::Model);
        Linking { entries, variant, is_model, is_linear_target: false }
    }
}

/// What one pipeline's WGSL depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linking {
    /// The vertex and the fragment entry point.
    pub entries: [&'static str; 2],
    pub variant: Variant,
    pub is_model: bool,
    /// The picture is to be left in linear light.
    pub is_linear_target: bool,
}

/// Declares an effect's pipelines, and `ALL` of them.
#[macro_export]
macro_rules! pipelines {
    ($($(#[$meta:meta])* $name:ident = $pipeline:expr;)*) => {
        $($(#[$meta])* pub(super) static $name: $crate::Pipeline = $pipeline;)*
        pub(super) static ALL: &[&$crate::Pipeline] = &[$(&$name),*];
    };
}

/// What a pass does to the depth buffer.
pub enum Depth {
    Write,
    Keep,
    /// Keeps it, and is tested a little nearer than it is, to win against the surface that it lies on.
    KeepBiased,
}

/// Declares a technique's passes as a table, which `TABLE` holds for the docs and for `describe()`.
/// A row is `NAME: "step", "what it draws", "vertex", "fragment", depth test, depth, stencil, cull, blend;`.
#[macro_export]
macro_rules! passes {
    ($($name:ident: $step:literal, $draws:literal, $vertex:literal, $fragment:literal,
        $test:ident, $depth:ident, $stencil:expr, $cull:ident, $blend:ident;)*) => {
        $(pub(super) const $name: $crate::Pipeline = $crate::pipeline::mesh($step, $vertex, $fragment).with($crate::State {
            depth_test: $crate::Compare::$test,
            depth_write: matches!($crate::pipeline::Depth::$depth, $crate::pipeline::Depth::Write),
            biased: matches!($crate::pipeline::Depth::$depth, $crate::pipeline::Depth::KeepBiased),
            stencil: $stencil,
            cull: $crate::Cull::$cull,
            blend: $crate::Blend::$blend,
            lines: false,
        });)*
        #[cfg(feature = "sources")]
        pub(super) const TABLE: &[($crate::Pipeline, &str)] = &[$(($name, $draws)),*];
    };
}
