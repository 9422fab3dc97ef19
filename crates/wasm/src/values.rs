//! Parameter values to and from JavaScript.

use js_sys::{Array, Object, Reflect};
use vitrine_effects::{Kind, Settings, Value, text};
use wasm_bindgen::prelude::*;
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Number)]
    fn parse_number(text: &str) -> f64;
    #[wasm_bindgen(js_name = String, catch)]
    fn to_text(value: &JsValue) -> Result<String, JsValue>;
}

/// Any value as text. An array reads as its items with commas between.
pub fn text_of(value: &JsValue) -> String {
    to_text(value).unwrap_or_default()
}

/// Reads numbers with the browser's parser; Rust's own would add an eighth to the download.
pub fn numbers(text: &str) -> Vec<f64> {
    text::numbers(text, parse_number)
}

/// Reads `text` as a value of this kind. What is unreadable stays text, for the checked path to refuse by name.
pub fn read(kind: Kind, text: &str) -> Value<'_> {
    let read = match (kind, &numbers(text)[..]) {
        (Kind::Number, &[x]) if x.is_finite() => Some(Value::Number(x)),
        (Kind::Vec2, &[x, y]) if (x + y).is_finite() => Some(Value::Vec2(x, y)),
        // Whole bytes, so that the hex that `get` returns is exactly the colour.
        (Kind::Color, _) => css_color(text.trim()).map(|rgba| Value::Color(rgba.map(|x| (x * 255.0).round() / 255.0))),
        _ => None,
    };
    read.unwrap_or(Value::Choice(text))
}

thread_local! {
    static PALETTE: Option<OffscreenCanvasRenderingContext2d> =
        OffscreenCanvas::new(1, 1).ok().and_then(|canvas| canvas.get_context("2d").ok()?).map(JsCast::unchecked_into);
}

/// Any CSS colour as sRGB and alpha, by way of the browser's parser.
fn css_color(css: &str) -> Option<[f32; 4]> {
    let normalise = |css: &str| {
        PALETTE.with(|palette| {
            let palette = palette.as_ref()?;
            // A canvas keeps its style when given a bad one, so a colour is good if it replaces two different ones.
            let [first, second] = ["red", "blue"].map(|before| {
                palette.set_fill_style_str(before);
                palette.set_fill_style_str(css);
                text_of(&palette.fill_style())
            });
            (first == second).then_some(first)
        })
    };
    let mut normal = normalise(css).filter(|_| !css.eq_ignore_ascii_case("currentcolor"))?;
    if let Some(hex) = normal.strip_prefix('#') {
        let [_, r, g, b] = (parse_number(&["0x", hex].concat()) as u32).to_be_bytes();
        return Some([r, g, b, 255].map(|byte| f32::from(byte) / 255.0));
    }
    let legacy = normal.starts_with("rgb");
    if !legacy {
        normal = normalise(&["color-mix(in srgb,", css, ",", css, ")"].concat())?;
    }
    let mut channels = numbers(&normal).into_iter().filter(|x| !x.is_nan()).map(|x| x as f32);
    let scale = if legacy { 255.0 } else { 1.0 };
    Some([channels.next()? / scale, channels.next()? / scale, channels.next()? / scale, channels.next().unwrap_or(1.0)])
}

/// The shortest decimal that is the same f32, so that 0.6 reads back as 0.6.
pub fn tidy(x: f32) -> JsValue {
    let number = js_sys::Number::from(x);
    let mut shortened =
        (1..10).filter_map(|digits| number.to_precision(digits).ok()).map(|text| parse_number(&text_of(&text)));
    shortened.find(|short| *short as f32 == x).into()
}

pub fn list(items: &mut dyn Iterator<Item = JsValue>) -> JsValue {
    items.collect::<Array>().into()
}

pub fn to_js(value: Value) -> JsValue {
    match value {
        Value::Number(x) => tidy(x as f32),
        Value::Vec2(x, y) => Array::of2(&tidy(x as f32), &tidy(y as f32)).into(),
        Value::Color(rgba) => text::hex(rgba).into(),
        Value::Choice(option) => option.into(),
    }
}

/// One entry of the element's `params`.
pub fn describe(settings: &Settings, id: usize) -> JsValue {
    let (param, object) = (settings.param(id), Object::new());
    let set = |key: &str, value: JsValue| drop(Reflect::set(&object, &key.into(), &value));
    set("name", param.name.into());
    set("type", param.kind.name().into());
    set("group", param.group.into());
    if param.kind != Kind::Texture {
        set("default", to_js(settings.default(id)));
    }
    if let Kind::Number | Kind::Vec2 = param.kind {
        set("min", tidy(param.min));
        set("max", tidy(param.max));
        set("step", param.step().into());
    }
    if let Kind::Choice(options) = param.kind {
        set("options", list(&mut options.iter().map(|option| (*option).into())));
    }
    if param.kind == Kind::Color && param.classic[3] < 1.0 {
        set("alpha", true.into());
    }
    if param.needs_model {
        set("needsModel", true.into());
    }
    set("enabled", settings.enabled(id).into());
    object.into()
}
