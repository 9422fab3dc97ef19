use crate::{Kind, Param};
use std::fmt;

/// What a name should have been the name of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Name {
    Effect,
    Preset,
    ParameterOf(&'static str),
    OptionOf(&'static str),
    View,
}

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    Unknown {
        name: Name,
        given: String,
        allowed: Vec<&'static str>,
    },
    /// It cannot be read as the parameter's type.
    BadValue {
        param: &'static Param,
        given: String,
    },
    BadTime,
    BadCamera {
        given: String,
    },
    /// The parameter is not a speed, or the phase is not finite.
    BadPhase {
        param: &'static str,
    },
    /// Saved strokes break the effect's `rule`.
    BadDrawing {
        rule: &'static str,
    },
    TakesNoDrawing {
        effect: &'static str,
    },
}

impl Error {
    /// Names the input and what is allowed. It does without `format!`, whose machinery would add to the download.
    pub fn message(&self) -> String {
        match self {
            Error::Unknown { name, given, allowed } => {
                let [owner, what] = match *name {
                    Name::Effect => ["", "effect"],
                    Name::Preset => ["", "preset"],
                    Name::ParameterOf(effect) => [effect, " parameter"],
                    Name::OptionOf(param) => [param, ""],
                    Name::View => ["", "view"],
                };
                ["Unknown ", owner, what, " \"", given, "\". Use one of: ", &allowed.join(", "), "."].concat()
            }
            Error::BadValue { param, given } => cannot_set(param.name, given, &taken_by(param)),
            Error::BadTime => "The time must be a number of seconds within 1e12 of zero, written like 2.5.".into(),
            Error::BadCamera { given } => cannot_set("camera", given, "yaw, pitch and distance, like \"30 20 1.5\""),
            Error::BadPhase { param } => {
                ["The phase of ", param, " cannot be read: only a speed has one, as two numbers."].concat()
            }
            Error::BadDrawing { rule } => ["Strokes are ", rule, "."].concat(),
            Error::TakesNoDrawing { effect } => ["Strokes are not part of the ", effect, " effect."].concat(),
        }
    }
}

fn cannot_set(name: &str, given: &str, taken: &str) -> String {
    ["Cannot set ", name, " to \"", given, "\". It takes ", taken, "."].concat()
}

fn taken_by(param: &Param) -> String {
    let (min, max) = (decimal(param.min), decimal(param.max));
    match param.kind {
        Kind::Number => ["a number from ", &min, " to ", &max, ", written like 0.5"].concat(),
        Kind::Vec2 => ["two numbers from ", &min, " to ", &max, ", written like \"0.5 1\""].concat(),
        Kind::Color => "a CSS colour, such as \"crimson\" or \"#ff8800\"".into(),
        Kind::Choice(options) => ["one of: ", &options.join(", ")].concat(),
        Kind::Texture => "the URL of an image".into(),
    }
}

/// A range's end in hundredths. The standard float formatter would add a tenth to the download.
fn decimal(x: f32) -> String {
    let hundredths = (x.abs() * 100.0).round() as u32;
    let mut text = format!("{}{}.{:02}", if x < 0.0 { "-" } else { "" }, hundredths / 100, hundredths % 100);
    while text.ends_with('0') {
        text.pop();
    }
    if text.ends_with('.') {
        text.pop();
    }
    text
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message())
    }
}

impl std::error::Error for Error {}

/// The position of `given` among `names`, whatever its case and padding.
pub fn find(name: Name, given: &str, names: &mut dyn Iterator<Item = &'static str>) -> Result<usize, Error> {
    let mut allowed = Vec::new();
    for known in names {
        if known.eq_ignore_ascii_case(given.trim()) {
            return Ok(allowed.len());
        }
        allowed.push(known);
    }
    Err(Error::Unknown { name, given: given.into(), allowed })
}
