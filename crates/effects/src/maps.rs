//! The textures that an effect draws into and samples.

/// How many an effect may have.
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

/// A map named like a texture parameter gives way to the reader's image. WGSL knows it by the same name.
#[derive(Clone, Copy)]
pub struct Map {
    pub name: &'static str,
    pub size: MapSize,
    pub format: MapFormat,
}

pub const fn tile(name: &'static str, texels: u32) -> Map {
    Map { name, size: MapSize::Mipmapped(texels), format: MapFormat::Data }
}

pub const fn color_tile(name: &'static str, texels: u32) -> Map {
    Map { format: MapFormat::Color, ..tile(name, texels) }
}

pub const fn fine(name: &'static str, size: MapSize) -> Map {
    Map { name, size, format: MapFormat::Fine }
}

/// Every effect's first map: see `shaders/common/noise.wgsl`.
pub const NOISE: usize = 0;
pub const NOISE_MAP: Map = tile("noise-map", 256);

/// Every dressed scene's second and third maps: see `shaders/common/ground.wgsl`.
pub const PLAN: usize = 1;
pub const GROUND: usize = 2;
pub const PLAN_MAP: Map = tile("plan-map", 256);
pub const GROUND_MAP: Map = fine("ground-map", MapSize::Fixed(256));
