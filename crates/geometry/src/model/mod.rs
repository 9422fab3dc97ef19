//! A reader's own model, as the importer hands it to the effects.

mod material;
mod rig;
mod sections;

pub use material::{Factors, Layer, MAPS, MapPlace, MapUse, Material, NO_IMAGE, Part};
pub use rig::{Clip, Curve, Joint, MOST_JOINTS, Morph, Node, Pose, Property, Rig, Shift, Track};
pub use sections::Sections;

use crate::Mesh;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use std::rc::Rc;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Extent {
    /// The sides of the box round what shows of it. The longest is 1.
    pub size: Vec3,
    /// That side, in the file's units.
    pub longest: f32,
}

/// Its meshes are centred on the origin, and their vertices have a `ModelPaint`.
#[derive(Clone, Default)]
pub struct Model {
    pub extent: Extent,
    /// The model standing still.
    pub mesh: Rc<Mesh>,
    /// What the rig moves: the same mesh, unless its skin was bound in another pose.
    pub bound: Rc<Mesh>,
    pub rig: Rig,
}

/// What a model would hold, standing upright. It is in the model's own space.
#[derive(Clone, Default)]
pub struct Cavity {
    /// Closed, and small enough to be cut by a plane in every frame. Empty if the model holds nothing.
    pub mesh: Mesh,
    /// The model's farthest points in many directions.
    pub hull: Vec<Vec3>,
    /// The see-through parts hold it, and the others are cap, cork or label.
    pub is_in_glass: bool,
}
