use super::fissure::{REACH, STEP};
use crate::{Drawing, Error};
use glam::Vec2;

/// The lines that the reader has drawn on the ground, as points one `STEP` apart.
#[derive(Clone, Default)]
pub struct Strokes {
    lines: Vec<Vec<Vec2>>,
    revision: u16,
}

impl Strokes {
    /// Some 150 metres of crack, which bounds the cost of a scribble. Past it, strokes stop growing.
    pub const MOST_POINTS: usize = 600;

    pub fn all(&self) -> &[Vec<Vec2>] {
        &self.lines
    }

    /// Changes whenever they do.
    pub fn revision(&self) -> u16 {
        self.revision
    }

    fn is_full(&self) -> bool {
        self.lines.iter().map(Vec::len).sum::<usize>() >= Self::MOST_POINTS
    }

    pub fn begin(&mut self, at: Vec2) {
        self.end();
        self.lines.push(Vec::new());
        self.push(at);
    }

    /// Continues the last stroke in even steps towards `to`, keeping to the ground that can crack.
    pub fn extend(&mut self, to: Vec2) {
        let to = to.clamp_length_max(REACH);
        while let Some(last) = self.lines.last().and_then(|line| line.last()).filter(|last| last.distance(to) >= STEP) {
            if !self.push(last.move_towards(to, STEP)) {
                return;
            }
        }
    }

    /// Appends a point, rounded to the centimetre so that saved state gives it back exactly.
    fn push(&mut self, at: Vec2) -> bool {
        let room = at.is_finite() && !self.is_full();
        if let (true, Some(line)) = (room, self.lines.last_mut()) {
            line.push((at.clamp_length_max(REACH + 0.02) * 100.0).round() / 100.0);
            self.revision = self.revision.wrapping_add(1);
        }
        room
    }

    /// Drops a last stroke that is too short to crack anything.
    pub fn end(&mut self) {
        self.lines.pop_if(|line| line.len() < 3);
    }
}

/// A row is x, z, x, z and so on.
impl Drawing for Strokes {
    fn save(&self) -> Vec<Vec<f32>> {
        self.lines.iter().filter(|line| line.len() > 2).map(|line| bytemuck::cast_slice(line).to_vec()).collect()
    }

    fn restore(&mut self, row: &[f32]) -> Result<(), Error> {
        self.lines.push(Vec::new());
        let fits = row.chunks(2).all(|point| point.len() == 2 && self.push(Vec2::from_slice(point)));
        self.end();
        fits.then_some(()).ok_or(Error::BadDrawing { rule: "pairs of numbers, 600 points at most" })
    }

    fn clear(&mut self) {
        self.revision = self.revision.wrapping_add((!self.lines.is_empty()).into());
        self.lines.clear();
    }

    fn notice(&self) -> Option<&'static str> {
        self.is_full().then_some("There is no room for more cracks: together they stop at 600 points.")
    }
}
