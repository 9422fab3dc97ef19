//! Animation as the file has it, keys and all, so that a long clip costs no more to play than a short one.

use crate::Vertex;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec3, Vec4};

/// As many as fit the 16 KB that WebGL2 promises a uniform.
pub const MOST_JOINTS: usize = 256;

/// A place in a parent. Animation replaces its parts one by one.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Node {
    pub translation: Vec3,
    pub rotation: Vec4,
    pub scale: Vec3,
    /// Given instead of the parts, by nodes that are never animated.
    pub matrix: Mat4,
    /// It comes earlier in the list. The first node has none.
    pub parent: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Joint {
    pub node: u32,
    /// From the bound mesh to that node's space.
    pub offset: Mat4,
}

/// What a track moves.
pub struct Property;

impl Property {
    pub const TRANSLATION: u16 = 0;
    pub const ROTATION: u16 = 1;
    pub const SCALE: u16 = 2;
    pub const WEIGHT: u16 = 3;
}

/// How a track goes from key to key.
pub struct Curve;

impl Curve {
    pub const STEP: u16 = 0;
    pub const LINEAR: u16 = 1;
    /// Each key is a tangent in, a value and a tangent out.
    pub const CUBIC: u16 = 2;
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Track {
    /// A node, or for a weight a morph.
    pub target: u32,
    pub property: u16,
    pub curve: u16,
    /// Where in `Rig::keys` its times start, and how many there are.
    pub times: u32,
    pub count: u32,
    /// Where its values start, and how far apart they are.
    pub values: u32,
    pub stride: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Clip {
    pub start: f32,
    pub seconds: f32,
    /// Its run of `Rig::tracks`.
    pub tracks: [u32; 2],
    /// Centres all that it goes through on the origin, 1 along the longest side.
    pub fit: Mat4,
    pub size: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Morph {
    /// Its run of `Rig::shifts`.
    pub shifts: [u32; 2],
    /// The weight that the bound mesh already has.
    pub weight: f32,
}

/// What a morph at weight 1 does to one vertex.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Shift {
    pub vertex: u32,
    pub position: Vec3,
    pub normal: Vec3,
}

#[derive(Clone, Default)]
pub struct Rig {
    pub nodes: Vec<Node>,
    pub joints: Vec<Joint>,
    pub clips: Vec<Clip>,
    pub tracks: Vec<Track>,
    /// Every track's times and values. Four floats can be read at any value.
    pub keys: Vec<f32>,
    pub morphs: Vec<Morph>,
    pub shifts: Vec<Shift>,
}

pub struct Pose {
    pub joints: Vec<Mat4>,
    /// For each morph, what is to be added to the weight that the bound mesh has.
    pub weights: Vec<f32>,
}

fn run<T>(list: &[T], [start, end]: [u32; 2]) -> &[T] {
    &list[start as usize..end as usize]
}

impl Node {
    /// Each of `nodes` in the world.
    pub fn place(nodes: &[Node]) -> Vec<Mat4> {
        let mut world: Vec<Mat4> = Vec::with_capacity(nodes.len());
        for &Node { translation, rotation, scale, matrix, parent } in nodes {
            let rotation = Quat::from_vec4(rotation.normalize_or(Vec4::W));
            let local = matrix * Mat4::from_scale_rotation_translation(scale, rotation, translation);
            world.push(world.get(parent as usize).map_or(local, |parent| *parent * local));
        }
        world
    }
}

impl Rig {
    /// `seconds` after the clip's start.
    pub fn pose(&self, clip: &Clip, seconds: f32) -> Pose {
        let (mut nodes, mut weights) = (self.nodes.clone(), vec![0.0; self.morphs.len()]);
        for track in run(&self.tracks, clip.tracks) {
            let (value, target) = (track.at(&self.keys, clip.start + seconds), track.target as usize);
            match track.property {
                Property::TRANSLATION => nodes[target].translation = value.truncate(),
                Property::ROTATION => nodes[target].rotation = value,
                Property::SCALE => nodes[target].scale = value.truncate(),
                _ => weights[target] = value.x - self.morphs[target].weight,
            }
        }
        let world = Node::place(&nodes);
        let matrix = |joint: &Joint| Some(clip.fit * world[joint.node as usize] * joint.offset).filter(Mat4::is_finite);
        Pose { joints: self.joints.iter().map(|joint| matrix(joint).unwrap_or_default()).collect(), weights }
    }

    /// The first vertex that any morph shifts, and from there to the last, the vertices with those `weights` added.
    pub fn morphed(&self, vertices: &[Vertex], weights: &[f32]) -> Option<(usize, Vec<Vertex>)> {
        // Each morph's shifts are in their vertices' order.
        let (mut first, mut last) = (u32::MAX, 0);
        for shifts in self.morphs.iter().map(|morph| run(&self.shifts, morph.shifts)) {
            if let (Some(low), Some(high)) = (shifts.first(), shifts.last()) {
                (first, last) = (first.min(low.vertex), last.max(high.vertex));
            }
        }
        let mut moved = vertices.get(first as usize..=last as usize)?.to_vec();
        for (morph, &weight) in self.morphs.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            for shift in run(&self.shifts, morph.shifts) {
                let vertex = &mut moved[(shift.vertex - first) as usize];
                vertex.position += shift.position * weight;
                vertex.normal += shift.normal * weight;
            }
        }
        Some((first as usize, moved))
    }
}

impl Track {
    fn at(&self, keys: &[f32], time: f32) -> Vec4 {
        let times = run(keys, [self.times, self.times + self.count]);
        let after = times.partition_point(|key| *key <= time);
        let (from, to) = (after.saturating_sub(1), after.min(times.len() - 1));
        let span = times[to] - times[from];
        let t = if span > 0.0 { (time - times[from]) / span } else { 0.0 };
        let value = |index: usize| Vec4::from_slice(&keys[self.values as usize + index * self.stride as usize..]);
        match self.curve {
            Curve::STEP => value(from),
            Curve::LINEAR if self.property == Property::ROTATION => {
                Quat::from_vec4(value(from)).slerp(Quat::from_vec4(value(to)), t).into()
            }
            Curve::LINEAR => value(from).lerp(value(to), t),
            _ => {
                let tangents = value(from * 3 + 2) * (t * (1.0 - t) * (1.0 - t)) - value(to * 3) * (t * t * (1.0 - t));
                value(from * 3 + 1).lerp(value(to * 3 + 1), t * t * (3.0 - 2.0 * t)) + tangents * span
            }
        }
    }
}
