use crate::gpu::{TEXTURES, UNIFORM_SLOT};
use crate::post::{self, Post};
use crate::program::{Attachments, Recipe};
use crate::resources::{Buffer, DEPTH, DEPTH_STENCIL, PACKED, SAMPLES, Texture};
use crate::{Gpu, Image, Program, maps};
use std::rc::Rc;
use vitrine_effects::{Frame, MapSize, Target};
use vitrine_geometry::Mesh;
use wgpu::{BufferUsages, CommandEncoder, StoreOp};

/// Slots are the textures that steps sample: the copy of the scene, the effect's maps, and the shadow map.
const COPY: usize = 0;
const SHADOW: usize = TEXTURES;
/// Stands for the resolved scene, which `Canvas` owns.
const LAST: usize = SHADOW + 1;
const SHADOW_TEXELS: u32 = 1024;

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

struct Upload {
    mesh: Rc<Mesh>,
    vertices: Buffer,
    indices: Buffer,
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
        let uniforms = Buffer::new(gpu, "uniforms", BufferUsages::UNIFORM, &vec![0; 3 * UNIFORM_SLOT]);
        Painter { uniforms, canvas: None, slots: Default::default(), uploads: Vec::new() }
    }

    /// Draws `frame` to the top left of `output`, whose format must not be sRGB.
    /// `images` has the reader's image for each map that has one.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        frame: &Frame,
        images: &[Option<Rc<dyn Image>>],
        output: &wgpu::Texture,
    ) {
        self.resize(gpu, frame);
        self.uploads.retain(|upload| Rc::strong_count(&upload.mesh) > 1);
        let uniforms = [bytemuck::bytes_of(&frame.uniforms), bytemuck::cast_slice(&frame.params), &frame.live];
        for (index, bytes) in uniforms.into_iter().enumerate() {
            gpu.queue.write_buffer(&self.uniforms.0, (index * UNIFORM_SLOT) as u64, bytes);
        }

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for (index, pass) in frame.passes.iter().enumerate() {
            let image = match pass.target {
                Target::Image(map) => images.get(map).and_then(Option::as_deref),
                _ => None,
            };
            if self.prepare(gpu, frame, index, image) {
                self.run(gpu, &mut encoder, program, frame, index);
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

    fn replace(&mut self, slot: usize, texture: Option<Texture>) {
        self.slots[slot] = Slot { texture, ..Slot::default() };
        for slot in &mut self.slots {
            slot.inputs = None;
        }
    }

    /// Allocates and uploads what the pass needs. Returns false if its target is still good as it is.
    fn prepare(&mut self, gpu: &Gpu, frame: &Frame, index: usize, image: Option<&dyn Image>) -> bool {
        let pass = &frame.passes[index];
        let (slot, wanted) = (slot_of(frame, index), pass.stamp.map(|stamp| (pass.target, stamp)));
        let filled_by = self.slots[slot].filled_by;
        if wanted.is_some() && filled_by == wanted {
            return false;
        }
        let absent = self.slots[slot].texture.is_none();
        match pass.target {
            Target::Map(map) | Target::Image(map)
                if absent || image.is_some() || matches!(filled_by, Some((Target::Image(_), _))) =>
            {
                let texture = maps::allocate(gpu, &frame.spec.maps[map], frame.size, image.map(Image::size));
                image.inspect(|image| image.upload(&gpu.queue, &texture.raw));
                self.replace(slot, Some(texture));
            }
            Target::Shadow if absent => {
                self.replace(slot, Some(Texture::plain(gpu, "shadow", [SHADOW_TEXELS; 2], DEPTH)))
            }
            _ if slot == COPY && absent => self.replace(slot, Some(Texture::plain(gpu, "copy", frame.size, PACKED))),
            _ => {}
        }
        self.slots[slot].filled_by = wanted;

        for mesh in pass.steps.iter().filter_map(|step| step.mesh.as_ref()) {
            if !mesh.indices.is_empty() && self.upload_of(mesh).is_none() {
                let vertices = Buffer::new(gpu, "vertices", BufferUsages::VERTEX, bytemuck::cast_slice(&mesh.vertices));
                let indices = Buffer::new(gpu, "indices", BufferUsages::INDEX, bytemuck::cast_slice(&mesh.indices));
                self.uploads.push(Upload { mesh: mesh.clone(), vertices, indices });
            }
        }
        true
    }

    fn upload_of(&self, mesh: &Rc<Mesh>) -> Option<&Upload> {
        self.uploads.iter().find(|upload| Rc::ptr_eq(&upload.mesh, mesh))
    }

    /// The bindings for drawing into `slot`, which leave that slot's own texture out.
    fn inputs(&mut self, gpu: &Gpu, slot: usize) -> wgpu::BindGroup {
        if let Some(inputs) = &self.slots[slot].inputs {
            return inputs.clone();
        }
        let view = |index: usize| {
            let texture = match (index, slot) {
                (COPY, COPY) => self.canvas.as_ref().map(|canvas| &canvas.resolved),
                (COPY, LAST) => self.slots[COPY].texture.as_ref(),
                _ => self.slots[index].texture.as_ref().filter(|_| index != slot),
            };
            texture.map(|texture| &texture.view)
        };
        let inputs = gpu.bind(&self.uniforms, view(SHADOW), &std::array::from_fn::<_, TEXTURES, _>(view));
        self.slots[slot].inputs.insert(inputs).clone()
    }

    fn run(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, program: &Program, frame: &Frame, index: usize) {
        let (pass, copies_left) = (&frame.passes[index], copies_after(frame, index));
        let slot = slot_of(frame, index);
        let inputs = self.inputs(gpu, slot);
        let Some(canvas) = &mut self.canvas else { return };
        let half_view = matches!(pass.target, Target::Map(map) if frame.spec.maps[map].size == MapSize::HalfView);
        if half_view && canvas.half_depth.is_none() {
            canvas.half_depth =
                Some(Texture::plain(gpu, "half depth", frame.size.map(|side| side.div_ceil(2)), DEPTH_STENCIL));
        }
        let Some(canvas) = &self.canvas else { return };

        let own = self.slots[slot].texture.as_ref();
        let in_scene = matches!(pass.target, Target::Scene | Target::SceneOverCopy);
        let (color, depth) = match pass.target {
            _ if in_scene => (Some(&canvas.color), Some(&canvas.depth)),
            Target::Shadow => (None, own),
            _ => (own, canvas.half_depth.as_ref().filter(|_| half_view)),
        };
        let format = |texture: &Texture| texture.raw.format();
        let attachments = Attachments {
            color: color.map(format),
            depth: depth.map(format),
            samples: if in_scene { SAMPLES } else { 1 },
        };

        if !matches!(pass.target, Target::Image(_)) {
            let view =
                color.map(|color| if color.raw.mip_level_count() > 1 { color.level(0) } else { color.view.clone() });
            let resolve = if slot == COPY { own } else { in_scene.then_some(&canvas.resolved) };
            let color = view.as_ref().map(|view| (view, resolve.map(|texture| &texture.view)));
            let store = if in_scene && copies_left == 0 { StoreOp::Discard } else { StoreOp::Store };
            let mut recorder = post::begin(encoder, color, depth, pass.target != Target::SceneOverCopy, store);
            recorder.set_bind_group(0, &inputs, &[]);
            for step in &pass.steps {
                let (vertex, fragment, state, has_mesh) = (step.vertex, step.fragment, step.state, step.mesh.is_some());
                recorder.set_pipeline(
                    &program
                        .pipeline(gpu, Recipe { vertex, fragment, state, has_mesh, extras: frame.extras, attachments }),
                );
                recorder.set_stencil_reference(state.stencil.reference.into());
                if let Some(upload) = step.mesh.as_ref().and_then(|mesh| self.upload_of(mesh)) {
                    recorder.set_vertex_buffer(0, upload.vertices.0.slice(..));
                    recorder.set_index_buffer(upload.indices.0.slice(..), wgpu::IndexFormat::Uint32);
                    recorder.draw_indexed(0..upload.mesh.indices.len() as u32, 0, 0..1);
                } else if !has_mesh {
                    recorder.draw(0..3, 0..1);
                }
            }
        }
        if let (false, Some(texture)) = (in_scene, own) {
            post::fill_mipmaps(gpu, encoder, &self.uniforms, texture);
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
