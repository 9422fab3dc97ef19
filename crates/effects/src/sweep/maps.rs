use crate::maps::{MapSize, color_tile, fine, tile};

maps! {
    NORMAL = tile("normal-map", 4);
    LINES = tile("line-map", 128);
    FLOW = color_tile("flow-map", 256);
    WINDOWS = tile("window-map", 256);
    TINTS = fine("tint-map", MapSize::Fixed(16));
}
