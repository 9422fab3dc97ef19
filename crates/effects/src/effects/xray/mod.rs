//! A character that shows through walls.

mod courtyard;
mod robot;
mod table;
pub mod walk;

use super::{endless_ground, shared};
use crate::camera::{Camera, Framing, Lift, lifted_over};
use crate::effect::{Effect, Interaction, Pointer};
use crate::frame::wrap;
use crate::lighting::{Lighting, PLAIN};
use crate::maps::{GROUND_MAP, NOISE_MAP, PLAN, PLAN_MAP, color_tile, tile};
use crate::{Blend, Compare, Cull, Frame, Settings, Spec, State, Stencil, StencilOp, Target, Value};
use courtyard::{HALF_WIDTH, RIDGE, WALL};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec3};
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
    maps: &[NOISE_MAP, PLAN_MAP, GROUND_MAP, tile("masonry-map", 512), color_tile("body-map", 128)],
    lighting: [PLAIN, EVENING],
    framing,
    interaction,
    takes_strokes: false,
    create: creator!("xray", XRay),
    #[cfg(feature = "sources")]
    sources: crate::sources::Sources {
        title: "X-ray",
        summary: "A character that shows through walls, found with the depth and stencil tests.",
        shader: crate::sources::wgsl!("xray"),
        includes: &[
            crate::sources::wgsl!("common/ground"),
            crate::sources::wgsl!("common/masonry"),
            crate::sources::wgsl!("scenes/courtyard"),
        ],
        live: Live::LAYOUT,
        steps: STEPS,
    },
};

const EVENING: Lighting = Lighting {
    sun: vec3(0.68, 0.52, 0.42),
    sunlight: vec3(2.2, 1.42, 0.74),
    zenith: vec3(0.05, 0.14, 0.38),
    horizon: vec3(0.28, 0.33, 0.44),
    bounce: vec3(0.26, 0.18, 0.13),
    visibility: 90.0,
    reach: 12.8,
};

/// Stencil values: an occluder is nearest here; and the character is behind it.
const OCCLUDED: u8 = 1;
const HIDDEN: u8 = 2;
const OUTLINE: usize = 2;

#[cfg(feature = "sources")]
uniforms! {
    struct Live {
        /// The robot has twelve. Only those in use are sent.
        joints: [Mat4; 256],
    }
}

#[derive(Default)]
struct XRay {
    /// Where the reader holds the wall, from its foot.
    grip: Vec3,
    lift: Lift,
}

/// Poses the robot or the reader's model. Returns its mesh, its four vertex shaders and the faces to cull.
fn character(time: f64, frame: &mut Frame) -> (Rc<Mesh>, [&'static str; 4], Cull) {
    // A still model that is wide and thin would be seen edge on, so it travels sideways.
    let is_sheet = frame.model.as_ref().is_some_and(|guest| {
        let size = guest.size_in(Vec3::ONE);
        guest.model.clips.is_empty() && size.x > size.z * 3.0
    });
    let (room, yaw) = if is_sheet { (vec3(2.1, 1.75, 1.3), -FRAC_PI_2) } else { (vec3(1.3, 1.75, 2.1), 0.0) };
    frame.stand_model(room, Vec3::ZERO, yaw);
    let Some(guest) = &frame.model else {
        frame.set_live(&walk::pose(time));
        return (shared(robot::mesh), ["vs_body", "vs_body_shadow", "vs_outline", "vs_depth_reset"], Cull::Back);
    };
    frame.uniforms.model = walk::patrol(time) * frame.uniforms.model;
    let clip = guest.model.clips.get(guest.clip);
    let joints =
        clip.map_or(vec![Mat4::IDENTITY; MOST_JOINTS], |clip| clip.pose(wrap(time / f64::from(clip.seconds), 1.0)));
    frame.live = bytemuck::cast_slice(&joints).to_vec();
    let mesh = if clip.is_some() { &guest.model.bound } else { &guest.model.mesh };
    (mesh.clone(), ["vs_own_body", "vs_own_shadow", "vs_own_outline", "vs_own_depth_reset"], Cull::None)
}

fn framing(settings: &Settings) -> Framing {
    let (x, yaw, pitch, metres, aspect) =
        if settings.dressed() { (0.1, -7.0, 9.0, 5.1, 1.05) } else { (0.0, 0.0, 11.0, 5.7, 1.12) };
    Framing { target: vec3(x, 0.95 + x * 1.4, 0.0), yaw, pitch, metres, lowest_pitch: 0.0, lens: 0.35, aspect }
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
    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame) {
        let (robot, [body, shadow, outline, far], cull) = character(time, frame);
        let robot = &robot;
        let shade_body = match (frame.model.is_some(), settings.on(BODY_MAP)) {
            (false, _) => "fs_body",
            (true, false) => "fs_own_body",
            (true, true) => "fs_own_mapped_body",
        };
        frame.texture(settings, BODY_MAP, 4, "bake_panels");
        let occluding = State { stencil: Stencil::write(OCCLUDED), ..State::OPAQUE };
        // The floor and the visible body take the mark back: sunken feet and a torso behind an arm never glow.
        let unmarking = State { stencil: Stencil::write(0), ..State::OPAQUE };
        if settings.dressed() {
            let [plaster, props, leaves, casters] =
                &[courtyard::plaster, courtyard::props, courtyard::leaves, courtyard::casters].map(shared);
            let (wall, eye) = (settings.pair(WALL_POSITION).to_array(), frame.uniforms.eye);
            frame.bake(3, "bake_paving");
            frame.cached_pass(Target::Map(PLAN), &wall);
            frame.draw("plan", casters, ["vs_set_plan", "fs_plan"], State::PLAN);
            frame.ground_map(&wall, "fs_courtyard_map");
            frame.pass(Target::Shadow);
            frame.draw("shadow", casters, ["vs_set_shadow", ""], State::DEPTH_ONLY);
            frame.draw("", robot, [shadow, ""], State { cull, ..State::DEPTH_ONLY });
            frame.pass(Target::Scene);
            frame.draw("occluders", plaster, ["vs_face", "fs_plaster"], occluding);
            frame.draw("", props, ["vs_face", "fs_prop"], occluding);
            frame.draw("", leaves, ["vs_face", "fs_leaf"], occluding);
            frame.draw("ground", &shared(courtyard::floor), ["vs_world", "fs_paving"], unmarking);
            if eye.y < RIDGE {
                frame.sky_above("fs_evening", (RIDGE - eye.y) / (HALF_WIDTH * 1.5 + eye.xz().length()));
            } else {
                frame.draw("", &shared(courtyard::fields), ["vs_world", "fs_fields"], unmarking);
                frame.sky("fs_evening");
            }
        } else {
            frame.pass(Target::Scene);
            frame.draw("occluders", &shared(courtyard::lone_wall), ["vs_set", "fs_plain"], occluding);
            frame.plain_stage(&endless_ground(), unmarking);
        }
        frame.draw("body", robot, [body, shade_body], State { cull, ..unmarking });

        frame.pass(Target::SceneOverCopy);
        let behind = State {
            depth_test: Compare::Greater,
            depth_write: false,
            stencil: Stencil::only(OCCLUDED),
            cull,
            ..State::OPAQUE
        };
        let mark =
            State { stencil: Stencil { pass: StencilOp::Increment, ..behind.stencil }, blend: Blend::Hidden, ..behind };
        frame.draw("mark-hidden", robot, [body, "fs_above_floor"], mark);
        if settings.choice(XRAY_STYLE) == OUTLINE {
            frame.draw(
                "outline",
                robot,
                [outline, "fs_outline"],
                State { blend: Blend::Over, cull: Cull::None, ..behind },
            );
        }
        let around = if frame.model.is_some() { robot } else { &shared(robot::bounds) };
        frame.draw(
            "depth-reset",
            around,
            [far, "fs_nothing"],
            State { cull: if cull == Cull::None { cull } else { Cull::Front }, ..State::depth_reset(HIDDEN) },
        );
        frame.draw(
            "glow",
            robot,
            [body, "fs_glow"],
            State { depth_write: true, stencil: Stencil::only(HIDDEN), cull, ..State::OVER },
        );
    }

    /// Lifts the eye over the wall and the props, and over the roofs as it leaves the courtyard.
    fn place_eye(&self, settings: &Settings, eye: Vec3) -> Vec3 {
        let wall = settings.pair(WALL_POSITION).extend(0.0).xzy();
        let eye = eye.with_y(lifted_over(&shared(courtyard::lone_wall), eye - wall).y);
        if !settings.dressed() {
            return eye;
        }
        let outside = smoothstep(6.0, 7.2, eye.xz().abs().max_element());
        self.lift.over(&shared(courtyard::casters), eye.with_y(eye.y.max(outside * (1.2 + eye.xz().length() * 0.55))))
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
