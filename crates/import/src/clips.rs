//! Frames each clip by what it goes through, takes its travel out, and chooses the one that plays.

use glam::{Mat4, Vec3, vec3};
use rustc_hash::FxHashMap;
use vitrine_geometry::model::{Clip, Curve, Morph, Property, Rig, Shift, Track};
use vitrine_geometry::{Mesh, ModelPaint, Vertex};

/// What looking at all clips may cost, in nodes, tracks and vertices that are moved.
const BUDGET: usize = 30_000_000;
const MOMENTS: usize = 32;

/// The few vertices that decide a pose's box: the outermost of each joint and of each morph.
struct Probe {
    vertices: Vec<Vertex>,
    /// The morphs, for those vertices alone.
    morphs: Rig,
}

/// For each of 14 directions, how far the points reach, and the vertex that does.
type Outermost = [(f32, u32); 14];

fn reach(outermost: &mut Outermost, Vec3 { x, y, z }: Vec3, vertex: u32) {
    for (axis, along) in [x, y, z, x + y + z, x + y - z, x - y + z, x - y - z].into_iter().enumerate() {
        for (best, along) in outermost[axis * 2..].iter_mut().zip([along, -along]) {
            if along > best.0 {
                *best = (along, vertex);
            }
        }
    }
}

impl Probe {
    fn new(rig: &Rig, mesh: &Mesh) -> Probe {
        let mut outermost = vec![[(f32::MIN, mesh.indices[0]); 14]; rig.joints.len() + rig.morphs.len()];
        let mut is_drawn = vec![false; mesh.vertices.len()];
        mesh.indices.iter().for_each(|index| is_drawn[*index as usize] = true);
        for (index, vertex) in (0..).zip(&mesh.vertices).filter(|(index, _)| is_drawn[*index as usize]) {
            reach(&mut outermost[usize::from(ModelPaint::from(vertex.paint).joints[0])], vertex.position, index);
        }
        let shifts_of = |morph: &Morph| &rig.shifts[morph.shifts[0] as usize..morph.shifts[1] as usize];
        for (morph, outermost) in rig.morphs.iter().zip(&mut outermost[rig.joints.len()..]) {
            for shift in shifts_of(morph).iter().filter(|shift| is_drawn[shift.vertex as usize]) {
                let moved = mesh.vertices[shift.vertex as usize].position + shift.position * (1.0 - morph.weight);
                reach(outermost, moved, shift.vertex);
            }
        }
        let mut chosen: Vec<u32> = outermost.iter().flatten().map(|best| best.1).collect();
        chosen.sort_unstable();
        chosen.dedup();
        let numbers: FxHashMap<u32, u32> = chosen.iter().copied().zip(0..).collect();
        let mut morphs = Rig::default();
        for morph in &rig.morphs {
            let start = morphs.shifts.len() as u32;
            let renumbered = |shift: &Shift| Some(Shift { vertex: *numbers.get(&shift.vertex)?, ..*shift });
            morphs.shifts.extend(shifts_of(morph).iter().filter_map(renumbered));
            morphs.morphs.push(Morph { shifts: [start, morphs.shifts.len() as u32], ..*morph });
        }
        Probe { vertices: chosen.iter().map(|index| mesh.vertices[*index as usize]).collect(), morphs }
    }

    /// Where the vertices are. One that a joint has shrunk out of sight is NaN.
    fn at(&self, rig: &Rig, clip: &Clip, seconds: f32) -> Vec<Vec3> {
        let (pose, mut vertices) = (rig.pose(clip, seconds), self.vertices.clone());
        if let Some((first, moved)) = self.morphs.morphed(&vertices, &pose.weights) {
            vertices[first..][..moved.len()].copy_from_slice(&moved);
        }
        let place = |vertex: &Vertex| {
            let ModelPaint { joints, weights, .. } = vertex.paint.into();
            let share = |slot: usize| pose.joints[usize::from(joints[slot])] * (f32::from(weights[slot]) / 255.0);
            let blend: Mat4 = (0..4).map(share).sum();
            let is_hidden = [blend.x_axis, blend.y_axis, blend.z_axis].iter().all(|axis| axis.length_squared() == 0.0);
            if is_hidden { Vec3::NAN } else { (blend * vertex.position.extend(1.0)).truncate() }
        };
        vertices.iter().map(place).collect()
    }
}

fn bounds(points: impl IntoIterator<Item = Vec3>) -> [Vec3; 2] {
    let shown = points.into_iter().filter(|point| point.is_finite());
    shown.fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

/// Where over the ground the model has got to, about once a second, if all of it leaves its place.
/// Between those moments it keeps its own motion, such as the sway of a walk.
fn travel(probe: &Probe, rig: &Rig, clip: &Clip, most_moments: usize) -> Option<Vec<Vec3>> {
    let legs = (clip.seconds as usize).clamp(1, most_moments);
    let start = probe.at(rig, clip, 0.0);
    let [low, high] = bounds(start.iter().copied());
    let (size, level) = ((high - low).max_element(), vec3(1.0, 0.0, 1.0));
    let mut farthest = vec![0.0f32; start.len()];
    let mut gone = |leg: usize| {
        let now = probe.at(rig, clip, clip.seconds * leg as f32 / legs as f32);
        let moves: Vec<Vec3> = now.iter().zip(&start).map(|(now, start)| (*now - *start) * level).collect();
        farthest.iter_mut().zip(&moves).for_each(|(farthest, moved)| *farthest = farthest.max(moved.length()));
        let shown = || moves.iter().filter(|moved| moved.is_finite());
        shown().sum::<Vec3>() / shown().count().max(1) as f32
    };
    let path: Vec<Vec3> = (0..=legs).map(&mut gone).collect();
    let all_leaves = farthest.iter().zip(&start).all(|(gone, start)| *gone > size * 0.1 || !start.is_finite());
    let roams = path.iter().any(|point| point.length() > size * 0.75);
    let ends_elsewhere = path[legs].length() > size * 0.1;
    (all_leaves && (roams || ends_elsewhere)).then(|| if roams { path } else { vec![Vec3::ZERO, path[legs]] })
}

/// Adds a track that moves the first node, which holds all the others, back along the path.
fn hold_in_place(rig: &mut Rig, clip: &Clip, path: &[Vec3]) {
    let (times, count) = (rig.keys.len() as u32, path.len() as u32);
    rig.keys.extend((0..count).map(|key| clip.start + clip.seconds * key as f32 / (count - 1) as f32));
    rig.keys.extend(path.iter().flat_map(|point| (rig.nodes[0].translation - *point).extend(0.0).to_array()));
    let (property, curve) = (Property::TRANSLATION, Curve::LINEAR);
    rig.tracks.push(Track { target: 0, property, curve, times, count, values: times + count, stride: 4 });
}

pub fn frame_all(rig: &mut Rig, mesh: &Mesh) {
    if rig.clips.is_empty() {
        return;
    }
    let (probe, all_tracks) = (Probe::new(rig, mesh), std::mem::take(&mut rig.tracks));
    let cost =
        rig.clips.len() * (rig.nodes.len() + probe.vertices.len() + probe.morphs.shifts.len()) + all_tracks.len();
    let most_moments = (BUDGET / cost).clamp(2, 2048);
    for index in 0..rig.clips.len() {
        let (mut clip, first) = (rig.clips[index], rig.tracks.len() as u32);
        rig.tracks.extend_from_slice(&all_tracks[clip.tracks[0] as usize..clip.tracks[1] as usize]);
        clip.tracks = [first, rig.tracks.len() as u32];
        if let Some(path) = travel(&probe, rig, &clip, most_moments) {
            hold_in_place(rig, &clip, &path);
            clip.tracks[1] += 1;
        }
        // Uneven steps keep the moments out of step with any rhythm that the clip has.
        let shares = (0..most_moments.min(MOMENTS)).map(|moment| (moment as f32 * 0.618_034).fract()).chain([1.0]);
        let [low, high] = bounds(shares.flat_map(|share| probe.at(rig, &clip, clip.seconds * share)));
        let scale = 1.0 / (high - low).max_element();
        if scale.is_normal() && scale > 0.0 {
            clip.fit = Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_translation(-low.midpoint(high));
            clip.size = (high - low) * scale;
        }
        rig.clips[index] = clip;
    }
}

fn moves(rig: &Rig, clip: &Clip) -> bool {
    rig.tracks[clip.tracks[0] as usize..clip.tracks[1] as usize].iter().any(|track| {
        let (spacing, skipped) = if track.curve == Curve::CUBIC { (3, 1) } else { (1, 0) };
        let width = if track.property == Property::WEIGHT { 1 } else { 4 };
        let value = |key: u32| &rig.keys[(track.values + (key * spacing + skipped) * track.stride) as usize..][..width];
        (1..track.count).any(|key| value(key).iter().zip(value(0)).any(|(now, first)| (now - first).abs() > 1e-5))
    })
}

/// Of those that move, the first that is named like "walk", or else the first.
pub fn usual(rig: &Rig, names: &[String]) -> usize {
    let moving = || (0..names.len()).filter(|index| moves(rig, &rig.clips[*index]));
    moving().find(|index| names[*index].to_lowercase().contains("walk")).or_else(|| moving().next()).unwrap_or(0)
}
