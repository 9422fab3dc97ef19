/// Chooses the resolution for `resolution="auto"` from how long frames take.
///
/// The scale moves in a few coarse steps, as each new size means new render targets.
pub struct Pacer {
    level: usize,
    /// Evidence that the level is too fine (above zero) or too coarse (below), in seconds.
    strain: f32,
    /// How long frames must keep up before a finer level is tried. It doubles with each retreat.
    patience: f32,
}

const SCALES: [f32; 5] = [1.0, 0.8, 0.63, 0.5, 0.4];
/// Under 26 frames a second. A display held to 30 Hz by a power saver is not load.
const SLOW: f32 = 0.038;

impl Default for Pacer {
    fn default() -> Pacer {
        Pacer { level: 0, strain: 0.0, patience: 1.0 }
    }
}

impl Pacer {
    /// Notes the time between two consecutive frames of an animation.
    pub fn record(&mut self, seconds: f32) {
        if seconds > SLOW {
            // One long stall, such as building pipelines, is not enough alone.
            self.strain = self.strain.max(0.0) + seconds.min(0.15);
        } else if seconds > 0.0 {
            self.strain -= seconds;
        }
        if self.strain > 0.4 {
            self.level = (self.level + if seconds > 3.0 * SLOW { 2 } else { 1 }).min(SCALES.len() - 1);
            (self.strain, self.patience) = (0.0, (self.patience * 2.0).min(32.0));
        } else if self.strain < -self.patience {
            (self.strain, self.level) = (0.0, self.level.saturating_sub(1));
        }
    }

    /// The factor on the device's pixels while the picture moves. At rest it is always 1.
    pub fn scale(&self) -> f32 {
        SCALES[self.level]
    }
}
