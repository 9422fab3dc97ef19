//! An imported model's materials on the GPU. `shaders/lib/material.wesl` declares their bindings.

use crate::resources::{Buffer, Texture};
use crate::{Gpu, Images, maps, post};
use vitrine_core::{Map, MapFormat, MapSize};
use vitrine_geometry::model::{Factors, MAPS, MapUse, Material, NO_IMAGE};
use wgpu::{AddressMode, BindingResource, BindingType, FilterMode, MipmapFilterMode};

/// The bytes from one material's factors to the next one's.
const STRIDE: usize = 256;
const _: () = assert!(size_of::<Factors>() <= STRIDE);

/// The factors, and then each map and its sampler.
const BINDINGS: usize = 1 + 2 * MAPS;

pub(crate) fn binding_types() -> [BindingType; BINDINGS] {
    std::array::from_fn(|binding| match binding {
        0 => crate::gpu::UNIFORM,
        _ if binding % 2 == 1 => crate::gpu::COLOR_TEXTURE,
        _ => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    })
}

pub(crate) struct Materials {
    pub groups: Vec<wgpu::BindGroup>,
    /// What the groups bind, which lives as long as they do.
    _held: (Buffer, Vec<Option<Texture>>),
}

impl Materials {
    pub fn new(
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &Buffer,
        materials: &[Material],
        images: &Images,
    ) -> Materials {
        let mut textures: Vec<Option<Texture>> = images.model.iter().map(|_| None).collect();
        let mut bytes = Vec::new();
        for Material { factors, maps, .. } in materials {
            let mut factors = *factors;
            for (map, used) in maps.iter().enumerate() {
                let index = used.image as usize;
                let Some(Some(image)) = images.model.get(index) else {
                    // Without its map, an emission would light all of the surface.
                    factors.emission *= f32::from(map != Material::EMISSION || used.image == NO_IMAGE);
                    continue;
                };
                factors.places[map].is_present = 1.0;
                textures[index].get_or_insert_with(|| {
                    let format = if Material::is_color(map) { MapFormat::Color } else { MapFormat::Data };
                    let kind = Map { name: "model", size: MapSize::Mipmapped(1), format, slot: 0 };
                    let texture = maps::allocate(gpu, &kind, [0, 0], Some(image.size()));
                    image.upload(&gpu.queue, &texture.raw);
                    post::fill_mipmaps(gpu, encoder, uniforms, &texture);
                    texture
                });
            }
            bytes.extend_from_slice(bytemuck::bytes_of(&factors));
            bytes.resize(bytes.len().next_multiple_of(STRIDE), 0);
        }
        let buffer = Buffer::new(gpu, "materials", wgpu::BufferUsages::UNIFORM, &bytes);
        let group = |(index, material): (usize, &Material)| {
            let samplers = material.maps.map(|used| sampler(gpu, used));
            let resources: [_; BINDINGS] = std::array::from_fn(|binding| match binding {
                0 => buffer.slice((index * STRIDE) as u64, size_of::<Factors>() as u64),
                _ if binding % 2 == 1 => {
                    let texture = textures.get(material.maps[binding / 2].image as usize).and_then(Option::as_ref);
                    BindingResource::TextureView(&texture.unwrap_or(gpu.white()).view)
                }
                _ => BindingResource::Sampler(&samplers[binding / 2 - 1]),
            });
            gpu.group(1, &resources)
        };
        Materials { groups: materials.iter().enumerate().map(group).collect(), _held: (buffer, textures) }
    }
}

fn sampler(gpu: &Gpu, MapUse { image, wrap, magnifies_sharply, minifies }: MapUse) -> wgpu::Sampler {
    if image == NO_IMAGE {
        return gpu.repeating().clone();
    }
    let modes = [AddressMode::Repeat, AddressMode::ClampToEdge, AddressMode::MirrorRepeat];
    let filter = |is_sharp: u8| if is_sharp > 0 { FilterMode::Nearest } else { FilterMode::Linear };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: modes[wrap[0] as usize % 3],
        address_mode_v: modes[wrap[1] as usize % 3],
        mag_filter: filter(magnifies_sharply),
        min_filter: filter(minifies & 1),
        mipmap_filter: if minifies & 6 > 0 { MipmapFilterMode::Nearest } else { MipmapFilterMode::Linear },
        // Just above 0, where the first level is the nearest and can still be minified.
        lod_max_clamp: if minifies & 4 > 0 { 0.25 } else { 32.0 },
        ..Default::default()
    })
}
