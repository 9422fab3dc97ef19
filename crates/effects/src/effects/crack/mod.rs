//! A glowing fissure in ground that has no hole.

mod ruins;
mod table;

use super::{endless_ground, shared};
use crate::camera::{CLEARANCE, Framing, Lift};
use crate::effect::{Effect, Interaction, Pointer};
use crate::frame::{stamp, wrap};
use crate::lighting::{Lighting, PLAIN};
use crate::maps::{GROUND_MAP, NOISE_MAP, PLAN, PLAN_MAP, tile};
use crate::{Compare, Frame, Settings, Spec, State, Stencil, Step, Target};
use glam::{Vec3, vec3};
use std::rc::Rc;
use table::*;
use vitrine_geometry::fissure::{Fissure, REACH};
use vitrine_geometry::{Mesh, Random, outline, pit, shapes};

pub static SPEC: Spec = Spec {
    name: "crack",
    own_params: PARAMS,
    presets: PRESETS,
    rates: &[BREATH_SPEED],
    maps: &[NOISE_MAP, PLAN_MAP, GROUND_MAP, tile("masonry-map", 512), tile("crust-map", 256)],
    lighting: [PLAIN, DUSK],
    framing,
    interaction,
    takes_strokes: true,
    create: creator!("crack", Crack),
    #[cfg(feature = "sources")]
    sources: crate::sources::Sources {
        title: "Ground crack",
        summary: "A glowing fissure in ground that has no hole, cut with the stencil buffer.",
        shader: crate::sources::wgsl!("crack"),
        includes: &[
            crate::sources::wgsl!("common/ground"),
            crate::sources::wgsl!("common/plants"),
            crate::sources::wgsl!("common/masonry"),
            crate::sources::wgsl!("scenes/ruins"),
        ],
        live: Live::LAYOUT,
        steps: STEPS,
    },
};

const MASONRY: usize = 3;
const CRUST: usize = 4;

const DUSK: Lighting = Lighting {
    sun: vec3(-0.56, 0.2, -0.8),
    sunlight: vec3(1.15, 0.62, 0.32),
    zenith: vec3(0.07, 0.18, 0.36),
    horizon: vec3(0.08, 0.115, 0.2),
    bounce: vec3(0.04, 0.025, 0.025),
    visibility: 150.0,
    reach: 11.0,
};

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
    rubble: Rc<Mesh>,
    embers: Rc<Mesh>,
}

impl Crack {
    fn reshape(&mut self, settings: &Settings, stamp: u32) {
        let mut fissure = Fissure::from_seed(settings.number(SEED) as u32);
        for stroke in settings.strokes.all() {
            fissure.follow(stroke);
        }
        fissure.tear(settings.number(OPEN));
        let loops = outline::trace(&fissure);
        let opening = pit::floor(&loops);
        let walls = pit::walls(&loops, if settings.on(ROCK) { 4 } else { 1 });
        let rubble = if settings.dressed() { ruins::rubble(&fissure, &loops) } else { Mesh::default() };
        let embers = place_embers(&shared(|| shapes::sprites(380, &mut Random(3))), &fissure);
        let [opening, walls, rubble, embers] = [opening, walls, rubble, embers].map(Rc::new);
        self.shape = Shape { stamp, opening, walls, rubble, embers };
    }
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
    shared(if settings.dressed() { ruins::temple } else { ruins::lone_pillar })
}

fn framing(settings: &Settings) -> Framing {
    let (height, pitch, metres, lens) =
        if settings.dressed() { (0.75, 20.5, 6.0, 0.56) } else { (0.0, 26.0, 6.9, 0.52) };
    Framing { target: Vec3::Y * height, yaw: 0.0, pitch, metres, lowest_pitch: 3.0, lens, aspect: 1.0 }
}

fn interaction(settings: &Settings) -> Option<Interaction> {
    settings.dressed().then_some(Interaction {
        drags: true,
        pointer: "the ground to draw a crack",
        further: "",
        keys: "W A S D aim; Shift and the arrows draw a crack",
    })
}

impl Effect for Crack {
    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame) {
        let rough = f32::from(u8::from(settings.on(ROCK)));
        let inputs = [
            settings.number(SEED),
            settings.number(OPEN),
            rough,
            frame.uniforms.dressed,
            settings.strokes.revision as f32,
        ];
        if self.shape.stamp != stamp(&inputs) {
            self.reshape(settings, stamp(&inputs));
        }
        let breath_angle = wrap(settings.phase(BREATH_SPEED, time)[0], std::f64::consts::TAU);
        frame.set_live(&Live { breath_angle, spare: Vec3::ZERO });

        let Shape { opening, walls, rubble, embers, .. } = &self.shape;
        let standing = &standing(settings);
        let model = &frame.stand_model(vec3(2.4, 2.3, 2.6), vec3(-1.8, 0.0, 1.5), 1.1);
        if frame.extras {
            frame.bake(CRUST, "bake_crust");
            frame.cached_pass(Target::Map(PLAN), &inputs);
            frame.draw("plan", standing, ["vs_plan", "fs_plan"], State::PLAN);
            frame.draw("", rubble, ["vs_plan", "fs_plan"], State::PLAN);
            frame.draw_model("", model, ["vs_model_plan", "fs_plan"], State::PLAN);
            frame.draw("plan-opening", opening, ["vs_plan", "fs_plan_opening"], State::PLAN);
            frame.ground_map(&inputs, "fs_ground_map");
        }
        if settings.dressed() {
            frame.bake(MASONRY, "bake_flagstones");
            frame.cached_pass(Target::Shadow, &inputs);
            frame.draw("shadow", standing, ["vs_shadow", ""], State::SHADOW);
            frame.draw("", rubble, ["vs_shadow", ""], State::SHADOW);
            frame.draw_model("", model, ["vs_model_shadow", ""], State::SHADOW);
        }
        frame.pass(Target::Scene);
        frame.draw_model("model", model, ["vs_model", "fs_own_model"], State::OPAQUE);
        if settings.dressed() {
            frame.draw("pillars", standing, ["vs_world", "fs_stone"], State::OPAQUE);
            frame.draw("rubble", rubble, ["vs_world", "fs_stone"], State::OPAQUE);
            frame.draw("ground", &shared(ruins::terrace), ["vs_world", "fs_flagstones"], State::OPAQUE);
            frame.draw("land", &shared(ruins::land), ["vs_land", "fs_land"], State::OPAQUE);
            frame.draw("", &shared(ruins::plants), ["vs_plants", "fs_painted"], State::TWO_SIDED);
            frame.sky("fs_dusk");
        } else {
            frame.draw("pillars", standing, ["vs_world", "fs_plain_pillar"], State::OPAQUE);
            frame.draw("ground", &endless_ground(), ["vs_world", "fs_bare_ground"], State::OPAQUE);
            frame.sky("fs_plain_sky");
        }

        let mask = State {
            depth_test: Compare::LessEqual,
            depth_write: false,
            biased: true,
            stencil: Stencil::write(1),
            ..State::DEPTH_ONLY
        };
        frame.draw("mask", opening, ["vs_mask", "fs_nothing"], mask);
        frame.push(Step {
            name: "depth-reset",
            mesh: None,
            vertex: "vs_screen",
            fragment: "fs_nothing",
            state: State::depth_reset(1),
        });
        // The outline is one closed rim, so a wall's back always lies behind another wall and need not be drawn.
        let inside = State { stencil: Stencil::only(1), ..State::OPAQUE };
        frame.draw("interior", walls, ["vs_pit", "fs_pit"], inside);
        frame.draw("", opening, ["vs_pit", if frame.extras { "fs_floor" } else { "fs_pit" }], inside);
        if settings.on(EMBERS) {
            frame.draw("embers", embers, ["vs_ember", "fs_ember"], State::GLOW);
        }
    }

    fn place_eye(&self, settings: &Settings, eye: Vec3) -> Vec3 {
        self.lift.over(&standing(settings), eye.with_y(eye.y.max(CLEARANCE)))
    }

    fn press(&mut self, settings: &mut Settings, pointer: &Pointer) -> bool {
        let start = pointer.ray.on_ground().filter(|at| settings.dressed() && at.length() < REACH);
        start.map(|at| settings.strokes.begin(at)).is_some()
    }

    fn drag(&mut self, settings: &mut Settings, pointer: &Pointer) {
        if let Some(at) = pointer.ray.on_ground() {
            settings.strokes.extend(at);
        }
    }
}
