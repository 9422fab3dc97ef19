//! The textures that an effect draws into and samples.

/// How many there may be, the noise among them.
pub const MOST_MAPS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapSize {
    /// A square of this many texels.
    Fixed(u32),
    /// The same, with mipmaps.
    Mipmapped(u32),
    /// Half the picture's size, with a depth buffer.
    HalfView,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapFormat {
    /// Four 8-bit channels, read as written.
    Data,
    /// Four 8-bit channels, stored as sRGB and read as linear.
    Color,
    /// Three 10-bit channels, like the scene's own target.
    Fine,
}

/// A handle on one. Named like a texture parameter, it gives way to the reader's image. WGSL knows it by its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Map {
    pub name: &'static str,
    pub size: MapSize,
    pub format: MapFormat,
    /// Below `MOST_MAPS`. `maps!` gives it.
    pub slot: usize,
}

pub const fn tile(name: &'static str, texels: u32) -> Map {
    Map { name, size: MapSize::Mipmapped(texels), format: MapFormat::Data, slot: 0 }
}

pub const fn color_tile(name: &'static str, texels: u32) -> Map {
    Map { format: MapFormat::Color, ..tile(name, texels) }
}

pub const fn fine(name: &'static str, size: MapSize) -> Map {
    Map { name, size, format: MapFormat::Fine, slot: 0 }
}

/// The shader library's own, ahead of the effect's.
pub static NOISE: Map = tile("noise-map", 256);

/// Declares an effect's maps, and `ALL` of them.
#[macro_export]
macro_rules! maps {
    ($($(#[$meta:meta])* $name:ident = $map:expr;)*) => {
        #[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
        enum Slot { Noise, $($name,)* End }
        const _: () = assert!(Slot::End as usize <= $crate::MOST_MAPS);
        $($(#[$meta])* pub(super) static $name: $crate::Map = $crate::Map { slot: Slot::$name as usize, ..$map };)*
        pub(super) static ALL: &[&$crate::Map] = &[$(&$name),*];
    };
}
