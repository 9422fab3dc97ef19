//! A band of light travelling through a model.

mod bridge;
mod city;
pub(crate) mod faults;
mod land;
mod lights;
mod maps;
mod passes;
mod pipelines;
mod table;

use crate::camera::{Framing, Lift};
use crate::pulses::{Pulse, Pulses};
#[cfg(feature = "sources")]
use crate::sources::Sources;
use crate::stage::{endless_ground, shared};
use crate::{Effect, Frame, Interaction, Pipeline, Pointer, Settings, Spec, Target, Value, wrap};
use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};
use std::rc::Rc;
use table::*;
use vitrine_geometry::{Mesh, Vertex};

pub static SPEC: Spec = Spec {
    name: "sweep",
    own_params: PARAMS,
    presets: PRESETS,
    rates: &[FLOW_SPEED],
    maps: maps::ALL,
    framing,
    interaction,
    drawing: None,
    fills_model: false,
    create: creator!("sweep", Sweep),
    #[cfg(feature = "sources")]
    sources: Sources {
        title: "Light sweep",
        summary: "A band of light that travels through a model, placed in world space.",
        plain_light: crate::Light::PLAIN,
        reach: lights::REACH,
        conditions: &["night"],
        live: Live::LAYOUT,
        live_parts: &[Pulse::LAYOUT],
        passes: passes::TABLE,
        steps: STEPS,
        map_keys: &[],
    },
};

const SCAN: usize = 1;
const RING: usize = 2;

uniforms! {
    struct Live {
        /// Unit length; a ring has none.
        direction: Vec3,
        /// The band's centre along it.
        band: f32,
        /// The band runs from here, for this far, and starts again.
        course_start: f32,
        course_length: f32,
        /// How far from the middle the curtain has faded away.
        curtain_reach: f32,
        pulse_count: f32,
        /// The reader's clicks.
        pulses: [Pulse; 4],
        /// Weighs the line map's channels into a mask.
        line_channels: Vec4,
        /// 1 if the reader gave one.
        has_line_map: f32,
        /// 1 if the reader gave one, whose hues the tint map then holds.
        has_flow_map: f32,
        spare: Vec2,
    }
}

#[derive(Default)]
struct Sweep {
    pulses: Pulses,
    lift: Lift,
    cycle: f32,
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

fn draw_band(settings: &Settings, city: &Option<Rc<Mesh>>, frame: &mut Frame) {
    // A solid model needs neither the background nor its depth laid down first.
    let is_solid = settings.alpha(BASE_COLOR) * settings.alpha(COLOR) == 1.0 && !settings.on(FLOW_MAP);
    let is_bumpy = settings.on(NORMAL_MAP) && settings.on(NORMAL_STRENGTH);
    let choose = |bands: &pipelines::Bands| bands[usize::from(is_solid)][usize::from(is_bumpy)];
    if !is_solid {
        frame.pass_over_copy();
        frame.draw_model(&pipelines::DEPTH_FIRST);
        city.iter().for_each(|city| frame.draw(&pipelines::DEPTH_FIRST, city));
    }
    frame.draw_model(choose(&pipelines::BANDS));
    frame.draw_model(choose(&pipelines::LIT_BANDS));
    if let Some(city) = city {
        frame.draw(choose(&pipelines::BANDS), city);
        frame.draw(choose(&pipelines::CITIES), city);
    }
}

/// Returns the ground's meshes.
fn draw_plain_ground(frame: &mut Frame) -> Vec<Rc<Mesh>> {
    if frame.is_cut_out {
        return Vec::new();
    }
    frame.draw(&pipelines::PLAIN_GROUND, &endless_ground());
    frame.sky(&pipelines::PLAIN_SKY);
    vec![endless_ground()]
}

/// Returns the ground's meshes.
fn draw_land(frame: &mut Frame) -> Vec<Rc<Mesh>> {
    let (hills, town) = (shared(land::hills), shared(land::plain));
    frame.draw(&pipelines::HILLS, &hills);
    frame.draw(&pipelines::TOWN, &town);
    frame.draw(&pipelines::RIVER, &shared(land::river));
    frame.draw(&pipelines::STREETS, &shared(land::roads));
    frame.sky(&pipelines::NIGHT);
    vec![town, hills]
}

fn framing(settings: &Settings) -> Framing {
    if settings.is_cut_out() {
        let (height, half) = if settings.has_model { (1.7, vec2(4.4, 3.7)) } else { (0.45, vec2(5.0, 3.0)) };
        return Framing::round(height, half, [24.0, 22.0], 14.0);
    }
    let (yaw, pitch) = if settings.dressed() { (32.0, 15.5) } else { (24.0, 22.0) };
    let (height, aspect) = match (settings.has_model, settings.dressed()) {
        (true, _) => (1.7, 1.15),
        (false, true) => (1.05, 0.75),
        (false, false) => (0.85, 1.05),
    };
    Framing { target: Vec3::Y * height, yaw, pitch, metres: 7.6, lowest_pitch: 6.0, lens: 0.4, aspect }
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
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        pipelines::ALL
    }

    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame) {
        frame.set_light(&lights::ALL[settings.choice(LIGHT)], lights::REACH);
        let room = vec3(5.6, 4.0, 5.6);
        frame.stand_model(room, Vec3::ZERO, 0.0);
        let own_size = frame.model.as_ref().map(|guest| guest.turned_size_in(room));
        let city = own_size.is_none().then(|| shared(if settings.dressed() { city::towers } else { city::blocks }));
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
                (direction, if settings.dressed() && city.is_some() { (-margin, margin) } else { extent(direction) })
            }
        };
        let (band, course) = band(settings, time, bounds);
        self.cycle =
            if settings.number(FLOW_SPEED) == 0.0 { 0.0 } else { course.y / settings.number(FLOW_SPEED).abs() };
        let [has_line_map, has_flow_map] = [LINE_MAP, FLOW_MAP].map(|map| u8::from(settings.on(map)).into());
        frame.set_live(&Live {
            direction,
            band,
            course_start: course.x,
            course_length: course.y,
            curtain_reach: if settings.dressed() { 7.5 } else { 5.0 },
            pulse_count: self.pulses.count(),
            pulses: self.pulses.0,
            line_channels: if settings.lacks_alpha(LINE_MAP) { vec4(0.3, 0.6, 0.1, 0.0) } else { Vec4::W },
            has_line_map,
            has_flow_map,
            spare: Vec2::ZERO,
        });

        frame.image(settings, NORMAL_MAP, &maps::NORMAL);
        frame.image_or_bake(settings, LINE_MAP, &pipelines::LINES);
        frame.image_or_bake(settings, FLOW_MAP, &pipelines::FLOW);
        frame.bake(&pipelines::WINDOWS);
        if settings.on(FLOW_MAP) {
            frame.bake_for(&pipelines::TINTS, &[&frame.params[..], &[settings.number(FLOW_MAP)]].concat());
        }
        frame.pass(Target::Scene);
        let ground = if settings.dressed() { draw_land(frame) } else { draw_plain_ground(frame) };
        draw_band(settings, &city, frame);
        if self.pulses.count() > 0.0 {
            ground.iter().chain(&city).for_each(|mesh| frame.draw(&pipelines::PULSES, mesh));
            frame.draw_model(&pipelines::PULSES);
        }
        if settings.on(CURTAIN) {
            let is_level = settings.choice(FLOW_SHAPE) == SCAN;
            frame.draw(if is_level { &pipelines::LEVEL_CURTAIN } else { &pipelines::CURTAIN }, &shared(curtain));
        }
    }

    fn cycle(&self) -> f32 {
        self.cycle
    }

    fn place_eye(&self, settings: &Settings, eye: Vec3) -> Vec3 {
        let (eye, city): (_, fn() -> Mesh) = match settings.dressed() {
            true => (eye.with_y(eye.y.max(land::skyline(vec2(eye.x, eye.z)))), city::towers),
            false => (eye, city::blocks),
        };
        if settings.has_model { eye } else { self.lift.over(&shared(city), eye) }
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
