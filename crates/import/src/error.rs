use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// It breaks its format's rules, or is cut short.
    Damaged,
    /// It is in a format, or needs an extension, that is not read.
    Unsupported,
    OverLimit,
    /// A file that it cannot do without was not given.
    MissingFile,
    /// It has nothing to draw.
    Empty,
}

/// What is wrong with a file, and the words for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub kind: ErrorKind,
    pub detail: String,
}

impl ErrorKind {
    pub(crate) fn because(self, detail: impl Into<String>) -> Cause {
        Cause { kind: self, detail: detail.into() }
    }
}

/// Most causes are damage.
impl From<String> for Cause {
    fn from(detail: String) -> Cause {
        ErrorKind::Damaged.because(detail)
    }
}

impl From<&str> for Cause {
    fn from(detail: &str) -> Cause {
        ErrorKind::Damaged.because(detail)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.detail)
    }
}

/// Why a model was refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub file: String,
    pub cause: Cause,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Cannot load {}: {}.", self.file, self.cause)
    }
}

impl std::error::Error for Error {}
