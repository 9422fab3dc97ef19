use crate::soup::{Binding, CLAY, NO_IMAGE, Soup, paint};
use crate::{Result, within_limit, without_mark};
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::io::Cursor;
use vitrine_geometry::Vertex;

const HEADER: usize = 84;
const FACET: u64 = 50;

fn claimed_triangles(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(bytes.get(80..HEADER)?.try_into().ok()?).into())
}

/// Many binary files start with "solid" too, so it is their length that tells.
pub fn is_binary(bytes: &[u8]) -> bool {
    claimed_triangles(bytes).is_some_and(|count| HEADER as u64 + count * FACET == bytes.len() as u64)
}

pub fn read(mut bytes: Vec<u8>) -> Result<Soup> {
    let text = without_mark(&bytes).trim_ascii_start();
    let looks_like_text = text.get(..5).is_some_and(|word| word.eq_ignore_ascii_case(b"solid"))
        && !text[..text.len().min(512)].contains(&0);
    let count;
    if looks_like_text && !is_binary(&bytes) {
        (bytes, count) = tidy(text)?;
        within_limit(count)?;
    } else {
        count = claimed_triangles(&bytes).ok_or("the file is cut short: it ends inside its header")?;
        within_limit(count)?;
        if HEADER as u64 + count * FACET > bytes.len() as u64 {
            return Err(format!("the file is cut short: it should have {count} triangles"));
        }
        bytes[..5].fill(0);
        // The reader looks for the end of a first line before it decides that this is not text.
        bytes[5] = b'\n';
    }

    let mut soup = Soup { triangles: count as usize, z_up: true, ..Soup::default() };
    let mut known = FxHashMap::with_capacity_and_hasher(soup.triangles / 2 + 8, Default::default());
    let (mesh, paint) = (&mut soup.mesh, paint(CLAY, Binding::default(), false));
    mesh.indices.reserve_exact(soup.triangles * 3);
    mesh.vertices.reserve_exact(soup.triangles / 2 + 8);
    let mut cursor = Cursor::new(bytes);
    for (number, facet) in stl_io::create_stl_reader(&mut cursor).map_err(|error| error.to_string())?.enumerate() {
        let facet = facet.map_err(|error| format!("facet {} cannot be read ({error})", number + 1))?;
        for corner in facet.vertices {
            // Adding zero makes -0 the same as 0.
            let position = Vec3::from(corner.0) + 0.0;
            mesh.indices.push(*known.entry(position.to_array().map(f32::to_bits)).or_insert_with(|| {
                mesh.vertices.push(Vertex { position, paint, ..Vertex::default() });
                mesh.vertices.len() as u32 - 1
            }));
        }
    }
    soup.end_part(NO_IMAGE);
    Ok(soup)
}

/// One solid in lower case, which is all that the reader takes, and its number of facets.
/// Stored normals are dropped: they are often wrong or NaN, and we make our own.
fn tidy(text: &[u8]) -> Result<(Vec<u8>, u64)> {
    let (mut tidy, mut facets, mut closed) = (Vec::with_capacity(text.len()), 0, false);
    tidy.extend_from_slice(b"solid all\n");
    for line in text.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
    {
        let starts = |word: &[u8]| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        closed = starts(b"endsolid") || starts(b"end solid");
        if starts(b"facet") {
            facets += 1;
            tidy.extend_from_slice(b"facet normal 0 0 0\n");
        } else if !closed && !starts(b"solid") {
            tidy.extend(line.iter().map(u8::to_ascii_lowercase));
            tidy.push(b'\n');
        }
    }
    tidy.extend_from_slice(b"endsolid\n");
    if closed { Ok((tidy, facets)) } else { Err("the file is cut short: it does not end with \"endsolid\"".into()) }
}
