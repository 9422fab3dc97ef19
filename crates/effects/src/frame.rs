//! A frame as data: passes of named steps, which a renderer executes in order.

use crate::camera::Camera;
use crate::guest::Guest;
use crate::maps::{GROUND, NOISE};
use crate::params::{Id, common};
use crate::{Cull, Settings, Spec, State};
use glam::{Mat4, Vec2, Vec3, Vec4};
use std::rc::Rc;
use vitrine_geometry::Mesh;

#[derive(Clone)]
pub struct Step {
    /// Empty for a further draw that belongs to the step before it.
    pub name: &'static str,
    /// Without one, a triangle covers the target.
    pub mesh: Option<Rc<Mesh>>,
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// The multisampled picture, with depth and stencil.
    Scene,
    /// The same again, after what it holds has been copied for the steps that blend over it.
    SceneOverCopy,
    /// Depth from the sun.
    Shadow,
    /// One of the effect's maps.
    Map(usize),
    /// A map that holds the reader's image. The pass has no steps.
    Image(usize),
}

/// The stamp of a map that is filled once.
pub(crate) const BAKED: u32 = 0;

#[derive(Clone)]
pub struct Pass {
    pub target: Target,
    /// While this stays the same, what the target holds is still good and the pass is skipped.
    pub stamp: Option<u32>,
    pub steps: Vec<Step>,
}

uniforms! {
    pub struct FrameUniforms {
        view_projection: Mat4,
        sun_projection: Mat4,
        /// Places the reader's own model. All zero when there is none.
        model: Mat4,
        eye: Vec3,
        /// The time, wrapped at 1,000 s to stay precise. Animate with `drift` and `wave`.
        seconds: f32,
        right: Vec3,
        /// The distance at which haze has taken half of a colour.
        visibility: f32,
        up: Vec3,
        /// Half the width of the area that has shadows and a ground map.
        reach: f32,
        forward: Vec3,
        /// 1 in the dressed scene, 0 in the plain one.
        dressed: f32,
        /// Towards the sun.
        sun: Vec3,
        /// The size of a pixel one metre from the eye.
        pixel_angle: f32,
        sunlight: Vec4,
        zenith: Vec4,
        horizon: Vec4,
        /// Light from below.
        bounce: Vec3,
        /// The height in the picture, from -1 to 1, below which no sky shows.
        sky_edge: f32,
        /// Light from the whole sky.
        skylight: Vec4,
        /// That and the sun, on level ground.
        on_level: Vec4,
        /// The tangents of half the field of view.
        lens: Vec2,
        /// A pixel's share of the picture.
        pixel: Vec2,
    }
}

#[derive(Clone)]
pub struct Frame {
    pub spec: &'static Spec,
    pub size: [u32; 2],
    pub passes: Vec<Pass>,
    /// Whether the shader is compiled with its extras.
    pub extras: bool,
    pub bloom: bool,
    pub uniforms: FrameUniforms,
    pub params: Vec<f32>,
    /// The effect's own uniform: what it works out for this frame.
    pub live: Vec<u8>,
    /// The share of the picture, from the left, that this frame is drawn over. The rest is left as it is.
    pub coverage: Option<f32>,
    pub(crate) model: Option<Guest>,
}

impl Frame {
    pub(crate) fn new(settings: &Settings, model: Option<Guest>, camera: &Camera, time: f64, size: [u32; 2]) -> Frame {
        let pixel = 1.0 / Vec2::new(size[0] as f32, size[1] as f32);
        let uniforms = FrameUniforms {
            view_projection: camera.view_projection(),
            eye: camera.eye,
            seconds: wrap(time, 1000.0),
            right: camera.right,
            up: camera.up,
            forward: camera.forward,
            pixel_angle: 2.0 * camera.lens.y * pixel.y,
            lens: camera.lens,
            pixel,
            ..settings.spec.fixed_uniforms(settings.dressed())
        };
        let mut frame = Frame {
            spec: settings.spec,
            size,
            passes: Vec::new(),
            extras: settings.has_extras(),
            bloom: settings.on(common::BLOOM),
            uniforms,
            params: settings.packed(),
            live: Vec::new(),
            coverage: None,
            model,
        };
        if frame.extras {
            frame.bake(NOISE, "bake_noise");
        }
        frame
    }

    pub(crate) fn set_live(&mut self, live: &impl bytemuck::Pod) {
        self.live = bytemuck::bytes_of(live).to_vec();
    }

    /// Starts a pass that is drawn every frame.
    pub(crate) fn pass(&mut self, target: Target) {
        self.passes.push(Pass { target, stamp: None, steps: Vec::new() });
    }

    /// Starts a pass that is drawn again only when one of `inputs`, or the reader's model, changes.
    pub(crate) fn cached_pass(&mut self, target: Target, inputs: &[f32]) {
        let model = self.model.as_ref().map_or(0, Guest::stamp);
        self.passes.push(Pass { target, stamp: Some(stamp(inputs) ^ model), steps: Vec::new() });
    }

    /// Fills a map once. That is no part of a frame, so the step has no name.
    pub(crate) fn bake(&mut self, map: usize, fragment: &'static str) {
        self.passes.push(Pass { target: Target::Map(map), stamp: Some(BAKED), steps: Vec::new() });
        self.fill("", fragment);
    }

    /// Fills a texture parameter's map with the reader's image, or else with its procedural default.
    pub(crate) fn texture(&mut self, settings: &Settings, param: Id, map: usize, default: &'static str) {
        if settings.on(param) {
            self.cached_pass(Target::Image(map), &[settings.number(param)]);
        } else {
            self.bake(map, default);
        }
    }

    /// Blurs the plan, drawn just before, into the ground map.
    pub(crate) fn ground_map(&mut self, inputs: &[f32], fragment: &'static str) {
        self.cached_pass(Target::Map(GROUND), inputs);
        self.fill("ground-map", fragment);
    }

    pub(crate) fn draw(&mut self, name: &'static str, mesh: &Rc<Mesh>, entries: [&'static str; 2], state: State) {
        self.push(Step { name, mesh: Some(mesh.clone()), vertex: entries[0], fragment: entries[1], state });
    }

    /// Stands the reader's model, if there is one, on `foot` in the largest size that fits `room`. Returns its mesh.
    pub(crate) fn stand_model(&mut self, room: Vec3, foot: Vec3, yaw: f32) -> Option<Rc<Mesh>> {
        let guest = self.model.as_ref()?;
        self.uniforms.model = guest.placement(room, foot, yaw);
        Some(guest.model.mesh.clone())
    }

    /// Draws a mesh that may be absent. An imported one may be wound either way, so both faces are drawn.
    pub(crate) fn draw_model(
        &mut self,
        name: &'static str,
        mesh: &Option<Rc<Mesh>>,
        entries: [&'static str; 2],
        state: State,
    ) {
        if let Some(mesh) = mesh {
            self.draw(name, mesh, entries, State { cull: Cull::None, ..state });
        }
    }

    /// Shades whatever the pass has left empty.
    pub(crate) fn fill(&mut self, name: &'static str, fragment: &'static str) {
        self.push(Step { name, mesh: None, vertex: "vs_screen", fragment, state: State::BACKDROP });
    }

    /// Shades what is empty above an endless ground. It comes last, so that covered pixels are never shaded.
    pub(crate) fn sky(&mut self, fragment: &'static str) {
        let height = self.uniforms.eye.y;
        self.sky_above(fragment, if height > 0.0 { -0.02 - height / 90.0 } else { -1e6 });
    }

    /// The same, where the scene hides every direction that rises less than `slope`.
    pub(crate) fn sky_above(&mut self, fragment: &'static str, slope: f32) {
        let FrameUniforms { forward, up, lens, .. } = self.uniforms;
        // Below the horizon, a line of one slope sags towards the picture's sides, the more the wider it is.
        let slope = slope.min(slope * (1.0 + lens.x * lens.x).sqrt());
        let row = (slope * up.y - forward.y) / (up.y + slope * forward.y).max(1e-3) / lens.y;
        self.uniforms.sky_edge = if slope < -1.0 { -1.0 } else { row.clamp(-1.0, 1.0) };
        self.push(Step { name: "sky", mesh: None, vertex: "vs_sky", fragment, state: State::BACKDROP });
    }

    /// The plain scene's ground and sky.
    pub(crate) fn plain_stage(&mut self, ground: &Rc<Mesh>, state: State) {
        self.draw("ground", ground, ["vs_world", "fs_plain_ground"], state);
        self.sky("fs_plain_sky");
    }

    pub(crate) fn push(&mut self, step: Step) {
        if let Some(pass) = self.passes.last_mut() {
            pass.steps.push(step);
        }
    }
}

/// FNV-1a over the numbers' bytes.
pub(crate) fn stamp(inputs: &[f32]) -> u32 {
    bytemuck::cast_slice::<f32, u8>(inputs)
        .iter()
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}

/// `x` modulo `period`, taken in f64 so that a late time is as precise as an early one.
pub(crate) fn wrap(x: f64, period: f64) -> f32 {
    (x - (x / period).floor() * period) as f32
}

/// The cosine and sine of an angle of any size.
pub(crate) fn turn(radians: f64) -> Vec2 {
    Vec2::from_angle(wrap(radians, std::f64::consts::TAU))
}
