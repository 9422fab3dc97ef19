use super::{maps, passes};
use crate::pipeline::*;
use crate::{Blend, Cull, State, Stencil, stage};

/// A floor takes the mark back as the body does, so that sunken feet never glow.
const FLOOR: State = passes::BODY.state;
/// Behind an occluder, and not yet marked as the character's.
const ROUND_HIDDEN: State = State {
    stencil: Stencil::only(passes::MARK_HIDDEN.state.stencil.reference),
    cull: Cull::None,
    blend: Blend::Over,
    ..passes::MARK_HIDDEN.state
};

pipelines! {
    PANELS = bake(&maps::BODY, "bake_panels");
    BODY = passes::BODY.of(Geometry::Any).when(CLASSIC);
    MARK_HIDDEN = passes::MARK_HIDDEN.of(Geometry::Any).whole();
    DEPTH_RESET = passes::DEPTH_RESET.of(Geometry::Any).whole();
    GLOW = passes::GLOW.of(Geometry::Any).whole().when(CLASSIC);

    BODY_SHADOW = shadow("vs_body_shadow").with(State::DEPTH_ONLY);
    POLISHED_BODY = BODY.shaded_by("vs_body", "fs_polished_body").when(EXTRAS);
    OUTLINE = mesh("outline", "vs_outline", "fs_outline").with(ROUND_HIDDEN).of(Geometry::Any).whole().when(EXTRAS);
    STYLED_GLOW = GLOW.shaded_by("vs_body", "fs_styled_glow").when(EXTRAS);

    LONE_WALL = passes::OCCLUDERS.shaded_by("vs_wall", "fs_plain_prop").when(PLAIN);
    BRICK_WALL = LONE_WALL.shaded_by("vs_wall", "fs_brick_wall").when(PLAIN_WITH_EXTRAS);
    PLAIN_GROUND = stage::PLAIN_GROUND.with(FLOOR);
    PAGE = stage::page("fs_trodden_page").with(State { blend: Blend::Over, ..FLOOR });
    PLAIN_SKY = stage::PLAIN_SKY;

    MASONRY = bake(&maps::MASONRY, "bake_paving").when(DRESSED);
    PLAN = stage::plan(&maps::PLAN).shaded_by("vs_set_plan", "fs_plan").of(Geometry::Mesh).when(DRESSED);
    GROUND_MAP = fill("ground-map", "fs_courtyard_map").to(&maps::GROUND).when(DRESSED);
    SET_SHADOW = shadow("vs_set_shadow").with(State::DEPTH_ONLY).of(Geometry::Mesh);
    PLASTER = passes::OCCLUDERS.shaded_by("vs_face", "fs_plaster").when(DRESSED);
    PROPS = PLASTER.shaded_by("vs_face", "fs_prop");
    LEAVES = PLASTER.shaded_by("vs_face", "fs_leaf");
    PAVING = mesh("ground", "vs_world", "fs_paving").with(FLOOR).when(DRESSED);
    FIELDS = PAVING.shaded_by("vs_world", "fs_fields");
    SKY = sky("fs_late_sky").when(DRESSED);
}
