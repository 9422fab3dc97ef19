//! The technique's passes. `shaders/sweep/technique.wesl` has their code.

use crate::Stencil;

passes! {
        // Vertex   Fragment      Depth test Depth  Stencil          Cull  Blend
    DEPTH_FIRST: "depth-first", "the model, unless it is opaque",
        "vs_world", "fs_cut_out", Less,      Write, Stencil::IGNORE, Back, Hidden;
    BAND: "band", "the model",
        "vs_world", "fs_band",    LessEqual, Keep,  Stencil::IGNORE, Back, Over;
}
