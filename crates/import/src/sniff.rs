//! What a file is, going by its first bytes, when it is no model.

use crate::{Cause, ErrorKind, without_mark};

const EXPORT: &str = "Export it as GLB, glTF, OBJ or STL";

/// What servers and repositories give in a file's place.
pub fn stand_in(bytes: &[u8]) -> Option<&'static str> {
    let start = without_mark(bytes).trim_ascii_start();
    let head = start[..start.len().min(512)].to_ascii_lowercase();
    let has = |word: &[u8]| memchr::memmem::find(&head, word).is_some();
    if head.starts_with(b"<") && [&b"<!doctype html"[..], b"<html", b"<head", b"<body"].into_iter().any(has) {
        return Some("a web page. The server may have sent it in the file's place: check the address");
    }
    head.starts_with(b"version https://git-lfs")
        .then_some("a Git LFS pointer, not the file itself. Run \"git lfs pull\", or link to the real file")
}

/// Why a file that is plainly something else cannot be read.
pub fn other_format(bytes: &[u8]) -> Option<Cause> {
    if let Some(what) = stand_in(bytes) {
        return Some(ErrorKind::Unsupported.because(format!("it is {what}")));
    }
    let text = without_mark(bytes).trim_ascii_start();
    let is_wide = |zero: usize| bytes.len() > 16 && (0..16).all(|at| (bytes[at] == 0) == (at % 2 == zero));
    let named = |what: &str| format!("it is {what}, whose format is not supported. {EXPORT}");
    let detail = match text {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "it is UTF-16 text. Save it as UTF-8".into(),
        _ if is_wide(0) || is_wide(1) => "it is UTF-16 text. Save it as UTF-8".into(),
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => "it is an image, not a model".into(),
        [0x1f, 0x8b, 8, ..] => "it is compressed with gzip. Unpack it, or serve it with Content-Encoding".into(),
        [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', 0xbc, ..] => "it is an archive, but not a ZIP. Unpack it".into(),
        _ if text.starts_with(b"Kaydara FBX") || text.starts_with(b"; FBX") => named("an FBX file"),
        _ if text.starts_with(b"BLENDER") => named("a Blender file"),
        _ if text.starts_with(b"ply\n") || text.starts_with(b"ply\r") => named("a PLY file"),
        _ if text.starts_with(b"<?xml") => named("XML, such as COLLADA or a server's error"),
        _ => return None,
    };
    Some(ErrorKind::Unsupported.because(detail))
}

/// Whether it starts with bytes that no text has.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().take(1024).filter(|byte| matches!(byte, 0..9 | 14..26 | 28..32)).count() > 2
}

/// For a file that is not in the format that its name says.
pub fn unknown(bytes: &[u8], expected: &str) -> Cause {
    let what = if is_binary(bytes) { "random bytes, or binary data of an unknown kind" } else { "some other text" };
    ErrorKind::Unsupported.because(format!("it is not {expected}, but {what}. {EXPORT}"))
}
