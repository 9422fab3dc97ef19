//! Passes that read one picture and write another: bloom, tone mapping and mipmaps.

use crate::Gpu;
use crate::program::{Attachments, Recipe};
use crate::resources::{Buffer, PACKED, Texture};
use vitrine_core::{Frame, Linking, State, Variant};
use wgpu::{BindGroup, CommandEncoder, TextureFormat, TextureView};

/// Starts a pass on a colour target, a depth target or both.
pub(crate) fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    color: Option<(&TextureView, Option<&TextureView>)>,
    depth: Option<&Texture>,
    clear: Option<wgpu::Color>,
    store: wgpu::StoreOp,
) -> wgpu::RenderPass<'a> {
    fn operations<T>(clear: Option<T>, store: wgpu::StoreOp) -> wgpu::Operations<T> {
        wgpu::Operations { load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear), store }
    }
    let color = color.map(|(view, resolve_target)| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target,
        ops: operations(clear, store),
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: if color.is_some() { std::slice::from_ref(&color) } else { &[] },
        depth_stencil_attachment: depth.map(|depth| wgpu::RenderPassDepthStencilAttachment {
            view: &depth.view,
            depth_ops: Some(operations(clear.and(Some(1.0)), store)),
            stencil_ops: depth.raw.format().has_stencil_aspect().then(|| operations(clear.and(Some(0)), store)),
        }),
        ..Default::default()
    })
}

fn pipeline(gpu: &Gpu, fragment: &'static str, format: TextureFormat) -> wgpu::RenderPipeline {
    use TextureFormat::*;
    let attachments = Attachments { color: Some(format), depth: None, samples: 1 };
    let is_linear = matches!(format, Rgba8UnormSrgb | Bgra8UnormSrgb | Rg11b10Ufloat | Rgba16Float | Rgba32Float);
    let is_linear_target = PRESENT.contains(&fragment) && is_linear;
    let linking =
        Linking { entries: ["vs_post", fragment], variant: Variant::Classic, is_model: false, is_linear_target };
    gpu.post.pipeline(gpu, Recipe { linking, state: State::BACKDROP, attributes: &[], attachments })
}

const PRESENT: [&str; 4] = ["fs_present_without_bloom", "fs_present", "fs_cut_out_without_bloom", "fs_cut_out"];

impl Gpu {
    /// Builds every post pipeline for an output of this format, ahead of need.
    pub fn prepare_post(&self, output: TextureFormat, is_cut_out: bool) {
        for (fragment, format) in [
            (PRESENT[usize::from(is_cut_out) * 2], output),
            (PRESENT[usize::from(is_cut_out) * 2 + 1], output),
            ("fs_bright", PACKED),
            ("fs_blur", PACKED),
            ("fs_halve", TextureFormat::Rgba8Unorm),
        ] {
            pipeline(self, fragment, format);
        }
    }
}

fn filter(
    gpu: &Gpu,
    encoder: &mut CommandEncoder,
    (fragment, stage): (&'static str, u32),
    inputs: &BindGroup,
    to: &TextureView,
    area: Option<&Frame>,
) {
    let clear = area.is_none_or(|frame| frame.coverage.is_none()).then_some(wgpu::Color::TRANSPARENT);
    let mut pass = begin(encoder, Some((to, None)), None, clear, wgpu::StoreOp::Store);
    pass.set_pipeline(&pipeline(gpu, fragment, to.texture().format()));
    pass.set_bind_group(0, inputs, &[]);
    if let Some(&Frame { size: [width, height], coverage, .. }) = area {
        pass.set_viewport(0.0, 0.0, width as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(0, 0, (width as f32 * coverage.unwrap_or(1.0).min(1.0)).round() as u32, height);
    }
    pass.draw(stage * 3..stage * 3 + 3, 0..1);
    if area.is_some() {
        // WebGL2 keeps the last scissor for its copy to the canvas.
        pass.set_scissor_rect(0, 0, to.texture().width(), to.texture().height());
    }
}

pub(crate) fn fill_mipmaps(gpu: &Gpu, encoder: &mut CommandEncoder, uniforms: &Buffer, texture: &Texture) {
    for level in 1..texture.raw.mip_level_count() {
        let inputs = gpu.bind(uniforms, None, &[Some(&texture.level(level - 1))]);
        filter(gpu, encoder, ("fs_halve", 0), &inputs, &texture.level(level), None);
    }
}

struct Stage {
    /// Its entry point, and the `stage` that tells it whether to shrink, spread or gather.
    shader: (&'static str, u32),
    inputs: BindGroup,
    output: Texture,
}

/// The passes from the resolved scene to the screen, for one size of picture.
pub(crate) struct Post {
    bloom: Vec<Stage>,
    last_inputs: BindGroup,
    /// A cut-out's scene as it is over the backdrop, with the inputs that add it to `last_inputs`.
    over_backdrop: Option<(Texture, BindGroup)>,
}

impl Post {
    pub fn new(gpu: &Gpu, uniforms: &Buffer, scene: &TextureView, size: [u32; 2]) -> Post {
        // Halving down to about the same few rows makes the glow as wide at any resolution.
        let levels = (size[1] / 24).max(4).ilog2() as usize + 1;
        let mut bloom: Vec<Stage> = Vec::new();
        for index in 0..2 * levels - 1 {
            let level = index.min(2 * levels - 2 - index);
            let source = bloom.last().map_or(scene, |stage| &stage.output.view);
            let finer = (index >= levels).then(|| &bloom[level].output.view);
            let shader = (
                if index == 0 { "fs_bright" } else { "fs_blur" },
                if index < levels { 0 } else { 2 - level.min(1) as u32 },
            );
            let output = Texture::plain(gpu, "bloom", size.map(|side| side.div_ceil(4 << level)), PACKED);
            bloom.push(Stage { shader, inputs: gpu.bind(uniforms, None, &[Some(source), finer]), output });
        }
        let last_inputs = gpu.bind(uniforms, None, &[Some(scene), bloom.last().map(|stage| &stage.output.view)]);
        Post { bloom, last_inputs, over_backdrop: None }
    }

    /// Keeps a copy of the scene, which is about to be drawn again over black.
    pub fn keep_scene(&mut self, gpu: &Gpu, uniforms: &Buffer, encoder: &mut CommandEncoder, scene: &Texture) {
        let (copy, _) = self.over_backdrop.get_or_insert_with(|| {
            let copy = Texture::plain(gpu, "over backdrop", [scene.raw.width(), scene.raw.height()], PACKED);
            let glow = self.bloom.last().map(|stage| &stage.output.view);
            let inputs = gpu.bind(uniforms, None, &[Some(&scene.view), glow, Some(&copy.view)]);
            (copy, inputs)
        });
        filter(gpu, encoder, ("fs_halve", 0), &self.last_inputs, &copy.view, None);
    }

    pub fn run(&self, gpu: &Gpu, encoder: &mut CommandEncoder, frame: &Frame, output: &wgpu::Texture) {
        for Stage { shader, inputs, output } in self.bloom.iter().filter(|_| frame.bloom) {
            filter(gpu, encoder, *shader, inputs, &output.view, None);
        }
        let first_level =
            output.create_view(&wgpu::TextureViewDescriptor { mip_level_count: Some(1), ..Default::default() });
        let presenting = PRESENT[usize::from(frame.is_cut_out) * 2 + usize::from(frame.bloom)];
        let fragment = if frame.is_raw { "fs_halve" } else { presenting };
        let inputs = self.over_backdrop.as_ref().map_or(&self.last_inputs, |(_, inputs)| inputs);
        filter(gpu, encoder, (fragment, 0), inputs, &first_level, Some(frame));
    }
}
