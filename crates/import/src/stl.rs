//! STL, as text or binary. Stored normals are dropped: they are often wrong or NaN.

use crate::soup::{CLAY, Soup, linear, origin_near, paint};
use crate::{Result, lines, number, quoted, sniff, within_limit, without_mark, words};
use glam::{Vec3, vec3};
use rustc_hash::FxHashMap;
use vitrine_geometry::model::Material;
use vitrine_geometry::{Paint, Vertex};

const HEADER: usize = 84;
const FACET: usize = 50;

fn claimed_triangles(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(bytes.get(80..HEADER)?.try_into().ok()?).into())
}

/// Many binary files start with "solid" too, so it is their length that tells.
pub fn is_binary(bytes: &[u8]) -> bool {
    claimed_triangles(bytes).is_some_and(|count| HEADER as u64 + count * FACET as u64 == bytes.len() as u64)
}

pub fn is_text(text: &[u8]) -> bool {
    text.get(..5).is_some_and(|word| word.eq_ignore_ascii_case(b"solid")) && !text[..text.len().min(512)].contains(&0)
}

pub fn read(bytes: &[u8]) -> Result<Soup> {
    let text = without_mark(bytes).trim_ascii_start();
    let mut soup = if is_text(text) && !is_binary(bytes) { read_text(text) } else { read_binary(bytes) }?.soup;
    soup.triangles = soup.mesh.indices.len() / 3;
    let coats = soup.coats(Material::PLAIN, 1.0);
    soup.end_part(0, coats);
    Ok(soup)
}

fn corners_of(facet: &[u8; FACET]) -> [Vec3; 3] {
    bytemuck::pod_read_unaligned(&facet[12..48])
}

/// Whether bytes that do not have the length that they claim are facets all the same.
fn are_facets(bytes: &[u8]) -> bool {
    let is_sane = |axis: f32| axis == 0.0 || (1e-25..1e10).contains(&axis.abs());
    let facets = bytes.get(HEADER..).unwrap_or_default().as_chunks::<FACET>().0;
    sniff::is_binary(bytes)
        && facets.iter().take(8).flat_map(corners_of).flat_map(|corner| corner.to_array()).all(is_sane)
}

fn read_binary(bytes: &[u8]) -> Result<Welder> {
    let count = claimed_triangles(bytes).ok_or("the file is cut short: it ends inside its header")?;
    if !is_binary(bytes) && !are_facets(bytes) {
        return Err(sniff::unknown(bytes, "STL"));
    }
    within_limit(count)?;
    let facets = bytes[HEADER..].as_chunks::<FACET>().0.get(..count as usize);
    let facets = facets.ok_or_else(|| format!("the file is cut short: it should have {count} triangles"))?;
    let own_color = memchr::memmem::find(&bytes[..80], b"COLOR=").and_then(|at| bytes[..80].get(at + 6..at + 9));
    let (mut welder, mut last) = (Welder::new(facets.len()), None);
    for facet in facets {
        let bits = u16::from_le_bytes([facet[48], facet[49]]);
        let known = last.filter(|(known, _)| *known == bits);
        let (_, paint) = *last.insert(known.unwrap_or_else(|| (bits, paint(color_of(bits, own_color), 1.0))));
        corners_of(facet).into_iter().for_each(|corner| welder.add(corner, paint));
    }
    Ok(welder)
}

/// Magics marks its files with the whole object's colour, puts red lowest, and clears the top bit of a facet that has
/// its own. VisCAM and SolidView put blue lowest, and set that bit.
fn color_of(bits: u16, whole: Option<&[u8]>) -> Vec3 {
    let [low, middle, high] = [0, 5, 10].map(|shift| f32::from(bits >> shift & 31) / 31.0);
    match (whole, bits >> 15) {
        // Files that only have the mark leave these bits at zero.
        (Some(_), 0) if bits != 0 => linear(vec3(low, middle, high)),
        (Some(&[red, green, blue]), _) => linear(Vec3::from([red, green, blue].map(f32::from)) / 255.0),
        (None, 1) => linear(vec3(high, middle, low)),
        _ => CLAY,
    }
}

fn read_text(text: &[u8]) -> Result<Welder> {
    let (mut welder, clay) = (Welder::new(text.len() / 250), paint(CLAY, 1.0));
    let (mut corners, mut is_closed) = (0, false);
    for line in lines(text) {
        let mut words = words(line);
        let keyword = words.next().unwrap_or_default();
        let starts = |word: &[u8]| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        if keyword.eq_ignore_ascii_case(b"vertex") {
            let [Some(x), Some(y), Some(z)] = [(); 3].map(|_| words.next().and_then(number)) else {
                return Err(format!(
                    "{} is cut short or has something else where a number like 0.5 belongs",
                    quoted(line)
                )
                .into());
            };
            if welder.soup.mesh.indices.is_empty() {
                welder.soup.origin = origin_near([x, y, z]);
            }
            let [left, down, back] = welder.soup.origin;
            welder.add(vec3((x - left) as f32, (y - down) as f32, (z - back) as f32), clay);
            (corners, is_closed) = (corners + 1, false);
        } else if starts(b"end") || starts(b"facet") {
            if !matches!(std::mem::take(&mut corners), 0 | 3) {
                let facet = welder.soup.mesh.indices.len().div_ceil(3);
                return Err(format!("facet {facet} is cut short, or has more than three corners").into());
            }
            is_closed = starts(b"endsolid") || starts(b"end solid");
        }
    }
    if !is_closed {
        return Err("the file is cut short: it does not end with \"endsolid\"".into());
    }
    Ok(welder)
}

/// Joins the corners that facets of one colour have in common.
struct Welder {
    soup: Soup,
    known: FxHashMap<[u32; 4], u32>,
}

impl Welder {
    fn new(facets: usize) -> Welder {
        let (mut soup, vertices) = (Soup::new(true), facets / 2 + 8);
        soup.mesh.indices.reserve(facets * 3);
        soup.mesh.vertices.reserve(vertices);
        Welder { soup, known: FxHashMap::with_capacity_and_hasher(vertices, Default::default()) }
    }

    fn add(&mut self, corner: Vec3, paint: Paint) {
        // Adding zero makes -0 the same as 0.
        let (mesh, position) = (&mut self.soup.mesh, corner + 0.0);
        let key = [position.x, position.y, position.z, paint.color.x].map(f32::to_bits);
        mesh.indices.push(*self.known.entry(key).or_insert_with(|| {
            mesh.vertices.push(Vertex { position, paint, ..Vertex::default() });
            mesh.vertices.len() as u32 - 1
        }));
    }
}
