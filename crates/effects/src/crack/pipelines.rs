use super::{maps, passes};
use crate::pipeline::*;
use crate::{State, stage};

pipelines! {
    MASK = passes::MASK;
    DEPTH_RESET = passes::DEPTH_RESET.of(Geometry::Screen);
    INTERIOR = passes::INTERIOR.when(CLASSIC);

    CRUST = bake(&maps::CRUST, "bake_crust").when(EXTRAS);
    PLAN = stage::plan(&maps::PLAN).when(EXTRAS);
    PLAN_OPENING = PLAN.named("plan-opening").shaded_by("vs_plan", "fs_plan_opening").of(Geometry::Mesh);
    GROUND_MAP = fill("ground-map", "fs_ground_map").to(&maps::GROUND).when(EXTRAS);
    ROCK = passes::INTERIOR.shaded_by("vs_rock", "fs_rock").when(EXTRAS);
    LAVA = ROCK.shaded_by("vs_rock", "fs_lava");
    EMBERS = mesh("embers", "vs_ember", "fs_ember").with(State::GLOW).with_data().when(EXTRAS);

    MODEL = mesh("model", "vs_world", "fs_model_by_crack").of(Geometry::Model);
    LONE_PILLAR = mesh("pillars", "vs_world", "fs_lone_pillar").when(PLAIN);
    BARE_GROUND = stage::PLAIN_GROUND.shaded_by("vs_world", "fs_bare_ground");
    PAGE = stage::page("fs_cracked_page");
    PLAIN_SKY = stage::PLAIN_SKY;

    MASONRY = bake(&maps::MASONRY, "bake_flagstones").when(DRESSED);
    SHADOW = shadow("vs_shadow");
    PILLARS = mesh("pillars", "vs_world", "fs_stone").when(DRESSED);
    RUBBLE = PILLARS.named("rubble");
    FLAGSTONES = mesh("ground", "vs_world", "fs_flagstones").when(DRESSED);
    SLABS = mesh("slabs", "vs_world", "fs_slab").when(DRESSED);
    LAND = mesh("land", "vs_land", "fs_land").when(DRESSED);
    PLANTS = LAND.shaded_by("vs_plants", "fs_unlit").with(State::TWO_SIDED);
    SKY = sky("fs_mountain_sky").when(DRESSED);
}
