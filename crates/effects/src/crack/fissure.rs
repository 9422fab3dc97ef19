//! The skeleton of a crack: tapering, branching lines on the ground.

use glam::Vec2;
use std::f32::consts::PI;
use vitrine_geometry::{Random, smoothstep};

/// Cracks stay within this distance of the origin.
pub const REACH: f32 = 5.6;
/// The distance between the joints of a crack.
pub const STEP: f32 = 0.26;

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
}

impl Fissure {
    /// A long split through the origin, with shorter arms off it.
    pub fn from_seed(seed: u32) -> Fissure {
        let mut random = Random(seed.wrapping_mul(7919));
        let mut fissure = Fissure::default();
        let heading = 1.85 + random.around(0.15);
        for (turn, steps, half_width) in [(0.0, 18, 0.9), (PI, 23, 0.9), (1.3, 19, 0.62), (-1.5, 20, 0.66)] {
            let origin = Joint { at: Vec2::ZERO, half_width, travel: 0.0 };
            fissure.grow(origin, heading + turn + random.around(0.2), steps, &mut random);
        }
        fissure
    }

    /// Adds a crack through `stroke`'s points, which are about `STEP` apart. Fewer than three add nothing.
    pub fn follow(&mut self, stroke: &[Vec2]) {
        if stroke.len() < 3 {
            return;
        }
        let mut previous: Option<Joint> = None;
        for (index, point) in stroke.iter().enumerate() {
            // Seeded by joint, so that what is drawn holds still while the stroke gets longer.
            let mut random = Random(index as u32 * 131);
            let from_end = index.min(stroke.len() - 1 - index) as f32;
            let joint = Joint {
                at: *point + Vec2::new(random.around(0.08), random.around(0.08)),
                half_width: (from_end / 6.0).min(1.0) * random.between(0.2, 0.36),
                travel: index as f32 * STEP,
            };
            if let Some(previous) = previous {
                self.spans.push([previous, joint]);
                self.branch(joint, (joint.at - previous.at).to_angle(), 8, &mut random);
            }
            previous = Some(joint);
        }
    }

    fn grow(&mut self, root: Joint, mut heading: f32, steps: usize, random: &mut Random) {
        let mut previous = root;
        for step in 1..=steps {
            heading += random.around(0.2);
            let left = 1.0 - step as f32 / steps as f32;
            let joint = Joint {
                at: previous.at + Vec2::from_angle(heading + random.around(0.75)) * STEP * random.between(0.7, 1.4),
                half_width: root.half_width * left * (0.4 + 0.6 * left) * random.between(0.72, 1.15),
                travel: previous.travel + STEP,
            };
            if joint.at.length() > REACH {
                return;
            }
            self.spans.push([previous, joint]);
            self.branch(joint, heading, steps - step, random);
            previous = joint;
        }
    }

    fn branch(&mut self, from: Joint, heading: f32, room: usize, random: &mut Random) {
        if room >= 4 && random.unit() < 0.24 {
            let turn = random.between(0.55, 1.15).copysign(random.around(1.0));
            let root = Joint { half_width: (from.half_width * 0.5).min(0.2), ..from };
            self.grow(root, heading + turn, 2 + (room as f32 * random.between(0.2, 0.5)) as usize, random);
        }
    }

    /// Keeps the share `open` of the crack nearest its origin, narrowing towards the tearing tips.
    pub fn tear(&mut self, open: f32) {
        const TAPER: f32 = 2.5;
        let longest = self.spans.iter().fold(0.0f32, |most, span| most.max(span[1].travel));
        let front = open * (longest + TAPER);
        self.spans.retain(|span| span[0].travel < front);
        for [from, to] in &mut self.spans {
            to.at = from.at.lerp(to.at, ((front - from.travel) / STEP).min(1.0));
            for joint in [from, to] {
                joint.half_width *= smoothstep(0.0, TAPER, front - joint.travel);
            }
        }
    }
}
