//! The technique's passes. `shaders/liquid/technique.wesl` has their code.

use crate::Stencil;

passes! {
        // Vertex    Fragment     Depth test Depth  Stencil          Cull  Blend
    LIQUID: "liquid", "the container",
        "vs_liquid", "fs_liquid", Less,      Write, Stencil::IGNORE, None, Coverage;
    GLASS: "glass", "the container",
        "vs_glass",  "fs_glass",  LessEqual, Write, Stencil::IGNORE, Back, Over;
}
