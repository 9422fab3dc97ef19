use super::{maps, passes};
use crate::pipeline::*;
use crate::{Blend, Cull, State, stage};

const DECAL: State = State { biased: true, blend: Blend::Alpha, ..State::BACKDROP };

pipelines! {
    LIQUID = passes::LIQUID.when(CLASSIC);
    GLASS = passes::GLASS.of(Geometry::Any).whole().when(CLASSIC);
    FITTINGS = mesh("model", "vs_liquid", "fs_mesh").of(Geometry::Model);
    TINT = FITTINGS.shaded_by("vs_liquid", "fs_tint");

    BUBBLES = bake(&maps::BUBBLES, "bake_bubbles").when(EXTRAS);
    CAST = mesh("cast-light", "vs_cast", "fs_cast").with(State::PLAN).to(&maps::PLAN).of(Geometry::Any).whole().when(EXTRAS);
    CAST_FITTINGS = CAST.shaded_by("vs_cast", "fs_cast_solid").of(Geometry::Model);
    SOFTEN = fill("soften", "fs_soften").to(&maps::GROUND).when(EXTRAS);
    WALL = LIQUID.shaded_by("vs_real_liquid", "fs_liquid_wall").culling(Cull::Back).with_data().when(EXTRAS);
    TOP = WALL.named("liquid-top").shaded_by("vs_real_liquid", "fs_liquid_top").culling(Cull::Front);
    CORK = mesh("cork", "vs_cork", "fs_cork").when(EXTRAS);
    REAL_GLASS = GLASS.shaded_by("vs_real_glass", "fs_real_glass").with_data().when(EXTRAS);
    LABEL = mesh("label", "vs_glass", "fs_label").with(DECAL).of(Geometry::Any).whole().when(EXTRAS);
    LABEL_BACK = LABEL.named("label-back").shaded_by("vs_glass", "fs_label_back");

    PLAIN_GROUND = stage::PLAIN_GROUND.when(CLASSIC);
    SHADED_GROUND = stage::PLAIN_GROUND.shaded_by("vs_world", "fs_shaded_ground").when(PLAIN_WITH_EXTRAS);
    PAGE = stage::page("fs_shaded_page");
    PLAIN_SKY = stage::PLAIN_SKY;

    WOOD = bake(&maps::WOOD, "bake_wood").when(DRESSED);
    PANORAMA = bake(&maps::PANORAMA, "bake_room").when(DRESSED);
    TABLE = mesh("table", "vs_world", "fs_table").when(DRESSED);
    ROOM = mesh("room", "vs_world", "fs_room").when(DRESSED);
}
