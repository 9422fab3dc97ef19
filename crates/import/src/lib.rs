//! Turns the bytes of a glTF, OBJ or STL file into a checked [`Model`](vitrine_geometry::model::Model).
//!
//! It reads no file itself: [`Source::wanted`] names the companions, and the caller supplies those it has.

mod archive;
mod cavity;
mod clips;
mod error;
mod facts;
mod finish;
mod gltf;
mod normals;
mod obj;
mod parts;
mod sniff;
mod soup;
mod stl;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use archive::Archive;
pub use cavity::{Surveyed, survey_cavity};
pub use error::{Cause, Error, ErrorKind};
pub use facts::{Facts, Survey};
pub use finish::Imported;
pub use soup::Image;

use std::collections::HashMap;

pub const LARGEST_FILE: usize = 256 << 20;
pub const MOST_TRIANGLES: usize = 5_000_000;

type Result<T, E = Cause> = std::result::Result<T, E>;

/// The files that a model refers to, by the names that it gives them.
pub type Companions = HashMap<String, Vec<u8>>;

enum Format {
    Gltf(Box<gltf::Document>),
    Obj(Box<obj::Parsed>),
    Stl(Vec<u8>),
}

/// A model file whose format is known.
pub struct Source {
    name: String,
    format: Format,
}

impl Source {
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Source, Error> {
        let format = Self::recognise(name, bytes).map_err(|cause| Error { file: name.into(), cause })?;
        Ok(Source { name: name.into(), format })
    }

    fn recognise(name: &str, bytes: Vec<u8>) -> Result<Format> {
        if bytes.len() > LARGEST_FILE {
            return Err(ErrorKind::OverLimit.because("it is over the limit of 256 MB"));
        }
        let text = without_mark(&bytes).trim_ascii_start();
        let extension = name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase());
        if text.is_empty() {
            return Err(ErrorKind::Empty.because("the file is empty"));
        }
        // An address need not end in the right extension, or in any, so the contents come first.
        if stl::is_binary(&bytes) {
            return Ok(Format::Stl(bytes));
        }
        if let Some(cause) = sniff::other_format(&bytes) {
            return Err(cause);
        }
        match extension.as_str() {
            _ if bytes.starts_with(b"glTF") || text.starts_with(b"{") => {
                Ok(Format::Gltf(Box::new(gltf::Document::parse(bytes)?)))
            }
            "stl" => Ok(Format::Stl(bytes)),
            _ if stl::is_text(text) => Ok(Format::Stl(bytes)),
            _ if !sniff::is_binary(text) && obj::is_text(text) => Ok(Format::Obj(Box::new(obj::parse(text)?))),
            "obj" => Err(sniff::unknown(text, "OBJ")),
            "glb" | "gltf" if b"glTF".starts_with(text) => Err("the file is cut short".into()),
            "glb" | "gltf" => Err(sniff::unknown(text, "glTF")),
            _ => Err(sniff::unknown(text, "in a format that is supported")),
        }
    }

    /// The buffers and material libraries that it refers to. Images are named later, in [`Imported::images`].
    pub fn wanted(&self) -> Vec<String> {
        match &self.format {
            Format::Gltf(document) => document.external_buffers(),
            Format::Obj(parsed) => parsed.libraries.clone(),
            Format::Stl(_) => Vec::new(),
        }
    }

    /// The model, and what is needed to measure it, which can wait until it has been shown.
    pub fn import(self, companions: Companions) -> Result<(Imported, Survey), Error> {
        let soup = match self.format {
            Format::Gltf(document) => document.read(companions),
            Format::Obj(parsed) => obj::read(*parsed, &companions),
            Format::Stl(bytes) => stl::read(&bytes),
        };
        soup.and_then(finish::finish).map_err(|cause| Error { file: self.name, cause })
    }
}

/// Less any UTF-8 byte-order mark.
fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

/// The lines that are not blank, trimmed, whichever way they end.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]);
    ends.map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim_ascii()).filter(|line| !line.is_empty())
}

/// The words of a line.
fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|byte| *byte <= b' ').filter(|word| !word.is_empty())
}

fn number(word: &[u8]) -> Option<f64> {
    fast_float2::parse(word).ok()
}

/// The start of a line, for a message.
fn quoted(line: &[u8]) -> String {
    format!("\"{}\"", String::from_utf8_lossy(&line[..line.len().min(60)]).replace(char::is_control, " "))
}

/// A path on its author's own disk stands for the file of that name beside the model.
fn portable(path: &str) -> &str {
    let roots = ["file:", "\\\\", "/home/", "/Users/", "/Volumes/", "/mnt/", "/media/", "/tmp/"];
    let has_drive = matches!(path.as_bytes(), [letter, b':', b'\\' | b'/', ..] if letter.is_ascii_alphabetic());
    let is_local = has_drive || roots.iter().any(|root| path.starts_with(root));
    path.rsplit(['/', '\\']).next().filter(|_| is_local).unwrap_or(path)
}

/// Renumbers `triangles` to use every vertex, and returns the old numbers.
fn compact(triangles: &mut [u32], vertices: usize) -> Vec<u32> {
    let (mut renamed, mut used) = (vec![u32::MAX; vertices], Vec::new());
    for index in triangles {
        if renamed[*index as usize] == u32::MAX {
            renamed[*index as usize] = used.len() as u32;
            used.push(*index);
        }
        *index = renamed[*index as usize];
    }
    used
}

fn within_limit(triangles: u64) -> Result<()> {
    if triangles > MOST_TRIANGLES as u64 {
        return Err(ErrorKind::OverLimit.because(format!("it has {triangles} triangles, over the limit of 5 million")));
    }
    Ok(())
}
