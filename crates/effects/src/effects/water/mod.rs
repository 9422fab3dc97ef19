//! Two drifting normal maps and a Fresnel tint.

mod cove;
mod jungle;
mod table;

use super::{endless_ground, shared};
use crate::camera::{Framing, Lift};
use crate::effect::{Effect, Interaction, Pointer, Pulses};
use crate::frame::wrap;
use crate::lighting::{Lighting, PLAIN};
use crate::maps::{GROUND_MAP, MapSize, NOISE_MAP, PLAN, fine, tile};
use crate::{Cull, Frame, Settings, Spec, State, Target};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec3};
use std::rc::Rc;
use table::*;
use vitrine_geometry::{Mesh, smoothstep};

pub static SPEC: Spec = Spec {
    name: "water",
    own_params: PARAMS,
    presets: PRESETS,
    rates: &[UV_ANIMATION_1, UV_ANIMATION_2],
    maps: &[
        NOISE_MAP,
        tile("plan-map", 512),
        GROUND_MAP,
        tile("normal-map", 512),
        tile("lace-map", 256),
        fine("mirror-map", MapSize::HalfView),
        fine("bed-map", MapSize::HalfView),
        fine("ring-map", MapSize::HalfView),
    ],
    lighting: [OPEN_SEA, AFTERNOON],
    framing,
    interaction,
    takes_strokes: false,
    create: creator!("water", Water),
    #[cfg(feature = "sources")]
    sources: crate::sources::Sources {
        title: "Water",
        summary: "Two normal maps that drift across each other, tinted by the angle of view.",
        shader: crate::sources::wgsl!("water"),
        includes: &[
            crate::sources::wgsl!("common/normals"),
            crate::sources::wgsl!("common/ground"),
            crate::sources::wgsl!("common/plants"),
            crate::sources::wgsl!("scenes/cove"),
        ],
        live: Live::LAYOUT,
        steps: STEPS,
    },
};

const MIRROR: usize = 5;
const BED: usize = 6;
const RINGS: usize = 7;

const OPEN_SEA: Lighting =
    Lighting { sun: vec3(-0.4, 0.5, -0.75), sunlight: vec3(1.5, 1.38, 1.18), visibility: 70.0, ..PLAIN };

const AFTERNOON: Lighting = Lighting {
    sun: vec3(-0.3, 0.42, -0.85),
    sunlight: vec3(2.25, 1.9, 1.4),
    zenith: vec3(0.03, 0.2, 0.66),
    horizon: vec3(0.44, 0.66, 0.9),
    bounce: vec3(0.3, 0.3, 0.2),
    visibility: 330.0,
    reach: 15.0,
};

uniforms! {
    struct Live {
        /// How far each layer has drifted, wrapped: xy and zw.
        drift: Vec4,
        /// The cosine and sine of the turn from the world to the pattern's space.
        turn: Vec2,
        pulse_count: f32,
        spare: f32,
        /// The reader's clicks: x, z, age, strength.
        pulses: [Vec4; 4],
    }
}

#[derive(Default)]
struct Water {
    pulses: Pulses,
    lift: Lift,
}

impl Water {
    fn draw_cove(settings: &Settings, model: &Option<Rc<Mesh>>, frame: &mut Frame) {
        let [land, beach, bed, sea] = &[cove::land, cove::beach, cove::bed, cove::sea].map(shared);
        let [rocks, sunken, plants] = &[cove::dry_rocks, cove::sunken_rocks, jungle::mesh].map(shared);
        let submerged = frame.uniforms.eye.y < 0.0;
        frame.bake(4, "bake_lace");
        frame.cached_pass(Target::Shadow, &[]);
        frame.draw("shadow", beach, ["vs_shadow", ""], State::SHADOW);
        frame.draw("", rocks, ["vs_shadow", ""], State::SHADOW);
        frame.draw("", plants, ["vs_shadow", ""], State::SHADOW);
        frame.draw_model("", model, ["vs_model_shadow", ""], State::SHADOW);
        frame.cached_pass(Target::Map(PLAN), &[]);
        frame.draw("plan", land, ["vs_plan", "fs_plan_heights"], State::PLAN);
        frame.draw("", rocks, ["vs_plan", "fs_plan_heights"], State::PLAN);
        frame.draw_model("", model, ["vs_waterline", "fs_waterline"], State::PLAN);
        frame.cached_pass(Target::Map(crate::maps::GROUND), &[]);
        frame.fill("depth-map", "fs_depth_map");

        let mirrored = State { cull: Cull::Front, ..State::OPAQUE };
        if submerged {
            frame.pass(Target::Map(MIRROR));
            frame.draw("mirror", sunken, ["vs_mirror", "fs_sunken_rock"], mirrored);
            frame.draw("", bed, ["vs_mirror", "fs_bed"], mirrored);
            frame.draw_model("", model, ["vs_model_mirror", "fs_sunken_model"], mirrored);
            frame.fill("", "fs_deep");
        } else {
            // The land holds still, so its reflection changes only with the camera.
            let view = frame.uniforms.view_projection.to_cols_array();
            frame.cached_pass(Target::Map(MIRROR), &view);
            for (name, mesh) in [("mirror", rocks), ("", beach), ("", plants)] {
                frame.draw(name, mesh, ["vs_mirrored_shore", "fs_mirrored_shore"], State::TWO_SIDED);
            }
            frame.draw_model("", model, ["vs_model_mirror", "fs_mirrored_model"], mirrored);
            frame.fill("", "fs_mirrored_sky");
            if settings.on(CLARITY) {
                frame.pass(Target::Map(BED));
                frame.draw("bed", sunken, ["vs_world", "fs_sunken_rock"], State::OPAQUE);
                frame.draw("", bed, ["vs_world", "fs_bed"], State::OPAQUE);
                frame.draw_model("", model, ["vs_model", "fs_sunken_model"], State::OPAQUE);
                frame.fill("", "fs_deep");
            }
        }

        frame.pass(Target::Scene);
        frame.draw_model(
            "model",
            model,
            ["vs_model", if submerged { "fs_sunken_model" } else { "fs_own_model" }],
            State::OPAQUE,
        );
        if submerged {
            frame.draw("surface", sea, ["vs_water", "fs_underside"], State::TWO_SIDED);
            frame.draw("rocks", sunken, ["vs_world", "fs_sunken_rock"], State::OPAQUE);
            frame.draw("land", bed, ["vs_world", "fs_bed"], State::OPAQUE);
            frame.sky("fs_deep");
        } else {
            let is_clear = settings.number(CLARITY) >= 0.2 && settings.number(REFLECTION) == 1.0;
            let shade = if is_clear { "fs_clear_water" } else { "fs_water" };
            frame.draw("surface", sea, ["vs_water", shade], State::OPAQUE);
            frame.draw("rocks", rocks, ["vs_world", "fs_rock"], State::OPAQUE);
            frame.draw("land", beach, ["vs_world", "fs_beach"], State::OPAQUE);
            frame.draw("plants", plants, ["vs_plants", "fs_painted"], State::TWO_SIDED);
            if settings.on(FOAM) {
                let surf = if model.is_some() { sea } else { &shared(cove::surf) };
                frame.draw("foam", surf, ["vs_water", "fs_foam"], State::GLOW);
            }
            frame.sky("fs_day");
        }
    }
}

fn framing(settings: &Settings) -> Framing {
    let (pitch, metres) = if settings.dressed() { (17.5, 8.6) } else { (17.0, 7.0) };
    Framing { target: Vec3::ZERO, yaw: 0.0, pitch, metres, lowest_pitch: -60.0, lens: 0.46, aspect: 0.8 }
}

fn interaction(settings: &Settings) -> Option<Interaction> {
    settings.has_extras().then_some(Interaction {
        drags: false,
        pointer: "the water to ripple it",
        further: "drag up to dive",
        keys: "W A S D aim; Enter ripples the water",
    })
}

impl Effect for Water {
    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame) {
        let [first, second] = [UV_ANIMATION_1, UV_ANIMATION_2].map(|id| settings.phase(id, time));
        let drift = Vec4::from([first[0], first[1], second[0], second[1]].map(|phase| wrap(phase / 20.0, 1.0)));
        let turn = Vec2::from_angle(settings.number(UV_SPACE) * settings.number(HEADING).to_radians());
        frame.set_live(&Live { drift, turn, pulse_count: self.pulses.count(), spare: 0.0, pulses: self.pulses.0 });
        frame.texture(settings, NORMAL_MAP, 3, "bake_waves");
        let room = vec3(3.8, 3.2, 3.8);
        let draught = frame.model.as_ref().map_or(0.0, |guest| guest.size_in(room).y * 0.27);
        let model = &frame.stand_model(room, vec3(0.2, -draught, 1.2), -0.7);
        if self.pulses.count() > 0.0 {
            frame.pass(Target::Map(RINGS));
            frame.draw("rings", &shared(cove::sheet), ["vs_water", "fs_rings"], State::TWO_SIDED);
        }
        if settings.dressed() {
            return Water::draw_cove(settings, model, frame);
        }
        frame.pass(Target::Scene);
        frame.draw_model("model", model, ["vs_model", "fs_own_model"], State::OPAQUE);
        frame.draw("rocks", &shared(cove::stones), ["vs_world", "fs_stones"], State::OPAQUE);
        // The extras work out the swell, the calm patches and the haze at the vertices, so they need more of them.
        let sheet = if frame.extras { &shared(cove::sheet) } else { &endless_ground() };
        frame.draw("surface", sheet, ["vs_water", "fs_water"], State::TWO_SIDED);
        frame.sky("fs_open_sky");
    }

    /// Keeps the eye clear of the waves, above the land and, on a dive, over the deep middle of the cove.
    fn place_eye(&self, settings: &Settings, eye: Vec3) -> Vec3 {
        const CLEAR: f32 = 0.45;
        if !settings.dressed() {
            // The stones reach as far below the surface as above it, give or take this.
            const SLACK: f32 = 0.15;
            let above = self.lift.over(&shared(cove::stones), eye.with_y(eye.y.abs().max(CLEAR) - SLACK));
            return eye.with_y((above.y + SLACK).copysign(eye.y));
        }
        if eye.y >= 0.0 {
            return self.lift.over(&shared(jungle::mesh), eye.with_y(eye.y.max(CLEAR + cove::clearance(eye.xz()))));
        }
        let flat = eye.xz().clamp_length_max(cove::diving_room(eye.xz()) * (1.0 - 0.7 * smoothstep(-3.0, -7.5, eye.y)));
        let dived = vec3(flat.x, (-eye.y * eye.y * 0.03 - CLEAR * 1.2).max(cove::height(flat) + 0.35), flat.y);
        dived.with_y(self.lift.over(&shared(cove::sunken_rocks), dived).y.min(-CLEAR))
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
