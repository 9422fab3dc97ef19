//! The technique's passes. `shaders/crack/technique.wesl` has their code.

use crate::Stencil;

const OPENING: u8 = 1;

passes! {
        // Vertex    Fragment      Depth test Depth       Stencil                  Cull  Blend
    MASK: "mask", "the pit's floor, raised to the ground",
        "vs_mask",   "fs_nothing", LessEqual, KeepBiased, Stencil::write(OPENING), Back, Hidden;
    DEPTH_RESET: "depth-reset", "the whole screen, at the far plane",
        "vs_screen", "fs_nothing", Always,    Write,      Stencil::only(OPENING),  None, Hidden;
    INTERIOR: "interior", "the pit's walls and floor",
        "vs_pit",    "fs_pit",     Less,      Write,      Stencil::only(OPENING),  Back, Replace;
}
