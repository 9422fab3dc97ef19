//! From any format's soup to a model that is checked, centred, scaled and ready to draw.

use crate::soup::{Image, Soup, influences};
use crate::{ErrorKind, Result, Survey, interior, normals};
use glam::{Mat4, Vec2, Vec3};
use std::rc::Rc;
use vitrine_geometry::Mesh;
use vitrine_geometry::model::Model;

pub struct Imported {
    pub model: Model,
    pub images: Vec<Image>,
    /// Every image file that the model names, including those that the effects have no use for.
    pub named_images: Vec<String>,
    pub clip_names: Vec<String>,
    pub notices: Vec<String>,
    /// The format's own convention for the up axis.
    pub z_up: bool,
}

/// The box round the vertices that triangles use. The others are moved into it, so that nothing need skip them.
fn bounds(mesh: &mut Mesh) -> Result<[Vec3; 2]> {
    let mut used = vec![false; mesh.vertices.len()];
    for index in &mesh.indices {
        used[*index as usize] = true;
    }
    let inside = mesh.vertices[mesh.indices[0] as usize].position;
    let (mut low, mut high) = (inside, inside);
    for (vertex, used) in mesh.vertices.iter_mut().zip(used) {
        if !used {
            vertex.position = inside;
        }
        if !vertex.position.is_finite() {
            return Err("a position is NaN or infinite".into());
        }
        (low, high) = (low.min(vertex.position), high.max(vertex.position));
    }
    if !(1.0 / (high - low).max_element()).is_normal() {
        return Err(
            "it has no size that can be drawn: its corners are all in one place, or impossibly far apart".into()
        );
    }
    Ok([low, high])
}

fn skinned(mesh: &Mesh, joints: &[Mat4]) -> Mesh {
    let mut posed = mesh.clone();
    for vertex in &mut posed.vertices {
        let blend: Mat4 = influences(vertex.paint).into_iter().map(|(joint, weight)| joints[joint] * weight).sum();
        vertex.position = (blend * vertex.position.extend(1.0)).truncate();
        vertex.normal = (blend * vertex.normal.extend(0.0)).truncate().normalize_or_zero();
    }
    posed
}

fn fitted(mut mesh: Mesh, centre: Vec3, scale: f32) -> Rc<Mesh> {
    for vertex in &mut mesh.vertices {
        vertex.position = (vertex.position - centre) * scale;
        vertex.uv = if vertex.uv.is_finite() { vertex.uv } else { Vec2::ZERO };
    }
    normals::fill_in(&mut mesh);
    Rc::new(mesh)
}

pub fn finish(mut soup: Soup) -> Result<(Imported, Survey)> {
    if soup.mesh.indices.is_empty() {
        return Err(ErrorKind::Empty.because("it has no triangles"));
    }
    let stored = bounds(&mut soup.mesh)?;
    let positions = soup.mesh.vertices.iter().map(|vertex| vertex.position).collect();
    let (indices, polygons) = (soup.mesh.indices.clone(), soup.polygons.take());
    let survey = Survey { triangles: soup.triangles, bounds: stored, positions, indices, polygons };

    let is_posed = soup.rest.iter().any(|joint| !joint.abs_diff_eq(Mat4::IDENTITY, 1e-4));
    let mut posed = is_posed.then(|| skinned(&soup.mesh, &soup.rest));
    let [low, high] = posed.as_mut().map_or(Ok(stored), bounds)?;
    let (centre, scale) = (low.midpoint(high), 1.0 / (high - low).max_element());
    let bound = fitted(std::mem::take(&mut soup.mesh), centre, scale);
    let mesh = posed.map_or(bound.clone(), |posed| fitted(posed, centre, scale));

    let fit = Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_translation(-centre);
    let unfit = Mat4::from_translation(centre) * Mat4::from_scale(Vec3::splat(1.0 / scale));
    let (clip_names, mut clips): (Vec<_>, Vec<_>) = std::mem::take(&mut soup.clips).into_iter().unzip();
    for matrix in clips.iter_mut().flat_map(|clip| &mut clip.matrices) {
        *matrix = Some(fit * *matrix * unfit).filter(Mat4::is_finite).unwrap_or_default();
    }

    let size = (high - low) * scale;
    let interior = interior::survey(&mesh, size);
    if interior.cells.is_empty() {
        soup.notice("It is flat, so it holds no liquid.".into());
    }
    let model = Model { mesh, bound, size, interior, clips };
    Ok((
        Imported {
            model,
            images: soup.images,
            named_images: soup.named_images,
            clip_names,
            notices: soup.notices,
            z_up: soup.z_up,
        },
        survey,
    ))
}
