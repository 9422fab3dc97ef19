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
    clear: bool,
    store: wgpu::StoreOp,
) -> wgpu::RenderPass<'a> {
    fn operations<T>(value: T, clear: bool, store: wgpu::StoreOp) -> wgpu::Operations<T> {
        wgpu::Operations { load: if clear { wgpu::LoadOp::Clear(value) } else { wgpu::LoadOp::Load }, store }
    }
    let color = color.map(|(view, resolve_target)| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target,
        ops: operations(wgpu::Color::TRANSPARENT, clear, store),
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: if color.is_some() { std::slice::from_ref(&color) } else { &[] },
        depth_stencil_attachment: depth.map(|depth| wgpu::RenderPassDepthStencilAttachment {
            view: &depth.view,
            depth_ops: Some(operations(1.0, clear, store)),
            stencil_ops: depth.raw.format().has_stencil_aspect().then(|| operations(0, clear, store)),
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

const PRESENT: [&str; 2] = ["fs_present_without_bloom", "fs_present"];

impl Gpu {
    /// Builds every post pipeline for an output of this format, ahead of need.
    pub fn prepare_post(&self, output: TextureFormat) {
        for (fragment, format) in [
            (PRESENT[0], output),
            (PRESENT[1], output),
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
    let mut pass =
        begin(encoder, Some((to, None)), None, area.is_none_or(|frame| frame.coverage.is_none()), wgpu::StoreOp::Store);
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
        Post { bloom, last_inputs }
    }

    pub fn run(&self, gpu: &Gpu, encoder: &mut CommandEncoder, frame: &Frame, output: &wgpu::Texture) {
        for Stage { shader, inputs, output } in self.bloom.iter().filter(|_| frame.bloom) {
            filter(gpu, encoder, *shader, inputs, &output.view, None);
        }
        let first_level =
            output.create_view(&wgpu::TextureViewDescriptor { mip_level_count: Some(1), ..Default::default() });
        let fragment = PRESENT[usize::from(frame.bloom)];
        filter(gpu, encoder, (fragment, 0), &self.last_inputs, &first_level, Some(frame));
    }
}
