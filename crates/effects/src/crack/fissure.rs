//! The skeleton of a crack: tapering, branching lines on the ground.

use glam::{FloatExt, Vec2};
use std::f32::consts::PI;
use vitrine_geometry::{Random, smoothstep};

/// Cracks stay within this distance of the origin.
pub const REACH: f32 = 5.6;
/// The distance between the joints of a crack.
pub const STEP: f32 = 0.26;
/// The spans in a run.
const RUN: usize = 3;

#[derive(Clone, Copy)]
pub struct Joint {
    pub at: Vec2,
    pub half_width: f32,
    /// Distance along the crack from its origin, which orders the tearing.
    pub travel: f32,
}

#[derive(Default)]
pub struct Fissure {
    pub spans: Vec<[Joint; 2]>,
    /// Runs of a few spans, beside each of which the ground breaks as one piece.
    pub runs: Vec<[Joint; 2]>,
}

impl Fissure {
    /// One long rift through the origin, with thin cracks off it.
    pub fn from_seed(seed: u32) -> Fissure {
        let mut random = Random(seed.wrapping_mul(7919));
        let mut fissure = Fissure::default();
        let heading = 1.85 + random.around(0.08);
        for turn in [0.0, PI] {
            let origin = Joint { at: Vec2::ZERO, half_width: 1.3, travel: 0.0 };
            fissure.grow(origin, heading + turn, 22, &mut random);
        }
        fissure
    }

    /// Adds a crack through `stroke`'s points, which are about `STEP` apart. Fewer than three add nothing.
    pub fn follow(&mut self, stroke: &[Vec2]) {
        if stroke.len() < 3 {
            return;
        }
        let mut previous: Option<Joint> = None;
        let mut run_start = None;
        for (index, point) in stroke.iter().enumerate() {
            // Seeded by joint, so that what is drawn holds still while the stroke gets longer.
            let mut random = Random(index as u32 * 131);
            let from_end = index.min(stroke.len() - 1 - index) as f32;
            let joint = Joint {
                at: *point + Vec2::new(random.around(0.08), random.around(0.08)),
                half_width: (from_end / 6.0).min(1.0) * random.between(0.26, 0.42),
                travel: index as f32 * STEP,
            };
            if let Some(previous) = previous {
                self.spans.push([previous, joint]);
                self.branch(joint, (joint.at - previous.at).to_angle(), 8, &mut random);
            }
            if index % RUN == 0 {
                self.runs.extend(run_start.replace(joint).map(|start| [start, joint]));
            }
            previous = Some(joint);
        }
    }

    fn grow(&mut self, root: Joint, course: f32, steps: usize, random: &mut Random) {
        let (mut previous, mut run_start, mut heading) = (root, root, course);
        for step in 1..=steps {
            heading = heading.lerp(course, 0.5) + random.around(0.25);
            let gone = step as f32 / steps as f32;
            let joint = Joint {
                at: previous.at + Vec2::from_angle(heading + random.around(0.85)) * STEP * random.between(0.7, 1.4),
                half_width: root.half_width * (1.0 - gone) * (1.0 + gone * 0.6) * random.between(0.66, 1.12),
                travel: previous.travel + STEP,
            };
            if joint.at.length() > REACH {
                return;
            }
            self.spans.push([previous, joint]);
            if step % RUN == 0 {
                self.runs.push([std::mem::replace(&mut run_start, joint), joint]);
            }
            self.branch(joint, heading, steps - step, random);
            previous = joint;
        }
    }

    fn branch(&mut self, from: Joint, heading: f32, room: usize, random: &mut Random) {
        // A wide crack sends one out at every few steps, to each side in turn.
        let is_due = if from.half_width > 0.45 { room.is_multiple_of(4) } else { random.unit() < 0.14 };
        if room >= 4 && is_due {
            let side = if from.half_width > 0.45 { (room % 8) as f32 - 2.0 } else { random.around(1.0) };
            let course = heading + random.between(0.65, 1.15).copysign(side);
            let at = from.at + Vec2::from_angle(course) * from.half_width * 0.7;
            let root = Joint { at, half_width: (from.half_width * 0.5).min(0.17), ..from };
            if at.length() < REACH {
                self.grow(root, course, 2 + (room as f32 * random.between(0.25, 0.6)) as usize, random);
            }
        }
    }

    /// A hairline runs out from the origin first, and the ground pulls apart behind it. At 1 it is fully open.
    pub fn tear(&mut self, open: f32) {
        const TAPER: f32 = 3.5;
        let longest = self.spans.iter().fold(0.0f32, |most, span| most.max(span[1].travel));
        let front = open * (2.0 - open) * (longest + TAPER);
        for pairs in [&mut self.spans, &mut self.runs] {
            pairs.retain(|[from, _]| from.travel < front);
            for [from, to] in pairs {
                to.at = from.at.lerp(to.at, ((front - from.travel) / STEP).min(1.0));
                for joint in [from, to] {
                    joint.half_width *= smoothstep(0.0, TAPER, front - joint.travel) * open * (0.6 + 0.4 * open);
                }
            }
        }
    }
}
