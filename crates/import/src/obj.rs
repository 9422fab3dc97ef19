use crate::soup::{Binding, CLAY, Image, NO_IMAGE, Polygons, Soup, paint};
use crate::{Companions, Result, lines, within_limit, without_mark};
use glam::{Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;
use tobj::LoadError;
use vitrine_geometry::Vertex;

/// OBJ or MTL text in the strict form that the reader takes: one statement a line, with no comments.
#[derive(Default)]
pub struct Text {
    statements: Vec<u8>,
    pub libraries: Vec<String>,
    triangles: usize,
    has_short_face: bool,
}

pub fn tidy(bytes: &[u8]) -> Text {
    let mut text = Text { statements: Vec::with_capacity(bytes.len() + 1), ..Text::default() };
    // Where the statement starts that the next line carries on.
    let mut unfinished = None;
    for line in lines(without_mark(bytes)) {
        let (keyword, rest) = line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
        let start = unfinished.unwrap_or(text.statements.len());
        if unfinished.is_some() || matches!(keyword, b"v" | b"vt" | b"vn" | b"f") {
            let code = line[..memchr::memchr(b'#', line).unwrap_or(line.len())].trim_ascii_end();
            text.statements.extend_from_slice(code.strip_suffix(b"\\").unwrap_or(code));
            text.statements.push(b' ');
            unfinished = code.ends_with(b"\\").then_some(start);
            if unfinished.is_none() {
                text.end_geometry(start);
            }
        // Objects and groups only split the mesh, and lines are not drawn. A name may contain a "#".
        } else if !rest.is_empty() && matches!(keyword, b"mtllib" | b"usemtl" | b"newmtl" | b"Kd" | b"map_Kd") {
            let rest = String::from_utf8_lossy(rest.trim_ascii()).into_owned();
            text.statements.extend_from_slice(&[keyword, b" ", rest.as_bytes(), b"\n"].concat());
            if keyword == b"mtllib" && text.libraries.len() < 64 && !text.libraries.contains(&rest) {
                text.libraries.push(rest);
            }
        }
    }
    unfinished.inspect(|start| text.end_geometry(*start));
    text
}

impl Text {
    /// Finishes the statement from `start`, which ends in a space.
    fn end_geometry(&mut self, start: usize) {
        let statement = &self.statements[start..];
        let values = || statement.windows(2).filter(|pair| (pair[0] <= b' ') & (pair[1] > b' ')).count();
        if statement[0] == b'f' {
            let corners = values();
            self.has_short_face |= corners < 3;
            self.triangles += corners.saturating_sub(2);
        } else if statement[1] == b't' && values() == 1 {
            // A texture coordinate may give u alone.
            self.statements.push(b'0');
        }
        self.statements.push(b'\n');
    }
}

fn explain(error: LoadError) -> String {
    match error {
        LoadError::FaceVertexOutOfBounds | LoadError::FaceTexCoordOutOfBounds | LoadError::FaceNormalOutOfBounds => {
            format!("a face has an index out of range ({error})")
        }
        _ => format!("a line is cut short or has something else where a number like 0.5 belongs ({error})"),
    }
}

pub fn read(text: &Text, companions: &Companions) -> Result<Soup> {
    if text.has_short_face {
        return Err("a face is cut short: it has fewer than three corners".into());
    }
    let mut soup = Soup { triangles: text.triangles, polygons: Some(Polygons::default()), ..Soup::default() };
    within_limit(soup.triangles as u64)?;

    let mut materials = Vec::new();
    for name in &text.libraries {
        match companions.get(name).map(|bytes| tobj::load_mtl_buf(&mut &tidy(bytes).statements[..])) {
            Some(Ok((found, _))) => materials.extend(found.into_iter().map(|material| (name.clone(), material))),
            Some(Err(error)) => soup.notice(format!("{name} cannot be read ({error}), so its colours are left out.")),
            None => soup.notice(format!("{name} is missing, so its colours are left out.")),
        }
    }
    // Every library was read above, so the first that the reader asks for stands for them all.
    let all = std::cell::Cell::new(Some((
        materials.iter().map(|(_, material)| material.clone()).collect(),
        materials.iter().enumerate().map(|(index, (_, material))| (material.name.clone(), index)).collect(),
    )));
    let options = tobj::LoadOptions::default();
    let (mut groups, _) =
        tobj::load_obj_buf(&mut &text.statements[..], &options, |_| Ok(all.take().unwrap_or_default()))
            .map_err(explain)?;

    groups.sort_by_key(|group| group.mesh.material_id);
    for group in groups {
        let material = group.mesh.material_id.and_then(|id| materials.get(id));
        let texture =
            material.and_then(|(library, material)| Some(texture_path(library, material.diffuse_texture.as_ref()?)));
        let diffuse = material.and_then(|(_, material)| material.diffuse).map_or(CLAY, Vec3::from);
        let color = if texture.is_some() { Vec3::ONE } else { diffuse };
        let image = texture.map_or(NO_IMAGE, |path| soup.image(Image::Named(path)));
        add_group(&mut soup, &group.mesh, color);
        soup.end_part(image);
    }
    Ok(soup)
}

/// The path in a `map_Kd` statement, less its options, and relative to the model instead of its library.
fn texture_path(library: &str, statement: &str) -> String {
    let mut rest = statement.trim();
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        if !(word.starts_with('-')
            || rest != statement && (word.parse::<f32>().is_ok() || matches!(word, "on" | "off")))
        {
            break;
        }
        rest = after.trim_start();
    }
    [library.rfind(['/', '\\']).map_or("", |slash| &library[..=slash]), rest].concat()
}

fn add_group(soup: &mut Soup, group: &tobj::Mesh, color: Vec3) {
    let count = group.indices.len();
    let (has_uvs, has_normals) = (group.texcoord_indices.len() == count, group.normal_indices.len() == count);
    let triple =
        |numbers: &[f32], index: u32| numbers.get(index as usize * 3..index as usize * 3 + 3).map(Vec3::from_slice);
    // Most positions have one UV and normal, so the map holds only the exceptions.
    let mut first_use = vec![([0; 2], u32::MAX); group.positions.len() / 3];
    let mut other_uses = FxHashMap::default();
    let mut corners = Vec::with_capacity(count);
    for (corner, &position) in group.indices.iter().enumerate() {
        let rest = [
            if has_uvs { group.texcoord_indices[corner] } else { 0 },
            if has_normals { group.normal_indices[corner] } else { 0 },
        ];
        let mut add = || {
            let uv = group.texcoords.get(rest[0] as usize * 2..rest[0] as usize * 2 + 2).filter(|_| has_uvs);
            let own_color = triple(&group.vertex_color, position).map(|srgb| srgb * srgb);
            soup.mesh.vertices.push(Vertex {
                position: triple(&group.positions, position).unwrap_or(Vec3::NAN),
                normal: triple(&group.normals, rest[1]).filter(|_| has_normals).unwrap_or_default().normalize_or_zero(),
                uv: uv.map_or(Vec2::ZERO, |uv| vec2(uv[0], 1.0 - uv[1])),
                paint: paint(own_color.unwrap_or(color), Binding::default(), has_uvs),
            });
            soup.mesh.vertices.len() as u32 - 1
        };
        let first = &mut first_use[position as usize];
        if first.1 == u32::MAX {
            *first = (rest, add());
        }
        corners.push(if first.0 == rest { first.1 } else { *other_uses.entry((position, rest)).or_insert_with(add) });
    }

    let sizes = if group.face_arities.is_empty() { vec![3; count / 3] } else { group.face_arities.clone() };
    let (mut start, mut earcut) = (0, earcut::Earcut::new());
    for size in &sizes {
        triangulate(&corners[start..start + *size as usize], soup, &mut earcut);
        start += *size as usize;
    }
    if let Some(polygons) = &mut soup.polygons {
        polygons.corners.extend(corners);
        polygons.sizes.extend(sizes);
    }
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
