use crate::{Gpu, Images, Painter, Program};
use vitrine_effects::Scene;
use vitrine_effects::sources::{LinkError, Modules};
use wgpu::{TextureDimension, TextureUsages};

/// Why a native renderer cannot draw.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Input(#[from] vitrine_effects::Error),
    #[error(transparent)]
    Shader(#[from] LinkError),
    #[error(transparent)]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    #[error(transparent)]
    NoDevice(#[from] wgpu::RequestDeviceError),
    #[error(transparent)]
    Wait(#[from] wgpu::PollError),
    #[error(transparent)]
    Read(#[from] wgpu::MapRangeError),
    #[error("Cannot draw {width}x{height}: each side must be from 1 to {largest} pixels.")]
    Size { width: u32, height: u32, largest: u32 },
    #[error("The target must be a 2D texture of floats or unorms, with one sample and the RENDER_ATTACHMENT usage.")]
    Target,
}

/// Draws a scene as a guest: on the caller's device, into the caller's encoder and target.
pub struct Renderer {
    pub scene: Scene,
    pub images: Images,
    pub(crate) gpu: Gpu,
    /// The effect that `program` and `painter` are for.
    effect: &'static str,
    program: Program,
    painter: Painter,
}

fn program(modules: Modules) -> Program {
    Program::new(move |linking| modules.link(linking).unwrap_or_else(|error| panic!("A built-in shader: {error}")))
}

impl Renderer {
    /// The device needs no features, and no more than WebGL2's limits.
    pub fn new(scene: Scene, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Renderer, Error> {
        let gpu = Gpu::new(device.clone(), queue.clone(), program(Modules::post()?));
        let (spec, painter) = (scene.settings.spec, Painter::new(&gpu));
        let program = program(Modules::of(spec)?);
        Ok(Renderer { scene, images: Images::default(), gpu, effect: spec.name, program, painter })
    }

    /// Records the scene's present moment, filling `target`. It submits nothing.
    ///
    /// Submit every encoder that it has recorded into, in order: later frames reuse maps that earlier ones drew.
    /// A float or an sRGB target gets linear light, and any other gets it encoded as sRGB.
    pub fn record(&mut self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) -> Result<(), Error> {
        let is_flat = target.dimension() == TextureDimension::D2 && target.depth_or_array_layers() == 1;
        let holds_color =
            matches!(target.format().sample_type(None, None), Some(wgpu::TextureSampleType::Float { .. }));
        if !(is_flat
            && holds_color
            && target.sample_count() == 1
            && target.usage().contains(TextureUsages::RENDER_ATTACHMENT))
        {
            return Err(Error::Target);
        }
        let spec = self.scene.settings.spec;
        if spec.name != self.effect {
            (self.effect, self.program, self.painter) =
                (spec.name, program(Modules::of(spec)?), Painter::new(&self.gpu));
        }
        let frame = self.scene.frame(target.width(), target.height());
        self.painter.record(&self.gpu, &self.program, &frame, &self.images, encoder, target);
        Ok(())
    }
}
