//! Two drifting normal maps and a Fresnel tint.

mod cove;
mod extras;
pub(crate) mod faults;
mod jungle;
mod lights;
mod maps;
mod passes;
mod pipelines;
mod pool;
mod scenery;
mod table;

use crate::camera::{Framing, Lift};
use crate::pulses::{Pulse, Pulses};
#[cfg(feature = "sources")]
use crate::sources::Sources;
use crate::stage::{endless_ground, shared};
use crate::{Effect, Frame, Interaction, Pipeline, Pointer, Settings, Spec, Target, wrap};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use table::*;
use vitrine_geometry::smoothstep;

pub static SPEC: Spec = Spec {
    name: "water",
    own_params: PARAMS,
    presets: PRESETS,
    rates: &[UV_ANIMATION_1, UV_ANIMATION_2],
    maps: maps::ALL,
    framing,
    interaction,
    drawing: None,
    fills_model: false,
    create: creator!("water", Water),
    #[cfg(feature = "sources")]
    sources: Sources {
        title: "Water",
        summary: "Two normal maps that drift across each other, tinted by the angle of view.",
        plain_light: OPEN_SEA,
        reach: lights::REACH,
        conditions: &["shadows", "fair_weather"],
        live: Live::LAYOUT,
        live_parts: &[Pulse::LAYOUT],
        passes: passes::TABLE,
        steps: STEPS,
        map_keys: maps::KEYS,
    },
};

#[cfg(feature = "sources")]
const OPEN_SEA: crate::Light = crate::Light {
    sun: vec3(-0.62, 0.6, -0.5),
    sunlight: vec3(1.1, 1.02, 0.88),
    visibility: 70.0,
    ..crate::Light::PLAIN
};

/// Above this `swell`, the shader adds short waves and whitecaps.
const ROUGH: f32 = 0.6;

uniforms! {
    struct Live {
        /// How far each layer has drifted, wrapped.
        first_drift: Vec2,
        second_drift: Vec2,
        /// The cosine and sine of the turn from the world to the pattern's space.
        turn: Vec2,
        pulse_count: f32,
        spare: f32,
        /// The reader's clicks.
        pulses: [Pulse; 4],
    }
}

#[derive(Default)]
struct Water {
    pulses: Pulses,
    lift: Lift,
}

fn framing(settings: &Settings) -> Framing {
    if settings.is_cut_out() {
        return Framing::round(
            if settings.has_model { -0.5 } else { -1.0 },
            Vec2::new(6.1, if settings.has_model { 4.3 } else { 3.8 }),
            [0.0, 32.0],
            15.0,
        );
    }
    let (pitch, metres) = if settings.dressed() { (17.5, 8.6) } else { (17.0, 7.0) };
    Framing { target: Vec3::ZERO, yaw: 0.0, pitch, metres, lowest_pitch: -60.0, lens: 0.46, aspect: 0.8 }
}

fn interaction(settings: &Settings) -> Option<Interaction> {
    settings.has_extras().then_some(Interaction {
        drags: false,
        pointer: "the water to ripple it",
        further: if settings.is_cut_out() { "" } else { "drag up to dive" },
        keys: "W A S D aim; Enter ripples the water",
    })
}

impl Effect for Water {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        pipelines::ALL
    }

    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame) {
        frame.set_light(&lights::ALL[settings.choice(LIGHT)], lights::REACH);
        let drift = |id| Vec2::from(settings.phase(id, time).map(|phase| wrap(phase / 20.0, 1.0)));
        frame.set_live(&Live {
            first_drift: drift(UV_ANIMATION_1),
            second_drift: drift(UV_ANIMATION_2),
            turn: Vec2::from_angle(settings.number(UV_SPACE) * settings.number(HEADING).to_radians()),
            pulse_count: self.pulses.count(),
            spare: 0.0,
            pulses: self.pulses.0,
        });
        frame.image_or_bake(settings, NORMAL_MAP, &pipelines::WAVES);
        let room = vec3(3.8, 3.2, 3.8);
        let draught = frame.model.as_ref().map_or(0.0, |guest| guest.size_in(room).y * 0.27);
        frame.stand_model(room, vec3(0.2, -draught, 1.2), -0.7);
        if frame.has_extras() {
            if self.pulses.count() > 0.0 {
                frame.pass(Target::Map(&maps::RINGS));
                frame.draw(&pipelines::RINGS, &shared(cove::sheet));
            }
            let is_rough = settings.number(SWELL) > ROUGH;
            let scenery = match (settings.dressed(), settings.is_cut_out()) {
                (true, _) => scenery::sandy_cove(is_rough, frame),
                (_, true) => scenery::round_pool(),
                _ => scenery::open_sea(is_rough),
            };
            return extras::draw(&scenery, settings, frame);
        }
        frame.pass(Target::Scene);
        frame.draw_model(&pipelines::MODEL);
        frame.draw(&pipelines::STONES, &shared(cove::stones));
        frame.draw(&pipelines::SURFACE, &endless_ground());
        frame.sky(&pipelines::OPEN_SKY);
    }

    /// Keeps the eye clear of the waves, above the land and, on a dive, over the deep middle of the cove.
    fn place_eye(&self, settings: &Settings, eye: Vec3) -> Vec3 {
        let clear = 0.45 + 0.35 * smoothstep(ROUGH, 1.0, settings.number(SWELL));
        if !settings.dressed() {
            // The stones reach as far below the surface as above it, give or take this.
            const SLACK: f32 = 0.15;
            let above = self.lift.over(&shared(cove::stones), eye.with_y(eye.y.abs().max(clear) - SLACK));
            let bed = if settings.has_extras() { cove::tile_height(eye.xz()) + clear } else { f32::MIN };
            return eye.with_y((above.y + SLACK).copysign(eye.y).max(bed));
        }
        if eye.y >= 0.0 {
            return self.lift.over(&shared(jungle::mesh), eye.with_y(eye.y.max(clear + cove::clearance(eye.xz()))));
        }
        let flat = eye.xz().clamp_length_max(cove::diving_room(eye.xz()) * (1.0 - 0.7 * smoothstep(-3.0, -7.5, eye.y)));
        let dived = vec3(flat.x, (-eye.y * eye.y * 0.03 - clear * 1.2).max(cove::height(flat) + 0.35), flat.y);
        dived.with_y(self.lift.over(&shared(cove::sunken_rocks), dived).y.min(-clear))
    }

    fn click(&mut self, settings: &mut Settings, pointer: &Pointer) {
        if let Some(at) = pointer.ray.on_ground().filter(|_| settings.has_extras()) {
            self.pulses.add(at);
        }
    }

    fn settle(&mut self, _: &Settings, seconds: f32, _: bool) -> bool {
        self.pulses.age(seconds, 4.0)
    }

    fn calm(&mut self) {
        self.pulses = Pulses::default();
    }
}
