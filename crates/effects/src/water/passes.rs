//! The technique's passes. `shaders/water/technique.wesl` has their code.

use crate::Stencil;

passes! {
        // Vertex   Fragment    Depth test Depth  Stencil          Cull  Blend
    SURFACE: "surface", "a flat sheet",
        "vs_water", "fs_water", Less,      Write, Stencil::IGNORE, None, Replace;
}
