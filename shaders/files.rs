//! The shaders, as a crate, so that the native crates can be packaged with them.

/// Each `.wesl` file's path from this folder, with forward slashes, and its text.
pub static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
