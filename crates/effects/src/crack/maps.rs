use crate::maps::{MapSize, fine, tile};

maps! {
    PLAN = tile("plan-map", 256);
    GROUND = fine("ground-map", MapSize::Fixed(256));
    MASONRY = tile("masonry-map", 512);
    CRUST = tile("crust-map", 256);
}

#[cfg(feature = "sources")]
pub(super) const KEYS: &[(&crate::Map, [&str; 3])] =
    &[(&PLAN, ["what stands", "opening", ""]), (&GROUND, ["contact shade", "scorch", "spilled light"])];
