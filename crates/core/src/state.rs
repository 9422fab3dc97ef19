//! A step's fixed-function state.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compare {
    Always,
    Less,
    LessEqual,
    Equal,
    NotEqual,
    Greater,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StencilOp {
    Keep,
    Replace,
    Increment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stencil {
    pub test: Compare,
    pub reference: u8,
    /// What a sample that passes both tests does to the stencil.
    pub pass: StencilOp,
}

impl Stencil {
    pub const IGNORE: Stencil = Stencil { test: Compare::Always, reference: 0, pass: StencilOp::Keep };

    pub const fn write(reference: u8) -> Stencil {
        Stencil { reference, pass: StencilOp::Replace, ..Stencil::IGNORE }
    }

    pub const fn only(reference: u8) -> Stencil {
        Stencil { reference, test: Compare::Equal, ..Stencil::IGNORE }
    }

    /// Adds one where it holds `reference`.
    pub const fn raise(reference: u8) -> Stencil {
        Stencil { pass: StencilOp::Increment, ..Stencil::only(reference) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cull {
    None,
    Back,
    Front,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blend {
    /// Writes no colour.
    Hidden,
    Replace,
    /// Replaces the share of the pixel's samples that alpha gives.
    Coverage,
    /// Brightens without passing white. It suits sparks, and is the one hardware blend that packed colour allows.
    Screen,
    /// Keeps the greater of each channel.
    Lighten,
    /// The shader mixes its colour, in linear light, with a copy of the scene so far.
    Over,
    /// Mixes by alpha. On packed colour that is close to mixing in sRGB, as most viewers do with a model's glass.
    Alpha,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub depth_test: Compare,
    pub depth_write: bool,
    /// Pulled towards the eye, to win against the surface that it lies on.
    pub biased: bool,
    pub stencil: Stencil,
    pub cull: Cull,
    pub blend: Blend,
    /// Draws the mesh's edges instead of its faces.
    pub lines: bool,
}

impl State {
    pub const OPAQUE: State = State {
        depth_test: Compare::Less,
        depth_write: true,
        biased: false,
        stencil: Stencil::IGNORE,
        cull: Cull::Back,
        blend: Blend::Replace,
        lines: false,
    };
    pub const TWO_SIDED: State = State { cull: Cull::None, ..State::OPAQUE };
    pub const DEPTH_ONLY: State = State { blend: Blend::Hidden, ..State::OPAQUE };
    pub const BACKDROP: State = State { depth_test: Compare::LessEqual, depth_write: false, ..State::TWO_SIDED };
    pub const GLOW: State = State { blend: Blend::Screen, ..State::BACKDROP };

    pub const PLAN: State = State { blend: Blend::Lighten, ..State::BACKDROP };
    pub const SHADOW: State = State { cull: Cull::None, ..State::DEPTH_ONLY };
}
