use crate::gpu::{TEXTURES, UNIFORMS};
use crate::post::{self, Post};
use crate::resources::{Buffer, DEPTH, DEPTH_STENCIL, PACKED, SAMPLES, Texture};
use crate::upload::Upload;
use crate::{Gpu, Images, Program, maps};
use std::rc::Rc;
use vitrine_effects::{Frame, MapSize, Stencil, Step, Target};
use wgpu::{BufferUsages, CommandEncoder, StoreOp};

/// Slots are the textures that steps sample: the copy of the scene, the effect's maps, and the shadow map.
const COPY: usize = 0;
const MODEL: usize = TEXTURES - 1;
const SHADOW: usize = TEXTURES;
/// Stands for the resolved scene, which `Canvas` owns.
const LAST: usize = SHADOW + 1;
const SHADOW_TEXELS: u32 = 1536;

#[derive(Default)]
struct Slot {
    texture: Option<Texture>,
    /// The pass that filled it.
    filled_by: Option<(Target, u32)>,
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
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Painter {
        let uniforms = Buffer::new(gpu, "uniforms", BufferUsages::UNIFORM, &vec![0; UNIFORMS[3] as usize]);
        Painter { uniforms, canvas: None, slots: Default::default(), uploads: Vec::new() }
    }

    /// Draws `frame` to the top left of `output`, whose format must not be sRGB.
    pub fn draw(&mut self, gpu: &Gpu, program: &Program, frame: &Frame, images: &Images, output: &wgpu::Texture) {
        let is_first = self.canvas.is_none();
        self.resize(gpu, frame);
        self.uploads.retain(|upload| Rc::strong_count(&upload.mesh) > 1);
        let uniforms = [bytemuck::bytes_of(&frame.uniforms), bytemuck::cast_slice(&frame.params), &frame.live];
        let mut all = Vec::new();
        for (bytes, offset) in uniforms.into_iter().zip(UNIFORMS) {
            all.resize(offset as usize, 0);
            all.extend_from_slice(bytes);
        }
        gpu.queue.write_buffer(&self.uniforms.0, 0, &all);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        // Passes already recorded may have these bound, so they must outlive the submit.
        let mut replaced = Vec::new();
        for (index, pass) in frame.passes.iter().enumerate() {
            let (slot, wanted) = (slot_of(frame, index), pass.stamp.map(|stamp| (pass.target, stamp)));
            if wanted.is_some() && self.slots[slot].filled_by == wanted {
                continue;
            }
            replaced.extend(self.allocate(gpu, frame, pass.target, slot, images));
            self.slots[slot].filled_by = wanted;
            for step in &pass.steps {
                self.upload(gpu, &mut encoder, step, images);
            }
            if !matches!(pass.target, Target::Image(_)) {
                self.run(gpu, &mut encoder, program, frame, index);
            }
            if let Some(texture) = &self.slots[slot].texture {
                post::fill_mipmaps(gpu, &mut encoder, &self.uniforms, texture);
            }
            // A first frame goes pass by pass, so that the GPU draws one while the next one's pipelines are built.
            if is_first {
                let next = gpu.device.create_command_encoder(&Default::default());
                gpu.queue.submit([std::mem::replace(&mut encoder, next).finish()]);
            }
        }
        if let Some(canvas) = &self.canvas {
            canvas.post.run(gpu, &mut encoder, frame, output);
        }
        gpu.queue.submit([encoder.finish()]);
    }

    fn resize(&mut self, gpu: &Gpu, frame: &Frame) {
        let size = frame.size;
        if self.canvas.as_ref().is_some_and(|canvas| canvas.size == size) {
            return;
        }
        self.canvas = None;
        self.replace(COPY, None);
        for (index, _) in frame.spec.maps.iter().enumerate().filter(|(_, map)| map.size == MapSize::HalfView) {
            self.replace(index + 1, None);
        }
        let [color, depth] =
            [PACKED, DEPTH_STENCIL].map(|format| Texture::new(&gpu.device, "scene", size, format, 1, SAMPLES));
        let resolved = Texture::plain(gpu, "resolved", size, PACKED);
        let post = Post::new(gpu, &self.uniforms, &resolved.view, size);
        self.canvas = Some(Canvas { size, color, depth, resolved, half_depth: None, post });
    }

    fn replace(&mut self, slot: usize, texture: Option<Texture>) -> Option<Texture> {
        for slot in &mut self.slots {
            slot.inputs = None;
        }
        std::mem::replace(&mut self.slots[slot], Slot { texture, ..Slot::default() }).texture
    }

    /// Makes sure that a target has its textures. Returns the one that it had, if that no longer suits.
    fn allocate(&mut self, gpu: &Gpu, frame: &Frame, target: Target, slot: usize, images: &Images) -> Option<Texture> {
        // An image has a size of its own, so a texture that gains or loses one is made anew.
        let has_image = |target| matches!(target, Target::Image(_));
        let had_image = self.slots[slot].filled_by.is_some_and(|(target, _)| has_image(target));
        if slot == LAST || self.slots[slot].texture.is_some() && !has_image(target) && !had_image {
            return None;
        }
        let texture = match target {
            Target::Scene | Target::SceneOverCopy => Texture::plain(gpu, "copy", frame.size, PACKED),
            Target::Shadow => Texture::plain(gpu, "shadow", [SHADOW_TEXELS; 2], DEPTH),
            Target::Map(map) | Target::Image(map) => {
                let image = images.maps[map].as_deref().filter(|_| has_image(target));
                let texture = maps::allocate(gpu, &frame.spec.maps[map], frame.size, image.map(|image| image.size()));
                image.inspect(|image| image.upload(&gpu.queue, &texture.raw));
                if let (MapSize::HalfView, Some(canvas)) = (frame.spec.maps[map].size, &mut self.canvas) {
                    let size = [texture.raw.width(), texture.raw.height()];
                    canvas.half_depth.get_or_insert_with(|| Texture::plain(gpu, "half depth", size, DEPTH_STENCIL));
                }
                texture
            }
        };
        self.replace(slot, Some(texture))
    }

    fn upload_of(&self, step: &Step) -> Option<usize> {
        self.uploads.iter().position(|upload| step.mesh.as_ref().is_some_and(|mesh| Rc::ptr_eq(&upload.mesh, mesh)))
    }

    fn upload(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, step: &Step, images: &Images) {
        let Some(mesh) = step.mesh.as_ref().filter(|mesh| !mesh.indices.is_empty()) else { return };
        let index = self.upload_of(step).unwrap_or_else(|| {
            self.uploads.push(Upload::new(gpu, encoder, &self.uniforms, mesh, images));
            self.uploads.len() - 1
        });
        if step.state.lines {
            self.uploads[index].add_edges(gpu);
        }
    }

    /// The bindings for drawing into `slot`, which leave that slot's own texture out.
    fn inputs(&self, gpu: &Gpu, slot: usize, model: Option<&Texture>) -> wgpu::BindGroup {
        let view = |index: usize| {
            let texture = match (index, slot) {
                (COPY, COPY) => self.canvas.as_ref().map(|canvas| &canvas.resolved),
                (MODEL, _) => model,
                _ => self.slots[index].texture.as_ref().filter(|_| index != slot),
            };
            texture.map(|texture| &texture.view)
        };
        gpu.bind(&self.uniforms, view(SHADOW), &std::array::from_fn::<_, TEXTURES, _>(view))
    }

    fn run(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, program: &Program, frame: &Frame, index: usize) {
        let (pass, slot) = (&frame.passes[index], slot_of(frame, index));
        if self.slots[slot].inputs.is_none() {
            self.slots[slot].inputs = Some(self.inputs(gpu, slot, None));
        }
        let (Some(canvas), Slot { texture: own, inputs, .. }) = (&self.canvas, &self.slots[slot]) else { return };

        let in_scene = matches!(pass.target, Target::Scene | Target::SceneOverCopy);
        let (color, depth) = match pass.target {
            Target::Shadow => (None, own.as_ref()),
            Target::Map(map) => {
                (own.as_ref(), canvas.half_depth.as_ref().filter(|_| frame.spec.maps[map].size == MapSize::HalfView))
            }
            _ => (Some(&canvas.color), Some(&canvas.depth)),
        };
        let view = color.map(|color| if color.raw.mip_level_count() > 1 { color.level(0) } else { color.view.clone() });
        let resolve = in_scene.then(|| &own.as_ref().unwrap_or(&canvas.resolved).view);
        let store = if in_scene && copies_after(frame, index) == 0 { StoreOp::Discard } else { StoreOp::Store };
        let mut recorder = post::begin(
            encoder,
            view.as_ref().map(|view| (view, resolve)),
            depth,
            pass.target != Target::SceneOverCopy,
            store,
        );
        recorder.set_bind_group(0, inputs.as_ref(), &[]);
        for step in &pass.steps {
            recorder.set_pipeline(&program.pipeline_for(gpu, frame, pass.target, step));
            if step.state.stencil != Stencil::IGNORE {
                recorder.set_stencil_reference(step.state.stencil.reference.into());
            }
            match self.upload_of(step).map(|index| &self.uploads[index]) {
                Some(upload) if upload.textures.is_empty() => {
                    upload.draw(&mut recorder, 0..upload.mesh.indices.len() as u32, step.state.lines)
                }
                Some(upload) => {
                    let mut start = 0;
                    for part in &upload.mesh.parts {
                        let texture = upload.textures.get(part.image as usize).and_then(Option::as_ref);
                        recorder.set_bind_group(0, &self.inputs(gpu, slot, texture), &[]);
                        upload.draw(&mut recorder, std::mem::replace(&mut start, part.end)..part.end, step.state.lines);
                    }
                }
                None if step.mesh.is_none() => recorder.draw(0..3, 0..1),
                None => {}
            }
        }
    }
}

fn copies_after(frame: &Frame, index: usize) -> usize {
    frame.passes[index + 1..].iter().filter(|pass| pass.target == Target::SceneOverCopy).count()
}

/// The slot that a pass writes. Scene passes resolve to two textures in turn, each reading the other, and end on `LAST`.
fn slot_of(frame: &Frame, index: usize) -> usize {
    match frame.passes[index].target {
        Target::Scene | Target::SceneOverCopy => [LAST, COPY][copies_after(frame, index) % 2],
        Target::Shadow => SHADOW,
        Target::Map(map) | Target::Image(map) => map + 1,
    }
}
