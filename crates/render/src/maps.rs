//! The textures behind an effect's maps.

use crate::Gpu;
use crate::resources::{PACKED, Texture};
use std::rc::Rc;
use vitrine_core::{MOST_MAPS, Map, MapFormat, MapSize};
use wgpu::TextureFormat;

/// A picture that can be copied to the GPU again whenever it is needed, as after a lost device.
pub trait Image {
    fn size(&self) -> [u32; 2];
    /// Copies it into the first level of an RGBA8 texture of its size.
    fn upload(&self, queue: &wgpu::Queue, texture: &wgpu::Texture);
}

/// The reader's images: one in the slot of each map that has one, and the model's own.
#[derive(Default)]
pub struct Images {
    pub maps: [Option<Rc<dyn Image>>; MOST_MAPS],
    pub model: Vec<Option<Rc<dyn Image>>>,
}

/// RGBA8 rows, from the top.
pub struct Pixels {
    pub size: [u32; 2],
    pub bytes: Vec<u8>,
}

impl Image for Pixels {
    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn upload(&self, queue: &wgpu::Queue, texture: &wgpu::Texture) {
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.size[0] * 4), ..Default::default() };
        queue.write_texture(texture.as_image_copy(), &self.bytes, layout, texture.size());
    }
}

/// A texture for `map`, at the size of the reader's image if there is one.
pub(crate) fn allocate(gpu: &Gpu, map: &Map, view: [u32; 2], image: Option<[u32; 2]>) -> Texture {
    let size = image.unwrap_or(match map.size {
        MapSize::Fixed(side) | MapSize::Mipmapped(side) => [side; 2],
        MapSize::HalfView => view.map(|side| side.div_ceil(2)),
    });
    let mips = if matches!(map.size, MapSize::Mipmapped(_)) { size[0].max(size[1]).max(1).ilog2() + 1 } else { 1 };
    Texture::new(&gpu.device, map.name, size, format(map), mips, 1)
}

pub(crate) fn format(map: &Map) -> TextureFormat {
    match map.format {
        MapFormat::Data => TextureFormat::Rgba8Unorm,
        MapFormat::Color => TextureFormat::Rgba8UnormSrgb,
        MapFormat::Fine => PACKED,
    }
}
