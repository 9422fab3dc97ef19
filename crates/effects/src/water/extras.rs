//! The passes of the extras, round whatever scenery they are given.

use super::table::{CLARITY, FOAM, REFLECTION};
use super::{maps, pipelines};
use crate::{Frame, Pipeline, Settings, Target};
use std::rc::Rc;
use vitrine_geometry::Mesh;

/// The ways to draw something that lies under the water.
pub struct Sunken {
    pub seen_from_above: &'static Pipeline,
    pub seen_from_below: &'static Pipeline,
    /// As the surface's underside mirrors it.
    pub mirrored: &'static Pipeline,
    pub mesh: Rc<Mesh>,
}

pub struct Scenery {
    /// The water's surface, and the part of it that can foam.
    pub sea: Rc<Mesh>,
    pub surf: Rc<Mesh>,
    /// For the chart: the ground, and what stands in the water.
    pub bed: Rc<Mesh>,
    pub obstacles: Rc<Mesh>,
    pub sunken: [Sunken; 2],
    /// What is above the water: how to draw it, how to draw its reflection, and its mesh.
    pub dry: Vec<(&'static Pipeline, &'static Pipeline, Rc<Mesh>)>,
    pub sky: &'static Pipeline,
    pub mirrored_sky: &'static Pipeline,
}

pub fn draw(scenery: &Scenery, settings: &Settings, frame: &mut Frame) {
    frame.bake(&pipelines::LACE);
    frame.cached_pass(Target::Map(&maps::PLAN), &[]);
    frame.draw(&pipelines::PLAN_BED, &scenery.bed);
    frame.draw(&pipelines::PLAN_OBSTACLE, &scenery.obstacles);
    frame.draw_model(&pipelines::PLAN_MODEL);
    frame.cached_pass(Target::Map(&maps::CHART), &[]);
    frame.fill(&pipelines::CHART);
    if frame.uniforms.eye.y < 0.0 { draw_from_below(scenery, frame) } else { draw_from_above(scenery, settings, frame) }
}

fn draw_from_above(scenery: &Scenery, settings: &Settings, frame: &mut Frame) {
    if settings.on(REFLECTION) {
        // The scenery holds still, so its reflection changes only with the camera.
        frame.cached_pass(Target::Map(&maps::MIRROR), &frame.uniforms.view_projection.to_cols_array());
        scenery.dry.iter().for_each(|(_, mirrored, mesh)| frame.draw(mirrored, mesh));
        frame.draw_model(&pipelines::MIRRORED_MODEL);
        frame.fill(scenery.mirrored_sky);
    }
    if settings.on(CLARITY) {
        frame.pass(Target::Map(&maps::BED));
        scenery.sunken.iter().for_each(|sunken| frame.draw(sunken.seen_from_above, &sunken.mesh));
        frame.draw_model(&pipelines::SUNKEN_MODEL_IN_BED);
        frame.fill(&pipelines::DEEP_IN_BED);
    }

    frame.pass(Target::Scene);
    frame.draw_model(&pipelines::MODEL);
    let is_clear = settings.number(CLARITY) >= 0.2 && settings.number(REFLECTION) == 1.0;
    frame.draw(if is_clear { &pipelines::CLEAR_SEA } else { &pipelines::SEA }, &scenery.sea);
    scenery.dry.iter().for_each(|(seen, _, mesh)| frame.draw(seen, mesh));
    if settings.on(FOAM) {
        frame.draw(&pipelines::FOAM, if frame.model.is_some() { &scenery.sea } else { &scenery.surf });
    }
    frame.sky(scenery.sky);
}

fn draw_from_below(scenery: &Scenery, frame: &mut Frame) {
    frame.pass(Target::Map(&maps::MIRROR));
    scenery.sunken.iter().for_each(|sunken| frame.draw(sunken.mirrored, &sunken.mesh));
    frame.draw_model(&pipelines::SUNKEN_MODEL_IN_MIRROR);
    frame.fill(&pipelines::DEEP_IN_MIRROR);

    frame.pass(Target::Scene);
    frame.draw_model(&pipelines::SUNKEN_MODEL);
    frame.draw(&pipelines::UNDERSIDE, &scenery.sea);
    scenery.sunken.iter().for_each(|sunken| frame.draw(sunken.seen_from_below, &sunken.mesh));
    frame.sky(&pipelines::DEEP);
}
