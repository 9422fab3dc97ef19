//! A glowing fissure in ground that has no hole.

mod debris;
pub(crate) mod faults;
pub mod fissure;
mod lights;
mod maps;
pub mod outline;
mod passes;
mod pipelines;
pub mod pit;
mod ruins;
mod strokes;
mod table;

use crate::camera::{CLEARANCE, Framing, Lift};
use crate::params::common::SCENE;
#[cfg(feature = "sources")]
use crate::sources::Sources;
use crate::stage::{draw_ground, shared};
use crate::{Effect, Frame, Interaction, Pipeline, Pointer, Settings, Spec, Target, stamp, wrap};
use debris::Debris;
use fissure::{Fissure, REACH};
use glam::{Vec3, vec2, vec3};
use std::rc::Rc;
pub use strokes::Strokes;
use table::*;
use vitrine_geometry::{Mesh, Paint, Random, Vertex};

pub static SPEC: Spec = Spec {
    name: "crack",
    own_params: PARAMS,
    presets: PRESETS,
    rates: &[BREATH_SPEED],
    maps: maps::ALL,
    framing,
    interaction,
    drawing: Some(|| Box::new(Strokes::default())),
    fills_model: false,
    create: creator!("crack", Crack),
    #[cfg(feature = "sources")]
    sources: Sources {
        title: "Ground crack",
        summary: "A glowing fissure in ground that has no hole, cut with the stencil buffer.",
        plain_light: crate::Light::PLAIN,
        reach: lights::REACH,
        conditions: &["shadows"],
        live: Live::LAYOUT,
        live_parts: &[],
        passes: passes::TABLE,
        steps: STEPS,
        map_keys: maps::KEYS,
    },
};

/// Two for each of the shader's `BEDS`: its face, and the ledge under it.
const ROCK_LAYERS: usize = 10;

uniforms! {
    struct Live {
        spare: Vec3,
        /// breath-speed times the time, wrapped.
        breath_angle: f32,
    }
}

#[derive(Default)]
struct Crack {
    shape: Shape,
    lift: Lift,
}

/// The meshes that follow the crack's outline.
#[derive(Default)]
struct Shape {
    stamp: u32,
    opening: Rc<Mesh>,
    walls: Rc<Mesh>,
    slabs: Rc<Mesh>,
    rubble: Rc<Mesh>,
    embers: Rc<Mesh>,
}

impl Crack {
    fn reshape(&mut self, settings: &Settings, stamp: u32) {
        let mut fissure = Fissure::from_seed(settings.number(SEED) as u32);
        for stroke in settings.drawn().map_or(&[][..], Strokes::all) {
            fissure.follow(stroke);
        }
        fissure.tear(settings.number(OPEN));
        let loops = outline::trace(&fissure);
        let opening = pit::floor(&loops);
        let walls = pit::walls(&loops, if settings.on(ROCK) { ROCK_LAYERS } else { 1 });
        let Debris { slabs, rubble } =
            if settings.dressed() { Debris::new(&fissure, &loops) } else { Debris::default() };
        let embers = place_embers(&shared(sprites), &fissure);
        let [opening, walls, slabs, rubble, embers] = [opening, walls, slabs, rubble, embers].map(Rc::new);
        self.shape = Shape { stamp, opening, walls, slabs, rubble, embers };
    }
}

/// Unit quads for a vertex shader to place, each with the four random numbers of the shader's `Ember`.
fn sprites() -> Mesh {
    let (mut mesh, mut random) = (Mesh::default(), Random(3));
    for _ in 0..380 {
        let paint = Paint::data([(); 4].map(|_| random.unit()));
        mesh.add_grid(1, 1, &mut |x, y| Vertex {
            uv: vec2(x as f32, y as f32) * 2.0 - 1.0,
            paint,
            ..Vertex::default()
        });
    }
    mesh
}

/// Starts each ember in the crack, most of them where it is wide.
fn place_embers(sprites: &Mesh, fissure: &Fissure) -> Mesh {
    if fissure.spans.is_empty() {
        return Mesh::default();
    }
    let (mut embers, mut random) = (sprites.clone(), Random(11));
    for corners in embers.vertices.chunks_mut(4) {
        let [a, b] = [(); 2].map(|_| fissure.spans[(random.unit() * fissure.spans.len() as f32) as usize][0]);
        let joint = if a.half_width > b.half_width { a } else { b };
        let across = random.direction() * joint.half_width * 0.7;
        for corner in corners {
            corner.position = vec3(joint.at.x + across.x, 0.0, joint.at.y + across.z);
        }
    }
    embers
}

fn standing(settings: &Settings) -> Rc<Mesh> {
    shared(match (settings.dressed(), settings.is_cut_out()) {
        (true, _) => ruins::temple,
        (_, true) => Mesh::default,
        _ => ruins::lone_pillar,
    })
}

fn draw_ruins(Shape { slabs, rubble, .. }: &Shape, inputs: &[f32], frame: &mut Frame) {
    let temple = &shared(ruins::temple);
    frame.bake(&pipelines::MASONRY);
    frame.cached_pass(Target::Shadow, inputs);
    frame.draw(&pipelines::SHADOW, temple);
    frame.draw(&pipelines::SHADOW, rubble);
    frame.draw(&pipelines::SHADOW, slabs);
    frame.draw_model(&pipelines::SHADOW);
    frame.pass(Target::Scene);
    frame.draw_model(&pipelines::MODEL);
    frame.draw(&pipelines::PILLARS, temple);
    frame.draw(&pipelines::RUBBLE, rubble);
    frame.draw(&pipelines::SLABS, slabs);
    frame.draw(&pipelines::FLAGSTONES, &shared(ruins::terrace));
    frame.draw(&pipelines::LAND, &shared(ruins::land));
    frame.draw(&pipelines::PLANTS, &shared(ruins::plants));
    frame.sky(&pipelines::SKY);
}

fn framing(settings: &Settings) -> Framing {
    if settings.is_cut_out() {
        return Framing::round(0.0, vec2(6.2, 5.9), [-65.0, 76.0], 12.0);
    }
    let (height, pitch, metres, lens) =
        if settings.dressed() { (0.3, 30.0, 6.3, 0.66) } else { (-0.4, 27.0, 8.2, 0.54) };
    Framing { target: Vec3::Y * height, yaw: 0.0, pitch, metres, lowest_pitch: 3.0, lens, aspect: 1.0 }
}

fn interaction(settings: &Settings) -> Option<Interaction> {
    settings.on(SCENE).then_some(Interaction {
        drags: true,
        pointer: "the ground to draw a crack",
        further: "",
        keys: "W A S D aim; Shift and the arrows draw a crack",
    })
}

impl Effect for Crack {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        pipelines::ALL
    }

    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame) {
        frame.set_light(&lights::ALL[settings.choice(LIGHT)], lights::REACH);
        let [rough, scene] = [f32::from(settings.on(ROCK)), settings.number(SCENE)];
        let revision = settings.drawn().map_or(0, Strokes::revision);
        let inputs = [settings.number(SEED), settings.number(OPEN), rough, scene, revision.into()];
        if self.shape.stamp != stamp(&inputs) {
            self.reshape(settings, stamp(&inputs));
        }
        let breath_angle = wrap(settings.phase(BREATH_SPEED, time)[0], std::f64::consts::TAU);
        frame.set_live(&Live { breath_angle, spare: Vec3::ZERO });

        let Shape { opening, walls, rubble, embers, .. } = &self.shape;
        let standing = &standing(settings);
        frame.stand_model(vec3(2.4, 2.3, 2.6), vec3(-2.7, 0.0, 0.0), 1.1);
        if frame.has_extras() {
            frame.bake(&pipelines::CRUST);
            frame.cached_pass(Target::Map(&maps::PLAN), &inputs);
            frame.draw(&pipelines::PLAN, standing);
            frame.draw(&pipelines::PLAN, rubble);
            frame.draw_model(&pipelines::PLAN);
            frame.draw(&pipelines::PLAN_OPENING, opening);
            frame.cached_pass(Target::Map(&maps::GROUND), &inputs);
            frame.fill(&pipelines::GROUND_MAP);
        }
        if settings.dressed() {
            draw_ruins(&self.shape, &inputs, frame);
        } else {
            frame.pass(Target::Scene);
            frame.draw_model(&pipelines::MODEL);
            frame.draw(&pipelines::LONE_PILLAR, standing);
            draw_ground(frame, &pipelines::BARE_GROUND, &pipelines::PAGE);
        }

        frame.draw(&pipelines::MASK, opening);
        frame.fill(&pipelines::DEPTH_RESET);
        // The outline is one closed rim, so a wall's back always lies behind another wall and need not be drawn.
        frame.draw(&pipelines::INTERIOR, walls);
        frame.draw(&pipelines::INTERIOR, opening);
        frame.draw(&pipelines::ROCK, walls);
        frame.draw(&pipelines::LAVA, opening);
        if settings.on(EMBERS) {
            frame.draw(&pipelines::EMBERS, embers);
        }
    }

    fn place_eye(&self, settings: &Settings, eye: Vec3) -> Vec3 {
        self.lift.over(&standing(settings), eye.with_y(eye.y.max(CLEARANCE)))
    }

    fn press(&mut self, settings: &mut Settings, pointer: &Pointer) -> bool {
        let start = pointer.ray.on_ground().filter(|at| settings.on(SCENE) && at.length() < REACH);
        start.zip(settings.drawn_mut::<Strokes>()).map(|(at, strokes)| strokes.begin(at)).is_some()
    }

    fn drag(&mut self, settings: &mut Settings, pointer: &Pointer) {
        if let Some((at, strokes)) = pointer.ray.on_ground().zip(settings.drawn_mut::<Strokes>()) {
            strokes.extend(at);
        }
    }

    fn release(&mut self, settings: &mut Settings) {
        if let Some(strokes) = settings.drawn_mut::<Strokes>() {
            strokes.end();
        }
    }
}
