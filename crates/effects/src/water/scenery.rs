//! The scenes, as the extras take them.

use super::extras::{Scenery, Sunken};
use super::pipelines::*;
use super::{cove, jungle, pool};
use crate::stage::shared;
use crate::{Frame, Target};

pub fn open_sea(is_rough: bool) -> Scenery {
    let [sheet, tiles, stones] =
        [if is_rough { cove::fine_sheet } else { cove::sheet }, cove::tiles, cove::stones].map(shared);
    let sunken_stones = Sunken {
        seen_from_above: &SUNKEN_STONES_IN_BED,
        seen_from_below: &SUNKEN_STONES,
        mirrored: &SUNKEN_STONES_IN_MIRROR,
        mesh: stones.clone(),
    };
    let bed =
        Sunken { seen_from_above: &TILES_IN_BED, seen_from_below: &TILES, mirrored: &TILES_IN_MIRROR, mesh: tiles };
    Scenery {
        sea: sheet.clone(),
        surf: sheet,
        bed: bed.mesh.clone(),
        obstacles: stones.clone(),
        sunken: [sunken_stones, bed],
        dry: vec![(&STONES, &MIRRORED_STONES, stones)],
        sky: &OPEN_SKY,
        mirrored_sky: &MIRRORED_OPEN_SKY,
    }
}

pub fn round_pool() -> Scenery {
    let [sea, bed, coping, stones] = [pool::surface, pool::bed, pool::coping, pool::stones].map(shared);
    let mut scenery = open_sea(false);
    scenery.sunken[1].mesh = bed.clone();
    let dry = vec![(&COPING, &MIRRORED_STONES, stones), (&COPING, &MIRRORED_STONES, coping)];
    Scenery { sea: sea.clone(), surf: sea, bed, dry, ..scenery }
}

/// Draws its shadow map too.
pub fn sandy_cove(is_rough: bool, frame: &mut Frame) -> Scenery {
    let [rocks, beach, plants] = [cove::dry_rocks, cove::beach, jungle::mesh].map(shared);
    frame.cached_pass(Target::Shadow, &[]);
    [&beach, &rocks, &plants].into_iter().for_each(|mesh| frame.draw(&SHADOW, mesh));
    frame.draw_model(&SHADOW);
    let sunken_rocks = Sunken {
        seen_from_above: &SUNKEN_ROCKS_IN_BED,
        seen_from_below: &SUNKEN_ROCKS,
        mirrored: &SUNKEN_ROCKS_IN_MIRROR,
        mesh: shared(cove::sunken_rocks),
    };
    let bed = Sunken {
        seen_from_above: &SAND_IN_BED,
        seen_from_below: &SAND,
        mirrored: &SAND_IN_MIRROR,
        mesh: shared(cove::bed),
    };
    Scenery {
        sea: shared(if is_rough { cove::rough_sea } else { cove::sea }),
        surf: shared(if is_rough { cove::rough_sea } else { cove::surf }),
        bed: shared(cove::land),
        obstacles: rocks.clone(),
        sunken: [sunken_rocks, bed],
        dry: vec![
            (&ROCKS, &MIRRORED_SHORE, rocks),
            (&SHORE, &MIRRORED_SHORE, shared(cove::shore)),
            (&DUNES, &MIRRORED_SHORE, shared(cove::dunes)),
            (&PLANTS, &MIRRORED_SHORE, plants),
        ],
        sky: &DAY,
        mirrored_sky: &MIRRORED_DAY,
    }
}
