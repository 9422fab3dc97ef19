use crate::maps::{MapSize, fine, tile};

maps! {
    PLAN = tile("plan-map", 256);
    GROUND = fine("ground-map", MapSize::Fixed(256));
    MASONRY = tile("masonry-map", 512);
    CRUST = tile("crust-map", 256);
}
