use super::{maps, passes};
use crate::pipeline::*;
use crate::{State, stage};

const ON_GROUND: State = State { biased: true, ..State::BACKDROP };
const GLOW_ON_GROUND: State = State { biased: true, ..State::GLOW };

pipelines! {
    LINES = bake(&maps::LINES, "bake_lines");
    FLOW = bake(&maps::FLOW, "bake_flow");
    DEPTH_FIRST = passes::DEPTH_FIRST.of(Geometry::Any);
    BAND = passes::BAND.of(Geometry::Any).when(CLASSIC);
    BUMPY_BAND = BAND.shaded_by("vs_world", "fs_bumpy_band");
    SOLID_BAND = BAND.with(State::OPAQUE);
    SOLID_BUMPY_BAND = BUMPY_BAND.with(State::OPAQUE);

    TINTS = bake(&maps::TINTS, "fs_tints").when(EXTRAS);
    LIT_BAND = passes::BAND.shaded_by("vs_world", "fs_lit_band").of(Geometry::Model).when(EXTRAS);
    BUMPY_LIT_BAND = LIT_BAND.shaded_by("vs_world", "fs_bumpy_lit_band");
    SOLID_LIT_BAND = LIT_BAND.with(State::OPAQUE);
    SOLID_BUMPY_LIT_BAND = BUMPY_LIT_BAND.with(State::OPAQUE);
    PULSES = mesh("pulses", "vs_world", "fs_pulses").with(GLOW_ON_GROUND).of(Geometry::Any).whole().when(EXTRAS);
    CURTAIN = mesh("curtain", "vs_curtain", "fs_curtain").with(State::GLOW).when(EXTRAS);
    LEVEL_CURTAIN = CURTAIN.shaded_by("vs_level_curtain", "fs_level_curtain");

    PLAIN_GROUND = stage::PLAIN_GROUND;
    PLAIN_SKY = stage::PLAIN_SKY;
    WINDOWS = bake(&maps::WINDOWS, "bake_windows").when(EXTRAS);
    CITY = passes::BAND.shaded_by("vs_building", "fs_building").with_data().when(EXTRAS);
    BUMPY_CITY = CITY.shaded_by("vs_building", "fs_bumpy_building");
    SOLID_CITY = CITY.with(State::OPAQUE);
    SOLID_BUMPY_CITY = BUMPY_CITY.with(State::OPAQUE);

    HILLS = mesh("hills", "vs_hills", "fs_hills").when(DRESSED);
    TOWN = HILLS.shaded_by("vs_hills", "fs_town");
    RIVER = mesh("river", "vs_hills", "fs_river").with(ON_GROUND).when(DRESSED);
    STREETS = mesh("streets", "vs_road", "fs_road").with(GLOW_ON_GROUND).with_data().when(DRESSED);
    NIGHT = sky("fs_night").when(DRESSED);
}

/// The band on a mesh: by whether it is solid, and by whether it has a normal map.
pub(super) type Bands = [[&'static Pipeline; 2]; 2];

pub(super) static BANDS: Bands = [[&BAND, &BUMPY_BAND], [&SOLID_BAND, &SOLID_BUMPY_BAND]];
pub(super) static LIT_BANDS: Bands = [[&LIT_BAND, &BUMPY_LIT_BAND], [&SOLID_LIT_BAND, &SOLID_BUMPY_LIT_BAND]];
pub(super) static CITIES: Bands = [[&CITY, &BUMPY_CITY], [&SOLID_CITY, &SOLID_BUMPY_CITY]];
