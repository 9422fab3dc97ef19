use crate::soup::{Binding, CLAY, Image, NO_IMAGE, Polygons, Soup, paint};
use crate::{Companions, Result, within_limit, without_mark};
use glam::{Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;
use tobj::LoadError;
use vitrine_geometry::Vertex;

/// Rewrites OBJ or MTL text in the strict form that the reader takes: one statement a line, with no comments.
pub fn tidy(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(without_mark(bytes));
    let mut tidy = String::with_capacity(text.len() + 1);
    let mut continued = false;
    for line in text.lines().flat_map(|line| line.split('\r')).map(str::trim_ascii) {
        let (keyword, rest) = if continued { ("", line) } else { line.split_once([' ', '\t']).unwrap_or((line, "")) };
        let is_geometry = continued || matches!(keyword, "v" | "vt" | "vn" | "f");
        // Objects and groups only split the mesh, and lines are not drawn. A name may contain a "#".
        if !is_geometry && (rest.is_empty() || !matches!(keyword, "mtllib" | "usemtl" | "newmtl" | "Kd" | "map_Kd")) {
            continue;
        }
        let rest = if is_geometry { rest.split_once('#').map_or(rest, |(code, _)| code) } else { rest }.trim_ascii();
        continued = is_geometry && rest.ends_with('\\');
        tidy.push_str(keyword);
        tidy.push(' ');
        tidy.push_str(if continued { &rest[..rest.len() - 1] } else { rest });
        if !continued {
            // A texture coordinate may give u alone.
            tidy.push_str(if keyword == "vt" && !rest.contains([' ', '\t']) { " 0\n" } else { "\n" });
        }
    }
    tidy
}

pub fn libraries(text: &str) -> Vec<String> {
    let mut names: Vec<String> =
        text.lines().filter_map(|line| line.strip_prefix("mtllib ")).take(64).map(String::from).collect();
    names.dedup();
    names
}

fn explain(error: LoadError) -> String {
    match error {
        LoadError::FaceVertexOutOfBounds | LoadError::FaceTexCoordOutOfBounds | LoadError::FaceNormalOutOfBounds => {
            format!("a face has an index out of range ({error})")
        }
        _ => format!("a line is cut short or has something else where a number like 0.5 belongs ({error})"),
    }
}

pub fn read(text: &str, companions: &Companions) -> Result<Soup> {
    let mut soup = Soup { polygons: Some(Polygons::default()), ..Soup::default() };
    for face in text.lines().filter_map(|line| line.strip_prefix("f ")) {
        let sides = face.split_ascii_whitespace().count();
        soup.triangles += sides
            .checked_sub(2)
            .filter(|count| *count > 0)
            .ok_or("a face is cut short: it has fewer than three corners")?;
    }
    within_limit(soup.triangles as u64)?;

    let mut materials = Vec::new();
    for name in libraries(text) {
        match companions.get(&name).map(|bytes| tobj::load_mtl_buf(&mut tidy(bytes).as_bytes())) {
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
        tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(all.take().unwrap_or_default())).map_err(explain)?;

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
