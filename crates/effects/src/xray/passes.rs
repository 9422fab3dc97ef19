//! The technique's passes. `shaders/xray/technique.wesl` has their code.

use crate::Stencil;

const CLEAR: u8 = 0;
pub(super) const OCCLUDED: u8 = 1;
pub(super) const HIDDEN: u8 = 2;

passes! {
        // Vertex         Fragment      Depth test Depth  Stencil                   Cull   Blend
    OCCLUDERS: "occluders", "whatever may hide the character",
        "vs_world",       "fs_mesh",    Less,      Write, Stencil::write(OCCLUDED), Back,  Replace;
    BODY: "body", "the character",
        "vs_body",        "fs_body",    Less,      Write, Stencil::write(CLEAR),    Back,  Replace;
    MARK_HIDDEN: "mark-hidden", "the character",
        "vs_body",        "fs_mark",    Greater,   Keep,  Stencil::raise(OCCLUDED), Back,  Hidden;
    DEPTH_RESET: "depth-reset", "a box round the character, at the far plane",
        "vs_depth_reset", "fs_nothing", Always,    Write, Stencil::only(HIDDEN),    Front, Hidden;
    GLOW: "glow", "the character",
        "vs_body",        "fs_glow",    LessEqual, Write, Stencil::only(HIDDEN),    Back,  Over;
}
