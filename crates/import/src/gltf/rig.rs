//! Skins and node animation, both turned into one list of joints and sampled into clips.

use super::accessors::Data;
use super::item;
use super::nodes::{Pose, Tree};
use crate::Result;
use crate::soup::{Binding, Soup};
use glam::{Mat4, Quat, Vec4};
use gltf::json::Animation;
use gltf::json::animation::{Interpolation, Property};
use gltf::json::validation::Checked::Valid;
use vitrine_geometry::model::{Clip, MOST_JOINTS};

const FRAMES_A_SECOND: f32 = 30.0;
/// What all clips together may cost to sample and to keep, in matrices.
const BUDGET: usize = 1_000_000;

/// A node, and the matrix from where a vertex was stored to that node's space.
type Joint = (usize, Mat4);

pub struct Rig<'a> {
    data: &'a Data<'a>,
    tree: &'a Tree,
    carriers: Vec<Option<usize>>,
    /// Numbered from 1: joint 0 stands still.
    joints: Vec<Joint>,
    is_skinned: bool,
    overflowed: bool,
}

/// Binds one node's vertices.
pub struct Binder<'a, 'b> {
    rig: &'b mut Rig<'a>,
    /// The skin's joints, each with its number once a vertex has used it.
    skin: Vec<(Joint, Option<u8>)>,
    rigid: u8,
}

impl<'a> Rig<'a> {
    pub fn new(data: &'a Data<'a>, tree: &'a Tree) -> Rig<'a> {
        let mut moved = vec![false; tree.rest.len()];
        for channel in data.root.animations.iter().flat_map(|animation| &animation.channels) {
            if let Some(moved) = moved.get_mut(channel.target.node.value()) {
                *moved = true;
            }
        }
        Rig { data, tree, carriers: tree.carriers(&moved), joints: Vec::new(), is_skinned: false, overflowed: false }
    }

    fn number(&mut self, joint: Joint) -> u8 {
        let known = self.joints.iter().position(|known| *known == joint).unwrap_or(self.joints.len());
        if known == MOST_JOINTS - 1 {
            self.overflowed = true;
            return 0;
        }
        if known == self.joints.len() {
            self.joints.push(joint);
        }
        known as u8 + 1
    }

    /// The node's place in the world, which its vertices are stored in, and how to bind them.
    pub fn binder(&mut self, node: usize, has_joints: bool) -> Result<(Mat4, Binder<'a, '_>)> {
        let (root, world) = (self.data.root, self.tree.rest[node]);
        let Some(skin) = root.nodes[node].skin.filter(|_| has_joints) else {
            let rigid =
                self.carriers[node].map_or(0, |carrier| self.number((carrier, self.tree.rest[carrier].inverse())));
            return Ok((world, Binder { rig: self, skin: Vec::new(), rigid }));
        };
        let skin = item(&root.skins, skin, "skin")?;
        let inverse_binds =
            skin.inverse_bind_matrices.map_or(Ok(Vec::new()), |accessor| self.data.floats::<16>(accessor))?;
        let joint = |(index, node): (usize, &gltf::json::Index<_>)| {
            item(&root.nodes, *node, "node")?;
            Ok((
                (
                    node.value(),
                    inverse_binds.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array) * world.inverse(),
                ),
                None,
            ))
        };
        self.is_skinned = true;
        Ok((
            world,
            Binder { skin: skin.joints.iter().enumerate().map(joint).collect::<Result<_>>()?, rig: self, rigid: 0 },
        ))
    }

    fn matrices(&self, world: &[Mat4]) -> impl Iterator<Item = Mat4> {
        let matrix = |(node, offset): &Joint| Some(world[*node] * *offset).filter(Mat4::is_finite).unwrap_or_default();
        [Mat4::IDENTITY].into_iter().chain(self.joints.iter().map(matrix))
    }

    pub fn finish(self, soup: &mut Soup) {
        if self.overflowed {
            return soup.notice(
                "It has more than 255 joints and moving parts, so it is shown without its skin or animation.".into(),
            );
        }
        if self.is_skinned {
            soup.rest = self.matrices(&self.tree.rest).collect();
        }
        let animations = if self.joints.is_empty() { &[][..] } else { &self.data.root.animations };
        let frames = BUDGET / animations.len().max(1) / self.tree.rest.len().max(self.joints.len() + 1);
        for (index, animation) in animations.iter().enumerate() {
            let name =
                animation.name.clone().filter(|name| !name.trim().is_empty()).unwrap_or(format!("clip {}", index + 1));
            match self.sample(animation, frames) {
                Ok(clip) => soup.clips.push((name, clip)),
                Err(cause) => soup.notice(format!("The animation \"{name}\" is left out: {cause}.")),
            }
        }
    }

    fn sample(&self, animation: &Animation, most_frames: usize) -> Result<Clip> {
        if most_frames < 2 {
            return Err("the file has too many nodes and animations".into());
        }
        let mut tracks = Vec::new();
        for channel in &animation.channels {
            let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
            item(&self.data.root.nodes, channel.target.node, "node")?;
            if let (Valid(property @ (Property::Translation | Property::Rotation | Property::Scale)), Valid(curve)) =
                (channel.target.path, sampler.interpolation)
            {
                let (times, values) =
                    (self.data.floats::<1>(sampler.input)?.into_flattened(), self.data.floats::<4>(sampler.output)?);
                if times.is_empty()
                    || values.len() < times.len() * if curve == Interpolation::CubicSpline { 3 } else { 1 }
                {
                    return Err("it has too few values".into());
                }
                tracks.push(Track { node: channel.target.node.value(), property, curve, times, values });
            }
        }
        let times = || tracks.iter().flat_map(|track| track.times.iter().copied());
        let (start, end) = (times().fold(f32::MAX, f32::min), times().fold(f32::MIN, f32::max));
        if !(0.0..1e6).contains(&(end - start)) {
            return Err("it moves no node, or its times are damaged".into());
        }
        let steps = (((end - start) * FRAMES_A_SECOND).ceil() as usize).clamp(1, most_frames.min(3600) - 1);
        let (mut poses, mut matrices) = (self.tree.stored.clone(), Vec::new());
        for step in 0..=steps {
            for track in &tracks {
                track.apply(start + (end - start) * step as f32 / steps as f32, &mut poses[track.node]);
            }
            matrices.extend(self.matrices(&self.tree.place(&poses)));
        }
        Ok(Clip { seconds: (end - start).max(1e-3), joints: self.joints.len() + 1, matrices })
    }
}

impl Binder<'_, '_> {
    pub fn bind(&mut self, skinning: Option<(&[f32; 4], &[f32; 4])>) -> Binding {
        let mut binding = Binding { joints: [self.rigid, 0, 0, 0], weights: [0; 3] };
        let Some((joints, weights)) = skinning else { return binding };
        // Rounding leaves its remainder on the first joint, so that must be the heaviest.
        let mut influences = [0, 1, 2, 3].map(|slot| (weights[slot].max(0.0), joints[slot] as usize));
        influences.sort_by(|a, b| b.0.total_cmp(&a.0));
        let total: f32 = influences.iter().map(|(weight, _)| weight).sum();
        for (slot, (weight, joint)) in influences.into_iter().enumerate().filter(|(_, (weight, _))| *weight > 0.0) {
            let Some((joint, number)) = self.skin.get_mut(joint) else { continue };
            binding.joints[slot] = *number.get_or_insert_with(|| self.rig.number(*joint));
            if slot > 0 {
                binding.weights[slot - 1] = (weight / total * 255.0).round() as u8;
            }
        }
        binding
    }
}

struct Track {
    node: usize,
    property: Property,
    curve: Interpolation,
    times: Vec<f32>,
    values: Vec<[f32; 4]>,
}

impl Track {
    fn apply(&self, time: f32, pose: &mut Pose) {
        let after = self.times.partition_point(|key| *key <= time);
        let (from, to) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let t = if span > 0.0 { (time - self.times[from]) / span } else { 0.0 };
        let value = |index: usize| Vec4::from(self.values[index]);
        let now = match self.curve {
            Interpolation::Step => value(from),
            Interpolation::Linear if self.property == Property::Rotation => {
                Quat::from_vec4(value(from)).slerp(Quat::from_vec4(value(to)), t).into()
            }
            Interpolation::Linear => value(from).lerp(value(to), t),
            // Each key is a tangent in, a value and a tangent out.
            Interpolation::CubicSpline => {
                let tangents = value(from * 3 + 2) * (t * (1.0 - t) * (1.0 - t)) - value(to * 3) * (t * t * (1.0 - t));
                value(from * 3 + 1).lerp(value(to * 3 + 1), t * t * (3.0 - 2.0 * t)) + tangents * span
            }
        };
        match self.property {
            Property::Translation => pose.translation = now.truncate(),
            Property::Rotation => pose.rotation = Quat::from_vec4(now),
            _ => pose.scale = now.truncate(),
        }
    }
}
