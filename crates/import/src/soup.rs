//! What every format is read into.

use glam::Vec3;
use rustc_hash::FxHashMap;
use vitrine_geometry::model::{Layer, Material, NO_IMAGE, Part, Rig};
use vitrine_geometry::{Mesh, ModelPaint, Paint};

const MOST_IMAGES: usize = 256;
/// Each costs a draw.
const MOST_MATERIALS: usize = 1024;
/// A blended surface that is at least this opaque hides what is behind it.
const AS_GOOD_AS_SOLID: f32 = 0.98;

#[derive(Clone, Debug, PartialEq)]
pub enum Image {
    Embedded(Vec<u8>),
    /// A path relative to the model.
    Named(String),
}

/// Faces with any number of corners, as indices of vertices.
#[derive(Default)]
pub struct Polygons {
    pub corners: Vec<u32>,
    pub sizes: Vec<u32>,
}

#[derive(Default)]
pub struct Soup {
    /// In the file's own space, less `origin`. A normal is zero where the file gives none.
    pub mesh: Mesh,
    /// Zero, unless the model is so far from the origin that 32-bit floats would lose its shape.
    pub origin: [f64; 3],
    /// As the file counts them, degenerate ones included.
    pub triangles: usize,
    /// The faces before they were cut into triangles, if the format has polygons.
    pub polygons: Option<Polygons>,
    /// Each with whether it holds colour, and not data.
    pub images: Vec<(Image, bool)>,
    /// Every image file that the model names, used or not.
    pub named_images: Vec<String>,
    /// The vertices that stand elsewhere when the model is still, each with its position and normal.
    pub posed: Vec<(u32, Vec3, Vec3)>,
    /// Its clips are not yet framed.
    pub rig: Rig,
    pub clip_names: Vec<String>,
    pub notices: Vec<String>,
    /// The format's own convention.
    pub z_up: bool,
    known_materials: FxHashMap<Vec<u8>, u32>,
}

/// The numbers of the materials that a surface is drawn with.
pub type Coats = [Option<u32>; 2];

impl Soup {
    pub fn new(z_up: bool) -> Soup {
        Soup { z_up, ..Soup::default() }
    }

    /// The number for an image in one of a material's maps. It is added if it is new.
    pub fn image(&mut self, image: Image, map: usize) -> u32 {
        let entry = (image, Material::is_color(map));
        let known = self.images.iter().position(|known| *known == entry).unwrap_or(self.images.len());
        if known == MOST_IMAGES {
            self.notice(format!("It has more than {MOST_IMAGES} textures; the rest are left out."));
            return NO_IMAGE;
        }
        if known == self.images.len() {
            self.images.push(entry);
        }
        known as u32
    }

    fn material(&mut self, material: Material) -> u32 {
        let (key, count) = (bytemuck::bytes_of(&material).to_vec(), self.mesh.materials.len());
        if count >= MOST_MATERIALS && material != Material::PLAIN && !self.known_materials.contains_key(&key) {
            self.notice(format!("It has more than {MOST_MATERIALS} materials; the rest keep only their colour."));
            return self.material(Material::PLAIN);
        }
        *self.known_materials.entry(key).or_insert_with(|| {
            self.mesh.materials.push(material);
            count as u32
        })
    }

    /// Hair, leaves and labels are often blended, yet mostly opaque. Their opaque texels are drawn first as a cut-out,
    /// so that they hide one another in any order. `opacity` is the most that the material's alpha can be.
    pub fn coats(&mut self, material: Material, opacity: f32) -> Coats {
        let mut cut = Material { layer: Layer::CUT, ..material };
        (cut.factors.is_blended, cut.factors.cutoff) = (0.0, AS_GOOD_AS_SOLID);
        let is_partly_solid = material.is_see_through() && opacity >= AS_GOOD_AS_SOLID;
        [Some(self.material(material)), is_partly_solid.then(|| self.material(cut))]
    }

    /// Gives the indices from `start` on their materials.
    pub fn end_part(&mut self, start: usize, coats: Coats) {
        let (start, end) = (start as u32, self.mesh.indices.len() as u32);
        for material in coats.into_iter().flatten().filter(|_| end > start) {
            let mut latest = self.mesh.parts.iter_mut().rev().take(2);
            match latest.find(|part| part.material == material && part.end == start) {
                Some(part) => part.end = end,
                None => self.mesh.parts.push(Part { start, end, material }),
            }
        }
    }

    pub fn notice(&mut self, notice: String) {
        if self.notices.len() < 20 && !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}

/// The `origin` for a model that has a point here.
pub fn origin_near(point: [f64; 3]) -> [f64; 3] {
    point.map(|axis| if (1e3..1e15).contains(&axis.abs()) { axis.round() } else { 0.0 })
}

/// The colour of a model that has no material: a pale clay.
pub const CLAY: Vec3 = Vec3::new(0.55, 0.52, 0.48);

/// Near enough, for colours that come with no statement of their space.
pub fn linear(srgb: Vec3) -> Vec3 {
    srgb.max(Vec3::ZERO).powf(2.2)
}

/// The paint of a vertex that stands still.
pub fn painted(color: Vec3, alpha: f32) -> ModelPaint {
    let byte = |share: f32| (share * 255.0 + 0.5) as u8;
    let [red, green, blue] = color.to_array().map(|channel| byte(channel.sqrt()));
    ModelPaint { color: [red, green, blue, byte(alpha)], weights: [255, 0, 0, 0], ..ModelPaint::default() }
}

pub fn paint(color: Vec3, alpha: f32) -> Paint {
    Paint::data(painted(color, alpha))
}
