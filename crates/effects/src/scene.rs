use crate::camera::Camera;
use crate::params::Id;
use crate::params::common::{SPEED, TURN, TURNTABLE};
use crate::parts::{Awaited, has_arrived};
use crate::{EFFECTS, Effect, Error, Frame, Guest, Inspection, Interaction, Name, Orbit, Pipeline, Pointer};
use crate::{Easing, Geometry, INSET_SHARE, Settings, Value, Variant, faults, find, wrap};
use glam::Vec2;

/// Times past this, some 30,000 years, no longer resolve a frame.
const LATEST: f64 = 1e12;

enum Gesture {
    /// The effect has the pointer.
    Effect,
    /// It turns the camera, and is a click until it has travelled.
    Orbit { last: Vec2, travel: f32 },
}

/// One effect with its settings, camera and clock.
pub struct Scene {
    pub settings: Settings,
    /// `Awaited` until a frame is listed after its part has arrived.
    effect: Box<dyn Effect>,
    is_awaited: bool,
    /// `None` is the effect's own view.
    orbit: Option<Orbit>,
    clock: f64,
    pub playing: bool,
    /// A change of speed leaves things where they are, as it does during playback.
    pub holding: bool,
    pub easing: Easing,
    size: [u32; 2],
    gesture: Option<Gesture>,
    model: Option<Guest>,
    pub inspection: Inspection,
    /// Its shader is the reader's, which may use any part of the library.
    pub is_edited: bool,
    /// Draws the other side of the wipe, with meshes of its own.
    classic: Option<Box<dyn Effect>>,
}

impl Scene {
    pub fn new(effect: &str, preset: &str) -> Result<Scene, Error> {
        let spec = EFFECTS[find(Name::Effect, effect, &mut EFFECTS.iter().map(|spec| spec.name))?];
        let settings = Settings::new(spec, preset)?;
        let mut scene = Scene {
            settings,
            effect: Box::new(Awaited),
            is_awaited: true,
            orbit: None,
            clock: 0.0,
            playing: false,
            holding: false,
            easing: Easing::default(),
            size: [1, 1],
            gesture: None,
            model: None,
            inspection: Inspection::default(),
            is_edited: false,
            classic: None,
        };
        scene.take_up_effect();
        Ok(scene)
    }

    fn take_up_effect(&mut self) {
        if self.is_awaited && has_arrived(self.settings.spec.name) {
            (self.effect, self.is_awaited) = ((self.settings.spec.create)(), false);
        }
    }

    /// Puts every parameter at the preset's value. The camera, the clock and what the reader drew stay.
    pub fn set_preset(&mut self, preset: &str) -> Result<(), Error> {
        let mut fresh = self.preset_settings(preset)?;
        fresh.declare(self.settings.declared());
        self.settings.drawing = std::mem::replace(&mut self.settings, fresh).drawing;
        Ok(())
    }

    fn preset_settings(&self, preset: &str) -> Result<Settings, Error> {
        let mut settings = Settings::new(self.settings.spec, preset)?;
        settings.has_model = self.model.is_some();
        Ok(settings)
    }

    /// Shows the reader's own model or, given none, the effect's own subject.
    pub fn set_model(&mut self, model: Option<Guest>) {
        self.settings.has_model = model.is_some();
        self.model = model;
    }

    /// Sets a parameter, clamped to its range. On an error nothing changes.
    pub fn set(&mut self, name: &str, value: Value) -> Result<(), Error> {
        self.set_by_id(self.settings.id(name)?, value)
    }

    pub fn set_by_id(&mut self, id: Id, value: Value) -> Result<(), Error> {
        let now = if id == SPEED || id == TURNTABLE { self.clock } else { self.effect_time() };
        self.settings.set(id, value, (self.playing || self.holding).then_some(now))
    }

    /// Puts a parameter back at its default.
    pub fn reset(&mut self, id: Id) -> Result<(), Error> {
        self.set_by_id(id, self.settings.default(id))?;
        self.settings.let_go(id);
        Ok(())
    }

    pub fn time(&self) -> f64 {
        self.clock
    }

    /// Jumps to a moment, and ends disturbances and transitions, so the picture depends on the settings and time alone.
    pub fn seek(&mut self, seconds: f64) -> Result<(), Error> {
        if !(-LATEST..=LATEST).contains(&seconds) {
            return Err(Error::BadTime);
        }
        self.clock = seconds;
        self.effect.calm();
        self.easing.end();
        Ok(())
    }

    /// Lets real time pass. Returns whether the picture is still changing.
    pub fn advance(&mut self, seconds: f64) -> bool {
        // A stall must not become a leap, and NaN counts as no time.
        let seconds = if seconds > 0.0 { seconds.min(1.0) } else { 0.0 };
        if self.playing {
            self.clock += seconds;
        }
        self.easing.follow(&self.settings, self.orbit());
        let is_easing = self.easing.advance(seconds as f32);
        let own = self.easing.lend(&mut self.settings);
        let is_astir = self.effect.settle(&self.settings, seconds as f32, self.playing || is_easing);
        Easing::put_back(&mut self.settings, own);
        is_easing || is_astir || (self.playing && (self.settings.on(SPEED) || self.settings.number(TURNTABLE) != 0.0))
    }

    /// The clock as the effect sees it, through `speed`.
    pub fn effect_time(&self) -> f64 {
        self.settings.phase(SPEED, self.clock)[0]
    }

    /// Moves the phase of `speed`, and not the clock.
    pub fn set_effect_time(&mut self, seconds: f64) {
        self.settings.set_phase_offset(SPEED, [seconds - f64::from(self.settings.number(SPEED)) * self.clock, 0.0]);
    }

    /// The seconds of effect time after which the subject is back where it was. 0 if nothing travels.
    pub fn cycle(&mut self) -> f32 {
        self.whole_frame();
        self.effect.cycle()
    }

    pub fn orbit(&self) -> Orbit {
        let framing = (self.settings.spec.framing)(&self.settings);
        framing.limit(self.orbit.unwrap_or(framing.home()))
    }

    pub fn has_own_view(&self) -> bool {
        self.orbit.is_none()
    }

    /// `None` returns to the effect's own view.
    pub fn set_orbit(&mut self, orbit: Option<Orbit>) -> Result<(), Error> {
        if orbit.is_some_and(|orbit| !(orbit.yaw + orbit.pitch + orbit.distance).is_finite()) {
            return Err(Error::BadCamera { given: "NaN".into() });
        }
        self.orbit = orbit;
        Ok(())
    }

    /// Turns the camera by degrees and scales its distance.
    pub fn move_camera(&mut self, yaw: f32, pitch: f32, zoom: f32) {
        let from = self.orbit();
        let to = Orbit { yaw: from.yaw + yaw, pitch: from.pitch + pitch, distance: from.distance * zoom };
        self.easing.is_handled = self.set_orbit(Some(to)).is_ok();
    }

    fn camera(&self) -> Camera {
        let framing = (self.settings.spec.framing)(&self.settings);
        let mut orbit = self.easing.orbit().unwrap_or(self.orbit());
        orbit.yaw += 360.0 * wrap(self.settings.phase(TURNTABLE, self.clock)[0], 1.0);
        let eye = self.effect.place_eye(&self.settings, framing.eye(orbit));
        Camera::new(&framing, eye, orbit.yaw, self.size[0] as f32 / self.size[1] as f32)
    }

    fn pointer(&self, point: Vec2) -> Pointer {
        let camera = self.camera();
        Pointer { ray: camera.ray(point), camera, time: self.effect_time() }
    }

    pub fn interaction(&self) -> Option<Interaction> {
        (self.settings.spec.interaction)(&self.settings)
    }

    /// Gives the effect an arrow key, until `cancel`. Returns whether it took it.
    pub fn nudge(&mut self, arrow: Vec2) -> bool {
        let camera = self.camera();
        self.easing.is_handled = true;
        arrow.is_finite() && self.effect.nudge(&mut self.settings, &camera, arrow)
    }

    /// Starts a drag at a point of the picture, from (0, 0) at the top left to (1, 1).
    /// Returns whether the effect took it.
    pub fn press(&mut self, point: Vec2, orbit_only: bool) -> bool {
        self.cancel();
        let pointer = self.pointer(point);
        let taken = !orbit_only && point.is_finite() && self.effect.press(&mut self.settings, &pointer);
        let travel = if orbit_only { 1.0 } else { 0.0 };
        self.gesture = Some(if taken { Gesture::Effect } else { Gesture::Orbit { last: point, travel } });
        taken
    }

    pub fn drag(&mut self, point: Vec2) {
        let pointer = self.pointer(point);
        let aspect = self.size[0] as f32 / self.size[1] as f32;
        self.easing.is_handled = true;
        match &mut self.gesture {
            Some(Gesture::Effect) if point.is_finite() => self.effect.drag(&mut self.settings, &pointer),
            Some(Gesture::Orbit { last, travel }) => {
                let moved = (point - *last) * Vec2::new(aspect, 1.0);
                *travel += moved.length();
                if *travel > 0.01 {
                    *last = point;
                    self.move_camera(-moved.x * 160.0, moved.y * 120.0, 1.0);
                }
            }
            _ => {}
        }
    }

    pub fn release(&mut self) {
        if let Some(Gesture::Orbit { last, travel: ..=0.01 }) = self.gesture {
            let pointer = self.pointer(last);
            self.easing.is_handled = true;
            self.effect.click(&mut self.settings, &pointer);
        }
        self.cancel();
    }

    /// Ends a drag without making it a click.
    pub fn cancel(&mut self) {
        self.gesture = None;
        self.effect.release(&mut self.settings);
    }

    /// Describes the present moment at a size in pixels.
    pub fn frame(&mut self, width: u32, height: u32) -> Frame {
        self.size = self.inspection.probe.map_or([width, height], |probe| probe.picture).map(|side| side.max(1));
        let mut frame = self.whole_frame();
        self.inspection.apply(&mut frame, Some((self.settings.spec.framing)(&self.settings).target));
        frame
    }

    /// The present frame as the effect lists it, whatever the inspector does to it.
    pub fn whole_frame(&mut self) -> Frame {
        self.listed(false)
    }

    fn listed(&mut self, is_fixed: bool) -> Frame {
        self.take_up_effect();
        self.easing.follow(&self.settings, self.orbit());
        let own = self.easing.lend(&mut self.settings);
        let (mut frame, time) = (self.blank_frame(&self.settings), self.effect_time());
        self.effect.draw(&self.settings, time, &mut frame);
        faults::apply(&self.settings, time, is_fixed, &mut frame);
        Easing::put_back(&mut self.settings, own);
        frame
    }

    /// The same, as it would be with that model.
    pub fn whole_frame_with(&mut self, model: Guest) -> Frame {
        let shown = self.model.take();
        self.set_model(Some(model));
        let frame = self.whole_frame();
        self.set_model(shown);
        frame
    }

    fn blank_frame(&self, settings: &Settings) -> Frame {
        let model = self.model.clone().map(|guest| Guest { turn: self.settings.number(TURN).to_radians(), ..guest });
        let mut frame = Frame::new(settings, model, &self.camera(), self.effect_time(), self.size);
        if self.is_edited && !frame.has_extras() {
            frame.bake(&Frame::NOISE_BAKE);
        }
        frame
    }

    /// What is to be drawn over the last frame: the camera's own picture in a cutaway, or the other side of a wipe.
    pub fn second_frame(&mut self) -> Option<Frame> {
        if self.inspection.cutaway.is_some() {
            let whole = self.size;
            self.size = whole.map(|side| (side as f32 * INSET_SHARE).round().max(1.0) as u32);
            let mut inset = self.whole_frame();
            self.size = whole;
            self.inspection.apply(&mut inset, None);
            return Some(Frame { coverage: Some(1.0), ..inset });
        }
        let coverage = Some(self.inspection.wipe).filter(|share| *share > 0.0 && !self.is_awaited)?;
        if self.inspection.is_against_original {
            return Some(Frame { coverage: Some(coverage), ..self.listed(true) });
        }
        let classic = self.preset_settings("classic").ok()?;
        let (mut frame, time) = (self.blank_frame(&classic), self.effect_time());
        self.classic.get_or_insert_with(self.settings.spec.create).draw(&classic, time, &mut frame);
        Some(Frame { coverage: Some(coverage), ..frame })
    }

    /// Every pipeline that the effect declares, in each form and for each variant that it has.
    pub fn pipelines(&mut self) -> Vec<(Pipeline, Variant)> {
        self.take_up_effect();
        let mut all = Vec::new();
        for declared in [&Frame::NOISE_BAKE].iter().chain(self.effect.pipelines()) {
            for variant in Variant::ALL.into_iter().filter(|variant| declared.is_in(*variant)) {
                all.extend(
                    [false, true].into_iter().filter_map(|for_model| Some((declared.form(for_model)?, variant))),
                );
            }
        }
        all
    }

    /// Those that the controls can call for without a change of scene, as the model's materials need them.
    pub fn pipelines_in_reach(&mut self) -> Vec<(Pipeline, Variant)> {
        let mut all = Vec::new();
        for (pipeline, variant) in self.pipelines() {
            if (variant == Variant::Dressed) != self.settings.dressed() {
                continue;
            }
            if pipeline.geometry != Geometry::Model {
                all.push((pipeline, variant));
                continue;
            }
            for material in self.model.iter().flat_map(|guest| &guest.model.mesh.materials) {
                all.extend(pipeline.for_material(material).into_iter().flatten().map(|form| (form, variant)));
            }
        }
        all
    }
}
