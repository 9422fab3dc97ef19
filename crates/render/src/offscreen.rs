use crate::{Error, Gpu, Pixels, Renderer};
use std::ops::{Deref, DerefMut};
use vitrine_effects::Scene;

/// A [`Renderer`] with a device and a target of its own.
pub struct Offscreen {
    /// The GPU that draws it.
    pub adapter: wgpu::AdapterInfo,
    renderer: Renderer,
    output: wgpu::Texture,
}

impl Deref for Offscreen {
    type Target = Renderer;

    fn deref(&self) -> &Renderer {
        &self.renderer
    }
}

impl DerefMut for Offscreen {
    fn deref_mut(&mut self) -> &mut Renderer {
        &mut self.renderer
    }
}

impl Offscreen {
    pub async fn new(scene: Scene, width: u32, height: u32) -> Result<Offscreen, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = instance.request_adapter(&Default::default()).await?;
        let (device, queue) = Gpu::request(&adapter).await?;
        let largest = device.limits().max_texture_dimension_2d.min(8192);
        if width.min(height) == 0 || width.max(height) > largest {
            return Err(Error::Size { width, height, largest });
        }
        let output = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("output"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Ok(Offscreen { adapter: adapter.get_info(), renderer: Renderer::new(scene, &device, &queue)?, output })
    }

    /// Draws the moment `seconds`, and waits until the GPU has finished it.
    pub fn render_at(&mut self, seconds: f64) -> Result<(), Error> {
        self.scene.seek(seconds)?;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.record(&mut encoder, &self.output)?;
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    /// The last picture drawn, as sRGB.
    pub fn pixels(&self) -> Result<Pixels, Error> {
        Pixels::read(&self.gpu.device, &self.gpu.queue, &self.output)
    }
}

impl Pixels {
    /// Waits for a texture of four bytes a pixel, which needs the `COPY_SRC` usage.
    pub fn read(device: &wgpu::Device, queue: &wgpu::Queue, texture: &wgpu::Texture) -> Result<Pixels, Error> {
        let (width, height) = (texture.width(), texture.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(stride) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        device.poll(wgpu::PollType::wait_indefinitely())?;
        let rows = buffer.get_mapped_range(..)?;
        let bytes = rows.chunks(stride as usize).flat_map(|row| &row[..width as usize * 4]).copied().collect();
        Ok(Pixels { size: [width, height], bytes })
    }
}
