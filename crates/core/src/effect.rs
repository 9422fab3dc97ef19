//! What an effect declares and does.

use crate::camera::{Camera, Framing};
use crate::params::{Id, Stored, common};
use crate::{Error, Frame, Map, Param, Pipeline, Settings};
use glam::{Vec2, Vec3};
use std::any::Any;
use vitrine_geometry::Ray;

pub type Preset = (&'static str, &'static [(Id, Stored)]);

pub struct Spec {
    pub name: &'static str,
    pub own_params: &'static [Param],
    /// `full`, as changes to `classic`; then the others, as changes to `full`.
    pub presets: &'static [Preset],
    /// The parameters that are speeds.
    pub rates: &'static [Id],
    pub maps: &'static [&'static Map],
    pub framing: fn(&Settings) -> Framing,
    /// What the reader can do here besides moving the camera.
    pub interaction: fn(&Settings) -> Option<Interaction>,
    /// Makes an empty one, if the reader can draw here.
    pub drawing: Option<fn() -> Box<dyn Drawing>>,
    /// It needs the `Cavity` of the reader's model.
    pub fills_model: bool,
    pub create: fn() -> Box<dyn Effect>,
    #[cfg(feature = "sources")]
    pub sources: crate::sources::Sources,
}

impl Spec {
    pub fn params(&self) -> impl Iterator<Item = &'static Param> + '_ {
        (0..common::COUNT + self.own_params.len()).map(|id| self.param(id))
    }

    pub fn param(&self, id: Id) -> &'static Param {
        common::PARAMS.get(id).unwrap_or_else(|| &self.own_params[id - common::COUNT])
    }

    pub fn preset_names(&self) -> impl Iterator<Item = &'static str> + '_ {
        (0..=self.presets.len()).map(|index| if index == 0 { "classic" } else { self.presets[index - 1].0 })
    }
}

/// An effect's own gesture, with the words for its hint. The page adds the verb that suits the pointer in use.
#[derive(Clone, Copy)]
pub struct Interaction {
    /// A drag, and not a click.
    pub drags: bool,
    /// Follows "Drag", "Click" or "Tap".
    pub pointer: &'static str,
    /// A further drag, to mention where there is room. May be empty.
    pub further: &'static str,
    pub keys: &'static str,
}

/// The reader's pointer, at the effect's present time.
pub struct Pointer {
    pub ray: Ray,
    pub camera: Camera,
    pub time: f64,
}

/// What the reader has made that is not a parameter. The effect gives it its meaning; saved state calls it `strokes`.
pub trait Drawing: Any {
    fn save(&self) -> Vec<Vec<f32>>;
    /// Adds one of the rows that `save` gave.
    fn restore(&mut self, row: &[f32]) -> Result<(), Error>;
    fn clear(&mut self);
    /// What to tell the reader when there is no room for more.
    fn notice(&self) -> Option<&'static str>;
}

pub trait Effect {
    /// Every pipeline that `draw` can use.
    fn pipelines(&self) -> &'static [&'static Pipeline];

    /// Lists the draws of the frame at `time`.
    fn draw(&mut self, settings: &Settings, time: f64, frame: &mut Frame);

    /// The seconds after which its subject is back where it was, as of the last `draw`. 0 if nothing travels.
    fn cycle(&self) -> f32 {
        0.0
    }

    /// Moves the eye out of the scenery.
    fn place_eye(&self, _settings: &Settings, eye: Vec3) -> Vec3 {
        eye
    }

    /// Returns whether the effect takes this drag. If it does not, the drag orbits.
    fn press(&mut self, _settings: &mut Settings, _pointer: &Pointer) -> bool {
        false
    }

    fn drag(&mut self, _settings: &mut Settings, _pointer: &Pointer) {}

    /// One press of an arrow key, across and down the picture, for what the reader would otherwise have to hit.
    /// Returns whether the effect took it. It lasts until `release`.
    fn nudge(&mut self, _settings: &mut Settings, _camera: &Camera, _arrow: Vec2) -> bool {
        false
    }

    fn release(&mut self, _settings: &mut Settings) {}

    /// A press and release in one place.
    fn click(&mut self, _settings: &mut Settings, _pointer: &Pointer) {}

    /// Runs the reader's passing disturbances on by `seconds`. Returns whether any is left.
    /// While it `is_live`, the clock or a transition is running, so a changed setting may disturb it too.
    fn settle(&mut self, _settings: &Settings, _seconds: f32, _is_live: bool) -> bool {
        false
    }

    /// Forgets them.
    fn calm(&mut self) {}
}
