//! A character that shows through walls.

mod courtyard;
pub(crate) mod faults;
mod garden;
mod lights;
mod maps;
mod passes;
mod pipelines;
mod robot;
pub mod route;
mod table;
pub mod walk;

use crate::camera::{Camera, Framing, Lift, lifted_over};
#[cfg(feature = "sources")]
use crate::sources::Sources;
use crate::stage::{draw_ground, shared};
use crate::{Effect, Frame, Interaction, Pipeline, Pointer, Settings, Spec, Target, Value, wrap};
use courtyard::{HALF_WIDTH, RIDGE, WALL};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec3};
use route::Route;
use std::f32::consts::FRAC_PI_2;
use std::rc::Rc;
use table::*;
use vitrine_geometry::model::MOST_JOINTS;
use vitrine_geometry::{Mesh, smoothstep};

pub static SPEC: Spec = Spec {
    name: "xray",
    own_params: PARAMS,
    presets: PRESETS,
    rates: &[],
    maps: maps::ALL,
    framing,
    interaction,
    drawing: None,
    fills_model: false,
    create: creator!("xray", XRay),
    #[cfg(feature = "sources")]
    sources: Sources {
        title: "X-ray",
        summary: "A character that shows through walls, found with the depth and stencil tests.",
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

const OUTLINE: usize = 2;

uniforms! {
    struct Live {
        /// The robot's, in the world. With the reader's model both are far away.
        left_ankle: Vec3,
        /// 1 if the reader gave one.
        has_body_map: f32,
        right_ankle: Vec3,
        spare: f32,
    }
}

#[derive(Default)]
struct XRay {
    /// Where the reader holds the wall, from its foot.
    grip: Vec3,
    lift: Lift,
}

/// Poses the robot or the reader's model. Returns its mesh.
fn character(route: &Route, time: f64, frame: &mut Frame) -> Rc<Mesh> {
    let Some(guest) = &mut frame.model else {
        frame.joints = walk::pose(route, time).to_vec();
        return shared(robot::mesh);
    };
    guest.is_playing = true;
    let (size, model) = (guest.size_in(Vec3::ONE), &guest.model);
    // A still model that is wide and thin would be seen edge on, so it travels sideways.
    let is_sheet = model.rig.clips.is_empty() && size.x > size.z * 3.0;
    let (room, yaw) = if is_sheet { (vec3(2.1, 1.75, 1.3), -FRAC_PI_2) } else { (vec3(1.7, 1.75, 2.1), 0.0) };
    frame.uniforms.model = walk::patrol(route, time) * guest.placement(room, Vec3::ZERO, yaw);
    let Some(clip) = guest.played_clip() else {
        frame.joints = vec![Mat4::IDENTITY; MOST_JOINTS];
        return model.mesh.clone();
    };
    let pose = model.rig.pose(clip, wrap(time, clip.seconds.into()));
    (frame.joints, frame.morphed) = (pose.joints, model.rig.morphed(&model.bound.vertices, &pose.weights));
    model.bound.clone()
}

fn draw_courtyard(settings: &Settings, character: &Rc<Mesh>, frame: &mut Frame) {
    let [plaster, props, leaves, casters] =
        &[courtyard::plaster, courtyard::props, courtyard::leaves, courtyard::casters].map(shared);
    let (wall, eye) = (settings.pair(WALL_POSITION).to_array(), frame.uniforms.eye);
    frame.bake(&pipelines::MASONRY);
    frame.cached_pass(Target::Map(&maps::PLAN), &wall);
    frame.draw(&pipelines::PLAN, casters);
    frame.cached_pass(Target::Map(&maps::GROUND), &wall);
    frame.fill(&pipelines::GROUND_MAP);
    frame.pass(Target::Shadow);
    frame.draw(&pipelines::SET_SHADOW, casters);
    frame.draw(&pipelines::BODY_SHADOW, character);
    frame.pass(Target::Scene);
    frame.draw(&pipelines::PLASTER, plaster);
    frame.draw(&pipelines::PROPS, props);
    frame.draw(&pipelines::LEAVES, leaves);
    frame.draw(&pipelines::PAVING, &shared(courtyard::floor));
    if eye.y < RIDGE {
        frame.sky_above(&pipelines::SKY, (RIDGE - eye.y) / (HALF_WIDTH * 1.5 + eye.xz().length()));
    } else {
        frame.draw(&pipelines::FIELDS, &shared(courtyard::fields));
        frame.sky(&pipelines::SKY);
    }
}

fn framing(settings: &Settings) -> Framing {
    if settings.is_cut_out() {
        return Framing::round(0.95, Vec2::new(3.1, 1.75), [-8.0, 10.0], 11.0);
    }
    let (yaw, metres, lens) = if settings.dressed() { (-5.0, 7.9, 0.225) } else { (0.0, 6.1, 0.32) };
    Framing { target: Vec3::Y * 1.05, yaw, pitch: 8.5, metres, lowest_pitch: 0.0, lens, aspect: 3.5 / (metres * lens) }
}

fn interaction(settings: &Settings) -> Option<Interaction> {
    Some(Interaction {
        drags: true,
        pointer: if settings.dressed() { "the middle wall to move it" } else { "the wall to move it" },
        further: "",
        keys: "Shift and the arrows move the wall",
    })
}

impl Effect for XRay {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        pipelines::ALL
    }

    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame) {
        frame.set_light(&lights::ALL[settings.choice(LIGHT)], lights::REACH);
        let character = &character(&Route::past(settings.pair(WALL_POSITION)), time, frame);
        let is_robot = frame.model.is_none();
        let [left_ankle, right_ankle] =
            walk::FEET.map(|foot| if is_robot { frame.joints[foot].w_axis.truncate() } else { Vec3::splat(1e3) });
        let has_body_map = u8::from(settings.on(BODY_MAP)).into();
        frame.set_live(&Live { left_ankle, has_body_map, right_ankle, spare: 0.0 });
        frame.image_or_bake(settings, BODY_MAP, &pipelines::PANELS);
        if settings.dressed() {
            draw_courtyard(settings, character, frame);
        } else {
            frame.pass(Target::Scene);
            let wall = if frame.is_cut_out { &pipelines::BRICK_WALL } else { &pipelines::LONE_WALL };
            frame.draw(wall, &shared(courtyard::lone_wall));
            draw_ground(frame, &pipelines::PLAIN_GROUND, &pipelines::PAGE);
        }

        frame.draw(&pipelines::BODY, character);
        frame.draw(&pipelines::POLISHED_BODY, character);
        frame.pass_over_copy();
        frame.draw(&pipelines::MARK_HIDDEN, character);
        if settings.choice(XRAY_STYLE) == OUTLINE {
            frame.draw(&pipelines::OUTLINE, character);
        }
        frame.draw(&pipelines::DEPTH_RESET, &if is_robot { shared(robot::bounds) } else { character.clone() });
        frame.draw(&pipelines::GLOW, character);
        frame.draw(&pipelines::STYLED_GLOW, character);
    }

    fn cycle(&self) -> f32 {
        walk::LAP_SECONDS
    }

    /// Lifts the eye over the wall and the props, and over the roofs as it leaves the courtyard.
    fn place_eye(&self, settings: &Settings, eye: Vec3) -> Vec3 {
        let wall = settings.pair(WALL_POSITION).extend(0.0).xzy();
        let eye = eye.with_y(lifted_over(&shared(courtyard::lone_wall), eye - wall).y);
        if !settings.dressed() {
            return eye;
        }
        let outside = smoothstep(8.2, 9.2, eye.xz().abs().max_element());
        self.lift.over(&shared(courtyard::casters), eye.with_y(eye.y.max(outside * (1.2 + eye.xz().length() * 0.42))))
    }

    fn press(&mut self, settings: &mut Settings, pointer: &Pointer) -> bool {
        let at = settings.pair(WALL_POSITION);
        let (foot, half) = (vec3(at.x, 0.0, at.y), WALL.with_y(0.0) / 2.0);
        let touched = pointer.ray.on_box(foot - half, foot + half + Vec3::Y * WALL.y);
        touched.map(|point| self.grip = point - foot).is_some()
    }

    fn nudge(&mut self, settings: &mut Settings, camera: &Camera, arrow: Vec2) -> bool {
        // In whole centimetres, so that the opposite key leads back to the very same place.
        let step = (camera.right.xz().rotate(arrow) * 20.0).round();
        let to = ((settings.pair(WALL_POSITION) * 100.0).round() + step) / 100.0;
        settings.steer(WALL_POSITION, Value::Vec2(to.x.into(), to.y.into()));
        true
    }

    /// The eye is level with the wall, where a point on the ground is ill-defined, so the drag
    /// is read on a plane tipped back: across moves the wall across, and up pushes it away.
    fn drag(&mut self, settings: &mut Settings, pointer: &Pointer) {
        let at = settings.pair(WALL_POSITION);
        let held = vec3(at.x, 0.0, at.y) + self.grip;
        let away = Vec3::Y.cross(pointer.camera.right);
        if let Some(now) = pointer.ray.on_plane(held, (Vec3::Y - away).normalize()) {
            let to: Vec2 = at + (now - held).xz();
            self.grip.y = now.y;
            settings.steer(WALL_POSITION, Value::Vec2(to.x.into(), to.y.into()));
        }
    }
}
