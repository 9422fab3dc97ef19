/// Chooses the resolution for `resolution="auto"` from how long frames take.
///
/// The scale moves in a few coarse steps, as each new size means new render targets.
#[derive(Default)]
pub struct Pacer {
    level: usize,
    /// Seconds of slow frames that quick ones have not made up for.
    strain: f32,
    /// Seconds of quick frames at this level.
    calm: f32,
    /// How much longer than `TRIAL` frames must keep up before a finer level is tried.
    patience: f32,
    /// The last move was to a finer level, which has yet to prove itself.
    on_trial: bool,
}

const SCALES: [f32; 5] = [1.0, 0.8, 0.63, 0.5, 0.4];
/// Under 26 frames a second. A display held to 30 Hz by a power saver is not load.
const SLOW: f32 = 0.038;
/// A level that keeps up for this long is good.
const TRIAL: f32 = 0.4;
/// With a trial of each level after it, the picture is sharp within 5 s of any load's end.
const MOST_PATIENCE: f32 = 2.6;

impl Pacer {
    /// Notes the time between two consecutive frames of an animation.
    pub fn record(&mut self, seconds: f32) {
        if seconds > SLOW {
            // One long stall, such as building pipelines, is not enough alone.
            self.strain += seconds.min(0.15);
        } else if seconds > 0.0 {
            self.strain = (self.strain - seconds).max(0.0);
            self.calm += seconds;
        }
        if self.strain > if self.on_trial { 0.2 } else { 0.4 } {
            let steps = if seconds > 3.0 * SLOW && !self.on_trial { 2 } else { 1 };
            let patience = (self.patience * 2.0 + 0.6).min(MOST_PATIENCE);
            *self = Pacer { level: (self.level + steps).min(SCALES.len() - 1), patience, ..Pacer::default() };
        } else if self.strain == 0.0 && self.calm > TRIAL + if self.on_trial { 0.0 } else { self.patience } {
            let patience = if self.level > 0 { self.patience } else { self.patience / 2.0 };
            *self =
                Pacer { level: self.level.saturating_sub(1), patience, on_trial: self.level > 0, ..Pacer::default() };
        }
    }

    /// The factor on the device's pixels while the picture moves. At rest it is always 1.
    pub fn scale(&self) -> f32 {
        SCALES[self.level]
    }
}
