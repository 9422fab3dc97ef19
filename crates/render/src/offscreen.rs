use crate::{Gpu, Images, Painter, Pixels, Program};
use vitrine_effects::{Error, Scene, sources};

/// Draws a scene on a native GPU, with no window.
pub struct Offscreen {
    pub scene: Scene,
    /// The GPU that draws it.
    pub adapter: wgpu::AdapterInfo,
    pub images: Images,
    gpu: Gpu,
    program: Program,
    painter: Painter,
    output: wgpu::Texture,
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error(cause.to_string())
}

impl Offscreen {
    pub async fn new(scene: Scene, width: u32, height: u32) -> Result<Offscreen, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = instance.request_adapter(&Default::default()).await.map_err(failed)?;
        let gpu = Gpu::new(&adapter, sources::post_shader()).await?;
        let largest = gpu.device.limits().max_texture_dimension_2d.min(8192);
        if width.min(height) == 0 || width.max(height) > largest {
            return Err(Error(format!("Cannot draw {width}x{height}: each side must be from 1 to {largest} pixels.")));
        }
        let output = gpu.device.create_texture(&wgpu::TextureDescriptor {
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
        let (program, painter) = (Program::new(scene.settings.spec.shader()), Painter::new(&gpu));
        Ok(Offscreen { scene, adapter: adapter.get_info(), images: Images::default(), gpu, program, painter, output })
    }

    /// Draws the moment `seconds`, and waits until the GPU has finished it.
    pub fn render_at(&mut self, seconds: f64) -> Result<(), Error> {
        self.scene.seek(seconds)?;
        let frame = self.scene.frame(self.output.width(), self.output.height());
        self.painter.draw(&self.gpu, &self.program, &frame, &self.images, &self.output);
        self.wait()
    }

    /// The last picture drawn, as sRGB.
    pub fn pixels(&self) -> Result<Pixels, Error> {
        let (width, height) = (self.output.width(), self.output.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(stride) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.output.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.output.size(),
        );
        self.gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.wait()?;
        let rows = buffer.get_mapped_range(..).map_err(failed)?;
        let bytes = rows.chunks(stride as usize).flat_map(|row| &row[..width as usize * 4]).copied().collect();
        Ok(Pixels { size: [width, height], bytes })
    }

    fn wait(&self) -> Result<(), Error> {
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).map(drop).map_err(failed)
    }
}
