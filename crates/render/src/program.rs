use crate::link::Declarations;
use crate::resources::{DEPTH, DEPTH_STENCIL, PACKED, SAMPLES};
use crate::{Gpu, maps};
use std::cell::{OnceCell, RefCell};
use vitrine_effects::{Blend, Compare, Cull, Frame, MapSize, State, StencilOp, Step, Target};
use vitrine_geometry::Vertex;
use wgpu::{BlendFactor, BlendOperation, CompareFunction, TextureFormat};

/// What a pass draws to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Attachments {
    pub color: Option<TextureFormat>,
    pub depth: Option<TextureFormat>,
    pub samples: u32,
}

/// The constants that a shader is compiled with.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Variant {
    pub extras: bool,
    pub dressed: bool,
}

/// Everything that a pipeline depends on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Recipe {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub state: State,
    pub has_mesh: bool,
    pub variant: Variant,
    pub attachments: Attachments,
}

/// A WGSL source and the pipelines built from it so far. Each is built when a frame first needs it.
pub struct Program {
    source: String,
    /// Whether the source has each scene's light as constants. If not, both scenes share their pipelines.
    has_fixed_light: bool,
    /// With the extras compiled out, and in; each for the plain scene and the dressed one.
    modules: [[OnceCell<wgpu::ShaderModule>; 2]; 2],
    /// With the extras out and in, if each pipeline is to have a module of its own.
    declarations: Option<[OnceCell<Declarations>; 2]>,
    pipelines: RefCell<Vec<(Recipe, wgpu::RenderPipeline)>>,
}

const VERTEX: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
};

impl Attachments {
    pub fn of(frame: &Frame, target: Target) -> Attachments {
        let (color, depth, samples) = match target {
            Target::Scene | Target::SceneOverCopy => (Some(PACKED), Some(DEPTH_STENCIL), SAMPLES),
            Target::Shadow => (None, Some(DEPTH), 1),
            Target::Map(map) | Target::Image(map) => {
                let map = &frame.spec.maps[map];
                (Some(maps::format(map)), (map.size == MapSize::HalfView).then_some(DEPTH_STENCIL), 1)
            }
        };
        Attachments { color, depth, samples }
    }
}

impl Program {
    /// `source` is an effect's `Spec::shader()`.
    pub fn new(source: String) -> Program {
        Program {
            source,
            has_fixed_light: true,
            modules: Default::default(),
            declarations: None,
            pipelines: RefCell::default(),
        }
    }

    /// For a reader's source, which takes the scene's light from the uniform.
    pub fn edited(source: String) -> Program {
        Program { has_fixed_light: false, ..Program::new(source) }
    }

    /// For a source as the web build ships it, with no comments or spare spaces. Its pipelines build faster.
    pub fn minified(source: String) -> Program {
        Program { declarations: Some(Default::default()), ..Program::new(source) }
    }

    /// The whole source, compiled for the plain scene.
    pub fn module(&self, gpu: &Gpu, extras: bool) -> &wgpu::ShaderModule {
        self.module_for(gpu, Variant { extras, dressed: false })
    }

    fn module_for(&self, gpu: &Gpu, variant: Variant) -> &wgpu::ShaderModule {
        let module = &self.modules[usize::from(variant.extras)][usize::from(variant.dressed)];
        module.get_or_init(|| compile(gpu, &self.source, variant))
    }

    /// Builds every pipeline that `frame` needs, without drawing it.
    pub fn prepare(&self, gpu: &Gpu, frame: &Frame) {
        for pass in &frame.passes {
            for step in &pass.steps {
                self.pipeline_for(gpu, frame, pass.target, step);
            }
        }
    }

    pub(crate) fn pipeline_for(&self, gpu: &Gpu, frame: &Frame, target: Target, step: &Step) -> wgpu::RenderPipeline {
        let Step { vertex, fragment, state, .. } = *step;
        let attachments = Attachments::of(frame, target);
        let variant = Variant { extras: frame.extras, dressed: self.has_fixed_light && frame.uniforms.dressed > 0.0 };
        self.pipeline(gpu, Recipe { vertex, fragment, state, has_mesh: step.mesh.is_some(), variant, attachments })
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
        let Recipe { state, attachments, variant, .. } = *recipe;
        let module = &match &self.declarations {
            Some(variants) => {
                let declarations = variants[usize::from(variant.extras)]
                    .get_or_init(|| Declarations::new(self.source.as_bytes(), variant.extras));
                compile(gpu, &declarations.reached_from([recipe.vertex, recipe.fragment]), variant)
            }
            None => self.module_for(gpu, variant).clone(),
        };
        let targets = [attachments.color.map(|format| wgpu::ColorTargetState {
            format,
            blend: blend(state.blend),
            write_mask: if state.blend == Blend::Hidden { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL },
        })];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(recipe.fragment),
            layout: Some(&gpu.pipeline_layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(recipe.vertex),
                compilation_options: Default::default(),
                buffers: if recipe.has_mesh { &[Some(VERTEX)] } else { &[] },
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
            fragment: attachments.color.map(|_| wgpu::FragmentState {
                module,
                entry_point: Some(recipe.fragment),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn compile(gpu: &Gpu, source: &str, variant: Variant) -> wgpu::ShaderModule {
    let [extras, dressed] = [variant.extras, variant.dressed].map(|on| if on { "true;" } else { "false;" });
    let wgsl = [source, "\nconst EXTRAS = ", extras, "const DRESSED = ", dressed].concat();
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

fn blend(blend: Blend) -> Option<wgpu::BlendState> {
    let (dst_factor, operation) = match blend {
        Blend::Screen => (BlendFactor::OneMinusSrc, BlendOperation::Add),
        Blend::Lighten => (BlendFactor::One, BlendOperation::Max),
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
