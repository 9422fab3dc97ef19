//! Textures and buffers that free their memory when dropped. In a browser, wgpu alone leaves that to the garbage collector.
//! Elsewhere it frees them itself, once no unsubmitted encoder has them.

use crate::Gpu;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// High dynamic range packed into 32 bits: see `shaders/lib/packing.wesl`.
pub const PACKED: TextureFormat = TextureFormat::Rgb10a2Unorm;
pub const DEPTH_STENCIL: TextureFormat = TextureFormat::Depth24PlusStencil8;
pub const DEPTH: TextureFormat = TextureFormat::Depth16Unorm;
pub const SAMPLES: u32 = 4;

pub struct Texture {
    pub raw: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl Texture {
    pub fn new(
        device: &wgpu::Device,
        label: &str,
        size: [u32; 2],
        format: TextureFormat,
        mips: u32,
        samples: u32,
    ) -> Texture {
        let usage = if samples > 1 || format == DEPTH_STENCIL {
            TextureUsages::empty()
        } else if mips > 1 || !format.has_depth_aspect() {
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST
        } else {
            TextureUsages::TEXTURE_BINDING
        };
        let raw = device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size[0].max(1), height: size[1].max(1), depth_or_array_layers: 1 },
            mip_level_count: mips,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Texture { view: raw.create_view(&Default::default()), raw }
    }

    pub fn plain(gpu: &Gpu, label: &str, size: [u32; 2], format: TextureFormat) -> Texture {
        Texture::new(&gpu.device, label, size, format, 1, 1)
    }

    pub fn level(&self, level: u32) -> wgpu::TextureView {
        self.raw.create_view(&wgpu::TextureViewDescriptor {
            base_mip_level: level,
            mip_level_count: Some(1),
            ..Default::default()
        })
    }
}

#[cfg(target_arch = "wasm32")]
impl Drop for Texture {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

pub struct Buffer(pub wgpu::Buffer);

impl Buffer {
    pub fn new(gpu: &Gpu, label: &str, usage: BufferUsages, bytes: &[u8]) -> Buffer {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes.len() as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        gpu.queue.write_buffer(&buffer, 0, bytes);
        Buffer(buffer)
    }

    pub fn slice(&self, offset: u64, size: u64) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.0,
            offset,
            size: wgpu::BufferSize::new(size),
        })
    }

    /// Changes it from `offset` on, for the commands that `encoder` records from here on.
    pub fn write(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, offset: u64, bytes: &[u8]) {
        // This comes before all of an encoder's commands, which will do in a page, where each frame has its own.
        if cfg!(target_arch = "wasm32") {
            return gpu.queue.write_buffer(&self.0, offset, bytes);
        }
        let staged = Buffer::new(gpu, "staged", BufferUsages::COPY_SRC, bytes);
        encoder.copy_buffer_to_buffer(&staged.0, 0, &self.0, offset, bytes.len() as u64);
    }
}

#[cfg(target_arch = "wasm32")]
impl Drop for Buffer {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
