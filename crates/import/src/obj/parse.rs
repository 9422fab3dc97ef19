//! OBJ text to lists of points and faces.

use crate::soup::origin_near;
use crate::{Cause, MOST_TRIANGLES, Result, lines, number, portable, quoted, within_limit, words};
use glam::{Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;

const MOST_LIBRARIES: usize = 64;
/// A corner's index for what it does not have.
pub const ABSENT: u32 = u32::MAX;

pub struct Face {
    /// Its run of `Parsed::corners`.
    pub start: u32,
    pub size: u32,
    /// A value of `Parsed::materials`, or `ABSENT`.
    pub material: u32,
}

#[derive(Default)]
pub struct Parsed {
    pub libraries: Vec<String>,
    pub origin: [f64; 3],
    pub positions: Vec<Vec3>,
    /// As written. It may be shorter than the positions, and is NaN for one that has none.
    pub colors: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
    /// A position, a UV and a normal.
    pub corners: Vec<[u32; 3]>,
    pub faces: Vec<Face>,
    /// A number for each name. Names are bytes, as they may be in any encoding.
    pub materials: FxHashMap<Vec<u8>, u32>,
    pub triangles: usize,
    pub has_lines: bool,
}

/// Whether it starts as OBJ does.
pub fn is_text(text: &[u8]) -> bool {
    let statements = lines(text).filter(|line| line[0] != b'#').take(40);
    statements.map(split).any(|(keyword, _)| matches!(keyword, b"v" | b"vt" | b"vn" | b"f" | b"mtllib" | b"o" | b"g"))
}

/// A line's keyword, and the rest of it.
pub fn split(line: &[u8]) -> (&[u8], &[u8]) {
    let (keyword, rest) = line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
    (keyword, rest.trim_ascii_start())
}

pub fn unquoted(name: &[u8]) -> &[u8] {
    match name.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        other => other,
    }
}

/// Names may have spaces, so several are told apart by their quotes or by their ".mtl".
fn library_names(mut rest: &[u8]) -> Vec<String> {
    let (mut names, lower) = (Vec::new(), rest.to_ascii_lowercase());
    while !rest.is_empty() && rest[0] != b'#' && names.len() < MOST_LIBRARIES {
        let mut ends = memchr::memmem::find_iter(&lower[lower.len() - rest.len()..], b".mtl").map(|at| at + 4);
        let end = match rest[0] {
            b'"' => memchr::memchr(b'"', &rest[1..]).map(|at| at + 2),
            _ => ends.find(|end| rest.get(*end).is_none_or(u8::is_ascii_whitespace)),
        };
        let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
        names.push(portable(&String::from_utf8_lossy(unquoted(name))).to_owned());
        rest = after.trim_ascii_start();
    }
    names
}

pub fn parse(text: &[u8]) -> Result<Parsed> {
    let (mut parsed, mut material) = (Parsed::default(), ABSENT);
    let mut lines = lines(text);
    while let Some(line) = lines.next() {
        // A name may contain a "#", but in geometry it starts a comment.
        match split(line) {
            (b"v" | b"vt" | b"vn" | b"f", _) => {
                let code = |line| <[u8]>::trim_ascii_end(split_comment(line));
                if !code(line).ends_with(b"\\") {
                    parsed.add(code(line), material)?;
                    continue;
                }
                let mut joined = code(line).to_vec();
                while joined.pop_if(|last| *last == b'\\').is_some() {
                    joined.extend([&b" "[..], lines.next().map_or(&[][..], code)].concat());
                }
                parsed.add(&joined, material)?;
            }
            (b"usemtl", name) => {
                let next = parsed.materials.len() as u32;
                material = *parsed.materials.entry(unquoted(name).to_vec()).or_insert(next);
            }
            (b"mtllib", names) => {
                for name in library_names(names) {
                    if parsed.libraries.len() < MOST_LIBRARIES && !parsed.libraries.contains(&name) {
                        parsed.libraries.push(name);
                    }
                }
            }
            (b"l" | b"p" | b"curv" | b"surf", _) => parsed.has_lines = true,
            _ => {}
        }
    }
    within_limit(parsed.triangles as u64)?;
    Ok(parsed)
}

fn split_comment(line: &[u8]) -> &[u8] {
    &line[..memchr::memchr(b'#', line).unwrap_or(line.len())]
}

fn unreadable(statement: &[u8]) -> Cause {
    format!("{} is cut short or has something else where a number like 0.5 belongs", quoted(statement)).into()
}

impl Parsed {
    fn add(&mut self, statement: &[u8], material: u32) -> Result<()> {
        let (keyword, rest) = split(statement);
        if keyword == b"f" {
            return self.add_face(statement, rest, material);
        }
        let (mut values, mut count) = ([0.0; 7], 0);
        for (value, word) in values.iter_mut().zip(words(rest)) {
            (*value, count) = (number(word).ok_or_else(|| unreadable(statement))?, count + 1);
        }
        let triple =
            |at: usize, less: [f64; 3]| Vec3::from([0, 1, 2].map(|axis| (values[at + axis] - less[axis]) as f32));
        match (keyword, count) {
            // A texture coordinate may give u alone.
            (b"vt", 1..) => self.uvs.push(vec2(values[0] as f32, 1.0 - values[1] as f32)),
            (b"vn", 3..) => self.normals.push(triple(0, [0.0; 3]).normalize_or_zero()),
            (b"v", 3..) => {
                if self.positions.is_empty() {
                    self.origin = origin_near([values[0], values[1], values[2]]);
                }
                if count >= 6 {
                    self.colors.resize(self.positions.len(), Vec3::NAN);
                    self.colors.push(triple(3, [0.0; 3]));
                }
                self.positions.push(triple(0, self.origin));
            }
            _ => return Err(unreadable(statement)),
        }
        Ok(())
    }

    fn add_face(&mut self, statement: &[u8], rest: &[u8], material: u32) -> Result<()> {
        let (start, counts) = (self.corners.len(), [self.positions.len(), self.uvs.len(), self.normals.len()]);
        for word in words(rest) {
            let mut corner = [ABSENT; 3];
            for ((index, text), count) in corner.iter_mut().zip(word.split(|byte| *byte == b'/')).zip(counts) {
                *index =
                    if text.is_empty() { ABSENT } else { resolve(text, count).ok_or_else(|| unreadable(statement))? };
            }
            self.corners.push(corner);
        }
        let size = self.corners.len() - start;
        if size < 3 {
            return Err("a face is cut short: it has fewer than three corners".into());
        }
        self.triangles += size - 2;
        // Past the limit, faces are only counted.
        if self.triangles > MOST_TRIANGLES {
            self.corners.truncate(start);
        } else {
            self.faces.push(Face { start: start as u32, size: size as u32, material });
        }
        Ok(())
    }
}

/// An index from 1, or backwards from `count`, as one from 0. One that leads nowhere becomes one that is too large.
fn resolve(text: &[u8], count: usize) -> Option<u32> {
    const NOWHERE: u64 = ABSENT as u64 - 1;
    let digits = text.strip_prefix(b"-").or(text.strip_prefix(b"+")).unwrap_or(text);
    let mut value = 0u64;
    for digit in digits {
        value = (value * 10 + u64::from(char::from(*digit).to_digit(10)?)).min(NOWHERE);
    }
    let index = if text[0] == b'-' { (count as u64).checked_sub(value) } else { value.checked_sub(1) };
    Some(index.filter(|_| value > 0).unwrap_or(NOWHERE) as u32)
}
