use crate::Failure;
use crate::engine::Screen;
use crate::image::Bitmap;
use crate::values::{self, list};
use glam::vec2;
use std::rc::Rc;
use vitrine_effects::{Error, Interaction, Kind, Orbit, Pacer, Scene, Value};
use vitrine_render::{Images, Painter, Program};
use wasm_bindgen::prelude::*;
use web_sys::ImageBitmap;

/// One embed's effect, settings, camera and clock. It holds GPU memory only between a draw and `releaseGpu`.
#[wasm_bindgen]
pub struct View {
    pub(crate) scene: Scene,
    pub(crate) images: Images,
    /// For the frame, and for the second one over it.
    pub(crate) painters: [Option<Painter>; 2],
    /// The reader's edited shader.
    pub(crate) program: Option<Rc<Program>>,
    pub(crate) screen: Option<Screen>,
    images_loaded: u16,
    pacer: Pacer,
}

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(constructor)]
    pub fn new(effect: &str, preset: &str) -> Result<View, Failure> {
        let (scene, images) = (Scene::new(effect, preset)?, Images::default());
        Ok(View {
            scene,
            images,
            painters: [None, None],
            program: None,
            screen: None,
            images_loaded: 0,
            pacer: Pacer::default(),
        })
    }

    #[wasm_bindgen(js_name = releaseGpu)]
    pub fn release_gpu(&mut self) {
        (self.painters, self.screen) = ([None, None], None);
    }

    #[wasm_bindgen(getter)]
    pub fn effect(&self) -> String {
        self.scene.settings.spec.name.into()
    }

    #[wasm_bindgen(getter)]
    pub fn preset(&self) -> String {
        self.scene.settings.preset().into()
    }

    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn presets(&self) -> JsValue {
        list(&mut self.scene.settings.spec.preset_names().map(JsValue::from))
    }

    #[wasm_bindgen(js_name = usePreset)]
    pub fn use_preset(&mut self, preset: &str) -> Result<(), Failure> {
        Ok(self.scene.set_preset(preset)?)
    }

    pub fn params(&self) -> JsValue {
        let settings = &self.scene.settings;
        list(&mut (0..settings.params().count()).map(|id| values::describe(settings, id)))
    }

    /// The parameter's own spelling of `name`.
    #[wasm_bindgen(js_name = paramName)]
    pub fn param_name(&self, name: &str) -> Result<String, Failure> {
        Ok(self.scene.settings.param(self.scene.settings.id(name)?).name.into())
    }

    #[wasm_bindgen(js_name = isMap)]
    pub fn is_map(&self, name: &str) -> Result<bool, Failure> {
        Ok(self.scene.settings.param(self.scene.settings.id(name)?).kind == Kind::Texture)
    }

    /// Whether saved state needs its value.
    #[wasm_bindgen(js_name = isChanged)]
    pub fn is_changed(&self, name: &str) -> Result<bool, Failure> {
        Ok(self.scene.settings.is_changed(self.scene.settings.id(name)?))
    }

    pub fn get(&self, name: &str) -> Result<JsValue, Failure> {
        Ok(values::to_js(self.scene.settings.get(self.scene.settings.id(name)?)))
    }

    /// Takes a number, a pair, or text as an attribute would have it.
    pub fn set(&mut self, name: &str, value: &JsValue) -> Result<(), Failure> {
        let id = self.scene.settings.id(name)?;
        let text = values::text_of(value);
        Ok(self.scene.set_by_id(id, values::read(self.scene.settings.param(id).kind, &text))?)
    }

    /// Puts a parameter back at its preset's value.
    pub fn reset(&mut self, name: &str) -> Result<(), Failure> {
        if self.is_map(name)? {
            return self.set_image(name, None, false);
        }
        Ok(self.scene.reset(self.scene.settings.id(name)?)?)
    }

    #[wasm_bindgen(js_name = setColor)]
    pub fn set_color(&mut self, css: &str) -> Result<(), Failure> {
        Ok(self.scene.set("color", values::read(Kind::Color, css))?)
    }

    #[wasm_bindgen(js_name = setDepth)]
    pub fn set_depth(&mut self, depth: f64) -> Result<(), Failure> {
        Ok(self.scene.set("depth", Value::Number(depth))?)
    }

    #[wasm_bindgen(js_name = setFillLevel)]
    pub fn set_fill_level(&mut self, fill: f64) -> Result<(), Failure> {
        Ok(self.scene.set("fill", Value::Number(fill))?)
    }

    #[wasm_bindgen(js_name = setUvAnimation)]
    pub fn set_uv_animation(&mut self, layer: f64, x: f64, y: f64) -> Result<(), Failure> {
        let name = match layer {
            1.0 => "uv-animation-1",
            2.0 => "uv-animation-2",
            _ => return Err(Failure::UnknownLayer(values::text_of(&layer.into()))),
        };
        Ok(self.scene.set(name, Value::Vec2(x, y))?)
    }

    /// Gives a texture parameter an image, or with none its procedural default.
    #[wasm_bindgen(js_name = setImage)]
    pub fn set_image(&mut self, name: &str, image: Option<ImageBitmap>, lacks_alpha: bool) -> Result<(), Failure> {
        let settings = &mut self.scene.settings;
        let id = settings.id(name)?;
        let param = settings.param(id);
        let map =
            settings.spec.maps.iter().find(|map| map.name == param.name).ok_or_else(|| param.refuse("an image"))?;
        self.images_loaded = self.images_loaded % u16::MAX + 1;
        settings.set_image_serial(id, if image.is_some() { self.images_loaded } else { 0 }, lacks_alpha);
        self.images.maps[map.slot] = image.map(|image| Rc::new(Bitmap(image)) as _);
        Ok(())
    }

    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.scene.time()
    }

    /// Jumps to a time, given as a number or as text, and clears passing disturbances.
    pub fn seek(&mut self, seconds: &JsValue) -> Result<(), Failure> {
        let read = || if let [seconds] = values::numbers(&values::text_of(seconds))[..] { seconds } else { f64::NAN };
        Ok(self.scene.seek(seconds.as_f64().unwrap_or_else(read))?)
    }

    /// While either holds, a change of speed leaves things where they are.
    #[wasm_bindgen(js_name = setMotion)]
    pub fn set_motion(&mut self, playing: bool, holding: bool) {
        (self.scene.playing, self.scene.holding) = (playing, holding);
    }

    /// The seconds over which a change eases in.
    #[wasm_bindgen(js_name = setTransition)]
    pub fn set_transition(&mut self, seconds: f32) {
        self.scene.easing.seconds = seconds;
    }

    #[wasm_bindgen(getter, js_name = effectTime)]
    pub fn effect_time(&self) -> f64 {
        self.scene.effect_time()
    }

    #[wasm_bindgen(setter, js_name = effectTime)]
    pub fn set_effect_time(&mut self, seconds: f64) {
        self.scene.set_effect_time(seconds);
    }

    pub fn cycle(&mut self) -> f32 {
        self.scene.cycle()
    }

    /// Lets real time pass. Returns whether the picture is still changing.
    pub fn advance(&mut self, seconds: f64) -> bool {
        self.pacer.record(seconds as f32);
        self.scene.advance(seconds)
    }

    /// The factor on the device's pixels that the load allows while the picture moves.
    #[wasm_bindgen(getter)]
    pub fn pace(&self) -> f32 {
        self.pacer.scale()
    }

    /// Yaw, pitch and distance; undefined while the effect's own view holds.
    #[wasm_bindgen(getter, unchecked_return_type = "number[] | undefined")]
    pub fn camera(&self) -> JsValue {
        let Orbit { yaw, pitch, distance } = self.scene.orbit();
        if self.scene.has_own_view() {
            JsValue::UNDEFINED
        } else {
            list(&mut [yaw, pitch, distance].into_iter().map(values::tidy))
        }
    }

    /// Takes "yaw pitch distance". What is left out stays as the effect has it.
    pub fn aim(&mut self, text: &str) -> Result<(), Failure> {
        let given = values::numbers(text);
        if given.len() > 3 || given.iter().any(|x| !(*x as f32).is_finite()) {
            return Err(Error::BadCamera { given: text.into() }.into());
        }
        self.scene.set_orbit(None)?;
        let home = self.scene.orbit();
        let or = |index: usize, home: f32| given.get(index).map_or(home, |x| *x as f32);
        let orbit = Orbit { yaw: or(0, home.yaw), pitch: or(1, home.pitch), distance: or(2, 1.0) };
        Ok(self.scene.set_orbit((!given.is_empty()).then_some(orbit))?)
    }

    #[wasm_bindgen(js_name = moveCamera)]
    pub fn move_camera(&mut self, yaw: f32, pitch: f32, zoom: f32) {
        self.scene.move_camera(yaw, pitch, zoom);
    }

    /// The fields of `Interaction`; empty where the reader can only move the camera.
    #[wasm_bindgen(
        getter,
        unchecked_return_type = "[drags?: boolean, pointer?: string, further?: string, keys?: string]"
    )]
    pub fn interaction(&self) -> JsValue {
        let fields = |Interaction { drags, pointer, further, keys }| {
            [JsValue::from(drags), pointer.into(), further.into(), keys.into()]
        };
        list(&mut self.scene.interaction().into_iter().flat_map(fields))
    }

    /// Returns whether the effect took the arrow key.
    pub fn nudge(&mut self, x: f32, y: f32) -> bool {
        self.scene.nudge(vec2(x, y))
    }

    /// Points run from (0, 0) at the top left to (1, 1). Returns whether the effect, not the camera, took the drag.
    pub fn press(&mut self, x: f32, y: f32, orbit_only: bool) -> bool {
        self.scene.press(vec2(x, y), orbit_only)
    }

    /// The parameter that the pointer has moved since this was last asked.
    #[wasm_bindgen(js_name = takeSteered)]
    pub fn take_steered(&mut self) -> Option<String> {
        self.scene.settings.take_steered().map(String::from)
    }

    pub fn drag(&mut self, x: f32, y: f32) {
        self.scene.drag(vec2(x, y));
    }

    /// Ends a drag. One that is `cancelled` is never a click.
    pub fn lift(&mut self, cancelled: bool) {
        if cancelled { self.scene.cancel() } else { self.scene.release() }
    }
}
