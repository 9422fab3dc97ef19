use crate::params::common::{self, SCENE};
use crate::params::{Id, NONE, Stored};
use crate::{Drawing, Error, Kind, Name, Param, Spec, Value, Variant, find, tint};
use glam::Vec2;
use std::any::Any;

/// Each has four floats of the uniform.
pub const MOST_DECLARED: usize = 16;

/// One effect's parameter values, and what the reader drew.
pub struct Settings {
    pub spec: &'static Spec,
    /// The parameters of the reader's shader. They come after the effect's.
    declared: Vec<&'static Param>,
    preset: usize,
    pub(crate) values: Vec<Stored>,
    /// What a rate's phase carries over from changes made during playback, so that nothing jumps.
    offsets: Vec<[f64; 2]>,
    /// A bit for each parameter that has been set.
    given: u128,
    steered: Option<Id>,
    pub drawing: Option<Box<dyn Drawing>>,
    /// The reader's own model is shown.
    pub has_model: bool,
}

impl Settings {
    pub fn new(spec: &'static Spec, preset: &str) -> Result<Settings, Error> {
        let preset = find(Name::Preset, preset, &mut spec.preset_names())?;
        let count = spec.params().count();
        let mut settings = Settings {
            spec,
            declared: Vec::new(),
            preset,
            values: Vec::new(),
            offsets: vec![[0.0; 2]; count],
            given: 0,
            steered: None,
            drawing: spec.drawing.map(|empty| empty()),
            has_model: false,
        };
        settings.values = (0..count).map(|id| settings.preset_value(id)).collect();
        Ok(settings)
    }

    pub fn param(&self, id: Id) -> &'static Param {
        id.checked_sub(common::COUNT + self.spec.own_params.len())
            .map_or_else(|| self.spec.param(id), |index| self.declared[index])
    }

    pub fn params(&self) -> impl Iterator<Item = &'static Param> + '_ {
        (0..self.values.len()).map(|id| self.param(id))
    }

    pub fn declared(&self) -> &[&'static Param] {
        &self.declared
    }

    /// Replaces the parameters of the reader's shader with these, at their defaults.
    pub fn declare(&mut self, params: &[&'static Param]) {
        self.values.truncate(self.values.len() - self.declared.len());
        self.declared = params[..params.len().min(MOST_DECLARED)].to_vec();
        self.values.extend(self.declared.iter().map(|param| param.classic));
        self.offsets.resize(self.values.len(), [0.0; 2]);
    }

    pub fn preset(&self) -> &'static str {
        self.spec.preset_names().nth(self.preset).unwrap_or_default()
    }

    /// `classic` is the table itself, `full` is laid over it, and every other preset over `full`.
    fn preset_value(&self, id: Id) -> Stored {
        let mut value = self.param(id).classic;
        for (layer, (_, changes)) in self.spec.presets.iter().enumerate() {
            for change in *changes {
                if change.0 == id && self.preset > 0 && (layer == 0 || layer + 1 == self.preset) {
                    value = change.1;
                }
            }
        }
        value
    }

    pub fn id(&self, name: &str) -> Result<Id, Error> {
        find(Name::ParameterOf(self.spec.name), name, &mut self.params().map(|param| param.name))
    }

    pub fn get(&self, id: Id) -> Value<'static> {
        self.typed(id, self.values[id])
    }

    /// The value that it has unless it is set: the preset's, changed as the colour that it follows has been.
    pub fn default(&self, id: Id) -> Value<'static> {
        let (own, leader) = (self.preset_value(id), usize::from(self.param(id).follows));
        let followed = self.values.get(leader).map(|now| tint::follow(own, self.preset_value(leader), *now));
        self.typed(id, followed.unwrap_or(own))
    }

    /// Whether it takes its value from another parameter at present.
    fn is_following(&self, id: Id) -> bool {
        self.param(id).follows != NONE && self.given >> id & 1 == 0
    }

    /// Whether saved state needs its value.
    pub fn is_changed(&self, id: Id) -> bool {
        if self.param(id).follows == NONE { self.get(id) != self.default(id) } else { !self.is_following(id) }
    }

    /// Makes a parameter follow again, if it is one that does.
    pub fn let_go(&mut self, id: Id) {
        self.given &= !(1 << id);
    }

    fn typed(&self, id: Id, stored: Stored) -> Value<'static> {
        match self.param(id).kind {
            Kind::Number => Value::Number(stored[0].into()),
            Kind::Vec2 => Value::Vec2(stored[0].into(), stored[1].into()),
            Kind::Color => Value::Color(stored),
            Kind::Choice(options) => Value::Choice(options[stored[0] as usize]),
            Kind::Texture => Value::Choice(""),
        }
    }

    /// The one checked path for every change. With `hold`, the parameter's phase at that time stays as it was.
    pub fn set(&mut self, id: Id, value: Value, hold: Option<f64>) -> Result<(), Error> {
        let new = self.param(id).check(value)?;
        let old = std::mem::replace(&mut self.values[id], new);
        self.given |= 1 << id;
        for follower in 0..self.values.len() {
            if let Some(Value::Color(followed)) = self.is_following(follower).then(|| self.default(follower)) {
                self.values[follower] = followed;
            }
        }
        if let Some(time) = hold.filter(|_| self.is_rate(id)) {
            for axis in 0..2 {
                self.offsets[id][axis] += (rate(id, old[axis]) - rate(id, new[axis])) * time;
            }
        }
        Ok(())
    }

    /// A change that an effect makes for the reader's pointer. A value that is not finite is dropped.
    pub fn steer(&mut self, id: Id, value: Value) {
        let before = self.values[id];
        if self.set(id, value, None).is_ok() && self.values[id] != before {
            self.steered = Some(id);
        }
    }

    /// The name of the parameter that the pointer has moved since this was last asked.
    pub fn take_steered(&mut self) -> Option<&'static str> {
        self.steered.take().map(|id| self.param(id).name)
    }

    /// Records which image a texture parameter has: a number that changes with the image, or 0 for the default.
    pub fn set_image_serial(&mut self, id: Id, serial: u16, lacks_alpha: bool) {
        self.values[id] = [serial.into(), 0.0, 0.0, u8::from(lacks_alpha).into()];
    }

    /// Whether a texture parameter's image is in a format that cannot hold alpha.
    pub fn lacks_alpha(&self, id: Id) -> bool {
        self.values[id][3] > 0.0
    }

    /// Whether changing the parameter can change the picture at present.
    pub fn enabled(&self, id: Id) -> bool {
        let param = self.param(id);
        let (choice, options) = (param.only.0 as usize, param.only.1);
        let met = |need: &u8| *need == NONE || (self.on(*need as usize) && self.enabled(*need as usize));
        (self.has_model || !param.needs_model)
            && param.needs.iter().all(met)
            && (options == 0 || (options >> self.choice(choice)) & 1 == 1 && self.enabled(choice))
    }

    /// How far a rate has carried things by `time`, on each of its axes.
    pub fn phase(&self, id: Id, time: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.offsets[id][axis] + rate(id, self.values[id][axis]) * time)
    }

    pub fn phase_offset(&self, id: Id) -> [f64; 2] {
        self.offsets[id]
    }

    pub fn is_rate(&self, id: Id) -> bool {
        id == common::SPEED || id == common::TURNTABLE || self.spec.rates.contains(&id)
    }

    pub fn set_phase_offset(&mut self, id: Id, offset: [f64; 2]) {
        self.offsets[id] = offset.map(|x| if x.is_finite() { x.clamp(-1e15, 1e15) } else { 0.0 });
    }

    /// The drawing, as the type that the effect made it.
    pub fn drawn<Own: Drawing>(&self) -> Option<&Own> {
        (self.drawing.as_deref()? as &dyn Any).downcast_ref()
    }

    pub fn drawn_mut<Own: Drawing>(&mut self) -> Option<&mut Own> {
        (self.drawing.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    pub fn number(&self, id: Id) -> f32 {
        self.values[id][0]
    }

    pub fn pair(&self, id: Id) -> Vec2 {
        Vec2::new(self.values[id][0], self.values[id][1])
    }

    pub fn alpha(&self, id: Id) -> f32 {
        self.values[id][3]
    }

    pub fn choice(&self, id: Id) -> usize {
        self.number(id) as usize
    }

    pub fn on(&self, id: Id) -> bool {
        self.number(id) > 0.0
    }

    /// The usual fault that is switched on. An effect's last parameter chooses it.
    pub fn fault(&self) -> Option<&'static str> {
        let id = common::COUNT + self.spec.own_params.len() - 1;
        if let Value::Choice(name) = self.get(id) { self.on(id).then_some(name) } else { None }
    }

    pub fn dressed(&self) -> bool {
        self.choice(SCENE) == 1
    }

    /// The subject stands alone, on a transparent background.
    pub fn is_cut_out(&self) -> bool {
        self.choice(SCENE) == 2
    }

    pub fn has_extras(&self) -> bool {
        self.params().enumerate().any(|(id, param)| param.extra && self.on(id) && self.enabled(id))
    }

    pub fn variant(&self) -> Variant {
        match (self.dressed(), self.has_extras()) {
            (true, _) => Variant::Dressed,
            (false, true) => Variant::Extras,
            (false, false) => Variant::Classic,
        }
    }

    /// The WGSL `Params` struct's contents, with colours made linear and disabled extras at zero.
    pub(crate) fn packed(&self) -> Vec<f32> {
        let mut floats = Vec::new();
        for (id, param) in self.params().enumerate() {
            let stored = if param.extra && !self.enabled(id) { [0.0; 4] } else { self.values[id] };
            let width = param.kind.floats();
            let alignment = if id + self.declared.len() < self.values.len() { width.max(1) } else { 4 };
            floats.resize(floats.len().next_multiple_of(alignment), 0.0);
            for (channel, x) in stored[..width].iter().enumerate() {
                floats.push(if param.kind == Kind::Color && channel < 3 { linear(*x) } else { *x });
            }
        }
        floats
    }
}

/// How fast a value moves its phase. The turntable's is given as a period.
fn rate(id: Id, value: f32) -> f64 {
    if id == common::TURNTABLE && value.abs() > 1e-3 { f64::from(value).recip() } else { value.into() }
}

fn linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}
