use crate::shader::Linker;
use crate::{Failure, Shader, View};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use vitrine_render::{Gpu, Painter, Program};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// A canvas that wgpu draws to.
pub(crate) struct Screen {
    surface: wgpu::Surface<'static>,
    canvas: HtmlCanvasElement,
    size: [u32; 2],
}

/// The page's one device. After a lost device, a new engine takes over the same views.
#[wasm_bindgen]
pub struct Engine {
    instance: wgpu::Instance,
    gpu: Gpu,
    format: wgpu::TextureFormat,
    pub(crate) programs: Vec<(String, Rc<Program>)>,
    /// A WebGL2 device serves only the canvas that it was made from, so every view draws there.
    shared: Option<Screen>,
    /// The first GPU error since it was last taken. Without a handler, wgpu would panic.
    error: Arc<Mutex<Option<String>>>,
}

fn open(instance: &wgpu::Instance, canvas: HtmlCanvasElement) -> Result<Screen, Failure> {
    let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()));
    Ok(Screen { surface: surface.map_err(|_| Failure::NoContext)?, canvas, size: [0, 0] })
}

#[wasm_bindgen]
impl Engine {
    /// On WebGL2, `canvas` becomes the one that every view is drawn to. The adapter is asked for before this returns.
    #[wasm_bindgen(js_name = create, unchecked_return_type = "Promise<Engine>")]
    pub fn create_for_page(canvas: HtmlCanvasElement, post: Linker) -> Result<js_sys::Promise, Failure> {
        let engine = Engine::create(canvas, post.into())?;
        Ok(wasm_bindgen_futures::future_to_promise(async move { Ok(engine.await?.into()) }))
    }
}

impl Engine {
    pub(crate) fn create(
        canvas: HtmlCanvasElement,
        post: Program,
    ) -> Result<impl Future<Output = Result<Engine, Failure>>, Failure> {
        console_error_panic_hook::set_once();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let screen = open(&instance, canvas)?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&screen.surface), ..Default::default() };
        let adapter = instance.request_adapter(&options);
        Ok(async move {
            let adapter = adapter.await.map_err(|_| Failure::NoAdapter)?;
            Engine::new(instance, screen, adapter, post).await
        })
    }

    async fn new(
        instance: wgpu::Instance,
        screen: Screen,
        adapter: wgpu::Adapter,
        post: Program,
    ) -> Result<Engine, Failure> {
        let (device, queue) = Gpu::request(&adapter).await.map_err(Failure::NoDevice)?;
        let gpu = Gpu::new(device, queue, post);
        // The last shader encodes sRGB itself, so that both backends give the same bytes.
        let formats = screen.surface.get_capabilities(&adapter).formats;
        let preferred = formats.first().filter(|format| **format == wgpu::TextureFormat::Bgra8Unorm);
        let format = preferred.copied().unwrap_or(wgpu::TextureFormat::Rgba8Unorm);

        let error = Arc::new(Mutex::new(None));
        let slot = error.clone();
        if cfg!(feature = "webgl2") {
            gpu.device.on_uncaptured_error(Arc::new(move |error| {
                if let Ok(mut slot) = slot.lock() {
                    slot.get_or_insert(error.to_string());
                }
            }));
        }
        Ok(Engine {
            instance,
            gpu,
            format,
            programs: Vec::new(),
            shared: cfg!(feature = "webgl2").then_some(screen),
            error,
        })
    }
}

/// A call that uses the GPU returns the error that wgpu saw, if any. So whatever it throws has broken the instance.
#[wasm_bindgen]
impl Engine {
    /// The browser's own device, for the page to watch for loss and errors. WebGL2 has none.
    #[wasm_bindgen(getter)]
    pub fn device(&self) -> JsValue {
        #[cfg(feature = "webgpu")]
        if let Some(device) = self.gpu.device.as_webgpu() {
            return device.into();
        }
        JsValue::UNDEFINED
    }

    /// The longest side that a picture or an image can have.
    #[wasm_bindgen(getter, js_name = largestSide)]
    pub fn largest_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    #[wasm_bindgen(getter, js_name = largestBuffer)]
    pub fn largest_buffer(&self) -> f64 {
        self.gpu.device.limits().max_buffer_size as f64
    }

    /// Supplies an effect's shaders, which are fetched apart from the wasm.
    #[wasm_bindgen(js_name = addShader)]
    pub fn add_shader(&mut self, effect: String, linker: Linker) {
        self.programs.push((effect, Rc::new(linker.into())));
    }

    /// Draws the view's present moment: on WebGPU to `canvas`, on WebGL2 to the shared canvas.
    /// That is made at least `room_x` by `room_y`, so that views of different sizes need not resize it in turn.
    pub fn draw(
        &mut self,
        view: &mut View,
        canvas: HtmlCanvasElement,
        width: u32,
        height: u32,
        room_x: u32,
        room_y: u32,
    ) -> Option<String> {
        let Some(program) = self.program(view) else { return Some("the effect has no shader".into()) };
        let second_program =
            if view.scene.inspection.cutaway.is_some() { Some(program.clone()) } else { self.built_in(view, None) };
        let frame = view.scene.frame(width.min(self.largest_side()), height.min(self.largest_side()));
        let room = [frame.size[0].max(room_x), frame.size[1].max(room_y)].map(|side| side.min(self.largest_side()));

        let screen = match &mut self.shared {
            Some(shared) => shared,
            None => match view.screen.take().filter(|screen| screen.canvas == canvas) {
                Some(screen) => view.screen.insert(screen),
                None => match open(&self.instance, canvas) {
                    Ok(screen) => view.screen.insert(screen),
                    Err(failure) => return Some(failure.message()),
                },
            },
        };
        if std::mem::replace(&mut screen.size, room) != room {
            screen.surface.configure(&self.gpu.device, &configuration(self.format, room));
        }
        let wgpu::CurrentSurfaceTexture::Success(output) = screen.surface.get_current_texture() else {
            return Some("the canvas cannot be drawn to".into());
        };
        let frames = [Some((frame, program)), view.scene.second_frame().zip(second_program)];
        for (painter, frame) in view.painters.iter_mut().zip(frames) {
            *painter = frame.map(|(frame, program)| {
                let mut painter = painter.take().unwrap_or_else(|| Painter::new(&self.gpu));
                painter.draw(&self.gpu, &program, &frame, &view.images, &output.texture);
                painter
            });
        }
        self.gpu.queue.present(output);
        self.take_error()
    }

    /// A fault that has a shader is named after its effect and a space.
    fn built_in(&self, view: &View, fault: Option<&str>) -> Option<Rc<Program>> {
        let effect = view.scene.settings.spec.name;
        let named = |wanted: &str| self.programs.iter().find(|known| known.0 == wanted).map(|known| known.1.clone());
        fault.and_then(|fault| named(&[effect, " ", fault].concat())).or_else(|| named(effect))
    }

    fn program(&self, view: &View) -> Option<Rc<Program>> {
        view.program.clone().or_else(|| self.built_in(view, view.scene.settings.fault()))
    }

    /// Builds the pipelines that the view's controls can call for, so that none is built during a drag.
    pub fn prepare(&self, view: &mut View) -> Option<String> {
        let program = self.program(view)?;
        self.gpu.prepare_post(self.format, view.scene.settings.is_cut_out());
        for (pipeline, variant) in view.scene.pipelines_in_reach() {
            program.prepare(&self.gpu, &pipeline, variant);
        }
        self.take_error()
    }

    /// Builds the pipeline of one draw of the frame that a model would have. Returns whether there is such a draw.
    /// WebGL2 builds on the calling thread, so the page does this a few at a time before it shows the model.
    #[cfg(feature = "webgl2")]
    #[wasm_bindgen(js_name = prepareDraw)]
    pub fn prepare_draw(
        &self,
        view: &mut View,
        own: &crate::model::OwnModel,
        cavity: &js_sys::Array,
        index: usize,
    ) -> bool {
        let frame = view.scene.whole_frame_with(own.guest(cavity));
        let draw = frame.passes.iter().flat_map(|pass| &pass.draws).nth(index);
        draw.zip(self.program(view))
            .map(|(draw, program)| program.prepare(&self.gpu, &draw.pipeline, frame.variant))
            .is_some()
    }

    /// Builds from the shader every pipeline of the view's effect that has this entry point.
    pub fn link(&self, shader: &Shader, view: &mut View, entry: &str) -> Option<String> {
        for (pipeline, variant) in view.scene.pipelines() {
            if pipeline.vertex == entry || pipeline.fragment == entry {
                shader.0.prepare(&self.gpu, &pipeline, variant);
            }
        }
        self.take_error()
    }

    /// On WebGPU, errors go to the page's error scopes instead.
    fn take_error(&self) -> Option<String> {
        if cfg!(feature = "webgl2") { self.error.lock().ok()?.take() } else { None }
    }

    /// Lets wgpu free what the GPU has finished with.
    pub fn tidy(&self) {
        if cfg!(feature = "webgl2") {
            let _ = self.gpu.device.poll(wgpu::PollType::Poll);
        }
    }
}

fn configuration(format: wgpu::TextureFormat, [width, height]: [u32; 2]) -> wgpu::SurfaceConfiguration {
    use wgpu::CompositeAlphaMode::{Opaque, PreMultiplied};
    wgpu::SurfaceConfiguration {
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        format,
        color_space: wgpu::SurfaceColorSpace::Auto,
        width,
        height,
        present_mode: wgpu::PresentMode::Fifo,
        desired_maximum_frame_latency: 2,
        // wgpu knows no other mode on WebGL2, where the context itself is premultiplied.
        alpha_mode: if cfg!(feature = "webgl2") { Opaque } else { PreMultiplied },
        view_formats: Vec::new(),
    }
}
