//! A reader's own model, as the importer hands it to the effects.

use crate::Mesh;
use glam::{Mat4, Vec3, Vec4};
use std::rc::Rc;

/// As many as fit the 16 KB that WebGL2 promises a uniform.
pub const MOST_JOINTS: usize = 256;

/// A run of a mesh's indices that is drawn with one image.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Part {
    pub end: u32,
    /// A position among the model's images.
    pub image: u32,
}

/// A stand-in of bounded size for the space inside a model, whether or not the mesh is closed.
#[derive(Clone, Default)]
pub struct Interior {
    /// The centre and the enclosed volume of each grid cell that has any.
    pub cells: Vec<Vec4>,
    pub cell_size: Vec3,
    /// The model's farthest points in many directions.
    pub hull: Vec<Vec3>,
}

/// An animation, as every joint's matrix at evenly spaced moments from its start to its end.
#[derive(Clone, Default)]
pub struct Clip {
    pub seconds: f32,
    pub joints: usize,
    pub matrices: Vec<Mat4>,
}

impl Clip {
    /// The joints at a share of the way through, from 0 to 1.
    pub fn pose(&self, share: f32) -> Vec<Mat4> {
        let last = self.matrices.len() / self.joints - 1;
        let (frame, between) = ((share * last as f32) as usize, (share * last as f32).fract());
        let matrix = |frame: usize, joint: usize| self.matrices[frame.min(last) * self.joints + joint];
        (0..self.joints)
            .map(|joint| matrix(frame, joint) * (1.0 - between) + matrix(frame + 1, joint) * between)
            .collect()
    }
}

/// Its meshes are centred on the origin and 1 along their longest side.
/// Their vertices have a `ModelPaint`.
#[derive(Clone, Default)]
pub struct Model {
    /// The model standing still.
    pub mesh: Rc<Mesh>,
    /// What a clip's joints move: the same mesh, unless its skin was bound in another pose.
    pub bound: Rc<Mesh>,
    pub size: Vec3,
    pub interior: Interior,
    pub clips: Vec<Clip>,
}
