//! How a parameter is declared. Its WGSL field, control, attribute and reference entry all follow from this.

use crate::{Error, Name, find};

/// A parameter's position in its effect's table.
pub type Id = usize;
/// Every value is stored as four numbers: a colour as sRGB and alpha, a choice as its index.
pub type Stored = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Vec2,
    Color,
    Choice(&'static [&'static str]),
    Texture,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Number => "number",
            Kind::Vec2 => "vec2",
            Kind::Color => "color",
            Kind::Choice(_) => "choice",
            Kind::Texture => "texture",
        }
    }

    /// Its size and alignment in the uniform, in floats.
    pub(crate) fn floats(self) -> usize {
        match self {
            Kind::Texture => 0,
            Kind::Number | Kind::Choice(_) => 1,
            Kind::Vec2 => 2,
            Kind::Color => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Number(f64),
    Vec2(f64, f64),
    /// sRGB and alpha, from 0 to 1.
    Color([f32; 4]),
    Choice(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Param {
    pub name: &'static str,
    pub group: &'static str,
    pub kind: Kind,
    /// The value in the `classic` preset.
    pub classic: Stored,
    pub min: f32,
    pub max: f32,
    pub whole: bool,
    /// Zero gives the classic formula back; while all extras are zero they are compiled out.
    pub extra: bool,
    /// It matters only while the reader's own model is shown.
    pub needs_model: bool,
    /// It matters only while these parameters are above zero. `NONE` fills the unused places.
    pub needs: [u8; 2],
    /// It matters only while this choice has one of the options in the bit mask.
    pub only: (u8, u8),
    /// Until it is set, this colour changes as that one does. `NONE` for most.
    pub follows: u8,
    /// How its control is shown.
    #[cfg(feature = "sources")]
    pub control: Control,
    #[cfg(feature = "sources")]
    pub unity_name: &'static str,
    #[cfg(feature = "sources")]
    pub description: &'static str,
    /// How Unity's parameter differs. Empty if it does not.
    #[cfg(feature = "sources")]
    pub unity_note: &'static str,
}

#[cfg(feature = "sources")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control {
    pub label: &'static str,
    /// It is one of the few that come first.
    pub is_main: bool,
    /// Equal steps along its track multiply it equally.
    pub is_logarithmic: bool,
}

pub(crate) const NONE: u8 = u8::MAX;

const fn declare(kind: Kind, classic: Stored, min: f32, max: f32) -> Param {
    Param {
        name: "",
        group: "",
        kind,
        classic,
        min,
        max,
        whole: false,
        extra: false,
        needs_model: false,
        needs: [NONE; 2],
        only: (NONE, 0),
        follows: NONE,
        #[cfg(feature = "sources")]
        control: Control { label: "", is_main: false, is_logarithmic: false },
        #[cfg(feature = "sources")]
        unity_name: "",
        #[cfg(feature = "sources")]
        description: "",
        #[cfg(feature = "sources")]
        unity_note: "",
    }
}

pub const fn number(classic: f32, min: f32, max: f32) -> Param {
    declare(Kind::Number, one(classic), min, max)
}

pub const fn whole(classic: f32, min: f32, max: f32) -> Param {
    Param { whole: true, ..number(classic, min, max) }
}

pub const fn extra(max: f32) -> Param {
    Param { extra: true, ..number(0.0, 0.0, max) }
}

pub const fn pair(x: f32, y: f32, min: f32, max: f32) -> Param {
    declare(Kind::Vec2, two(x, y), min, max)
}

pub const fn color(classic: Stored) -> Param {
    declare(Kind::Color, classic, 0.0, 1.0)
}

/// The first option is the classic one.
pub const fn choice(options: &'static [&'static str]) -> Param {
    declare(Kind::Choice(options), one(0.0), 0.0, 0.0)
}

pub const fn texture() -> Param {
    declare(Kind::Texture, one(0.0), 0.0, 0.0)
}

pub const fn one(x: f32) -> Stored {
    [x, 0.0, 0.0, 0.0]
}

pub const fn two(x: f32, y: f32) -> Stored {
    [x, y, 0.0, 0.0]
}

pub const fn rgb(hex: u32) -> Stored {
    rgba(hex << 8 | 0xff)
}

pub const fn rgba(hex: u32) -> Stored {
    let [r, g, b, a] = hex.to_be_bytes();
    [r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0]
}

impl Param {
    pub const fn needs(self, other: Id) -> Param {
        Param { needs: [other as u8, self.needs[0]], ..self }
    }

    pub const fn of_model(self) -> Param {
        Param { needs_model: true, ..self }
    }

    pub const fn only(self, choice: Id, options: u8) -> Param {
        Param { only: (choice as u8, options), ..self }
    }

    pub const fn follows(self, leader: Id) -> Param {
        Param { follows: leader as u8, ..self }
    }

    pub const fn as_extra(self) -> Param {
        Param { extra: true, ..self }
    }

    pub const fn main(self) -> Param {
        Param {
            #[cfg(feature = "sources")]
            control: Control { is_main: true, ..self.control },
            ..self
        }
    }

    pub const fn logarithmic(self) -> Param {
        Param {
            #[cfg(feature = "sources")]
            control: Control { is_logarithmic: true, ..self.control },
            ..self
        }
    }

    /// A slider's step: the power of ten that gives it between 100 and 1,000 stops.
    pub fn step(&self) -> f64 {
        let mut stops_a_unit = 1.0;
        while !self.whole && f64::from(self.max - self.min) * stops_a_unit < 99.0 {
            stops_a_unit *= 10.0;
        }
        1.0 / stops_a_unit
    }

    /// Clamps `value` to the range, or says why it does not fit.
    pub(crate) fn check(&'static self, value: Value) -> Result<Stored, Error> {
        let clamp = |x: f64| (if self.whole { x.round() } else { x } as f32).max(self.min).min(self.max);
        match (self.kind, value) {
            (Kind::Number, Value::Number(x)) if x.is_finite() => Ok(one(clamp(x))),
            (Kind::Vec2, Value::Vec2(x, y)) if x.is_finite() && y.is_finite() => Ok(two(clamp(x), clamp(y))),
            (Kind::Color, Value::Color(rgba)) if rgba.iter().all(|x| x.is_finite()) => {
                Ok(rgba.map(|x| clamp(x.into())))
            }
            (Kind::Choice(options), Value::Choice(option)) => {
                Ok(one(find(Name::OptionOf(self.name), option, &mut options.iter().copied())? as f32))
            }
            (_, Value::Choice(text)) => Err(self.refuse(text)),
            (_, Value::Number(x) | Value::Vec2(x, _) | Value::Vec2(_, x)) if !x.is_finite() => {
                Err(self.refuse(if x.is_nan() { "NaN" } else { "Infinity" }))
            }
            _ => Err(self.refuse("that value")),
        }
    }

    /// The error for a value that cannot be read as this parameter's type.
    pub fn refuse(&'static self, given: &str) -> Error {
        Error::BadValue { param: self, given: given.into() }
    }
}

/// Declares `PARAMS` and a constant for each row's [`Id`], counting from `first`.
/// A row is `ID "name" "Label" = declaration, "Unity name", "description";`, with a last sentence if Unity's differs.
#[macro_export]
macro_rules! params {
    (first = $first:expr; $($group:literal {
        $($id:ident $name:literal $label:literal = $declaration:expr, $unity:literal, $description:literal $(, $unity_note:literal)?;)*
    })*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Row { $($($id,)*)* }
        // Most rows are read by the shader alone.
        $($(#[allow(dead_code)] pub const $id: $crate::params::Id = $first + Row::$id as usize;)*)*

        pub const PARAMS: &[$crate::Param] = {
            use $crate::params::*;
            &[$($(Param {
                name: $name,
                group: $group,
                #[cfg(feature = "sources")]
                control: Control { label: $label, ..$declaration.control },
                #[cfg(feature = "sources")]
                unity_name: $unity,
                #[cfg(feature = "sources")]
                description: $description,
                $(#[cfg(feature = "sources")] unity_note: $unity_note,)?
                ..$declaration
            },)*)*]
        };
    };
}

/// The parameters that every effect has, ahead of its own.
pub mod common {
    params! {
        first = 0;
        "Picture" {
            SCENE "scene" "Scene" = choice(&["plain", "dressed", "none"]).as_extra(), "",
                "The plain ground and sky, the effect's own set, or none: the subject alone, on a transparent background.";
            BLOOM "bloom" "Bloom" = number(0.6, 0.0, 2.0), "Bloom > Intensity", "How much bright pixels glow. 0 is off.";
            BLOOM_THRESHOLD "bloom-threshold" "Bloom threshold" = number(0.7, 0.0, 4.0).needs(BLOOM), "Bloom > Threshold",
                "The linear brightness at which glow sets in.";
            EXPOSURE "exposure" "Exposure" = number(1.0, 0.1, 4.0), "", "A linear factor on all light, before tone mapping.";
            TONEMAP "tonemap" "Tone mapping" = choice(&["filmic", "none"]), "Tonemapping > Mode",
                "Filmic rolls highlights off towards white; none clips them.";
            SPEED "speed" "Clock speed" = number(1.0, 0.0, 4.0), "Time.timeScale", "How fast the effect's clock runs.";
            TURNTABLE "turntable" "Seconds a turn" = number(0.0, -600.0, 600.0), "",
                "Seconds for one turn of the camera about the subject. Negative turns the other way, and 0 is still.";
        }
        "Model" {
            TURN "turn" "Turn" = number(0.0, -360.0, 360.0).of_model(), "",
                "Degrees by which your own model is turned about its up axis, anticlockwise from above.";
        }
    }

    pub const COUNT: usize = PARAMS.len();
    /// The mask for `only(SCENE, ..)`.
    pub const DRESSED: u8 = 0b10;
}
