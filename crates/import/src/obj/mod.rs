//! Wavefront OBJ.

mod mtl;
mod parse;

pub use parse::{Parsed, is_text, parse};

use crate::soup::{Polygons, Soup, linear, paint};
use crate::{Companions, Result, sniff};
use glam::Vec3;
use mtl::{Look, UNPAINTED};
use parse::ABSENT;
use rustc_hash::FxHashMap;
use vitrine_geometry::Vertex;

/// For each of the file's material numbers.
fn looks(parsed: &Parsed, companions: &Companions, soup: &mut Soup) -> Vec<Look> {
    let (mut entries, mut has_all) = (FxHashMap::default(), !parsed.libraries.is_empty());
    for name in &parsed.libraries {
        match companions.get(name).map(|bytes| (bytes, sniff::other_format(bytes))) {
            Some((bytes, None)) => {
                entries.extend(mtl::entries(name, bytes).into_iter().map(|entry| (entry.name, entry)));
                continue;
            }
            Some((_, Some(cause))) => soup.notice(format!("The colours in {name} are left out: {cause}.")),
            None => soup.notice(format!("{name} is missing, so its colours are left out.")),
        }
        has_all = false;
    }
    let mut names: Vec<_> = parsed.materials.iter().collect();
    names.sort_by_key(|(_, number)| **number);
    let look = |(name, _): (&Vec<u8>, _)| {
        let entry = entries.get(&name[..]);
        // Blender gives these names to faces that have no material.
        if entry.is_none() && has_all && !matches!(&name[..], b"" | b"None" | b"(null)") {
            soup.notice(format!("The material \"{}\" is in none of its libraries.", String::from_utf8_lossy(name)));
        }
        entry.map_or(UNPAINTED, |entry| entry.look(soup))
    };
    names.into_iter().map(look).collect()
}

pub fn read(mut parsed: Parsed, companions: &Companions) -> Result<Soup> {
    let mut soup = Soup::new(false);
    (soup.triangles, soup.origin) = (parsed.triangles, parsed.origin);
    if parsed.has_lines {
        soup.notice("Its lines, points and curves are left out.".into());
    }
    let looks = looks(&parsed, companions, &mut soup);
    let full = if parsed.colors.iter().any(|color| color.max_element() > 1.5) { 255.0 } else { 1.0 };
    parsed.faces.sort_by_key(|face| face.material);

    let corners_of = |face: &parse::Face| &parsed.corners[face.start as usize..][..face.size as usize];
    let mut groups: Vec<_> = (parsed.faces.chunk_by(|a, b| a.material == b.material))
        .map(|faces| {
            let look = looks.get(faces[0].material as usize).unwrap_or(&UNPAINTED);
            let mut material = look.material;
            material.factors.has_uvs = faces.iter().any(|face| corners_of(face)[0][1] != ABSENT).into();
            (soup.coats(material, look.opacity), look, faces)
        })
        .collect();
    groups.sort_by_key(|group| group.0);

    // Most positions have one UV, normal and material, so the map holds only the exceptions.
    let mut first_use = vec![([0; 3], ABSENT); parsed.positions.len()];
    let (mut other_uses, mut polygons, mut earcut) = (FxHashMap::default(), Polygons::default(), earcut::Earcut::new());
    for (coats, look, faces) in groups {
        let (start, plain) = (soup.mesh.indices.len(), paint(look.color, look.opacity));
        for face in faces {
            for &[position, uv, normal] in corners_of(face) {
                // Some exporters number UVs and normals that they never write.
                let is_amiss = |index: u32, count: usize| index != ABSENT && count > 0 && index as usize >= count;
                let first = first_use.get_mut(position as usize);
                let first =
                    first.filter(|_| !is_amiss(uv, parsed.uvs.len()) && !is_amiss(normal, parsed.normals.len()));
                let first = first.ok_or("a face has an index out of range")?;
                let mut add = || {
                    let own_color = parsed.colors.get(position as usize).filter(|color| color.is_finite());
                    soup.mesh.vertices.push(Vertex {
                        position: parsed.positions[position as usize],
                        normal: parsed.normals.get(normal as usize).copied().unwrap_or_default(),
                        uv: parsed.uvs.get(uv as usize).copied().unwrap_or_default(),
                        paint: own_color.map_or(plain, |color| paint(linear(*color / full), look.opacity)),
                    });
                    soup.mesh.vertices.len() as u32 - 1
                };
                let rest = [uv, normal, face.material];
                if first.1 == ABSENT {
                    *first = (rest, add());
                }
                let vertex =
                    if first.0 == rest { first.1 } else { *other_uses.entry((position, rest)).or_insert_with(add) };
                polygons.corners.push(vertex);
            }
            polygons.sizes.push(face.size);
            triangulate(&polygons.corners[polygons.corners.len() - face.size as usize..], &mut soup, &mut earcut);
        }
        soup.end_part(start, coats);
    }
    soup.polygons = Some(polygons);
    Ok(soup)
}

/// A fan for a convex polygon, and ear clipping in its own plane for any other.
fn triangulate(corners: &[u32], soup: &mut Soup, earcut: &mut earcut::Earcut<f64>) {
    let (vertices, indices) = (&soup.mesh.vertices, &mut soup.mesh.indices);
    if corners.len() == 3 {
        return indices.extend_from_slice(corners);
    }
    let point = |corner: usize| vertices[corners[corner] as usize].position - vertices[corners[0] as usize].position;
    let blades = || (2..corners.len()).map(|corner| point(corner - 1).cross(point(corner)));
    let normal = blades().sum::<Vec3>().normalize_or_zero();
    if normal == Vec3::ZERO || blades().all(|blade| blade.dot(normal) >= 0.0) {
        return indices
            .extend((2..corners.len()).flat_map(|corner| [corners[0], corners[corner - 1], corners[corner]]));
    }
    let (across, mut cut) = (normal.any_orthonormal_vector(), Vec::<u32>::new());
    let flat =
        (0..corners.len()).map(|corner| [across, normal.cross(across)].map(|axis| f64::from(point(corner).dot(axis))));
    earcut.earcut(flat, &[], &mut cut);
    indices.extend(cut.iter().map(|corner| corners[*corner as usize]));
}
