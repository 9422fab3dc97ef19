use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// A run of a mesh's indices that is drawn with one material. Runs may overlap.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Part {
    pub start: u32,
    pub end: u32,
    pub material: u32,
}

/// What a material's alpha does. Parts come in this order.
pub struct Layer;

impl Layer {
    pub const SOLID: u32 = 0;
    /// Nothing is drawn where alpha is under the cutoff.
    pub const CUT: u32 = 1;
    pub const SEE_THROUGH: u32 = 2;
}

/// Base colour, metal and roughness, normal, occlusion and emission, in that order.
pub const MAPS: usize = 5;
pub const NO_IMAGE: u32 = u32::MAX;

/// An image, and how it is sampled.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct MapUse {
    /// A position among the model's images.
    pub image: u32,
    /// Across and down: 0 repeats, 1 clamps and 2 mirrors.
    pub wrap: [u8; 2],
    pub magnifies_sharply: u8,
    /// Bit 0: the nearest texel. Bit 1: the nearest mipmap. Bit 2: no mipmaps.
    pub minifies: u8,
}

/// From a vertex's UVs to a map's: each row is dotted with (u, v, 1).
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct MapPlace {
    pub across: Vec3,
    pub has_second_uvs: f32,
    pub down: Vec3,
    /// The renderer sets it, as only that knows whether the image came.
    pub is_present: f32,
}

/// `Material` in `shaders/lib/material.wesl`. The base colour's factor is in the vertices.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Factors {
    pub places: [MapPlace; MAPS],
    pub emission: Vec3,
    pub metal: f32,
    pub roughness: f32,
    pub normal_scale: f32,
    pub occlusion: f32,
    /// Below 0 if alpha cuts nothing.
    pub cutoff: f32,
    pub is_unlit: f32,
    pub is_blended: f32,
    pub transmission: f32,
    pub has_uvs: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Material {
    pub factors: Factors,
    pub maps: [MapUse; MAPS],
    /// A `Layer`.
    pub layer: u32,
    pub is_double_sided: u32,
}

impl Material {
    pub const BASE: usize = 0;
    pub const METAL_ROUGHNESS: usize = 1;
    pub const NORMAL: usize = 2;
    pub const OCCLUSION: usize = 3;
    pub const EMISSION: usize = 4;

    /// Solid, two-sided and a little glossy, with no maps.
    pub const PLAIN: Material = Material {
        factors: Factors {
            places: [MapPlace { across: Vec3::X, has_second_uvs: 0.0, down: Vec3::Y, is_present: 0.0 }; MAPS],
            emission: Vec3::ZERO,
            metal: 0.0,
            roughness: 0.55,
            normal_scale: 1.0,
            occlusion: 1.0,
            cutoff: -1.0,
            is_unlit: 0.0,
            is_blended: 0.0,
            transmission: 0.0,
            has_uvs: 0.0,
        },
        maps: [MapUse { image: NO_IMAGE, wrap: [0; 2], magnifies_sharply: 0, minifies: 0 }; MAPS],
        layer: Layer::SOLID,
        is_double_sided: 1,
    };

    /// Whether the map at this position holds sRGB colour, and not data.
    pub fn is_color(map: usize) -> bool {
        map == Material::BASE || map == Material::EMISSION
    }

    pub fn is_see_through(&self) -> bool {
        self.layer == Layer::SEE_THROUGH
    }
}
