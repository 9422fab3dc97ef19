use crate::{View, values};
use std::cell::RefCell;
use std::rc::Rc;
use vitrine_effects::{Kind, Linking, Param, Value, params};
use vitrine_render::Program;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Gives one pipeline's WGSL.
    #[wasm_bindgen(
        typescript_type = "{ link(variant: number, isModel: boolean, vertex: string, fragment: string): string }"
    )]
    pub type Linker;

    #[wasm_bindgen(method)]
    fn link(this: &Linker, variant: u8, is_model: bool, vertex: &str, fragment: &str) -> String;
}

impl From<Linker> for Program {
    fn from(linker: Linker) -> Program {
        Program::new(move |Linking { entries: [vertex, fragment], variant, is_model, .. }| {
            linker.link(variant as u8, is_model, vertex, fragment)
        })
    }
}

/// An effect's shaders with the reader's edit. It belongs to the engine that first builds from it.
#[wasm_bindgen]
pub struct Shader(pub(crate) Rc<Program>);

#[wasm_bindgen]
impl Shader {
    #[wasm_bindgen(constructor)]
    pub fn new(linker: Linker) -> Shader {
        Shader(Rc::new(linker.into()))
    }
}

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(js_name = useShader)]
    pub fn use_shader(&mut self, shader: &Shader) {
        self.use_program(Some(shader.0.clone()));
    }

    #[wasm_bindgen(js_name = useBuiltInShader)]
    pub fn use_built_in_shader(&mut self) {
        self.use_program(None);
    }

    /// Adds a parameter of the shader in use: a number in that range, or else a colour.
    pub fn declare(&mut self, name: &str, default: &JsValue, min: f32, max: f32) {
        let blank = match (default.as_f64(), values::read(Kind::Color, &values::text_of(default))) {
            (Some(number), _) if min < max => params::number(number as f32, min, max),
            (None, Value::Color(rgba)) => params::color(rgba),
            _ => return,
        };
        let all = [self.scene.settings.declared(), &[interned(name, blank)]].concat();
        self.scene.settings.declare(&all);
    }

    /// Maps that the last shader baked are baked again, and its parameters go with it.
    fn use_program(&mut self, program: Option<Rc<Program>>) {
        self.scene.settings.declare(&[]);
        self.scene.easing.end();
        self.scene.is_edited = program.is_some();
        (self.program, self.painters) = (program, [None, None]);
    }
}

/// Parameters are static, so each distinct declaration is kept, once, for the life of the page.
fn interned(name: &str, blank: Param) -> &'static Param {
    thread_local! {
        static KNOWN: RefCell<Vec<&'static Param>> = const { RefCell::new(Vec::new()) };
    }
    let is_same = |known: &Param| {
        known.name == name
            && (known.classic, known.min, known.max) == (blank.classic, blank.min, blank.max)
            && known.kind == blank.kind
    };
    KNOWN.with_borrow_mut(|all| {
        all.iter().copied().find(|known| is_same(known)).unwrap_or_else(|| {
            let param = Box::leak(Box::new(Param { name: Box::leak(name.into()), group: "Your shader", ..blank }));
            all.push(param);
            param
        })
    })
}

/// The first error in some WGSL, as its offset in UTF-8 bytes and its message. On WebGPU the page asks the browser.
#[cfg(feature = "webgl2")]
#[wasm_bindgen(js_name = firstError, unchecked_return_type = "[number, string] | undefined")]
pub fn first_error(wgsl: &str) -> JsValue {
    use std::error::Error;
    use wgpu::naga::{Span, front, valid};

    let fault = |span: Option<Span>, message: String| {
        let offset = span.and_then(Span::to_range).map_or(0, |range| range.start);
        js_sys::Array::of2(&offset.into(), &message.into()).into()
    };
    let module = match front::wgsl::parse_str(wgsl) {
        Ok(module) => module,
        Err(error) => return fault(error.labels().next().map(|(span, _)| span), error.message().into()),
    };
    match valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::default()).validate(&module) {
        Ok(_) => JsValue::UNDEFINED,
        // Spans and causes both run from the whole function in to the expression at fault.
        Err(error) => {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
            fault(error.spans().last().map(|(span, _)| *span), causes.last().map(|e| e.to_string()).unwrap_or_default())
        }
    }
}
