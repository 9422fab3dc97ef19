//! A band of light travelling through a model.

mod city;
mod land;
mod table;

use super::{endless_ground, shared};
use crate::camera::{Framing, Lift};
use crate::effect::{Effect, Interaction, Pointer, Pulses};
use crate::frame::{stamp, wrap};
use crate::lighting::{Lighting, PLAIN};
use crate::maps::{MapSize, NOISE_MAP, color_tile, fine, tile};
use crate::{Frame, Settings, Spec, State, Target, Value};
use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};
use table::*;
use vitrine_geometry::{Mesh, Vertex};

pub static SPEC: Spec = Spec {
    name: "sweep",
    own_params: PARAMS,
    presets: PRESETS,
    rates: &[FLOW_SPEED],
    maps: &[
        NOISE_MAP,
        tile("normal-map", 4),
        tile("line-map", 128),
        color_tile("flow-map", 256),
        tile("window-map", 256),
        fine("tint-map", MapSize::Fixed(16)),
    ],
    lighting: [PLAIN, NIGHT],
    framing,
    interaction,
    takes_strokes: false,
    create: creator!("sweep", Sweep),
    #[cfg(feature = "sources")]
    sources: crate::sources::Sources {
        title: "Light sweep",
        summary: "A band of light that travels through a model, placed in world space.",
        shader: crate::sources::wgsl!("sweep"),
        includes: &[crate::sources::wgsl!("common/normals"), crate::sources::wgsl!("scenes/city")],
        live: Live::LAYOUT,
        steps: STEPS,
    },
};

const NIGHT: Lighting = Lighting {
    sun: vec3(-0.55, 0.5, 0.45),
    sunlight: vec3(0.22, 0.32, 0.55),
    zenith: vec3(0.004, 0.009, 0.03),
    horizon: vec3(0.026, 0.058, 0.14),
    bounce: vec3(0.1, 0.06, 0.04),
    visibility: 34.0,
    reach: 7.0,
};

const SCAN: usize = 1;
const RING: usize = 2;

uniforms! {
    struct Live {
        /// Unit length; a ring has none.
        direction: Vec3,
        /// The band's centre along it.
        band: f32,
        /// The band runs from x, for a length of y, and starts again.
        course: Vec2,
        /// 0 without a normal map.
        bumpiness: f32,
        pulse_count: f32,
        /// The reader's clicks: x, z, age, strength.
        pulses: [Vec4; 4],
        /// Weighs the line map's channels into a mask.
        line_channels: Vec4,
        spare: Vec3,
        /// 1 with the reader's flow map, whose hues the tint map then holds.
        tinted: f32,
    }
}

#[derive(Default)]
struct Sweep {
    pulses: Pulses,
    lift: Lift,
}

/// A strip that the vertex shader stands on the band's front. `uv.x` runs along it and `uv.y` up.
fn curtain() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_grid(64, 1, &mut |x, y| Vertex { uv: vec2(x as f32 / 64.0, y as f32), ..Vertex::default() });
    mesh
}

/// Where the band is at `time`, on a model that spans `low` to `high` along the flow.
fn band(settings: &Settings, time: f64, (low, high): (f32, f32)) -> (f32, Vec2) {
    let width = settings.number(FLOW_WIDTH);
    let course = vec2(low - width / 2.0, high - low + width);
    let (position, travel) = (settings.number(FLOW_POSITION), settings.phase(FLOW_SPEED, time)[0]);
    if settings.number(FLOW_SPEED) == 0.0 && travel == 0.0 {
        return (position, course);
    }
    (course.x + wrap(f64::from(position - course.x) + travel, course.y.into()), course)
}

fn framing(settings: &Settings) -> Framing {
    let (yaw, pitch, metres) = if settings.dressed() { (32.0, 15.5, 7.6) } else { (24.0, 22.0, 7.6) };
    Framing {
        target: vec3(0.0, if settings.dressed() { 1.05 } else { 0.85 }, 0.0),
        yaw,
        pitch,
        metres,
        lowest_pitch: 6.0,
        lens: 0.4,
        aspect: if settings.dressed() { 0.75 } else { 1.05 },
    }
}

fn interaction(settings: &Settings) -> Option<Interaction> {
    settings.has_extras().then_some(Interaction {
        drags: false,
        pointer: "the ground to send a pulse",
        further: "",
        keys: "W A S D aim; Enter sends a pulse",
    })
}

impl Effect for Sweep {
    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame) {
        let room = vec3(4.8, 3.0, 4.8);
        let own = &frame.stand_model(room, Vec3::ZERO, 0.0);
        let own_size = frame.model.as_ref().map(|guest| guest.size_in(room));
        let city = match (settings.dressed(), own.is_some()) {
            (true, has_model) => Some(shared(if has_model { city::suburbs } else { city::towers })),
            (false, has_model) => (!has_model).then(|| shared(city::blocks)),
        };
        let extent = |direction: Vec3| match (own_size, &city) {
            (None, Some(city)) => city.extent(direction),
            (size, _) => {
                let half = size.unwrap_or_default().dot(direction.abs()) / 2.0;
                (-half, half * (1.0 + direction.y))
            }
        };
        let heading = Vec2::from_angle(settings.number(FLOW_ANGLE).to_radians());
        let (direction, bounds) = match settings.choice(FLOW_SHAPE) {
            SCAN => (Vec3::Y, (-0.2, extent(Vec3::Y).1)),
            RING => (Vec3::ZERO, (0.0, land::RADIUS + 2.0 + settings.pair(FLOW_ORIGIN).length())),
            _ => {
                let direction = vec3(heading.x, 0.0, -heading.y);
                let margin = land::RADIUS;
                (direction, if settings.dressed() { (-margin, margin) } else { extent(direction) })
            }
        };
        let (band, course) = band(settings, time, bounds);
        let pulse_count = self.pulses.count();
        let bumpiness = if settings.on(NORMAL_MAP) { settings.number(NORMAL_STRENGTH) } else { 0.0 };
        frame.set_live(&Live {
            direction,
            band,
            course,
            pulse_count,
            pulses: self.pulses.0,
            line_channels: if settings.lacks_alpha(LINE_MAP) { vec4(0.3, 0.6, 0.1, 0.0) } else { Vec4::W },
            bumpiness,
            spare: Vec3::ZERO,
            tinted: u8::from(settings.on(FLOW_MAP)).into(),
        });

        if settings.on(NORMAL_MAP) {
            frame.texture(settings, NORMAL_MAP, 1, "");
        }
        frame.texture(settings, LINE_MAP, 2, "bake_lines");
        frame.texture(settings, FLOW_MAP, 3, "bake_flow");
        if frame.extras {
            frame.bake(4, "bake_windows");
            if settings.on(FLOW_MAP) {
                frame.cached_pass(Target::Map(5), &[settings.number(FLOW_MAP), stamp(&frame.params) as f32]);
                frame.fill("", "fs_tints");
            }
        }
        let ground = if settings.dressed() { shared(land::plain) } else { endless_ground() };
        if settings.dressed() {
            frame.pass(Target::Scene);
            frame.draw("hills", &shared(land::hills), ["vs_hills", "fs_hills"], State::OPAQUE);
            frame.draw("", &ground, ["vs_hills", "fs_town"], State::OPAQUE);
            frame.draw(
                "river",
                &shared(land::river),
                ["vs_hills", "fs_river"],
                State { biased: true, ..State::BACKDROP },
            );
            frame.draw("streets", &shared(land::roads), ["vs_world", "fs_road"], State { biased: true, ..State::GLOW });
            frame.sky("fs_night");
        } else {
            frame.pass(Target::Scene);
            frame.plain_stage(&ground, State::OPAQUE);
        }
        // A solid model needs neither the background nor its depth laid down first.
        let is_solid = settings.alpha(BASE_COLOR) * settings.alpha(COLOR) == 1.0 && !settings.on(FLOW_MAP);
        if !is_solid {
            frame.pass(Target::SceneOverCopy);
        }
        let shade_city = if bumpiness > 0.0 { "fs_bumpy_model" } else { "fs_model" };
        let shade_own = if settings.on(LINE_MAP) { "fs_own_model" } else { "fs_gridded_model" };
        let shading = if is_solid { State::OPAQUE } else { State::OVER };
        let draws = [("depth-first", ["fs_nothing"; 2], State::DEPTH_ONLY), ("band", [shade_city, shade_own], shading)];
        for (name, fragments, state) in draws.into_iter().skip(is_solid.into()) {
            frame.draw_model(name, own, ["vs_model", fragments[1]], state);
            if let Some(city) = &city {
                frame.draw(if own.is_some() { "" } else { name }, city, ["vs_city", fragments[0]], state);
            }
        }
        if pulse_count > 0.0 {
            let over = State { biased: true, ..State::GLOW };
            frame.draw("pulses", &ground, ["vs_world", "fs_pulses"], over);
            frame.draw_model("", &settings.dressed().then(|| shared(land::hills)), ["vs_world", "fs_pulses"], over);
            frame.draw_model("", &city, ["vs_world", "fs_pulses"], over);
            frame.draw_model("", own, ["vs_model", "fs_pulses"], over);
        }
        if settings.on(CURTAIN) && settings.enabled(CURTAIN) {
            frame.draw("curtain", &shared(curtain), ["vs_curtain", "fs_curtain"], State::GLOW);
        }
    }

    fn place_eye(&self, settings: &Settings, eye: Vec3) -> Vec3 {
        if !settings.dressed() {
            return self.lift.over(&shared(city::blocks), eye);
        }
        self.lift.over(&shared(city::towers), eye.with_y(eye.y.max(land::skyline(vec2(eye.x, eye.z)))))
    }

    fn click(&mut self, settings: &mut Settings, pointer: &Pointer) {
        let Some(at) = pointer.ray.on_ground().filter(|_| settings.has_extras()) else { return };
        let at = at.clamp_length_max(land::RADIUS + 1.0);
        self.pulses.add(at);
        if settings.choice(FLOW_SHAPE) == RING {
            settings.steer(FLOW_ORIGIN, Value::Vec2(at.x.into(), at.y.into()));
            let carried = settings.number(FLOW_POSITION) as f64 + settings.number(FLOW_SPEED) as f64 * pointer.time;
            settings.set_phase_offset(FLOW_SPEED, [-carried, 0.0]);
        }
    }

    fn settle(&mut self, _: &Settings, seconds: f32, _: bool) -> bool {
        self.pulses.age(seconds, 2.6)
    }

    fn calm(&mut self) {
        self.pulses = Pulses::default();
    }
}
