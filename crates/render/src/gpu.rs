use crate::resources::{Buffer, DEPTH, PACKED, Texture};
use crate::{Image, Pixels, Program};
use vitrine_core::MOST_MAPS;
use wgpu::{AddressMode, BindingResource, BindingType, SamplerBindingType, TextureSampleType, TextureView};

/// The uniforms (frame, parameters, the effect's own, joints) share a buffer, from and to these bytes.
pub(crate) const UNIFORMS: [u64; 5] = [0, 256, 768, 1280, 1280 + 16_384];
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
    /// Asks for a device of its own. Nothing here needs more than WebGL2 has, so only sizes follow the adapter.
    pub async fn request(adapter: &wgpu::Adapter) -> Result<(wgpu::Device, wgpu::Queue), wgpu::RequestDeviceError> {
        let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let limits = wgpu::Limits { max_buffer_size: adapter.limits().max_buffer_size, ..limits };
        adapter.request_device(&wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() }).await
    }

    pub fn new(device: wgpu::Device, queue: wgpu::Queue, post: Program) -> Gpu {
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
        Gpu { post, blanks, device, queue, pipeline_layout, layout, samplers }
    }

    /// Every pipeline has the same bindings; `shaders/lib/textures.wesl` and the generated modules declare them.
    pub(crate) fn bind(
        &self,
        uniforms: &Buffer,
        shadow: Option<&TextureView>,
        textures: &[Option<&TextureView>],
    ) -> wgpu::BindGroup {
        let resource = |binding: usize| match binding {
            0..4 => BindingResource::Buffer(wgpu::BufferBinding {
                buffer: &uniforms.0,
                offset: UNIFORMS[binding],
                size: wgpu::BufferSize::new(UNIFORMS[binding + 1] - UNIFORMS[binding]),
            }),
            4..7 => BindingResource::Sampler(&self.samplers[binding - 4]),
            7 => BindingResource::TextureView(shadow.unwrap_or(&self.blanks[0].view)),
            _ => BindingResource::TextureView(
                textures.get(binding - 8).copied().flatten().unwrap_or(&self.blanks[1].view),
            ),
        };
        let entries: [_; 8 + TEXTURES] = std::array::from_fn(|binding| wgpu::BindGroupEntry {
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
    let entries: [_; 8 + TEXTURES] = std::array::from_fn(|binding| wgpu::BindGroupLayoutEntry {
        binding: binding as u32,
        visibility: if binding < 4 { wgpu::ShaderStages::VERTEX_FRAGMENT } else { wgpu::ShaderStages::FRAGMENT },
        ty: match binding {
            0..4 => BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            4..6 => BindingType::Sampler(SamplerBindingType::Filtering),
            6 => BindingType::Sampler(SamplerBindingType::Comparison),
            7 => texture(TextureSampleType::Depth),
            _ => texture(TextureSampleType::Float { filterable: true }),
        },
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
