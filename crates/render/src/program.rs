use crate::resources::{DEPTH, DEPTH_STENCIL, PACKED, SAMPLES};
use crate::{Gpu, maps};
use std::cell::RefCell;
use vitrine_core::{
    Blend, Compare, Cull, Geometry, Linking, MapSize, Pipeline, State, Stencil, StencilOp, Target, Variant,
};
use vitrine_geometry::Vertex;
use wgpu::{BlendFactor, BlendOperation, CompareFunction, TextureFormat, VertexFormat};

/// What a pass draws to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Attachments {
    pub color: Option<TextureFormat>,
    pub depth: Option<TextureFormat>,
    pub samples: u32,
}

/// Everything that a pipeline depends on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Recipe {
    pub linking: Linking,
    pub state: State,
    pub attributes: &'static [wgpu::VertexAttribute],
    pub attachments: Attachments,
}

/// An effect's shaders, and the pipelines built from them so far. Each is built when a frame first needs it.
pub struct Program {
    link: Box<dyn Fn(Linking) -> String>,
    pipelines: RefCell<Vec<(Recipe, wgpu::RenderPipeline)>>,
}

const fn attribute(shader_location: u32, format: VertexFormat, offset: u64) -> wgpu::VertexAttribute {
    wgpu::VertexAttribute { format, offset, shader_location }
}

/// A vertex with its paint, and then the paint's bytes again as `Paint::data`.
const ATTRIBUTES: [wgpu::VertexAttribute; 9] = [
    attribute(0, VertexFormat::Float32x3, 0),
    attribute(1, VertexFormat::Float32x3, 12),
    attribute(2, VertexFormat::Float32x2, 24),
    attribute(3, VertexFormat::Float32x3, 32),
    attribute(4, VertexFormat::Uint16x2, 44),
    attribute(5, VertexFormat::Float32, 32),
    attribute(6, VertexFormat::Float32, 36),
    attribute(7, VertexFormat::Float32, 40),
    attribute(8, VertexFormat::Float32, 44),
];
const WITHOUT_DATA: usize = 5;

/// A vertex with a `ModelPaint`.
const MODEL_ATTRIBUTES: [wgpu::VertexAttribute; 7] = [
    ATTRIBUTES[0],
    ATTRIBUTES[1],
    ATTRIBUTES[2],
    attribute(3, VertexFormat::Unorm8x4, 32),
    attribute(4, VertexFormat::Uint8x4, 36),
    attribute(5, VertexFormat::Unorm8x4, 40),
    attribute(6, VertexFormat::Float16x2, 44),
];

impl Attachments {
    fn of(target: Target) -> Attachments {
        let (color, depth, samples) = match target {
            Target::Scene => (Some(PACKED), Some(DEPTH_STENCIL), SAMPLES),
            Target::Shadow => (None, Some(DEPTH), 1),
            Target::Map(map) => (Some(maps::format(map)), (map.size == MapSize::HalfView).then_some(DEPTH_STENCIL), 1),
        };
        Attachments { color, depth, samples }
    }
}

impl Program {
    /// `link` gives each pipeline its own WGSL. Compilers work through a whole module for each entry point, so
    /// one module for all would hold up a first frame.
    pub fn new(link: impl Fn(Linking) -> String + 'static) -> Program {
        Program { link: Box::new(link), pipelines: RefCell::default() }
    }

    /// Builds the pipeline, unless it has been.
    pub fn prepare(&self, gpu: &Gpu, pipeline: &Pipeline, variant: Variant) -> wgpu::RenderPipeline {
        let attributes = match pipeline.geometry {
            Geometry::Screen => &[][..],
            Geometry::Model => &MODEL_ATTRIBUTES,
            _ if pipeline.has_data => &ATTRIBUTES,
            _ => &ATTRIBUTES[..WITHOUT_DATA],
        };
        let (linking, attachments) = (pipeline.linking(variant), Attachments::of(pipeline.target));
        // The reference is set while drawing, so one pipeline serves every value.
        let state = State { stencil: Stencil { reference: 0, ..pipeline.state.stencil }, ..pipeline.state };
        self.pipeline(gpu, Recipe { linking, state, attributes, attachments })
    }

    pub(crate) fn pipeline(&self, gpu: &Gpu, recipe: Recipe) -> wgpu::RenderPipeline {
        let mut pipelines = self.pipelines.borrow_mut();
        if let Some((_, pipeline)) = pipelines.iter().find(|(known, _)| *known == recipe) {
            return pipeline.clone();
        }
        let pipeline = self.build(gpu, &recipe);
        pipelines.push((recipe, pipeline.clone()));
        pipeline
    }

    fn build(&self, gpu: &Gpu, recipe: &Recipe) -> wgpu::RenderPipeline {
        let Recipe { linking, state, attributes, attachments } = *recipe;
        let [vertex, fragment] = linking.entries;
        let source = wgpu::ShaderSource::Wgsl((self.link)(linking).into());
        let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let buffers = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes,
        })];
        let targets = [attachments.color.map(|format| wgpu::ColorTargetState {
            format,
            blend: blend(state.blend),
            write_mask: if state.blend == Blend::Hidden { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL },
        })];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&gpu.pipeline_layouts[usize::from(linking.is_model)]),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: if attributes.is_empty() { &[] } else { &buffers },
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: match state.cull {
                    Cull::None => None,
                    Cull::Back => Some(wgpu::Face::Back),
                    Cull::Front => Some(wgpu::Face::Front),
                },
                topology: if state.lines {
                    wgpu::PrimitiveTopology::LineList
                } else {
                    wgpu::PrimitiveTopology::TriangleList
                },
                ..Default::default()
            },
            depth_stencil: attachments.depth.map(|format| depth_stencil(format, &state)),
            multisample: wgpu::MultisampleState {
                count: attachments.samples,
                mask: !0,
                alpha_to_coverage_enabled: state.blend == Blend::Coverage && attachments.samples > 1,
            },
            // A model may have holes cut in it, even in its shadow.
            fragment: (attachments.color.is_some() || linking.is_model).then(|| wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &targets[..usize::from(attachments.color.is_some())],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blend(blend: Blend) -> Option<wgpu::BlendState> {
    let (dst_factor, operation) = match blend {
        Blend::Screen => (BlendFactor::OneMinusSrc, BlendOperation::Add),
        Blend::Lighten => (BlendFactor::One, BlendOperation::Max),
        Blend::Alpha => return Some(wgpu::BlendState::ALPHA_BLENDING),
        _ => return None,
    };
    let component = wgpu::BlendComponent { src_factor: BlendFactor::One, dst_factor, operation };
    Some(wgpu::BlendState { color: component, alpha: component })
}

fn compare(test: Compare) -> CompareFunction {
    match test {
        Compare::Always => CompareFunction::Always,
        Compare::Less => CompareFunction::Less,
        Compare::LessEqual => CompareFunction::LessEqual,
        Compare::Equal => CompareFunction::Equal,
        Compare::NotEqual => CompareFunction::NotEqual,
        Compare::Greater => CompareFunction::Greater,
    }
}

fn depth_stencil(format: TextureFormat, state: &State) -> wgpu::DepthStencilState {
    let face = wgpu::StencilFaceState {
        compare: compare(state.stencil.test),
        pass_op: match state.stencil.pass {
            StencilOp::Keep => wgpu::StencilOperation::Keep,
            StencilOp::Replace => wgpu::StencilOperation::Replace,
            StencilOp::Increment => wgpu::StencilOperation::IncrementClamp,
        },
        ..wgpu::StencilFaceState::IGNORE
    };
    let stencil = wgpu::StencilState { front: face, back: face, read_mask: 0xff, write_mask: 0xff };
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(state.depth_write),
        depth_compare: Some(compare(state.depth_test)),
        stencil: if format == DEPTH_STENCIL { stencil } else { Default::default() },
        bias: if state.biased {
            wgpu::DepthBiasState { constant: -64, slope_scale: -0.5, clamp: 0.0 }
        } else {
            Default::default()
        },
    }
}
