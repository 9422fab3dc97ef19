use crate::soup::{Binding, CLAY, NO_IMAGE, Soup, paint};
use crate::{Result, lines, within_limit, without_mark};
use glam::Vec3;
use rustc_hash::FxHashMap;
use vitrine_geometry::Vertex;

const HEADER: usize = 84;
const FACET: u64 = 50;
/// The reader gives three vertices and normals for each facet, so it is handed this many at a time.
const BATCH: usize = 512;

fn claimed_triangles(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(bytes.get(80..HEADER)?.try_into().ok()?).into())
}

/// Many binary files start with "solid" too, so it is their length that tells.
pub fn is_binary(bytes: &[u8]) -> bool {
    claimed_triangles(bytes).is_some_and(|count| HEADER as u64 + count * FACET == bytes.len() as u64)
}

pub fn read(bytes: &[u8]) -> Result<Soup> {
    let text = without_mark(bytes).trim_ascii_start();
    let looks_like_text = text.get(..5).is_some_and(|word| word.eq_ignore_ascii_case(b"solid"))
        && !text[..text.len().min(512)].contains(&0);
    let mut welder = if looks_like_text && !is_binary(bytes) { read_text(text) } else { read_binary(bytes) }?;
    welder.soup.end_part(NO_IMAGE);
    Ok(welder.soup)
}

fn read_binary(bytes: &[u8]) -> Result<Welder> {
    let count = claimed_triangles(bytes).ok_or("the file is cut short: it ends inside its header")?;
    within_limit(count)?;
    let facets = bytes.get(HEADER..HEADER + (count * FACET) as usize);
    let facets = facets.ok_or_else(|| format!("the file is cut short: it should have {count} triangles"))?;
    let mut welder = Welder::new(count as usize);
    for batch in facets.chunks(BATCH * FACET as usize) {
        welder.add(&[&[0; HEADER], batch].concat())?;
    }
    Ok(welder)
}

/// The reader takes only lower case and plain names. Stored normals are dropped: they are often wrong or NaN.
fn read_text(text: &[u8]) -> Result<Welder> {
    const START: &[u8] = b"solid batch\n";
    let mut welder = Welder::new(text.len() / 250);
    let mut flush = |batch: &mut Vec<u8>| {
        batch.make_ascii_lowercase();
        batch.extend_from_slice(b"endsolid\n");
        welder.add(&std::mem::replace(batch, START.to_vec()))
    };
    let (mut batch, mut facets, mut closed) = (START.to_vec(), 0, false);
    for line in lines(text) {
        let starts = |word: &[u8]| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        closed = starts(b"endsolid") || starts(b"end solid");
        if starts(b"facet") {
            facets += 1;
            if facets % BATCH == 0 {
                flush(&mut batch)?;
            }
            batch.extend_from_slice(b"facet normal 0 0 0\n");
        } else if !closed && !starts(b"solid") {
            batch.extend_from_slice(line);
            batch.push(b'\n');
        }
    }
    if !closed {
        return Err("the file is cut short: it does not end with \"endsolid\"".into());
    }
    flush(&mut batch)?;
    Ok(welder)
}

/// Joins the corners that facets have in common.
struct Welder {
    soup: Soup,
    known: FxHashMap<(u32, u32, u32), u32>,
}

impl Welder {
    fn new(facets: usize) -> Welder {
        let (mut soup, vertices) = (Soup { z_up: true, ..Soup::default() }, facets / 2 + 8);
        soup.mesh.indices.reserve(facets * 3);
        soup.mesh.vertices.reserve(vertices);
        Welder { soup, known: FxHashMap::with_capacity_and_hasher(vertices, Default::default()) }
    }

    fn add(&mut self, batch: &[u8]) -> Result<()> {
        let scene = mesh_loader::stl::from_slice(batch).map_err(|error| {
            // Its line numbers are those of the batch.
            let cause = error.to_string().split(" (").next().unwrap_or_default().to_owned();
            let facet = format!("one of facets {} to {}", self.soup.triangles + 1, self.soup.triangles + BATCH);
            format!("{facet} is cut short or has something else where a number like 0.5 belongs ({cause})")
        })?;
        let (mesh, paint) = (&mut self.soup.mesh, paint(CLAY, Binding::default(), false));
        for corner in scene.meshes.iter().flat_map(|mesh| &mesh.vertices) {
            // Adding zero makes -0 the same as 0.
            let position = Vec3::from(*corner) + 0.0;
            mesh.indices.push(*self.known.entry(position.to_array().map(f32::to_bits).into()).or_insert_with(|| {
                mesh.vertices.push(Vertex { position, paint, ..Vertex::default() });
                mesh.vertices.len() as u32 - 1
            }));
        }
        self.soup.triangles = mesh.indices.len() / 3;
        Ok(())
    }
}
