use crate::maps::{MapSize, fine, tile};

maps! {
    PLAN = tile("plan-map", 512);
    CHART = fine("ground-map", MapSize::Fixed(256));
    NORMAL = tile("normal-map", 512);
    LACE = tile("lace-map", 256);
    MIRROR = fine("mirror-map", MapSize::HalfView);
    BED = fine("bed-map", MapSize::HalfView);
    RINGS = fine("ring-map", MapSize::HalfView);
}

#[cfg(feature = "sources")]
pub(super) const KEYS: &[(&crate::Map, [&str; 3])] = &[
    (&PLAN, ["shallowness", "above the water", ""]),
    (&CHART, ["depth", "near the shore", "near, widely"]),
    (&RINGS, ["slope along x", "slope along z", ""]),
];
