use super::{maps, passes};
use crate::pipeline::*;
use crate::{Cull, State, stage};

/// The same draw, into the view of what lies under the surface.
const fn in_bed(pipeline: Pipeline) -> Pipeline {
    pipeline.named("bed").to(&maps::BED)
}

/// The same draw, into the mirror.
const fn in_mirror(pipeline: Pipeline) -> Pipeline {
    pipeline.named("mirror").shaded_by("vs_mirror", pipeline.fragment).culling(Cull::Front).to(&maps::MIRROR)
}

pipelines! {
    WAVES = bake(&maps::NORMAL, "bake_waves");
    SURFACE = passes::SURFACE.when(CLASSIC);

    LACE = bake(&maps::LACE, "bake_lace").when(EXTRAS);
    RINGS = mesh("rings", "vs_sea", "fs_rings").with(State::TWO_SIDED).to(&maps::RINGS).when(EXTRAS);
    PLAN_BED = stage::plan(&maps::PLAN).shaded_by("vs_plan", "fs_plan_bed").of(Geometry::Mesh).when(EXTRAS);
    PLAN_OBSTACLE = PLAN_BED.shaded_by("vs_plan", "fs_plan_obstacle");
    PLAN_MODEL = PLAN_BED.shaded_by("vs_waterline", "fs_waterline").of(Geometry::Model);
    CHART = fill("depth-map", "fs_chart").to(&maps::CHART).when(EXTRAS);
    SEA = passes::SURFACE.shaded_by("vs_sea", "fs_sea").culling(Cull::Back).when(EXTRAS);
    CLEAR_SEA = SEA.shaded_by("vs_sea", "fs_clear_sea");
    UNDERSIDE = passes::SURFACE.shaded_by("vs_sea", "fs_underside").when(EXTRAS);
    FOAM = mesh("foam", "vs_sea", "fs_foam").with(State::GLOW).when(EXTRAS);
    DEEP = sky("fs_deep").when(EXTRAS);
    DEEP_IN_BED = in_bed(fill("bed", "fs_deep")).when(EXTRAS);
    DEEP_IN_MIRROR = fill("mirror", "fs_deep").to(&maps::MIRROR).when(EXTRAS);

    MODEL = mesh("model", "vs_world", "fs_mesh").of(Geometry::Model);
    MIRRORED_MODEL = in_mirror(MODEL.shaded_by("vs_world", "fs_mirrored_mesh")).when(EXTRAS);
    SUNKEN_MODEL = MODEL.shaded_by("vs_world", "fs_sunken_mesh").when(EXTRAS);
    SUNKEN_MODEL_IN_BED = in_bed(SUNKEN_MODEL);
    SUNKEN_MODEL_IN_MIRROR = in_mirror(SUNKEN_MODEL);

    STONES = mesh("rocks", "vs_world", "fs_stones").when(PLAIN);
    COPING = STONES.shaded_by("vs_world", "fs_coping").when(PLAIN_WITH_EXTRAS);
    OPEN_SKY = sky("fs_open_sky").when(PLAIN);
    MIRRORED_STONES = MIRRORED_MODEL.of(Geometry::Mesh).when(PLAIN_WITH_EXTRAS);
    MIRRORED_OPEN_SKY = fill("mirror", "fs_mirrored_gradient").to(&maps::MIRROR).when(PLAIN_WITH_EXTRAS);
    SUNKEN_STONES = mesh("rocks", "vs_world", "fs_sunken_mesh").when(PLAIN_WITH_EXTRAS);
    SUNKEN_STONES_IN_BED = in_bed(SUNKEN_STONES);
    SUNKEN_STONES_IN_MIRROR = in_mirror(SUNKEN_STONES);
    TILES = mesh("land", "vs_world", "fs_tiles").when(PLAIN_WITH_EXTRAS);
    TILES_IN_BED = in_bed(TILES);
    TILES_IN_MIRROR = in_mirror(TILES);

    SHADOW = shadow("vs_shadow");
    ROCKS = mesh("rocks", "vs_world", "fs_rock").when(DRESSED);
    SHORE = mesh("land", "vs_world", "fs_shore").when(DRESSED);
    DUNES = SHORE.shaded_by("vs_world", "fs_dunes");
    PLANTS = mesh("plants", "vs_plants", "fs_unlit").with(State::TWO_SIDED).when(DRESSED);
    DAY = sky("fs_day").when(DRESSED);
    MIRRORED_SHORE = PLANTS.named("mirror").shaded_by("vs_mirrored_shore", "fs_mirrored_shore").to(&maps::MIRROR);
    MIRRORED_DAY = fill("mirror", "fs_mirrored_sky").to(&maps::MIRROR).when(DRESSED);
    SUNKEN_ROCKS = ROCKS.shaded_by("vs_world", "fs_sunken_rock");
    SUNKEN_ROCKS_IN_BED = in_bed(SUNKEN_ROCKS);
    SUNKEN_ROCKS_IN_MIRROR = in_mirror(SUNKEN_ROCKS);
    SAND = SHORE.shaded_by("vs_world", "fs_bed");
    SAND_IN_BED = in_bed(SAND);
    SAND_IN_MIRROR = in_mirror(SAND);
}
