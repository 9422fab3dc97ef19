//! Turns the bytes of a glTF, OBJ or STL file into a checked [`Model`](vitrine_geometry::model::Model).
//!
//! It reads no file itself: [`Source::wanted`] names the companions, and the caller supplies those it has.

mod error;
mod facts;
mod finish;
mod gltf;
mod interior;
mod normals;
mod obj;
mod soup;
mod stl;
#[cfg(target_arch = "wasm32")]
mod wasm;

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
    Obj(obj::Text),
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
        match extension.as_str() {
            _ if text.is_empty() => Err(ErrorKind::Empty.because("the file is empty")),
            _ if text.starts_with(&[0xff, 0xfe]) && !stl::is_binary(&bytes) => {
                Err(ErrorKind::Unsupported.because("it is UTF-16 text. Save it as UTF-8"))
            }
            "obj" => Ok(Format::Obj(obj::tidy(&bytes))),
            "stl" => Ok(Format::Stl(bytes)),
            // An address need not end in an extension, so the contents have a say.
            _ if matches!(&*extension, "gltf" | "glb") || text.starts_with(b"glTF") || text.starts_with(b"{") => {
                Ok(Format::Gltf(Box::new(gltf::Document::parse(bytes)?)))
            }
            _ if text.starts_with(b"solid") || stl::is_binary(&bytes) => Ok(Format::Stl(bytes)),
            _ => Err(ErrorKind::Unsupported.because("its format is not supported. Export it as GLB, glTF, OBJ or STL")),
        }
    }

    /// The buffers and material libraries that it refers to. Images are named later, in [`Imported::images`].
    pub fn wanted(&self) -> Vec<String> {
        match &self.format {
            Format::Gltf(document) => document.external_buffers(),
            Format::Obj(text) => text.libraries.clone(),
            Format::Stl(_) => Vec::new(),
        }
    }

    /// The model, and what is needed to measure it, which can wait until it has been shown.
    pub fn import(self, companions: Companions) -> Result<(Imported, Survey), Error> {
        let soup = match self.format {
            Format::Gltf(document) => document.read(companions),
            Format::Obj(text) => obj::read(&text, &companions),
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

fn within_limit(triangles: u64) -> Result<()> {
    if triangles > MOST_TRIANGLES as u64 {
        return Err(ErrorKind::OverLimit.because(format!("it has {triangles} triangles, over the limit of 5 million")));
    }
    Ok(())
}
