//! From any format's soup to a model that is checked, centred, scaled and ready to draw.

use crate::soup::{Image, Soup};
use crate::{ErrorKind, Result, Survey, clips, normals, parts};
use glam::{Mat4, Vec2, Vec3};
use std::rc::Rc;
use vitrine_geometry::Mesh;
use vitrine_geometry::model::{Extent, Model, Rig, Shift};

pub struct Imported {
    pub model: Model,
    pub images: Vec<Image>,
    /// Every image file that the model names, including those that the effects have no use for.
    pub named_images: Vec<String>,
    pub clip_names: Vec<String>,
    /// The clip that plays unless another is chosen.
    pub usual_clip: usize,
    pub notices: Vec<String>,
    /// The format's own convention for the up axis.
    pub z_up: bool,
}

/// The box round some triangles. One that has shrunk to a point, as a hidden part's have, does not count.
pub fn bounds_of(mesh: &Mesh, indices: &[u32]) -> [Vec3; 2] {
    let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize].position);
        if a != b || a != c {
            (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
        }
    }
    [low, high]
}

fn checked_bounds(mesh: &Mesh) -> Result<[Vec3; 2]> {
    if mesh.vertices.iter().any(|vertex| !vertex.position.is_finite()) {
        return Err("a position is NaN or infinite".into());
    }
    let [low, high] = bounds_of(mesh, &mesh.indices);
    let scale = 1.0 / (high - low).max_element();
    if !scale.is_normal() || scale < 0.0 {
        return Err(
            "it has no size that can be drawn: its corners are all in one place, or impossibly far apart".into()
        );
    }
    Ok([low, high])
}

/// Returns it, and for each vertex that was added at a crease, the one that it is a copy of.
fn fitted(mut mesh: Mesh, centre: Vec3, scale: f32) -> (Rc<Mesh>, Vec<u32>) {
    for vertex in &mut mesh.vertices {
        vertex.position = ((vertex.position - centre) * scale).clamp(Vec3::splat(-1e9), Vec3::splat(1e9));
        vertex.uv = if vertex.uv.is_finite() { vertex.uv } else { Vec2::ZERO };
    }
    let originals = normals::fill_in(&mut mesh);
    (Rc::new(mesh), originals)
}

/// Scales the morphs, and has them shift the copies of their vertices too. The copies are numbered from `first`.
fn fit_morphs(rig: &mut Rig, scale: f32, first: usize, originals: &[u32]) {
    let mut copies: Vec<(u32, u32)> = originals.iter().copied().zip(first as u32..).collect();
    copies.sort_unstable();
    let mut shifts = Vec::with_capacity(rig.shifts.len());
    for morph in &mut rig.morphs {
        let start = shifts.len();
        for shift in &rig.shifts[morph.shifts[0] as usize..morph.shifts[1] as usize] {
            let own = copies[copies.partition_point(|copy| copy.0 < shift.vertex)..].iter();
            let vertices = own.take_while(|copy| copy.0 == shift.vertex).map(|copy| copy.1).chain([shift.vertex]);
            shifts.extend(vertices.map(|vertex| Shift { vertex, position: shift.position * scale, ..*shift }));
        }
        shifts[start..].sort_by_key(|shift| shift.vertex);
        morph.shifts = [start as u32, shifts.len() as u32];
    }
    rig.shifts = shifts;
}

fn still_mesh(soup: &Soup) -> Option<Mesh> {
    let mut still = Some(&soup.mesh).filter(|_| !soup.posed.is_empty())?.clone();
    for &(index, position, normal) in &soup.posed {
        let vertex = &mut still.vertices[index as usize];
        (vertex.position, vertex.normal) = (position, normal);
    }
    Some(still)
}

pub fn finish(mut soup: Soup) -> Result<(Imported, Survey)> {
    if soup.mesh.indices.is_empty() {
        return Err(ErrorKind::Empty.because("it has no triangles"));
    }
    let survey = Survey {
        triangles: soup.triangles,
        origin: soup.origin,
        bounds: checked_bounds(&soup.mesh)?,
        positions: soup.mesh.vertices.iter().map(|vertex| vertex.position).collect(),
        indices: soup.mesh.indices.clone(),
        polygons: soup.polygons.take(),
    };
    let is_whole = parts::arrange(&mut soup, survey.bounds);

    // A model that is stored shrunk to nothing, for its clip to grow, stands still as it was bound.
    let still = still_mesh(&soup).and_then(|still| Some((checked_bounds(&still).ok()?, still)));
    let [low, high] = match &still {
        Some((bounds, _)) => *bounds,
        None if is_whole => survey.bounds,
        None => checked_bounds(&soup.mesh)?,
    };
    let (centre, longest) = (low.midpoint(high), (high - low).max_element());
    let (stored_vertices, mut rig) = (soup.mesh.vertices.len(), soup.rig);
    let still = still.map(|(_, still)| fitted(still, centre, 1.0 / longest).0);
    let (bound, originals) = match &still {
        Some(still) if rig.clips.is_empty() => (still.clone(), Vec::new()),
        _ => fitted(soup.mesh, centre, 1.0 / longest),
    };
    if !rig.morphs.is_empty() {
        fit_morphs(&mut rig, 1.0 / longest, stored_vertices, &originals);
    }
    let unfit = Mat4::from_translation(centre) * Mat4::from_scale(Vec3::splat(longest));
    rig.joints.iter_mut().for_each(|joint| joint.offset *= unfit);
    clips::frame_all(&mut rig, &bound);

    let usual_clip = clips::usual(&rig, &soup.clip_names);
    let extent = Extent { size: (high - low) / longest, longest };
    let imported = Imported {
        model: Model { extent, mesh: still.unwrap_or(bound.clone()), bound, rig },
        images: soup.images.into_iter().map(|(image, _)| image).collect(),
        named_images: soup.named_images,
        clip_names: soup.clip_names,
        usual_clip,
        notices: soup.notices,
        z_up: soup.z_up,
    };
    Ok((imported, survey))
}
