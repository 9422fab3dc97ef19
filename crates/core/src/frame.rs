//! A frame as data: passes of draws, which a renderer executes in order.

use crate::camera::Camera;
use crate::guest::Guest;
use crate::maps::NOISE;
use crate::params::{Id, common};
use crate::{Blend, Light, Lights, Map, Pipeline, Settings, Target, Variant, pipeline};
use glam::{Mat4, Vec2, Vec3};
use std::ops::Range;
use std::rc::Rc;
use vitrine_geometry::model::Material;
use vitrine_geometry::{Mesh, Vertex};

#[derive(Clone)]
pub struct Draw {
    /// In the form that suits the mesh.
    pub pipeline: Pipeline,
    pub mesh: Option<Rc<Mesh>>,
    /// Which of the model's parts it draws.
    pub parts: Range<usize>,
}

/// When a pass is drawn. While a stamp stays the same, what the target holds is still good.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refresh {
    Always,
    /// Always, and over what the scene holds, after that has been copied for the draws that blend with it.
    OverCopy,
    Cached(u32),
    /// Like `Cached`, but it only prepares a map, so the inspector does not list it.
    Baked(u32),
    /// It has no draws: the map holds the reader's image.
    Image(u32),
}

#[derive(Clone)]
pub struct Pass {
    pub target: Target,
    pub refresh: Refresh,
    pub draws: Vec<Draw>,
}

uniforms! {
    pub struct FrameUniforms {
        /// From the world to the picture.
        view_projection: Mat4,
        /// Stands the reader's own model in the world. `in_world` applies it.
        model: Mat4,
        /// From the world to the sun's view, in a scene with shadows.
        sun_projection: Mat4,
        /// The camera's place.
        eye: Vec3,
        /// The time, wrapped at 1,000 s to stay precise. Animate with `vitrine::time`.
        seconds: f32,
        /// Across the picture.
        right: Vec3,
        /// The size of a pixel one metre from the eye.
        pixel_angle: f32,
        /// Up the picture.
        up: Vec3,
        /// The height in the picture, from -1 to 1, below which no sky shows.
        sky_edge: f32,
        /// Into the picture.
        forward: Vec3,
        spare: f32,
        /// The tangents of half the field of view.
        lens: Vec2,
        /// A pixel's share of the picture.
        pixel: Vec2,
    }
}

#[derive(Clone)]
pub struct Frame {
    pub size: [u32; 2],
    pub passes: Vec<Pass>,
    pub variant: Variant,
    pub bloom: bool,
    /// What the scene leaves empty is transparent.
    pub is_cut_out: bool,
    /// The scene's values are data, and reach the output as they are.
    pub is_raw: bool,
    /// Only this pixel of the result will be read.
    pub only_pixel: Option<[u32; 2]>,
    pub uniforms: FrameUniforms,
    /// The set's.
    pub lights: Lights,
    pub params: Vec<f32>,
    /// The effect's own uniform: what it works out for this frame.
    pub live: Vec<u8>,
    /// For the meshes that a shader poses.
    pub joints: Vec<Mat4>,
    /// Takes the place of the model's vertices, from that one on.
    pub morphed: Option<(usize, Vec<Vertex>)>,
    /// The share of the picture, from the left, that this frame is drawn over. The rest is left as it is.
    pub coverage: Option<f32>,
    pub model: Option<Guest>,
}

impl Frame {
    /// Fills the map behind the shader library's `noise`.
    pub const NOISE_BAKE: Pipeline = pipeline::bake(&NOISE, "bake_noise");

    /// A frame with extras starts with `NOISE_BAKE`. A technique that needs it asks for it.
    pub fn new(settings: &Settings, model: Option<Guest>, camera: &Camera, time: f64, size: [u32; 2]) -> Frame {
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
            ..bytemuck::Zeroable::zeroed()
        };
        let mut frame = Frame {
            size,
            passes: Vec::new(),
            variant: settings.variant(),
            bloom: settings.on(common::BLOOM),
            is_cut_out: settings.is_cut_out(),
            is_raw: false,
            only_pixel: None,
            uniforms,
            lights: bytemuck::Zeroable::zeroed(),
            params: settings.packed(),
            live: Vec::new(),
            joints: Vec::new(),
            morphed: None,
            coverage: None,
            model,
        };
        if frame.has_extras() {
            frame.bake(&Frame::NOISE_BAKE);
        }
        frame
    }

    pub fn has_extras(&self) -> bool {
        self.variant != Variant::Classic
    }

    pub fn set_live(&mut self, live: &impl bytemuck::Pod) {
        self.live = bytemuck::bytes_of(live).to_vec();
    }

    /// Lights the set, with shadows within `reach` of its middle.
    pub fn set_light(&mut self, light: &Light, reach: f32) {
        (self.lights, self.uniforms.sun_projection) = (light.uniform(), light.projection(reach));
    }

    fn start(&mut self, target: Target, refresh: Refresh) {
        self.passes.push(Pass { target, refresh, draws: Vec::new() });
    }

    /// Starts a pass that is drawn every frame.
    pub fn pass(&mut self, target: Target) {
        self.start(target, Refresh::Always);
    }

    /// Goes on with the scene, which the draws from here on can also read.
    pub fn pass_over_copy(&mut self) {
        self.start(Target::Scene, Refresh::OverCopy);
    }

    /// Starts a pass that is drawn again only when one of `inputs`, the scene, the light or the reader's model changes.
    pub fn cached_pass(&mut self, target: Target, inputs: &[f32]) {
        let model = self.model.as_ref().map_or(0, Guest::stamp);
        let light = stamp(bytemuck::cast_slice(bytemuck::bytes_of(&self.lights)));
        self.start(
            target,
            Refresh::Cached(stamp(inputs) ^ model ^ light ^ self.variant as u32 ^ (u32::from(self.is_cut_out) << 2)),
        );
    }

    /// Fills a map once.
    pub fn bake(&mut self, pipeline: &Pipeline) {
        self.bake_for(pipeline, &[]);
    }

    /// Fills a map, and again when one of `inputs` changes.
    pub fn bake_for(&mut self, pipeline: &Pipeline, inputs: &[f32]) {
        if pipeline.is_in(self.variant) {
            self.start(pipeline.target, Refresh::Baked(stamp(inputs)));
            self.fill(pipeline);
        }
    }

    /// Fills a texture parameter's map with the reader's image. Returns whether there is one.
    pub fn image(&mut self, settings: &Settings, param: Id, map: &'static Map) -> bool {
        if settings.on(param) {
            self.start(Target::Map(map), Refresh::Image(settings.number(param) as u32));
        }
        settings.on(param)
    }

    /// The same or, without an image, with its procedural default.
    pub fn image_or_bake(&mut self, settings: &Settings, param: Id, default: &Pipeline) {
        if !matches!(default.target, Target::Map(map) if self.image(settings, param, map)) {
            self.bake(default);
        }
    }

    pub fn draw(&mut self, pipeline: &Pipeline, mesh: &Rc<Mesh>) {
        self.draw_materials(pipeline, mesh, |_| true);
    }

    /// Draws the reader's model, if there is one.
    pub fn draw_model(&mut self, pipeline: &Pipeline) {
        if let Some(mesh) = self.model.as_ref().map(|guest| guest.model.mesh.clone()) {
            self.draw(pipeline, &mesh);
        }
    }

    /// Draws a built-in mesh, or those of a model's parts whose material is `wanted`.
    pub fn draw_materials(&mut self, declared: &Pipeline, mesh: &Rc<Mesh>, wanted: fn(&Material) -> bool) {
        let form = declared.form(mesh.is_imported());
        debug_assert!(form.is_some(), "{} is not declared for this mesh", declared.step);
        let Some(pipeline) = form else { return };
        if !mesh.is_imported() {
            return self.push(Draw { pipeline, mesh: Some(mesh.clone()), parts: 0..0 });
        }
        let forms = |part| Some(mesh.material_of(part)).filter(|is| wanted(is)).map(|is| pipeline.for_material(is));
        let mut start = 0;
        for alike in mesh.parts.chunk_by(|a, b| {
            let kind = |material: &Material| (wanted(material), material.layer, material.is_double_sided);
            kind(mesh.material_of(a)) == kind(mesh.material_of(b))
        }) {
            for pipeline in forms(&alike[0]).into_iter().flatten().flatten() {
                self.push(Draw { pipeline, mesh: Some(mesh.clone()), parts: start..start + alike.len() });
            }
            start += alike.len();
        }
    }

    /// Draws a pipeline that takes no mesh.
    pub fn fill(&mut self, pipeline: &Pipeline) {
        self.push(Draw { pipeline: *pipeline, mesh: None, parts: 0..0 });
    }

    /// Stands the reader's model, if there is one, on `foot` in the largest size that fits `room`.
    pub fn stand_model(&mut self, room: Vec3, foot: Vec3, yaw: f32) {
        if let Some(guest) = &self.model {
            self.uniforms.model = guest.placement(room, foot, yaw);
        }
    }

    /// Shades what is empty above an endless ground. It comes last, so that covered pixels are never shaded.
    pub fn sky(&mut self, pipeline: &Pipeline) {
        let height = self.uniforms.eye.y;
        self.sky_above(pipeline, if height > 0.0 { -0.02 - height / 90.0 } else { -1e6 });
    }

    /// The same, where the scene hides every direction that rises less than `slope`. A cut-out has no sky.
    pub fn sky_above(&mut self, pipeline: &Pipeline, slope: f32) {
        if self.is_cut_out {
            return;
        }
        let FrameUniforms { forward, up, lens, .. } = self.uniforms;
        // Below the horizon, a line of one slope sags towards the picture's sides, the more the wider it is.
        let slope = slope.min(slope * (1.0 + lens.x * lens.x).sqrt());
        let row = (slope * up.y - forward.y) / (up.y + slope * forward.y).max(1e-3) / lens.y;
        self.uniforms.sky_edge = if slope < -1.0 { -1.0 } else { row.clamp(-1.0, 1.0) };
        self.fill(pipeline);
    }

    /// What is see-through stays at the end of its pass, so that all that shows through it has been drawn.
    pub(crate) fn push(&mut self, draw: Draw) {
        let Some(pass) = self.passes.last_mut().filter(|_| draw.pipeline.is_in(self.variant)) else { return };
        debug_assert_eq!(pass.target, draw.pipeline.target, "{} is declared for another target", draw.pipeline.step);
        let is_blended = |draw: &Draw| draw.pipeline.state.blend == Blend::Alpha;
        let place = pass.draws.iter().position(|other| is_blended(other) && !is_blended(&draw));
        pass.draws.insert(place.unwrap_or(pass.draws.len()), draw);
    }
}

/// FNV-1a over the numbers' bytes.
pub fn stamp(inputs: &[f32]) -> u32 {
    bytemuck::cast_slice::<f32, u8>(inputs)
        .iter()
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}

/// `x` modulo `period`, taken in f64 so that a late time is as precise as an early one.
pub fn wrap(x: f64, period: f64) -> f32 {
    (x - (x / period).floor() * period) as f32
}

/// The cosine and sine of an angle of any size.
pub fn turn(radians: f64) -> Vec2 {
    Vec2::from_angle(wrap(radians, std::f64::consts::TAU))
}
