//! Skins and moving nodes, both turned into one list of joints.

use super::accessors::Data;
use super::item;
use super::nodes::Tree;
use crate::Result;
use glam::Mat4;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use vitrine_geometry::ModelPaint;
use vitrine_geometry::model::{Joint, MOST_JOINTS};

pub struct Joints<'a> {
    data: &'a Data<'a>,
    pub tree: &'a Tree<'a>,
    /// Those that a vertex has used. The first is for what no clip moves.
    pub list: Vec<Joint>,
    /// There were more than a shader can take.
    pub has_overflowed: bool,
    /// For each node that a skin has used, its offset in the first such skin.
    offsets: FxHashMap<u32, Mat4>,
    skins: FxHashMap<usize, Rc<Skin>>,
}

pub struct Skin {
    /// From the mesh's own space to the one that its vertices are stored in.
    pub bind: Mat4,
    joints: Vec<Joint>,
    /// What each joint does in the stored pose. Empty if that is the pose that it was bound in.
    rest: Vec<Mat4>,
}

/// A vertex's joints in its skin, with their weights: heaviest first, and adding up to 1.
pub struct Influences([(usize, f32); 4]);

impl Influences {
    pub fn strongest(all: impl Iterator<Item = (f32, f32)>, skin: &Skin) -> Influences {
        let mut best = [(0, 0.0); 4];
        for (joint, weight) in all.filter(|(joint, weight)| (*joint as usize) < skin.joints.len() && weight.is_finite())
        {
            if let Some(place) = best.iter().position(|other| weight > other.1) {
                best[place..].rotate_right(1);
                best[place] = (joint as usize, weight);
            }
        }
        let total: f32 = best.iter().map(|(_, weight)| weight).sum();
        Influences(best.map(|(joint, weight)| (joint, if total > 0.0 { weight / total } else { 0.25 })))
    }
}

fn are_alike(a: Mat4, b: Mat4) -> bool {
    let longest = |matrix: Mat4| [0, 1, 2].map(|axis| matrix.col(axis).length()).into_iter().fold(0.0, f32::max);
    longest(a - b) <= longest(a) * 1e-3
        && a.w_axis.distance(b.w_axis) <= (a.w_axis.truncate().length() + longest(a) * 0.1) * 1e-3
}

impl Skin {
    /// What the stored pose does to a vertex, if anything.
    pub fn at_rest(&self, Influences(influences): &Influences) -> Option<Mat4> {
        influences.iter().map(|(joint, weight)| Some(*self.rest.get(*joint)? * *weight)).sum()
    }
}

impl<'a> Joints<'a> {
    pub fn new(data: &'a Data<'a>, tree: &'a Tree) -> Joints<'a> {
        let list = vec![Joint { node: 0, offset: tree.bind[0].inverse() }];
        Joints { data, tree, list, has_overflowed: false, offsets: FxHashMap::default(), skins: FxHashMap::default() }
    }

    fn number(&mut self, joint: Joint) -> u8 {
        let known =
            self.list.iter().position(|known| known.node == joint.node && are_alike(known.offset, joint.offset));
        if known.is_none() && self.list.len() < MOST_JOINTS {
            self.list.push(joint);
            return (self.list.len() - 1) as u8;
        }
        self.has_overflowed |= known.is_none();
        known.unwrap_or(0) as u8
    }

    /// The joint that carries a node which has no skin.
    pub fn carrier_of(&mut self, node: usize) -> u8 {
        let carrier = self.tree.carriers[node];
        let offset = Some(self.tree.bind[carrier].inverse()).filter(Mat4::is_finite);
        offset.map_or(0, |offset| self.number(Joint { node: carrier as u32, offset }))
    }

    pub fn skin_of(&mut self, node: usize) -> Result<Option<Rc<Skin>>> {
        let Some(index) = self.tree.sources[node].and_then(|source| source.skin) else { return Ok(None) };
        if !self.skins.contains_key(&index.value()) {
            let skin = self.read(item(&self.data.root.skins, index, "skin")?, node)?;
            self.skins.insert(index.value(), Rc::new(skin));
        }
        Ok(self.skins.get(&index.value()).filter(|skin| !skin.joints.is_empty()).cloned())
    }

    /// Skins on one skeleton often differ by one matrix, such as that of their quantization. With that matrix put
    /// into their vertices, they have the same joints.
    fn read(&mut self, skin: &gltf::json::Skin, user: usize) -> Result<Skin> {
        let matrices = skin.inverse_bind_matrices.map_or(Ok(Vec::new()), |index| self.data.floats::<16>(index))?;
        let mut joints = Vec::new();
        for (index, node) in skin.joints.iter().enumerate() {
            item(&self.data.root.nodes, *node, "node")?;
            let offset = matrices.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            joints.push(Joint { node: self.tree.places[node.value()] as u32, offset });
        }
        let at_rest = |joint: &Joint| self.tree.rest[joint.node as usize] * joint.offset;
        let shared = joints.iter().find_map(|joint| Some(self.offsets.get(&joint.node)?.inverse() * joint.offset));
        let agreed =
            joints.first().map(at_rest).filter(|first| joints.iter().all(|joint| are_alike(*first, at_rest(joint))));
        let candidates = [agreed, shared, Some(self.tree.bind[user])];
        let bind = candidates.into_iter().flatten().find(|bind| bind.inverse().is_finite()).unwrap_or_default();
        for joint in &mut joints {
            joint.offset *= bind.inverse();
            self.offsets.entry(joint.node).or_insert(joint.offset);
        }
        let rest = if agreed == Some(bind) { Vec::new() } else { joints.iter().map(at_rest).collect() };
        Ok(Skin { bind, joints, rest })
    }

    /// `numbers` remembers the skin's joints from vertex to vertex.
    pub fn bind(
        &mut self,
        skin: &Skin,
        numbers: &mut FxHashMap<usize, u8>,
        influences: &Influences,
        paint: &mut ModelPaint,
    ) {
        for (slot, &(joint, weight)) in influences.0.iter().enumerate().filter(|(_, (_, weight))| *weight > 0.002) {
            paint.joints[slot] = *numbers.entry(joint).or_insert_with(|| self.number(skin.joints[joint]));
            // Rounding leaves its remainder on the heaviest.
            if slot > 0 {
                paint.weights[slot] = (weight * 255.0).round() as u8;
                paint.weights[0] = paint.weights[0].saturating_sub(paint.weights[slot]);
            }
        }
    }
}
