//! Eases the picture towards changed settings. The settings themselves hold their new values at once.

use crate::params::Stored;
use crate::{Kind, Orbit, Settings};

#[derive(Clone, Copy)]
struct Track {
    from: Stored,
    to: Stored,
    /// The share of the transition that is still to run.
    left: f32,
}

impl Track {
    /// It starts at full speed, so that a value which keeps changing is followed without a stall.
    fn now(&self) -> Stored {
        std::array::from_fn(|at| self.to[at] + (self.from[at] - self.to[at]) * self.left * self.left * self.left)
    }
}

#[derive(Default)]
pub struct Easing {
    /// How long a change takes.
    pub seconds: f32,
    /// The next changes come from the reader's hand, and keep up with it.
    pub is_handled: bool,
    /// One for each parameter, and last the camera's. There are none until a first picture.
    tracks: Vec<Track>,
}

impl Easing {
    /// Sets out towards whatever has changed since the last call.
    pub fn follow(&mut self, settings: &Settings, Orbit { yaw, pitch, distance }: Orbit) {
        let jumps = std::mem::take(&mut self.is_handled) || self.seconds <= 0.0;
        for (id, &to) in settings.values.iter().chain([&[yaw, pitch, distance, 0.0]]).enumerate() {
            let Some(track) = self.tracks.get_mut(id) else {
                self.tracks.push(Track { from: to, to, left: 0.0 });
                continue;
            };
            if track.to == to {
                continue;
            }
            let (mut from, is_camera) = (track.now(), id == settings.values.len());
            if is_camera {
                // It goes the shorter way round.
                from[0] += 360.0 * ((yaw - from[0]) / 360.0).round();
            }
            *track = Track { from, to, left: f32::from(!jumps && (is_camera || can_ease(settings, id))) };
        }
    }

    /// Returns whether anything was on its way.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let was_moving = self.tracks.iter().any(|track| track.left > 0.0);
        let share = if self.seconds > 0.0 { seconds / self.seconds } else { 1.0 };
        self.tracks.iter_mut().for_each(|track| track.left = (track.left - share).max(0.0));
        was_moving
    }

    pub fn end(&mut self) {
        self.tracks.clear();
    }

    /// Gives the settings the values that the picture has reached. Returns their own, for `put_back`.
    pub fn lend(&self, settings: &mut Settings) -> Vec<Stored> {
        let own = settings.values.clone();
        settings.values.iter_mut().zip(&self.tracks).for_each(|(value, track)| *value = track.now());
        own
    }

    pub fn put_back(settings: &mut Settings, own: Vec<Stored>) {
        settings.values = own;
    }

    /// The camera, while it is on its way.
    pub fn orbit(&self) -> Option<Orbit> {
        let [yaw, pitch, distance, _] = self.tracks.last().filter(|track| track.left > 0.0)?.now();
        Some(Orbit { yaw, pitch, distance })
    }
}

/// A new speed moves nothing at first, and a seed has nothing between its values.
fn can_ease(settings: &Settings, id: usize) -> bool {
    let param = settings.param(id);
    matches!(param.kind, Kind::Number | Kind::Vec2 | Kind::Color) && !param.whole && !settings.is_rate(id)
}
