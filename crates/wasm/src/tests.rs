//! Runs in headless Chrome, once for each backend: calls the exported setters and reads the canvas back.

use crate::{Engine, View};
use vitrine_effects::sources::Modules;
use vitrine_render::Program;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{console_log, wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{HtmlCanvasElement, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

wasm_bindgen_test_configure!(run_in_browser);

const BACKEND: &str = if cfg!(feature = "webgpu") { "webgpu" } else { "webgl2" };
const SIDE: u32 = 96;

struct Bench {
    engine: Engine,
    view: View,
    canvas: HtmlCanvasElement,
}

fn sound<T>(result: Result<T, crate::Failure>) -> T {
    result.unwrap_or_else(|failure| panic!("{BACKEND}: {}", failure.message()))
}

fn program(modules: Modules) -> Program {
    Program::new(move |linking| modules.link(linking).unwrap())
}

impl Bench {
    async fn new(effect: &str, settings: &[(&str, &str)]) -> Bench {
        console_log!("{effect} on {BACKEND}");
        let document = web_sys::window().unwrap().document().unwrap();
        let canvas: HtmlCanvasElement = document.create_element("canvas").unwrap().unchecked_into();
        let mut engine = sound(sound(Engine::create(canvas.clone(), program(Modules::post().unwrap()))).await);
        let mut view = sound(View::new(effect, "classic"));
        engine.programs.push((effect.into(), program(Modules::of(view.scene.settings.spec).unwrap()).into()));
        for (name, value) in [("bloom", "0"), ("tonemap", "none")].iter().chain(settings) {
            sound(view.set(name, &(*value).into()));
        }
        Bench { engine, view, canvas }
    }

    fn pixels(&mut self) -> Vec<[u8; 4]> {
        assert_eq!(self.engine.draw(&mut self.view, self.canvas.clone(), SIDE, SIDE, 0, 0), None, "{BACKEND}");
        assert!(self.canvas.get_context(BACKEND).unwrap().is_some(), "the canvas is not {BACKEND}");
        let copy: OffscreenCanvasRenderingContext2d =
            OffscreenCanvas::new(SIDE, SIDE).unwrap().get_context("2d").unwrap().unwrap().unchecked_into();
        copy.draw_image_with_html_canvas_element(&self.canvas, 0.0, 0.0).unwrap();
        bytemuck::cast_slice(&copy.get_image_data(0.0, 0.0, SIDE.into(), SIDE.into()).unwrap().data()).to_vec()
    }

    fn assert_centre(&mut self, expected: [u8; 4]) {
        let actual = self.pixels()[(SIDE * SIDE / 2 + SIDE / 2) as usize];
        assert!(
            actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
            "{BACKEND}: {actual:?} against {expected:?}"
        );
    }
}

#[wasm_bindgen_test]
async fn set_color_and_set_depth_light_the_pit() {
    let mut bench = Bench::new("crack", &[("intensity", "1"), ("pit-depth", "5")]).await;
    sound(bench.view.aim("0 90 1"));
    sound(bench.view.set_color("white"));
    // 0.7 and then 0.35 in linear light.
    bench.assert_centre([218, 218, 218, 255]);
    sound(bench.view.set_depth(10.0));
    bench.assert_centre([160, 160, 160, 255]);
    sound(bench.view.set_color("lime"));
    bench.assert_centre([0, 160, 0, 255]);
}

#[wasm_bindgen_test]
async fn set_fill_level_fills_the_container() {
    let mut bench =
        Bench::new("liquid", &[("color", "red"), ("rim-intensity", "0"), ("glass-color", "transparent")]).await;
    let red = [0.0, 0.25, 0.75].map(|fill| {
        sound(bench.view.set_fill_level(fill));
        bench.pixels().iter().filter(|pixel| pixel[0] > 250 && pixel[1] < 5).count()
    });
    assert!(red[0] == 0 && red[1] > 100 && red[2] > red[1] * 2, "{BACKEND}: {red:?}");
}

#[wasm_bindgen_test]
async fn set_uv_animation_drifts_its_own_layer() {
    let mut bench = Bench::new("water", &[("normal-blend", "0")]).await;
    let start = bench.pixels();
    sound(bench.view.seek(&3.into()));
    sound(bench.view.set_uv_animation(2.0, 0.0, 0.0));
    assert!(bench.pixels() != start, "{BACKEND}: layer 1 should still drift");
    sound(bench.view.set_uv_animation(1.0, 0.0, 0.0));
    assert!(bench.pixels() == start, "{BACKEND}: with both still, time changes nothing");
}

#[wasm_bindgen_test]
async fn refused_values_leave_the_picture_as_it_was() {
    let mut bench = Bench::new("crack", &[]).await;
    let before = bench.pixels();
    assert!(before.iter().any(|pixel| *pixel != before[0]));
    let view = &mut bench.view;
    let refusals = [
        view.set_depth(f64::NAN),
        view.set_color("blurple"),
        view.set_fill_level(0.5),
        view.set_uv_animation(3.0, 0.0, 0.0),
    ];
    for (refusal, cause) in refusals.into_iter().zip(["NaN", "blurple", "\"fill\"", "\"3\""]) {
        assert!(refusal.is_err_and(|failure| failure.message().contains(cause)), "{BACKEND}: {cause}");
    }
    assert!(bench.pixels() == before);
}

#[wasm_bindgen_test]
fn every_css_colour_syntax_is_read() {
    let mut view = sound(View::new("sweep", "classic"));
    for (css, hex) in [
        (" Crimson ", "#dc143c"),
        ("#f808", "#ff880088"),
        ("rgb(10 20 30 / 40%)", "#0a141e66"),
        ("hsl(120deg 100% 25%)", "#008000"),
        ("color(srgb-linear 0.2 0 1 / 0.8)", "#7c00ffcc"),
        ("oklch(1 0 0)", "#ffffff"),
        ("transparent", "#00000000"),
    ] {
        sound(view.set("base-color", &css.into()));
        assert_eq!(sound(view.get("base-color")), hex, "{css}");
    }
}
