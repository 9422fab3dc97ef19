//! With the `split` feature, the web build moves each effect's code, and the inspector's, to a wasm file of its own: its
//! part. An effect's `Spec` stays behind, so settings and state work while the part is on its way.

use crate::effect::Effect;
use crate::{Frame, Pipeline, Settings};
use std::cell::RefCell;

/// A function that returns the value. It may be called once that part has arrived.
#[cfg(not(feature = "split"))]
#[macro_export]
macro_rules! from_part {
    ($name:literal, $type:ty, $value:expr) => {
        || -> $type { $value }
    };
}

/// The same, where `crates/split` cuts: it joins the import to the export by their names, and moves what only the
/// export reaches. Its own attribute would make the call asynchronous.
#[cfg(feature = "split")]
#[macro_export]
macro_rules! from_part {
    ($name:literal, $type:ty, $value:expr) => {{
        #[link(wasm_import_module = "__wasm_split_placeholder__")]
        #[allow(improper_ctypes)]
        unsafe extern "C" {
            #[link_name = concat!("__wasm_split_00", $name, "00_import_00000000000000000000000000000000")]
            safe fn create_in_part() -> $type;
        }
        #[unsafe(export_name = concat!("__wasm_split_00", $name, "00_export_00000000000000000000000000000000"))]
        #[allow(improper_ctypes_definitions)]
        extern "C" fn create() -> $type {
            $value
        }
        || create_in_part()
    }};
}

/// A `Spec::create`.
#[macro_export]
macro_rules! creator {
    ($name:literal, $effect:ty) => {
        $crate::from_part!($name, Box<dyn $crate::Effect>, Box::new(<$effect>::default()))
    };
}

thread_local! {
    static ARRIVED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Records that a part has been instantiated.
pub fn note_arrival(part: String) {
    ARRIVED.with_borrow_mut(|names| names.push(part));
}

pub fn has_arrived(part: &str) -> bool {
    !cfg!(feature = "split") || ARRIVED.with_borrow(|names| names.iter().any(|name| name == part))
}

/// Stands in for an effect whose part has not arrived.
pub struct Awaited;

impl Effect for Awaited {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        &[]
    }

    fn draw(&mut self, _: &Settings, _: f64, _: &mut Frame) {}
}
