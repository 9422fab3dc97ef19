use vitrine_render::Image;
use web_sys::ImageBitmap;

/// An image that the browser has decoded.
pub struct Bitmap(pub ImageBitmap);

impl Image for Bitmap {
    fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    fn upload(&self, queue: &wgpu::Queue, texture: &wgpu::Texture) {
        let source = wgpu::ExternalImageSource::ImageBitmap(self.0.clone());
        queue.copy_external_image_to_texture(
            &wgpu::CopyExternalImageSourceInfo { source, origin: wgpu::Origin2d::ZERO, flip_y: false },
            texture.as_image_copy().to_tagged(wgpu::PredefinedColorSpace::Srgb, false),
            texture.size(),
        );
    }
}
