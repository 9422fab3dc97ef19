use crate::resources::{Buffer, DEPTH, PACKED, Texture};
use crate::{Image, Pixels, Program};
use vitrine_effects::{Error, MOST_MAPS};
use wgpu::{AddressMode, BindingResource, BindingType, SamplerBindingType, TextureSampleType, TextureView};

/// The three uniforms (frame, parameters, the effect's own) share a buffer, from and to these bytes.
pub(crate) const UNIFORMS: [u64; 4] = [0, 1024, 2048, 2048 + 16_384];
/// Sampled colour textures: the copy of the scene, an effect's maps, and last a model's image.
pub(crate) const TEXTURES: usize = MOST_MAPS + 2;

/// The device, and what every picture shares.
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(crate) post: Program,
    pub(crate) pipeline_layout: wgpu::PipelineLayout,
    layout: wgpu::BindGroupLayout,
    samplers: [wgpu::Sampler; 3],
    /// Stand-ins for textures that are absent or being drawn to: a depth, and white.
    blanks: [Texture; 2],
}

impl Gpu {
    /// `post_shader` is `vitrine_effects::sources::post_shader()`.
    pub async fn new(adapter: &wgpu::Adapter, post_shader: String) -> Result<Gpu, Error> {
        // Nothing here needs more than WebGL2 has, so its limits apply everywhere; only sizes follow the adapter.
        let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let limits = wgpu::Limits { max_buffer_size: adapter.limits().max_buffer_size, ..limits };
        let request = adapter.request_device(&wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() });
        let (device, queue) = request.await.map_err(|error| Error(error.to_string()))?;

        let layout = bind_group_layout(&device);
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&layout)],
            immediate_size: 0,
        });
        let samplers = [AddressMode::Repeat, AddressMode::ClampToEdge, AddressMode::ClampToEdge];
        let samplers = std::array::from_fn(|index| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: samplers[index],
                address_mode_v: samplers[index],
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: if index == 0 {
                    wgpu::MipmapFilterMode::Linear
                } else {
                    wgpu::MipmapFilterMode::Nearest
                },
                compare: (index == 2).then_some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            })
        });
        let blanks = [DEPTH, PACKED].map(|format| Texture::new(&device, "blank", [1, 1], format, 1, 1));
        Pixels { size: [1, 1], bytes: vec![255; 4] }.upload(&queue, &blanks[1].raw);
        Ok(Gpu { post: Program::new(post_shader), blanks, device, queue, pipeline_layout, layout, samplers })
    }

    /// Every pipeline has the same bindings; `shaders/common/frame.wgsl` lists them.
    pub(crate) fn bind(
        &self,
        uniforms: &Buffer,
        shadow: Option<&TextureView>,
        textures: &[Option<&TextureView>],
    ) -> wgpu::BindGroup {
        let resource = |binding: usize| match binding {
            0..3 => BindingResource::Buffer(wgpu::BufferBinding {
                buffer: &uniforms.0,
                offset: UNIFORMS[binding],
                size: wgpu::BufferSize::new(UNIFORMS[binding + 1] - UNIFORMS[binding]),
            }),
            3..6 => BindingResource::Sampler(&self.samplers[binding - 3]),
            6 => BindingResource::TextureView(shadow.unwrap_or(&self.blanks[0].view)),
            _ => BindingResource::TextureView(
                textures.get(binding - 7).copied().flatten().unwrap_or(&self.blanks[1].view),
            ),
        };
        let entries: [_; 7 + TEXTURES] = std::array::from_fn(|binding| wgpu::BindGroupEntry {
            binding: binding as u32,
            resource: resource(binding),
        });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }
}

fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let entries: [_; 7 + TEXTURES] = std::array::from_fn(|binding| wgpu::BindGroupLayoutEntry {
        binding: binding as u32,
        visibility: if binding < 3 { wgpu::ShaderStages::VERTEX_FRAGMENT } else { wgpu::ShaderStages::FRAGMENT },
        ty: match binding {
            0..3 => BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            3..5 => BindingType::Sampler(SamplerBindingType::Filtering),
            5 => BindingType::Sampler(SamplerBindingType::Comparison),
            6 => texture(TextureSampleType::Depth),
            _ => texture(TextureSampleType::Float { filterable: true }),
        },
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
