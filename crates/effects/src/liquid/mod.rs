//! A sloshing liquid inside a glass bottle.

mod bottles;
mod containers;
pub(crate) mod faults;
mod lights;
mod maps;
mod passes;
mod pipelines;
pub mod slosh;
mod table;

use crate::camera::{Camera, Framing};
use crate::params::common::SCENE;
#[cfg(feature = "sources")]
use crate::sources::Sources;
use crate::stage::{draw_ground, shared};
use crate::{Effect, Frame, Interaction, Pipeline, Pointer, Settings, Spec, Target, Value};
pub use containers::Container;
use containers::Kind;
use glam::{FloatExt, Mat4, Quat, Vec2, Vec3, vec3};
use slosh::{Oscillator, Pushes, Sway};
use std::cell::Cell;
use table::*;
use vitrine_geometry::Ray;
use vitrine_geometry::model::Material;

pub static SPEC: Spec = Spec {
    name: "liquid",
    own_params: PARAMS,
    presets: PRESETS,
    rates: &[],
    maps: maps::ALL,
    framing,
    interaction,
    drawing: None,
    fills_model: true,
    create: creator!("liquid", Liquid),
    #[cfg(feature = "sources")]
    sources: Sources {
        title: "Liquid bottle",
        summary: "A liquid that stays level, keeps its volume and sloshes, made by cutting a mesh with a plane.",
        plain_light: crate::Light::PLAIN,
        reach: lights::REACH,
        conditions: &["panorama"],
        live: Live::LAYOUT,
        live_parts: &[],
        passes: passes::TABLE,
        steps: STEPS,
        map_keys: maps::KEYS,
    },
};

uniforms! {
    struct Live {
        /// Turns and places the container.
        pose: Mat4,
        /// The surface's unit normal, in the world.
        plane_normal: Vec3,
        /// How far the surface is from the origin, along that.
        plane_offset: f32,
        /// The middle of the liquid.
        centre: Vec3,
        /// The container's height.
        height: f32,
        /// The surface's slope along x and z.
        slope: Vec2,
        /// How shaken it is, from 0 to 1.
        agitation: f32,
        /// The radius of a circle with the surface's area.
        surface_radius: f32,
        /// The share of `glass-thickness` that the container's body has.
        body_glass: f32,
        /// The share that its neck has.
        neck_glass: f32,
        /// The radius of the base of the glass, and its height on the container.
        base: Vec2,
        /// The height on the container of a label's middle.
        label_middle: f32,
        /// The tallest that a label may be.
        label_height: f32,
        /// The radius that it is wrapped at.
        label_radius: f32,
        spare: f32,
    }
}

/// Where the reader took hold, from the container's centre.
#[derive(Clone, Copy)]
enum Grip {
    /// By the body, to carry and shake it.
    Carry { start: Vec3 },
    /// By the top, to turn it.
    Turn { centre: Vec3, last: Vec2 },
}

/// The tilt, the fill and the kind of container.
type Filling = (f32, f32, Kind);

struct Liquid {
    container: Container,
    pushes: Pushes,
    grip: Option<Grip>,
    cycle: f32,
    /// The natural frequency, which takes a solve to find.
    natural: Cell<Option<(Filling, f32)>>,
}

impl Default for Liquid {
    fn default() -> Liquid {
        Liquid {
            container: Container::built_in(0),
            pushes: Pushes::default(),
            grip: None,
            cycle: 0.0,
            natural: Cell::new(None),
        }
    }
}

impl Liquid {
    /// The surface's natural motion, with the container at rest at its tilt.
    fn oscillator(&self, settings: &Settings) -> Oscillator {
        let inputs = (settings.number(TILT), settings.number(FILL), self.container.kind);
        let natural = self.natural.get().filter(|known| known.0 == inputs).map(|known| known.1).unwrap_or_else(|| {
            let level = self.container.vessel.level(tilt(settings).inverse() * Vec3::Y, settings.number(FILL));
            slosh::natural_frequency(equal_area_radius(level.surface_area), level.depth)
        });
        self.natural.set(Some((inputs, natural)));
        Oscillator { frequency: natural * settings.number(WOBBLE_SPEED), recovery: settings.number(RECOVERY) }
    }

    /// The container's turn and place. It rests on its lowest point, but floats in the plain scene.
    fn pose(&self, settings: &Settings, sway: &Sway) -> (Quat, Vec3) {
        let turn = Quat::from_scaled_axis(vec3(sway.lean.y, 0.0, -sway.lean.x)) * tilt(settings);
        let resting = settings.number(GLASS_THICKNESS) * self.glass_share()
            - self.container.lowest(turn.inverse() * Vec3::Y, settings.number(CORK));
        let height = if settings.on(SCENE) { resting } else { resting.max(1.45) };
        let at = vec3(sway.offset.x, height, sway.offset.y) + self.pushes.offset;
        (turn, at.with_y(at.y.max(resting)))
    }

    /// The share of `glass-thickness` that is added. A model's faces may part as they move out, or cover its label.
    fn glass_share(&self) -> f32 {
        match (self.container.is_own(), self.container.has_fittings) {
            (false, _) => 1.0,
            (true, false) => 0.1,
            (true, true) => 0.0,
        }
    }

    fn live(&self, settings: &Settings, time: f64) -> Live {
        let sway = Sway::at(time, settings.number(SWAY), self.oscillator(settings));
        let (turn, at) = self.pose(settings, &sway);
        let slope = slosh::limit(sway.slope + self.pushes.slope, settings.number(MAX_WOBBLE));
        let (vessel, fill) = (&self.container.vessel, settings.number(FILL));
        let (bottom, top) = vessel.extent(Vec3::Y);

        let sloshed = vec3(-slope.x, 1.0, -slope.y).normalize();
        let in_world = settings.choice(LEVEL_SPACE) == 0;
        let up = if in_world { turn.inverse() * sloshed } else { sloshed };
        let level = vessel.level(up, fill);
        let offset = if in_world { level.offset } else { bottom.lerp(top, fill) * up.y };
        // Clear of the mesh, an empty or full container shows no sliver at its antialiased cut.
        let offset = offset
            + if fill == 0.0 || vessel.volume() == 0.0 {
                -10.0
            } else if fill == 1.0 {
                0.05
            } else {
                0.0
            };
        let normal = turn * up;
        let body_glass = self.glass_share();
        Live {
            pose: Mat4::from_rotation_translation(turn, at),
            plane_normal: normal,
            plane_offset: offset + normal.dot(at),
            centre: at + normal * (level.offset - level.depth / 2.0),
            height: (top - bottom).max(0.05),
            slope,
            agitation: self.pushes.agitation,
            surface_radius: equal_area_radius(level.surface_area),
            body_glass,
            neck_glass: body_glass * if settings.on(CONTAINER) { 0.6 } else { 1.0 },
            base: self.container.base - Vec2::Y * settings.number(GLASS_THICKNESS) * body_glass,
            label_middle: self.container.label.x,
            label_height: self.container.label.y,
            label_radius: self.container.label.z + settings.number(GLASS_THICKNESS) * body_glass,
            spare: 0.0,
        }
    }
}

fn tilt(settings: &Settings) -> Quat {
    Quat::from_rotation_z(settings.number(TILT).to_radians())
}

fn equal_area_radius(area: f32) -> f32 {
    (area.max(0.0) / std::f32::consts::PI).sqrt()
}

/// Where the pointer is from `centre`, across and up the picture.
fn seen_from(centre: Vec3, pointer: &Pointer) -> Option<Vec2> {
    let from = pointer.ray.on_plane(centre, pointer.camera.forward)? - centre;
    Some(Vec2::new(from.dot(pointer.camera.right), from.dot(pointer.camera.up)))
}

fn framing(settings: &Settings) -> Framing {
    if settings.is_cut_out() {
        return Framing::round(1.0, Vec2::new(1.3, 1.5), [0.0, 12.0], 5.6);
    }
    let (target, yaw, pitch, metres) = if settings.dressed() { (1.06, 0.0, 12.0, 5.1) } else { (1.4, 0.0, 12.0, 5.8) };
    Framing { target: Vec3::Y * target, yaw, pitch, metres, lowest_pitch: -2.0, lens: 0.27, aspect: 0.85 }
}

fn interaction(_: &Settings) -> Option<Interaction> {
    Some(Interaction {
        drags: true,
        pointer: "the bottle to shake it",
        further: "drag its top to upend it",
        keys: "Shift with ← → shakes the bottle; with ↑ ↓ turns it",
    })
}

/// Where the hand can take the container, from its own place.
fn within_reach(hand: Vec3) -> Vec3 {
    hand.clamp(vec3(-1.7, -0.4, -1.7), vec3(1.7, 0.7, 1.7))
}

fn turn_by(settings: &mut Settings, degrees: f32) {
    let tilt = settings.number(TILT) + degrees;
    settings.steer(TILT, Value::Number((tilt - 360.0 * (tilt / 360.0).round()).into()));
}

impl Effect for Liquid {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        pipelines::ALL
    }

    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame) {
        frame.set_light(&lights::ALL[settings.choice(LIGHT)], lights::REACH);
        let option = settings.choice(CONTAINER);
        if self.container.kind != frame.model.as_ref().map_or(Kind::BuiltIn(option), |guest| Kind::Own(guest.stamp())) {
            self.container = frame.model.as_ref().map_or_else(|| Container::built_in(option), Container::own);
        }
        self.cycle = if settings.on(SWAY) { Sway::CYCLE } else { 0.0 };
        frame.uniforms.model = self.container.placement;
        frame.set_live(&self.live(settings, time));
        let Container { inside, glass, outer, cork, has_fittings, .. } = &self.container;
        frame.bake(&pipelines::BUBBLES);
        if settings.on(SHADOW) {
            frame.pass(Target::Map(&maps::PLAN));
            if self.container.is_own() {
                frame.draw(&pipelines::CAST, glass);
            }
            frame.draw(&pipelines::CAST, if self.container.is_own() { inside } else { outer });
            if *has_fittings {
                frame.draw_materials(&pipelines::CAST_FITTINGS, glass, |material| !material.is_see_through());
            }
            frame.pass(Target::Map(&maps::GROUND));
            frame.fill(&pipelines::SOFTEN);
        }
        frame.bake(&pipelines::WOOD);
        frame.bake_for(&pipelines::PANORAMA, &[settings.number(LIGHT)]);
        let has_label = frame.image(settings, LABEL_MAP, &maps::LABEL);
        frame.pass(Target::Scene);
        if settings.dressed() {
            frame.draw(&pipelines::TABLE, &shared(containers::table));
            frame.draw(&pipelines::ROOM, &shared(containers::room));
        } else {
            let ground = if frame.has_extras() { &pipelines::SHADED_GROUND } else { &pipelines::PLAIN_GROUND };
            draw_ground(frame, ground, &pipelines::PAGE);
        }
        if has_label {
            frame.draw(&pipelines::LABEL_BACK, glass);
        }

        if *has_fittings {
            frame.draw_materials(&pipelines::FITTINGS, glass, |material| !material.is_see_through());
        }
        frame.draw(&pipelines::LIQUID, inside);
        if frame.has_extras() {
            frame.pass_over_copy();
            frame.draw(&pipelines::WALL, inside);
            frame.draw(&pipelines::TOP, inside);
        }
        if (settings.on(CORK) || !settings.enabled(CORK)) && !cork.indices.is_empty() {
            frame.draw(&pipelines::CORK, cork);
        }
        if *has_fittings {
            frame.draw_materials(&pipelines::TINT, glass, Material::is_see_through);
        }
        frame.pass_over_copy();
        for pipeline in [&pipelines::GLASS, &pipelines::REAL_GLASS] {
            frame.draw_materials(pipeline, glass, if *has_fittings { Material::is_see_through } else { |_| true });
        }
        if has_label {
            frame.draw(&pipelines::LABEL, glass);
        }
    }

    fn cycle(&self) -> f32 {
        self.cycle
    }

    fn press(&mut self, settings: &mut Settings, pointer: &Pointer) -> bool {
        let (turn, at) = self.pose(settings, &Sway::at(pointer.time, settings.number(SWAY), self.oscillator(settings)));
        let back = turn.inverse();
        let ray = Ray { origin: back * (pointer.ray.origin - at), direction: back * pointer.ray.direction };
        self.grip = self.container.touched_at(&ray).and_then(|height| {
            Some(if height > 0.45 {
                Grip::Turn { centre: at, last: seen_from(at, pointer)? }
            } else {
                Grip::Carry { start: pointer.ray.on_plane(at, pointer.camera.forward)? - self.pushes.offset }
            })
        });
        self.grip.is_some()
    }

    fn drag(&mut self, settings: &mut Settings, pointer: &Pointer) {
        match &mut self.grip {
            Some(Grip::Carry { start }) => {
                let Some(now) = pointer.ray.on_plane(*start, pointer.camera.forward) else { return };
                self.pushes.hand = within_reach(now - *start);
            }
            Some(Grip::Turn { centre, last }) => {
                let Some(now) = seen_from(*centre, pointer) else { return };
                let swept = last.perp_dot(now).atan2(last.dot(now)) * pointer.camera.right.x.signum();
                *last = now;
                turn_by(settings, swept.to_degrees());
            }
            None => {}
        }
    }

    fn nudge(&mut self, settings: &mut Settings, camera: &Camera, arrow: Vec2) -> bool {
        self.grip = Some(Grip::Carry { start: Vec3::ZERO });
        self.pushes.hand = within_reach(self.pushes.hand + camera.right * arrow.x * 0.45);
        if arrow.y != 0.0 {
            turn_by(settings, arrow.y * -15.0);
        }
        true
    }

    fn release(&mut self, _: &mut Settings) {
        self.grip = None;
        self.pushes.hand = Vec3::ZERO;
    }

    fn settle(&mut self, settings: &Settings, seconds: f32, is_live: bool) -> bool {
        self.pushes.turn_to(settings.number(TILT).to_radians(), is_live || self.grip.is_some());
        self.pushes.fill_to(settings.number(FILL), is_live);
        self.pushes.is_astir() && self.pushes.advance(seconds, self.oscillator(settings))
    }

    fn calm(&mut self) {
        self.pushes = Pushes::default();
    }
}
