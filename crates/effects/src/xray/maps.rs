use crate::maps::{MapSize, color_tile, fine, tile};

maps! {
    PLAN = tile("plan-map", 256);
    GROUND = fine("ground-map", MapSize::Fixed(256));
    MASONRY = tile("masonry-map", 512);
    BODY = color_tile("body-map", 128);
}

#[cfg(feature = "sources")]
pub(super) const KEYS: &[(&crate::Map, [&str; 3])] =
    &[(&PLAN, ["what stands", "", ""]), (&GROUND, ["contact shade", "lantern light", "under the roof"])];
