use crate::resources::{Buffer, DEPTH, PACKED, Texture};
use crate::{Image, Pixels, Program, materials};
use vitrine_core::MOST_MAPS;
use wgpu::{AddressMode, BindingResource, BindingType, SamplerBindingType, TextureSampleType, TextureView};

/// The uniforms (frame, parameters, the effect's own, lights, joints) share a buffer, from and to these bytes.
pub(crate) const UNIFORMS: [u64; 6] = [0, 512, 1280, 1536, 1792, 1792 + 16_384];
/// Sampled colour textures: the copy of the scene, and an effect's maps.
pub(crate) const TEXTURES: usize = MOST_MAPS + 1;

pub(crate) const UNIFORM: BindingType =
    BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
pub(crate) const COLOR_TEXTURE: BindingType = texture(TextureSampleType::Float { filterable: true });

const fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

/// The device, and what every picture shares.
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(crate) post: Program,
    /// For a built-in mesh, and for the model, which has the second group too.
    pub(crate) pipeline_layouts: [wgpu::PipelineLayout; 2],
    layouts: [wgpu::BindGroupLayout; 2],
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
        let layouts = [&binding_types()[..], &materials::binding_types()].map(|types| layout(&device, types));
        let pipeline_layouts = [1, 2].map(|groups| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &layouts.each_ref().map(Some)[..groups],
                immediate_size: 0,
            })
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
        Gpu { post, blanks, device, queue, pipeline_layouts, layouts, samplers }
    }

    pub(crate) fn white(&self) -> &Texture {
        &self.blanks[1]
    }

    pub(crate) fn repeating(&self) -> &wgpu::Sampler {
        &self.samplers[0]
    }

    /// Every pipeline has the same first group; `shaders/lib/textures.wesl` and the generated modules declare it.
    pub(crate) fn bind(
        &self,
        uniforms: &Buffer,
        shadow: Option<&TextureView>,
        textures: &[Option<&TextureView>],
    ) -> wgpu::BindGroup {
        let resources: [_; 9 + TEXTURES] = std::array::from_fn(|binding| match binding {
            0..5 => uniforms.slice(UNIFORMS[binding], UNIFORMS[binding + 1] - UNIFORMS[binding]),
            5..8 => BindingResource::Sampler(&self.samplers[binding - 5]),
            8 => BindingResource::TextureView(shadow.unwrap_or(&self.blanks[0].view)),
            _ => {
                BindingResource::TextureView(textures.get(binding - 9).copied().flatten().unwrap_or(&self.white().view))
            }
        });
        self.group(0, &resources)
    }

    pub(crate) fn group(&self, index: usize, resources: &[BindingResource]) -> wgpu::BindGroup {
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, is)| wgpu::BindGroupEntry { binding, resource: is.clone() }).collect();
        let layout = &self.layouts[index];
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

fn binding_types() -> [BindingType; 9 + TEXTURES] {
    std::array::from_fn(|binding| match binding {
        0..5 => UNIFORM,
        5..7 => BindingType::Sampler(SamplerBindingType::Filtering),
        7 => BindingType::Sampler(SamplerBindingType::Comparison),
        8 => texture(TextureSampleType::Depth),
        _ => COLOR_TEXTURE,
    })
}

fn layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty): (u32, &BindingType)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
