use std::fmt;

/// Why an input was refused. The message names the input and what is allowed.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(pub String);

impl Error {
    pub fn new(parts: &[&str]) -> Error {
        Error(parts.concat())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// The position of `wanted` among `names`, whatever its case and padding.
pub fn find(what: &str, wanted: &str, names: &mut dyn Iterator<Item = &str>) -> Result<usize, Error> {
    let mut allowed = String::new();
    for (index, name) in names.enumerate() {
        if name.eq_ignore_ascii_case(wanted.trim()) {
            return Ok(index);
        }
        allowed.push_str(if index == 0 { "" } else { ", " });
        allowed.push_str(name);
    }
    Err(Error::new(&["Unknown ", what, " \"", wanted, "\". Use one of: ", &allowed, "."]))
}
