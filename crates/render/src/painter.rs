use crate::gpu::{TEXTURES, UNIFORMS};
use crate::post::{self, Post};
use crate::resources::{Buffer, DEPTH, DEPTH_STENCIL, PACKED, SAMPLES, Texture};
use crate::upload::Upload;
use crate::{Gpu, Images, Program, maps};
use std::rc::Rc;
use vitrine_core::{Frame, MapSize, Pass, Refresh, Stencil, Target};
use vitrine_geometry::Mesh;
use wgpu::{BufferUsages, CommandEncoder, StoreOp};

/// Slots are the textures that steps sample: the copy of the scene, the effect's maps, and the shadow map.
const COPY: usize = 0;
const SHADOW: usize = TEXTURES;
/// Stands for the resolved scene, which `Canvas` owns.
const LAST: usize = SHADOW + 1;
const SHADOW_TEXELS: u32 = 1536;
/// The packed grey behind a cut-out, as in `shaders/post/cut_out.wesl`.
const BACKDROP: f64 = 614.0 / 1023.0;

#[derive(Default)]
struct Slot {
    texture: Option<Texture>,
    /// The pass that filled it.
    filled_by: Option<Refresh>,
    has_picture_size: bool,
    /// Every other slot, for drawing into this one.
    inputs: Option<wgpu::BindGroup>,
}

/// The targets that have the picture's size.
struct Canvas {
    size: [u32; 2],
    color: Texture,
    depth: Texture,
    resolved: Texture,
    half_depth: Option<Texture>,
    post: Post,
}

/// Draws one effect's frames. It holds all of that picture's GPU memory, and dropping it frees that.
pub struct Painter {
    uniforms: Buffer,
    canvas: Option<Canvas>,
    slots: [Slot; LAST + 1],
    uploads: Vec<Upload>,
    /// Textures that the last frame replaced. Its earlier passes may have had them bound.
    replaced: Vec<Texture>,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Painter {
        let uniforms = Buffer::new(gpu, "uniforms", BufferUsages::UNIFORM, &vec![0; UNIFORMS[5] as usize]);
        Painter { uniforms, canvas: None, slots: Default::default(), uploads: Vec::new(), replaced: Vec::new() }
    }

    /// Draws `frame` to the top left of `output`, and submits it.
    pub fn draw(&mut self, gpu: &Gpu, program: &Program, frame: &Frame, images: &Images, output: &wgpu::Texture) {
        let is_first = self.canvas.is_none();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.begin(gpu, frame, images, &mut encoder);
        for index in 0..frame.passes.len() {
            self.record_pass(gpu, program, frame, index, images, &mut encoder);
            // A first frame goes pass by pass, so that the GPU draws one while the next one's pipelines are built.
            if is_first {
                let next = gpu.device.create_command_encoder(&Default::default());
                gpu.queue.submit([std::mem::replace(&mut encoder, next).finish()]);
            }
        }
        self.finish(gpu, program, frame, &mut encoder, output);
        gpu.queue.submit([encoder.finish()]);
    }

    /// The same, into the caller's encoder.
    pub fn record(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        frame: &Frame,
        images: &Images,
        encoder: &mut CommandEncoder,
        output: &wgpu::Texture,
    ) {
        self.begin(gpu, frame, images, encoder);
        (0..frame.passes.len()).for_each(|index| self.record_pass(gpu, program, frame, index, images, encoder));
        self.finish(gpu, program, frame, encoder, output);
    }

    fn begin(&mut self, gpu: &Gpu, frame: &Frame, images: &Images, encoder: &mut CommandEncoder) {
        self.replaced.clear();
        self.resize(gpu, frame);
        self.uploads.retain(|upload| Rc::strong_count(&upload.mesh) > 1);
        let Frame { uniforms, params, live, lights, joints, .. } = frame;
        let parts = [
            bytemuck::bytes_of(uniforms),
            bytemuck::cast_slice(params),
            live,
            bytemuck::bytes_of(lights),
            bytemuck::cast_slice(joints),
        ];
        let mut all = Vec::new();
        for (bytes, offset) in parts.into_iter().zip(UNIFORMS) {
            all.resize(offset as usize, 0);
            all.extend_from_slice(bytes);
        }
        self.uniforms.write(gpu, encoder, 0, &all);
        if let (Some(guest), Some((first, vertices))) = (&frame.model, &frame.morphed) {
            self.upload(gpu, encoder, &guest.model.bound, images).replace_vertices(gpu, encoder, *first, vertices);
        }
    }

    fn record_pass(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        frame: &Frame,
        index: usize,
        images: &Images,
        encoder: &mut CommandEncoder,
    ) {
        let (pass, slot) = (&frame.passes[index], slot_of(frame, index));
        let is_stamped = !matches!(pass.refresh, Refresh::Always | Refresh::OverCopy);
        if is_stamped && self.slots[slot].filled_by == Some(pass.refresh) {
            return;
        }
        self.allocate(gpu, frame.size, pass, slot, images);
        self.slots[slot].filled_by = Some(pass.refresh);
        for draw in &pass.draws {
            let Some(mesh) = draw.mesh.as_ref().filter(|mesh| !mesh.indices.is_empty()) else { continue };
            let upload = self.upload(gpu, encoder, mesh, images);
            if draw.pipeline.state.lines {
                upload.add_edges(gpu);
            }
        }
        if !is_image(Some(pass.refresh)) {
            let is_backed = frame.is_cut_out && pass.target == Target::Scene;
            self.run(gpu, encoder, program, frame, index, if is_backed { BACKDROP } else { 0.0 });
        }
        if let Some(texture) = &self.slots[slot].texture {
            post::fill_mipmaps(gpu, encoder, &self.uniforms, texture);
        }
    }

    fn finish(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        frame: &Frame,
        encoder: &mut CommandEncoder,
        output: &wgpu::Texture,
    ) {
        if let Some(canvas) = self.canvas.as_mut().filter(|_| frame.is_cut_out) {
            canvas.post.keep_scene(gpu, &self.uniforms, encoder, &canvas.resolved);
            for index in (0..frame.passes.len()).filter(|index| frame.passes[*index].target == Target::Scene) {
                self.run(gpu, encoder, program, frame, index, 0.0);
            }
        }
        if let Some(canvas) = &self.canvas {
            canvas.post.run(gpu, encoder, frame, output);
        }
    }

    fn resize(&mut self, gpu: &Gpu, frame: &Frame) {
        let size = frame.size;
        if self.canvas.as_ref().is_some_and(|canvas| canvas.size == size) {
            return;
        }
        self.canvas = None;
        for slot in &mut self.slots {
            slot.inputs = None;
            if slot.has_picture_size {
                *slot = Slot::default();
            }
        }
        let [color, depth] =
            [PACKED, DEPTH_STENCIL].map(|format| Texture::new(&gpu.device, "scene", size, format, 1, SAMPLES));
        let resolved = Texture::plain(gpu, "resolved", size, PACKED);
        let post = Post::new(gpu, &self.uniforms, &resolved.view, size);
        self.canvas = Some(Canvas { size, color, depth, resolved, half_depth: None, post });
    }

    /// Makes sure that a pass's target has its textures.
    fn allocate(&mut self, gpu: &Gpu, size: [u32; 2], pass: &Pass, slot: usize, images: &Images) {
        // An image has a size of its own, so a texture that gains or loses one is made anew.
        let has_image = is_image(Some(pass.refresh));
        if slot == LAST || self.slots[slot].texture.is_some() && !has_image && !is_image(self.slots[slot].filled_by) {
            return;
        }
        let (texture, has_picture_size) = match pass.target {
            Target::Scene => (Texture::plain(gpu, "copy", size, PACKED), true),
            Target::Shadow => (Texture::plain(gpu, "shadow", [SHADOW_TEXELS; 2], DEPTH), false),
            Target::Map(map) => {
                let image = images.maps[map.slot].as_deref().filter(|_| has_image);
                let texture = maps::allocate(gpu, map, size, image.map(|image| image.size()));
                image.inspect(|image| image.upload(&gpu.queue, &texture.raw));
                if let (MapSize::HalfView, Some(canvas)) = (map.size, &mut self.canvas) {
                    let size = [texture.raw.width(), texture.raw.height()];
                    canvas.half_depth.get_or_insert_with(|| Texture::plain(gpu, "half depth", size, DEPTH_STENCIL));
                }
                (texture, map.size == MapSize::HalfView)
            }
        };
        self.slots.iter_mut().for_each(|slot| slot.inputs = None);
        self.slots[slot].has_picture_size = has_picture_size;
        self.replaced.extend(self.slots[slot].texture.replace(texture));
    }

    fn upload_of(&self, mesh: &Rc<Mesh>) -> Option<usize> {
        self.uploads.iter().position(|upload| Rc::ptr_eq(&upload.mesh, mesh))
    }

    fn upload(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, mesh: &Rc<Mesh>, images: &Images) -> &mut Upload {
        let index = self.upload_of(mesh).unwrap_or_else(|| {
            self.uploads.push(Upload::new(gpu, encoder, &self.uniforms, mesh, images));
            self.uploads.len() - 1
        });
        &mut self.uploads[index]
    }

    /// The bindings for drawing into `slot`, which leave that slot's own texture out.
    fn inputs(&self, gpu: &Gpu, slot: usize) -> wgpu::BindGroup {
        let view = |index: usize| {
            let texture = match (index, slot) {
                (COPY, COPY) => self.canvas.as_ref().map(|canvas| &canvas.resolved),
                _ => self.slots[index].texture.as_ref().filter(|_| index != slot),
            };
            texture.map(|texture| &texture.view)
        };
        gpu.bind(&self.uniforms, view(SHADOW), &std::array::from_fn::<_, TEXTURES, _>(view))
    }

    fn run(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        program: &Program,
        frame: &Frame,
        index: usize,
        grey: f64,
    ) {
        let (pass, slot) = (&frame.passes[index], slot_of(frame, index));
        if self.slots[slot].inputs.is_none() {
            self.slots[slot].inputs = Some(self.inputs(gpu, slot));
        }
        let (Some(canvas), Slot { texture: own, inputs, .. }) = (&self.canvas, &self.slots[slot]) else { return };

        let in_scene = pass.target == Target::Scene;
        let (color, depth) = match pass.target {
            Target::Shadow => (None, own.as_ref()),
            Target::Map(map) => (own.as_ref(), canvas.half_depth.as_ref().filter(|_| map.size == MapSize::HalfView)),
            _ => (Some(&canvas.color), Some(&canvas.depth)),
        };
        let view = color.map(|color| if color.raw.mip_level_count() > 1 { color.level(0) } else { color.view.clone() });
        let resolve = in_scene.then(|| &own.as_ref().unwrap_or(&canvas.resolved).view);
        let store = if in_scene && copies_after(frame, index) == 0 { StoreOp::Discard } else { StoreOp::Store };
        let mut recorder = post::begin(
            encoder,
            view.as_ref().map(|view| (view, resolve)),
            depth,
            (pass.refresh != Refresh::OverCopy).then_some(wgpu::Color { r: grey, g: grey, b: grey, a: 0.0 }),
            store,
        );
        recorder.set_bind_group(0, inputs.as_ref(), &[]);
        if let Some([x, y]) = frame.only_pixel.filter(|_| store == StoreOp::Discard) {
            recorder.set_scissor_rect(x, y, 1, 1);
        }
        for draw in &pass.draws {
            recorder.set_pipeline(&program.prepare(gpu, &draw.pipeline, frame.variant));
            if draw.pipeline.state.stencil != Stencil::IGNORE {
                recorder.set_stencil_reference(draw.pipeline.state.stencil.reference.into());
            }
            match draw.mesh.as_ref().map(|mesh| self.upload_of(mesh)) {
                Some(Some(index)) => self.uploads[index].draw(&mut recorder, draw),
                Some(None) => {}
                None => recorder.draw(0..3, 0..1),
            }
        }
    }
}

fn is_image(refresh: Option<Refresh>) -> bool {
    matches!(refresh, Some(Refresh::Image(_)))
}

fn copies_after(frame: &Frame, index: usize) -> usize {
    frame.passes[index + 1..].iter().filter(|pass| pass.refresh == Refresh::OverCopy).count()
}

/// The slot that a pass writes. Scene passes resolve to two textures in turn, each reading the other, and end on `LAST`.
fn slot_of(frame: &Frame, index: usize) -> usize {
    match frame.passes[index].target {
        Target::Scene => [LAST, COPY][copies_after(frame, index) % 2],
        Target::Shadow => SHADOW,
        Target::Map(map) => map.slot + 1,
    }
}
