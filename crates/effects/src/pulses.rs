use glam::Vec2;

uniforms! {
    #[derive(Default)]
    pub struct Pulse {
        /// Its x and z.
        at: Vec2,
        /// In seconds.
        age: f32,
        /// It falls from 1 to 0.
        strength: f32,
    }
}

/// Rings that spread from where the reader clicked, newest first.
#[derive(Default)]
pub struct Pulses(pub [Pulse; 4]);

impl Pulses {
    /// Replaces the oldest.
    pub fn add(&mut self, at: Vec2) {
        let [a, b, c, _] = self.0;
        self.0 = [Pulse { at, age: 0.0, strength: 1.0 }, a, b, c];
    }

    /// How many are still spreading. The shader's loop stops there.
    pub fn count(&self) -> f32 {
        self.0.iter().filter(|pulse| pulse.strength > 0.0).count() as f32
    }

    pub fn age(&mut self, seconds: f32, lifetime: f32) -> bool {
        for pulse in &mut self.0 {
            pulse.age = (pulse.age + seconds).min(lifetime);
            pulse.strength = pulse.strength.min(1.0 - pulse.age / lifetime);
        }
        self.0[0].strength > 0.0
    }
}
