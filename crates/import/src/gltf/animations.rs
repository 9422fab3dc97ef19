//! Clips, and the morph targets that they move.

use super::accessors::Data;
use super::item;
use super::nodes::Tree;
use super::skins::Joints;
use crate::Result;
use crate::soup::Soup;
use glam::{Mat4, Vec3};
use gltf::json::animation::{Interpolation, Property as Path};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Animation, Index, Root};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use vitrine_geometry::model::{Clip, Curve, Joint, Morph, Node, Property, Rig, Shift, Track};

const MOST_SHIFTS: usize = 4_000_000;
const MOST_MORPHS: usize = 4096;
const MOST_KEYS: usize = 64_000_000;
const MOST_TRACKS: usize = 2_000_000;
/// Clips times nodes. Each clip is looked at, to frame it.
const MOST_WORK: usize = 10_000_000;

/// The morph targets whose weights some clip moves.
pub struct Morphs {
    /// By their index in the file.
    moving_nodes: FxHashSet<usize>,
    /// By the node's place and the target's number: its stored weight, and its shifts.
    targets: BTreeMap<(usize, usize), (f32, Vec<Shift>)>,
    shifts: usize,
}

impl Morphs {
    pub fn new(root: &Root) -> Morphs {
        let channels = root.animations.iter().flat_map(|animation| &animation.channels);
        let weights = channels.filter(|channel| channel.target.path == Valid(Path::MorphTargetWeights));
        Morphs {
            moving_nodes: weights.map(|channel| channel.target.node.value()).collect(),
            targets: BTreeMap::new(),
            shifts: 0,
        }
    }

    pub fn moving_places(&self, tree: &Tree) -> FxHashSet<usize> {
        self.moving_nodes.iter().filter_map(|node| tree.places.get(*node).copied()).collect()
    }

    fn has_overflowed(&self) -> bool {
        self.shifts > MOST_SHIFTS || self.targets.len() > MOST_MORPHS
    }

    pub fn add(&mut self, node: usize, target: usize, weight: f32, shifts: impl Iterator<Item = Shift>) {
        if self.has_overflowed() {
            return;
        }
        let own = &mut self.targets.entry((node, target)).or_insert((weight, Vec::new())).1;
        let before = own.len();
        let matters = |shift: &Shift| {
            (shift.position + shift.normal).is_finite() && [shift.position, shift.normal] != [Vec3::ZERO; 2]
        };
        own.extend(shifts.filter(matters));
        self.shifts += own.len() - before;
    }
}

/// Fills a rig with clips.
struct Reader<'a> {
    data: &'a Data<'a>,
    tree: &'a Tree<'a>,
    rig: Rig,
    /// For each node's place, its number in the rig, if a joint hangs from it.
    numbers: Vec<Option<u32>>,
    /// For each node's place, the numbers of its targets and of their morphs.
    morphs: FxHashMap<usize, Vec<(u32, u32)>>,
    /// Where each accessor that has been read is among the keys, and how many elements it has.
    read: FxHashMap<(usize, bool), (u32, u32)>,
}

pub fn add_all(soup: &mut Soup, data: &Data, tree: &Tree, joints: Joints, mut morphs: Morphs) {
    let animations = &data.root.animations;
    if joints.has_overflowed && !animations.is_empty() {
        return soup
            .notice("It has more than 255 joints and moving parts, so it is shown without its animation.".into());
    }
    if morphs.has_overflowed() {
        soup.notice("Its morph targets are too large to animate, so they keep their stored weights.".into());
        morphs.targets.clear();
    }
    if animations.is_empty() || joints.list.len() == 1 && morphs.targets.is_empty() {
        return;
    }
    let mut reader = Reader::new(data, tree, joints.list, morphs);
    let mut names = FxHashSet::default();
    for (index, animation) in animations.iter().enumerate() {
        let given = animation.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let mut name = given.map_or(format!("clip {}", index + 1), str::to_owned);
        if !names.insert(name.to_lowercase()) {
            name = format!("{name} ({})", index + 1);
        }
        let tracks = reader.rig.tracks.len();
        match reader.add(animation) {
            Ok(()) => soup.clip_names.push(name),
            Err(cause) => {
                reader.rig.tracks.truncate(tracks);
                soup.notice(format!("The animation \"{name}\" is left out: {cause}."));
            }
        }
    }
    if !reader.rig.clips.is_empty() {
        reader.rig.keys.extend([0.0; 3]);
        soup.rig = reader.rig;
    }
}

impl<'a> Reader<'a> {
    fn new(data: &'a Data, tree: &'a Tree, joints: Vec<Joint>, morphs: Morphs) -> Reader<'a> {
        let (mut rig, mut is_needed) = (Rig::default(), vec![false; tree.stored.len()]);
        joints.iter().for_each(|joint| is_needed[joint.node as usize] = true);
        for place in (1..tree.stored.len()).rev() {
            is_needed[tree.stored[place].parent as usize] |= is_needed[place];
        }
        let mut numbers: Vec<Option<u32>> = Vec::new();
        for (node, is_needed) in tree.stored.iter().zip(is_needed) {
            let parent = numbers.get(node.parent as usize).copied().flatten().unwrap_or(u32::MAX);
            numbers.push(is_needed.then_some(rig.nodes.len() as u32));
            rig.nodes.extend(is_needed.then_some(Node { parent, ..*node }));
        }
        rig.joints =
            joints.iter().map(|joint| Joint { node: numbers[joint.node as usize].unwrap_or(0), ..*joint }).collect();
        let mut by_node = FxHashMap::<_, Vec<_>>::default();
        for ((node, target), (weight, shifts)) in morphs.targets {
            by_node.entry(node).or_default().push((target as u32, rig.morphs.len() as u32));
            let start = rig.shifts.len() as u32;
            rig.shifts.extend(shifts);
            rig.morphs.push(Morph { shifts: [start, rig.shifts.len() as u32], weight });
        }
        Reader { data, tree, rig, numbers, morphs: by_node, read: FxHashMap::default() }
    }

    /// Four floats an element if it `is_wide`, and otherwise one.
    fn keys(&mut self, accessor: Index<Accessor>, is_wide: bool) -> Result<(u32, u32)> {
        if let Some(known) = self.read.get(&(accessor.value(), is_wide)) {
            return Ok(*known);
        }
        let count = item(&self.data.root.accessors, accessor, "accessor")?.count.0;
        if count.saturating_mul(4).saturating_add(self.rig.keys.len() as u64) > MOST_KEYS as u64 {
            return Err("the file has too many keys".into());
        }
        let data = self.data;
        let floats = if is_wide {
            data.floats::<4>(accessor)?.into_flattened()
        } else {
            data.floats::<1>(accessor)?.into_flattened()
        };
        if !floats.iter().all(|float| float.abs() < 1e15) {
            return Err("its keys are damaged".into());
        }
        let place = (self.rig.keys.len() as u32, count as u32);
        self.rig.keys.extend(floats);
        Ok(*self.read.entry((accessor.value(), is_wide)).or_insert(place))
    }

    fn add(&mut self, animation: &Animation) -> Result<()> {
        let first = self.rig.tracks.len();
        let (mut start, mut end) = (f32::MAX, f32::MIN);
        for channel in &animation.channels {
            if self.rig.tracks.len() > MOST_TRACKS || self.rig.clips.len() * (self.rig.nodes.len() + 4000) > MOST_WORK {
                return Err("the file has too many nodes and animations".into());
            }
            let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
            item(&self.data.root.nodes, channel.target.node, "node")?;
            let (Valid(path), Valid(interpolation)) = (channel.target.path, sampler.interpolation) else { continue };
            let (curve, per_key) = match interpolation {
                Interpolation::Step => (Curve::STEP, 1),
                Interpolation::Linear => (Curve::LINEAR, 1),
                Interpolation::CubicSpline => (Curve::CUBIC, 3),
            };
            let property = match path {
                Path::Translation => Property::TRANSLATION,
                Path::Rotation => Property::ROTATION,
                Path::Scale => Property::SCALE,
                Path::MorphTargetWeights => Property::WEIGHT,
            };
            let (times, count) = self.keys(sampler.input, false)?;
            let (values, given) = self.keys(sampler.output, property != Property::WEIGHT)?;
            let width = given.checked_div(count * per_key).filter(|width| *width > 0).ok_or("it has too few values")?;
            (start, end) =
                (start.min(self.rig.keys[times as usize]), end.max(self.rig.keys[(times + count) as usize - 1]));

            let place = self.tree.places[channel.target.node.value()];
            let track = Track { target: 0, property, curve, times, count, values, stride: 4 };
            if property == Property::WEIGHT {
                let own = self.morphs.get(&place).into_iter().flatten().filter(|(target, _)| *target < width);
                self.rig.tracks.extend(own.map(|&(at, target)| Track {
                    target,
                    values: values + at,
                    stride: width,
                    ..track
                }));
            } else {
                self.rig.tracks.extend(self.numbers[place].map(|target| Track { target, ..track }));
            }
        }
        if !(0.0..1e6).contains(&(end - start)) {
            return Err("it moves no node, or its times are damaged".into());
        }
        let tracks = [first as u32, self.rig.tracks.len() as u32];
        self.rig.clips.push(Clip {
            start,
            seconds: (end - start).max(1e-3),
            tracks,
            fit: Mat4::IDENTITY,
            size: Vec3::ONE,
        });
        Ok(())
    }
}
