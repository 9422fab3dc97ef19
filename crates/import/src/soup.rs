//! What every format is read into.

use glam::Vec3;
use vitrine_geometry::Mesh;
use vitrine_geometry::model::{Clip, Part};
use vitrine_geometry::{ModelPaint, Paint};

/// Each costs a draw and a texture.
const MOST_IMAGES: usize = 32;
/// The image of a part that has none.
pub const NO_IMAGE: u32 = u32::MAX;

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
    /// In the file's own space. A normal is zero where the file gives none.
    pub mesh: Mesh,
    /// As the file counts them, degenerate ones included.
    pub triangles: usize,
    /// The faces before they were cut into triangles, if the format has polygons.
    pub polygons: Option<Polygons>,
    pub images: Vec<Image>,
    /// Every image file that the model names, used or not.
    pub named_images: Vec<String>,
    /// The joints in their stored pose; empty if nothing is skinned.
    pub rest: Vec<glam::Mat4>,
    pub clips: Vec<(String, Clip)>,
    pub notices: Vec<String>,
    /// The format's own convention.
    pub z_up: bool,
}

impl Soup {
    /// The number for an image, which is added if it is new.
    pub fn image(&mut self, image: Image) -> u32 {
        let known = self.images.iter().position(|known| *known == image).unwrap_or(self.images.len());
        if known == MOST_IMAGES {
            self.notice("It has more than 32 textures; the rest are left out.".into());
            return NO_IMAGE;
        }
        if known == self.images.len() {
            self.images.push(image);
        }
        known as u32
    }

    /// Gives the indices added since the last call an image.
    pub fn end_part(&mut self, image: u32) {
        self.mesh.parts.pop_if(|last| last.image == image);
        self.mesh.parts.push(Part { end: self.mesh.indices.len() as u32, image });
    }

    pub fn notice(&mut self, notice: String) {
        if self.notices.len() < 20 && !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}

/// The colour of a model that has no material: a pale clay.
pub const CLAY: Vec3 = Vec3::new(0.55, 0.52, 0.48);

/// What moves a vertex: four joints, and the weights of the last three in 255ths. The first has the rest.
#[derive(Clone, Copy, Default)]
pub struct Binding {
    pub joints: [u8; 4],
    pub weights: [u8; 3],
}

pub fn paint(color: Vec3, Binding { joints, weights }: Binding, has_uv: bool) -> Paint {
    let pack = |[a, b, c]: [u8; 3]| u32::from_le_bytes([a, b, c, 0]) as f32;
    Paint::data(ModelPaint {
        root_of_color: pack(color.to_array().map(|channel| (channel.sqrt() * 255.0 + 0.5) as u8)),
        first_three_joints: pack([joints[0], joints[1], joints[2]]),
        last_three_weights: pack(weights),
        last_joint_and_has_uv: pack([joints[3], has_uv.into(), 0]),
    })
}

/// Each joint of a painted vertex, with its weight.
pub fn influences(paint: Paint) -> [(usize, f32); 4] {
    let ModelPaint { first_three_joints, last_three_weights, last_joint_and_has_uv, .. } = paint.into();
    let [joints, weights, last] =
        [first_three_joints, last_three_weights, last_joint_and_has_uv].map(|packed| (packed as u32).to_le_bytes());
    let [b, c, d, _] = weights.map(|weight| f32::from(weight) / 255.0);
    [(joints[0], 1.0 - b - c - d), (joints[1], b), (joints[2], c), (last[0], d)]
        .map(|(joint, weight)| (joint.into(), weight))
}
