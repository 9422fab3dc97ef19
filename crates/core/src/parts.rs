//! With the `split` feature, the web build moves each effect's code to a wasm file of its own: its part.
//! Its `Spec` stays behind, so settings and state work while the part is on its way.

use crate::effect::Effect;
use crate::{Frame, Pipeline, Settings, Spec};
use std::cell::RefCell;

/// A `Spec::create`.
#[cfg(not(feature = "split"))]
#[macro_export]
macro_rules! creator {
    ($name:literal, $effect:ty) => {
        || Box::new(<$effect>::default())
    };
}

/// A `Spec::create` that `crates/split` cuts at: it joins the import to the export by their names, and moves what only
/// the export reaches. Its own attribute would make the call asynchronous.
#[cfg(feature = "split")]
#[macro_export]
macro_rules! creator {
    ($name:literal, $effect:ty) => {{
        #[link(wasm_import_module = "__wasm_split_placeholder__")]
        #[allow(improper_ctypes)]
        unsafe extern "C" {
            #[link_name = concat!("__wasm_split_00", $name, "00_import_00000000000000000000000000000000")]
            safe fn create_in_part() -> Box<dyn $crate::Effect>;
        }
        #[unsafe(export_name = concat!("__wasm_split_00", $name, "00_export_00000000000000000000000000000000"))]
        #[allow(improper_ctypes_definitions)]
        extern "C" fn create() -> Box<dyn $crate::Effect> {
            Box::new(<$effect>::default())
        }
        || create_in_part()
    }};
}

thread_local! {
    static ARRIVED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Records that an effect's part has been instantiated.
pub fn note_arrival(effect: String) {
    ARRIVED.with_borrow_mut(|names| names.push(effect));
}

pub fn has_arrived(spec: &Spec) -> bool {
    !cfg!(feature = "split") || ARRIVED.with_borrow(|names| names.iter().any(|name| name == spec.name))
}

/// Stands in for an effect whose part has not arrived.
pub struct Awaited;

impl Effect for Awaited {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        &[]
    }

    fn draw(&mut self, _: &Settings, _: f64, _: &mut Frame) {}
}
