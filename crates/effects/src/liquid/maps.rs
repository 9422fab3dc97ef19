use crate::maps::{MapSize, color_tile, fine, tile};

maps! {
    PLAN = fine("plan-map", MapSize::Fixed(128));
    GROUND = fine("ground-map", MapSize::Fixed(128));
    BUBBLES = tile("bubble-map", 256);
    WOOD = tile("wood-map", 512);
    PANORAMA = fine("panorama-map", MapSize::Mipmapped(512));
    LABEL = color_tile("label-map", 1);
}

#[cfg(feature = "sources")]
pub(super) const KEYS: &[(&crate::Map, [&str; 3])] = &[
    (&PLAN, ["light blocked", "through the liquid", "focused"]),
    (&GROUND, ["light blocked", "through the liquid", "focused"]),
];
